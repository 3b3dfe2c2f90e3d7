// The receiving end of a flow.
#include "net/match/flow.h"

#include <string.h>

#include "net/match/flow_format.h"

static void copy_in(CirByteRing ring, uint64_t at, const uint8_t *bytes, size_t size)
{
    const size_t start = at % ring.capacity;
    const size_t before_wrap = CIR_MIN(size, ring.capacity - start);
    memcpy(ring.bytes + start, bytes, before_wrap);
    memcpy(ring.bytes, bytes + before_wrap, size - before_wrap);
}

static void copy_out(CirByteRing ring, uint64_t at, uint8_t *bytes, size_t size)
{
    const size_t start = at % ring.capacity;
    const size_t before_wrap = CIR_MIN(size, ring.capacity - start);
    memcpy(bytes, ring.bytes + start, before_wrap);
    memcpy(bytes + before_wrap, ring.bytes, size - before_wrap);
}

// Bytes from here on would overwrite records that have not been taken, so they must come again.
static uint64_t limit_of(const CirInflow *flow)
{
    return flow->taken + flow->ring.capacity;
}

// With too many islands the last is forgotten, and will be reported as a gap.
static void note_arrival(CirInflow *flow, CirByteRun run)
{
    CirByteRun islands[CIR_FLOW_MAX_ISLANDS + 1];
    uint32_t count = 0;
    uint32_t next = 0;

    while (next < flow->island_count && flow->islands[next].end < run.begin) {
        islands[count++] = flow->islands[next++];
    }
    for (; next < flow->island_count && flow->islands[next].begin <= run.end; next++) {
        run.begin = CIR_MIN(run.begin, flow->islands[next].begin);
        run.end = CIR_MAX(run.end, flow->islands[next].end);
    }
    if (run.begin == flow->complete) {
        flow->complete = run.end;
    } else {
        islands[count++] = run;
    }
    while (next < flow->island_count) {
        islands[count++] = flow->islands[next++];
    }

    flow->island_count = CIR_MIN(count, CIR_FLOW_MAX_ISLANDS);
    memcpy(flow->islands, islands, flow->island_count * sizeof islands[0]);
}

static void read_run(CirInflow *flow, CirBitReader *packet, uint64_t sent)
{
    const uint64_t end = sent - cir_bits_read_bounded(packet, 0, sent);
    const size_t size = cir_bits_read_bounded(packet, CIR_FLOW_RUN_ORDER, end);
    const uint8_t *bytes = cir_bits_read_bytes(packet, size);

    const uint64_t begin = end - size;
    const CirByteRun wanted = {CIR_MAX(begin, flow->complete), CIR_MIN(end, limit_of(flow))};
    if (bytes != NULL && wanted.begin < wanted.end) {
        copy_in(flow->ring, wanted.begin, bytes + (wanted.begin - begin),
                wanted.end - wanted.begin);
        note_arrival(flow, wanted);
    }
}

void cir_inflow_read(CirInflow *flow, CirBitReader *packet)
{
    const uint64_t sent = cir_bits_read_number(packet, CIR_FLOW_TOTAL_ORDER);
    flow->end = CIR_MAX(flow->end, sent);

    while (cir_bits_read_flag(packet)) {
        read_run(flow, packet, sent);
    }
}

void cir_inflow_write_report(const CirInflow *flow, CirBitWriter *packet)
{
    cir_bits_write_number(packet, flow->complete, CIR_FLOW_TOTAL_ORDER);

    const uint64_t last_end = CIR_MIN(flow->end, limit_of(flow));
    uint64_t at = flow->complete;
    for (uint32_t i = 0; i < CIR_FLOW_MAX_GAPS; i++) {
        const uint64_t begin = i == 0 ? flow->complete : flow->islands[i - 1].end;
        const uint64_t end = i < flow->island_count ? flow->islands[i].begin : last_end;
        if (!cir_bits_write_flag(packet, i <= flow->island_count && begin < end)) {
            return;
        }

        cir_bits_write_number(packet, begin - at, 0);
        cir_bits_write_number(packet, end - begin, CIR_FLOW_RUN_ORDER);
        at = end;
    }
}

bool cir_inflow_take(CirInflow *flow, uint8_t *room, CirBitReader *record)
{
    const size_t available = flow->complete - flow->taken;
    uint8_t prefix[2] = {0};
    copy_out(flow->ring, flow->taken, prefix, CIR_MIN(available, sizeof prefix));

    const bool is_long = prefix[0] >= CIR_FLOW_LONG_SIZE;
    const size_t prefix_size = is_long ? 2 : 1;
    const size_t size =
        prefix[0] % CIR_FLOW_LONG_SIZE + (is_long ? prefix[1] * CIR_FLOW_LONG_SIZE : 0);
    if (size > CIR_FLOW_MAX_RECORD_BYTES) {
        *record = (CirBitReader){room, .failed = true};
        return true;
    }
    if (available < prefix_size + size) {
        return false;
    }

    copy_out(flow->ring, flow->taken + prefix_size, room, size);
    flow->taken += prefix_size + size;
    *record = (CirBitReader){room, size};
    return true;
}
