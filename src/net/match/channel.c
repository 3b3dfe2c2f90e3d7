#include "net/match/channel.h"

#include <math.h>

enum {
    PACKETS_PER_SECOND = 30, // Headers are much of the traffic, so not one for every tick.
    LONGEST_BURST = 8,

    PARTS_OF_TICK = 16, // Times travel in these.
    STAMP_BITS = 20,
    STAMP_MASK = (1 << STAMP_BITS) - 1,
    HELD_ORDER = 5,
    POSITION_ORDER = 18,

    SAMPLES_AVERAGED = 16,
};

bool cir_channel_open(CirChannel *channel, CirHeap *heap, size_t out_bytes, size_t in_bytes)
{
    *channel = (CirChannel){
        .out.ring = {cir_heap_allocate(heap, out_bytes), out_bytes},
        .in.ring = {cir_heap_allocate(heap, in_bytes), in_bytes},
    };
    return channel->out.ring.bytes != NULL && channel->in.ring.bytes != NULL;
}

void cir_channel_close(CirChannel *channel, CirHeap *heap)
{
    cir_heap_free(heap, channel->out.ring.bytes);
    cir_heap_free(heap, channel->in.ring.bytes);
    *channel = (CirChannel){0};
}

void cir_channel_connect(CirChannel *channel, CirLink *link, CirPeer peer, double tick_seconds)
{
    channel->link = link;
    channel->peer = peer;
    channel->interval = fmax(1, round(1 / (PACKETS_PER_SECOND * tick_seconds)));
}

void cir_channel_rescale(CirChannel *channel, double factor)
{
    channel->round_trip *= factor;
    channel->jitter *= factor;
}

static uint64_t to_parts(double ticks)
{
    return (uint64_t)(ticks * PARTS_OF_TICK + 0.5);
}

static double to_ticks(uint64_t parts)
{
    return (double)parts / PARTS_OF_TICK;
}

static void send_packet(CirChannel *channel, const CirPulse *pulse, double time)
{
    uint8_t bytes[CIR_LINK_MAX_MESSAGE_BYTES];
    CirBitWriter packet = {bytes, sizeof bytes};

    cir_bits_write(&packet, to_parts(time), STAMP_BITS);
    if (cir_bits_write_flag(&packet, channel->has_heard)) {
        cir_bits_write(&packet, channel->heard_stamp, STAMP_BITS);
        cir_bits_write_number(&packet, to_parts(time - channel->heard_time), HELD_ORDER);
    }
    if (cir_bits_write_flag(&packet, pulse->is_running)) {
        cir_bits_write_number(&packet, to_parts(pulse->position), POSITION_ORDER);
        cir_bits_write(&packet, pulse->late_count, 8);
    }

    // By then, a report that left after the gap was filled should have come.
    const double patience = channel->round_trip + 2 * channel->jitter + 2 * channel->interval;
    cir_inflow_write_report(&channel->in, &packet);
    cir_outflow_write(&channel->out, &packet, time, patience);
    cir_link_send(channel->link, channel->peer, CIR_LANE_UNRELIABLE, bytes, cir_bits_size(&packet));
}

void cir_channel_send(CirChannel *channel, const CirPulse *pulse, double time)
{
    if (time < channel->send_time) {
        return;
    }

    // Keeps the beat through frames that come a little late, but makes up for no long one.
    channel->send_time = fmax(channel->send_time + channel->interval, time + channel->interval / 4);

    uint32_t count = 0;
    do {
        send_packet(channel, pulse, time);
    } while (++count < LONGEST_BURST && cir_outflow_has_more(&channel->out));
}

static void note_round_trip(CirChannel *channel, double sample)
{
    channel->sample_count = CIR_MIN(channel->sample_count + 1, SAMPLES_AVERAGED);

    const double surprise = sample - channel->round_trip;
    channel->round_trip += surprise / channel->sample_count;
    if (channel->sample_count > 1) {
        channel->jitter += (fabs(surprise) - channel->jitter) / channel->sample_count;
    }
}

// Stamps wrap, so a packet counts as overtaken only if it is behind by less than half of the range,
// and the other came recently enough for that to mean anything.
static bool is_overtaken(const CirChannel *channel, uint32_t stamp, double time)
{
    const uint32_t behind = (channel->heard_stamp - stamp) & STAMP_MASK;
    return channel->has_heard && behind < STAMP_MASK / 2 &&
           to_parts(time - channel->heard_time) < STAMP_MASK / 4;
}

static CirArrival read_heading(CirBitReader *packet, double time)
{
    CirArrival arrival = {.is_newest = true, .has_echo = cir_bits_read_flag(packet)};
    if (arrival.has_echo) {
        const uint64_t echo = cir_bits_read(packet, STAMP_BITS);
        arrival.echo_time = time - to_ticks((to_parts(time) - echo) & STAMP_MASK);
        arrival.held = to_ticks(cir_bits_read_number(packet, HELD_ORDER));
    }

    arrival.pulse.is_running = cir_bits_read_flag(packet);
    if (arrival.pulse.is_running) {
        arrival.pulse.position = to_ticks(cir_bits_read_number(packet, POSITION_ORDER));
        arrival.pulse.late_count = (uint8_t)cir_bits_read(packet, 8);
    }
    return arrival;
}

bool cir_channel_receive(CirChannel *channel, const CirLinkEvent *message, double time,
                         CirArrival *arrival)
{
    CirBitReader packet = {message->bytes, message->size};
    const uint32_t stamp = (uint32_t)cir_bits_read(&packet, STAMP_BITS);
    const CirArrival heading = read_heading(&packet, time);
    cir_outflow_read_report(&channel->out, &packet);
    cir_inflow_read(&channel->in, &packet);

    *arrival = (CirArrival){0};
    if (!cir_bits_ended_well(&packet)) {
        return false;
    }
    if (is_overtaken(channel, stamp, time)) {
        return true;
    }

    *arrival = heading;
    channel->has_heard = true;
    channel->heard_stamp = stamp;
    channel->heard_time = time;
    if (heading.has_echo) {
        note_round_trip(channel, fmax(0, time - heading.echo_time - heading.held));
    }
    return true;
}
