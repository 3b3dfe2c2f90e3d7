// The sending end of a flow.
#include "net/match/flow.h"

#include <assert.h>
#include <string.h>

#include "net/match/flow_format.h"

enum {
    // The last packet's bytes are always repeated, and earlier ones while all stay below this,
    // which is about what eight players take. So fewer players get more repeats.
    CHEAP_BYTES = 224,
    RUN_HEADING_BYTES = 12,
};

static void append(CirOutflow *flow, const uint8_t *bytes, size_t size)
{
    const size_t start = flow->written % flow->ring.capacity;
    const size_t before_wrap = CIR_MIN(size, flow->ring.capacity - start);
    memcpy(flow->ring.bytes + start, bytes, before_wrap);
    memcpy(flow->ring.bytes, bytes + before_wrap, size - before_wrap);
    flow->written += size;
}

bool cir_outflow_add(CirOutflow *flow, const uint8_t *record, size_t size)
{
    assert(size <= CIR_FLOW_MAX_RECORD_BYTES);

    const bool is_long = size >= CIR_FLOW_LONG_SIZE;
    const uint8_t prefix[] = {
        (uint8_t)(size % CIR_FLOW_LONG_SIZE + (is_long ? CIR_FLOW_LONG_SIZE : 0)),
        (uint8_t)(size / CIR_FLOW_LONG_SIZE),
    };
    if (flow->written - flow->acknowledged + sizeof prefix + size > flow->ring.capacity) {
        return false;
    }

    append(flow, prefix, is_long ? 2 : 1);
    append(flow, record, size);
    return true;
}

static size_t room_in(const CirBitWriter *packet)
{
    const size_t used = cir_bits_size(packet) + 2 * RUN_HEADING_BYTES;
    return used < packet->capacity ? packet->capacity - used : 0;
}

static void write_run(const CirOutflow *flow, CirBitWriter *packet, CirByteRun run)
{
    const size_t size = run.end - run.begin;
    const size_t start = run.begin % flow->ring.capacity;
    const size_t before_wrap = CIR_MIN(size, flow->ring.capacity - start);

    cir_bits_write_flag(packet, true);
    cir_bits_write_number(packet, flow->sent - run.end, 0);
    cir_bits_write_number(packet, size, CIR_FLOW_RUN_ORDER);
    cir_bits_write_bytes(packet, flow->ring.bytes + start, before_wrap);
    cir_bits_write_bytes(packet, flow->ring.bytes, size - before_wrap);
}

// Moves `sent` on, and gives the new bytes together with those that are worth repeating.
static CirByteRun take_tail(CirOutflow *flow, size_t room)
{
    const uint64_t first_new = flow->sent;
    flow->sent = CIR_MIN(flow->written, first_new + room);

    uint64_t begin = first_new;
    for (uint32_t i = 0; i < CIR_FLOW_MAX_REPEATS; i++) {
        const uint64_t start = CIR_MAX(flow->starts[i], flow->acknowledged);
        if (flow->sent - start <= (i == 0 ? room : CIR_MIN(room, CHEAP_BYTES))) {
            begin = start;
        }
    }

    memmove(&flow->starts[1], &flow->starts[0], sizeof flow->starts - sizeof flow->starts[0]);
    flow->starts[0] = first_new;
    return (CirByteRun){begin, flow->sent};
}

static void fill_gaps(CirOutflow *flow, CirBitWriter *packet, double time)
{
    for (uint32_t i = 0; i < flow->gap_count; i++) {
        const CirByteRun gap = flow->gaps[i];
        const uint64_t begin = CIR_MAX(gap.begin, flow->filled);
        const uint64_t end = CIR_MIN(gap.end, begin + room_in(packet));
        if (begin >= end) {
            continue;
        }

        write_run(flow, packet, (CirByteRun){begin, end});
        flow->filled = end;
        if (begin == flow->gaps[0].begin) {
            flow->fill_time = time;
        }
    }
}

void cir_outflow_write(CirOutflow *flow, CirBitWriter *packet, double time, double patience)
{
    if (time - flow->fill_time > patience) {
        flow->filled = 0;
    }

    const CirByteRun tail = take_tail(flow, room_in(packet));
    cir_bits_write_number(packet, flow->sent, CIR_FLOW_TOTAL_ORDER);
    if (tail.begin < tail.end) {
        write_run(flow, packet, tail);
    }
    fill_gaps(flow, packet, time);
    cir_bits_write_flag(packet, false);
}

bool cir_outflow_has_more(const CirOutflow *flow)
{
    const bool has_gap = flow->gap_count > 0 && flow->gaps[flow->gap_count - 1].end > flow->filled;
    return flow->sent < flow->written || has_gap;
}

void cir_outflow_read_report(CirOutflow *flow, CirBitReader *packet)
{
    const uint64_t complete = cir_bits_read_bounded(packet, CIR_FLOW_TOTAL_ORDER, flow->sent);

    CirByteRun gaps[CIR_FLOW_MAX_GAPS] = {0};
    uint32_t count = 0;
    uint64_t at = complete;
    while (count < CIR_FLOW_MAX_GAPS && cir_bits_read_flag(packet)) {
        gaps[count].begin = at + cir_bits_read_bounded(packet, 0, flow->sent - at);
        at = gaps[count].begin;
        gaps[count].end = at + cir_bits_read_bounded(packet, CIR_FLOW_RUN_ORDER, flow->sent - at);
        at = gaps[count++].end;
    }

    // A report that was overtaken may name bytes that the ring no longer has.
    if (!packet->failed && complete >= flow->acknowledged) {
        flow->acknowledged = complete;
        flow->gap_count = count;
        memcpy(flow->gaps, gaps, sizeof gaps);
    }
}
