// net/match/flow_format.h: what the two ends of a flow agree on.
//
// A record is its size and then its bytes. A packet is the number of bytes sent so far, and then
// runs, each after a set flag: how far back it ends, its size and its bytes. A report is how much
// is complete, and then gaps, each after a set flag: its distance from the last, and its size.
#pragma once

enum {
    CIR_FLOW_LONG_SIZE = 0x80, // In the first byte of a size: a second has its higher bits.
    CIR_FLOW_TOTAL_ORDER = 20,
    CIR_FLOW_RUN_ORDER = 7,
};
