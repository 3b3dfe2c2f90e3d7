// A flow's records, over packets that are lost, doubled and overtaken.
#include "net/match/flow.h"
#include "support/test.h"
#include "world/random.h"

enum {
    RING_BYTES = 16 * 1024,
    PACKET_BYTES = 600,
    PACKETS_IN_FLIGHT = 6,
};

typedef struct Packet {
    uint8_t bytes[PACKET_BYTES];
    size_t size;
} Packet;

typedef struct Pipe {
    uint8_t rings[2][RING_BYTES];
    CirOutflow out;
    CirInflow in;
    uint32_t added;
    uint32_t taken;
} Pipe;

static void open_pipe(Pipe *pipe)
{
    *pipe =
        (Pipe){.out.ring = {pipe->rings[0], RING_BYTES}, .in.ring = {pipe->rings[1], RING_BYTES}};
}

// Each record follows from its number. Most are small, and a few take many packets.
static size_t make_record(uint32_t number, uint8_t *bytes)
{
    CirRandom random = {number};
    const size_t size =
        cir_random_up_to(&random, number % 50 == 49 ? CIR_FLOW_MAX_RECORD_BYTES : 20);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number + i * 7);
    }
    return size;
}

static bool add_record(Pipe *pipe)
{
    uint8_t bytes[CIR_FLOW_MAX_RECORD_BYTES];
    const bool fits = cir_outflow_add(&pipe->out, bytes, make_record(pipe->added, bytes));
    pipe->added += fits;
    return fits;
}

static void take_records(Pipe *pipe)
{
    uint8_t room[CIR_FLOW_MAX_RECORD_BYTES];
    uint8_t expected[CIR_FLOW_MAX_RECORD_BYTES];
    CirBitReader record;
    while (cir_inflow_take(&pipe->in, room, &record)) {
        assert_false(record.failed);
        assert_int_equal(record.size, make_record(pipe->taken++, expected));
        assert_memory_equal(record.bytes, expected, record.size);
    }
}

static Packet write_packet(Pipe *pipe, double time)
{
    Packet packet;
    CirBitWriter writer = {packet.bytes, sizeof packet.bytes};
    cir_inflow_write_report(&pipe->in, &writer);
    cir_outflow_write(&pipe->out, &writer, time, 2 * PACKETS_IN_FLIGHT);
    packet.size = cir_bits_size(&writer);
    return packet;
}

static void read_packet(Pipe *pipe, const Packet *packet)
{
    CirBitReader reader = {packet->bytes, packet->size};
    cir_outflow_read_report(&pipe->out, &reader);
    cir_inflow_read(&pipe->in, &reader);
    assert_true(cir_bits_ended_well(&reader));
}

CIR_TEST(three_lost_packets_in_a_row_cost_no_round_trip)
{
    Pipe pipe;
    open_pipe(&pipe);

    Packet packet;
    for (uint32_t i = 0; i < 4; i++) {
        assert_true(add_record(&pipe));
        packet = write_packet(&pipe, i);
    }
    read_packet(&pipe, &packet);
    take_records(&pipe);
    assert_int_equal(pipe.taken, 4);
}

CIR_TEST(every_record_arrives_once_and_in_order_whatever_the_packets_do)
{
    enum {
        RECORD_COUNT = 2000
    };
    Pipe pipe;
    open_pipe(&pipe);

    // Each moment overwrites one packet, arrived or not, and delivers one, maybe again.
    CirRandom random = {3};
    Packet flying[PACKETS_IN_FLIGHT] = {0};
    uint32_t refusals = 0;
    for (uint32_t time = 0; time < 20000 && pipe.taken < RECORD_COUNT; time++) {
        refusals += pipe.added < RECORD_COUNT && !add_record(&pipe);
        flying[cir_random_up_to(&random, PACKETS_IN_FLIGHT - 1)] = write_packet(&pipe, time);

        const Packet *packet = &flying[cir_random_up_to(&random, PACKETS_IN_FLIGHT - 1)];
        if (packet->size > 0) {
            read_packet(&pipe, packet);
        }

        // The receiver rests for long enough to fill both rings.
        if (time % 1000 > 700) {
            take_records(&pipe);
        }
    }
    assert_int_equal(pipe.taken, RECORD_COUNT);
    assert_true(refusals > 0);
}

CIR_TEST(a_report_of_bytes_that_were_never_sent_is_refused)
{
    Pipe pipe;
    open_pipe(&pipe);
    pipe.in.complete = 1;

    const Packet packet = write_packet(&pipe, 0);
    CirBitReader reader = {packet.bytes, packet.size};
    cir_outflow_read_report(&pipe.out, &reader);
    assert_true(reader.failed);
    assert_int_equal(pipe.out.acknowledged, 0);
}

int match_flow_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_lost_packets_in_a_row_cost_no_round_trip),
        cmocka_unit_test(every_record_arrives_once_and_in_order_whatever_the_packets_do),
        cmocka_unit_test(a_report_of_bytes_that_were_never_sent_is_refused),
    };
    return cmocka_run_group_tests_name("match flow", tests, NULL, NULL);
}
