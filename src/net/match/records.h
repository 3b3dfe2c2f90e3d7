// net/match/records.h: what the two flows of a channel carry.
//
// A server's has every tick in turn, so they need no numbers. Among them it marks where it has
// saved a state for this client. A client's has its seats' input, with the tick that it is meant
// for.
#pragma once

#include "net/match/input_codec.h"
#include "net/match/messages.h"

// Zero is where both ends of a flow begin.
typedef struct CirRecordCodec {
    CirInputCodec players[CIR_MAX_PLAYERS];
    uint64_t next_tick; // For a client's flow: the earliest that a record can be meant for.
} CirRecordCodec;

typedef enum CirRecordKind {
    CIR_RECORD_TICK,
    CIR_RECORD_STATE_MARK,
} CirRecordKind;

typedef struct CirTickRecord {
    CirMatchInput input;
    uint64_t hash; // Of the state that follows, if cir_match_is_hashed.
} CirTickRecord;

// One record serves every client. After a fresh one, a client that is new can read on.
void cir_record_write_tick(CirRecordCodec *codec, CirBitWriter *writer, const CirTickRecord *record,
                           bool is_hashed, bool is_fresh);
void cir_record_write_state_mark(CirBitWriter *writer, uint64_t tick);

// Read the kind first, and then its body.
CirRecordKind cir_record_read_kind(CirBitReader *reader);
void cir_record_read_tick(CirRecordCodec *codec, CirBitReader *reader, CirTickRecord *record,
                          bool is_hashed);
uint64_t cir_record_read_state_mark(CirBitReader *reader);

// Ticks must rise, but may skip.
void cir_record_write_seats(CirRecordCodec *codec, CirBitWriter *writer, uint64_t tick,
                            const CirInput *seats, uint32_t count);

// Gives the tick.
uint64_t cir_record_read_seats(CirRecordCodec *codec, CirBitReader *reader, CirInput *seats,
                               uint32_t count);
