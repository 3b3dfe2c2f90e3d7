// net/match/flow.h: records that arrive in order over packets that may not, with little waiting.
//
// Asking again for what was lost takes a round trip, which is too late for input. So the records
// are one run of bytes, and each packet repeats what the last few carried. Only what is lost every
// time leaves a gap, which the receiver reports and the sender fills.
#pragma once

#include "net/match/bits.h"

enum {
    CIR_FLOW_MAX_RECORD_BYTES = 9 * 1024,
    CIR_FLOW_MAX_REPEATS = 3,
    CIR_FLOW_MAX_GAPS = 4,     // That one packet reports.
    CIR_FLOW_MAX_ISLANDS = 16, // Runs kept beyond a gap.
};

// Bytes are numbered from the first that was ever written.
typedef struct CirByteRun {
    uint64_t begin;
    uint64_t end;
} CirByteRun;

// Holds each byte at its number modulo the capacity.
typedef struct CirByteRing {
    uint8_t *bytes;
    size_t capacity;
} CirByteRing;

// Zero but for the ring is a new flow.
typedef struct CirOutflow {
    CirByteRing ring;
    uint64_t acknowledged;
    uint64_t sent;
    uint64_t written;
    uint64_t starts[CIR_FLOW_MAX_REPEATS]; // Of what was new in the last packets, latest first.

    CirByteRun gaps[CIR_FLOW_MAX_GAPS];
    uint32_t gap_count;
    uint64_t filled;  // Gaps below this have been filled, which the receiver may not know yet.
    double fill_time; // When the first gap was.
} CirOutflow;

typedef struct CirInflow {
    CirByteRing ring;
    uint64_t taken;
    uint64_t complete; // Every byte below this has come.
    uint64_t end;      // Of what the sender has sent.
    CirByteRun islands[CIR_FLOW_MAX_ISLANDS];
    uint32_t island_count;
} CirInflow;

// False if the receiver is so far behind that the ring is full.
bool cir_outflow_add(CirOutflow *flow, const uint8_t *record, size_t size);

// Fills the rest of a packet. A gap is filled again if it is still reported after `patience`.
void cir_outflow_write(CirOutflow *flow, CirBitWriter *packet, double time, double patience);

// Whether the last packet left something out.
bool cir_outflow_has_more(const CirOutflow *flow);

// Takes in the other end's cir_inflow_write_report. One that makes no sense fails the reader.
void cir_outflow_read_report(CirOutflow *flow, CirBitReader *packet);

void cir_inflow_read(CirInflow *flow, CirBitReader *packet);
void cir_inflow_write_report(const CirInflow *flow, CirBitWriter *packet);

// Copies the next record to `room`, which has CIR_FLOW_MAX_RECORD_BYTES, and starts a reader on
// it. False if it has not all come. A record that is too long gives a reader that has failed.
bool cir_inflow_take(CirInflow *flow, uint8_t *room, CirBitReader *record);
