#include "net/match/records.h"

#include <assert.h>
#include <string.h>

#include "net/match/flow.h"

static_assert(CIR_MAX_PLAYERS * CIR_PACKED_INPUT_MAX_BYTES + 32 <= CIR_FLOW_MAX_RECORD_BYTES,
              "any tick fits a record");

// Thousands of years of ticks, and few enough for a double to keep their fractions.
static const uint64_t latest_tick = 1ull << 44;

void cir_record_write_tick(CirRecordCodec *codec, CirBitWriter *writer, const CirTickRecord *record,
                           bool is_hashed, bool is_fresh)
{
    cir_bits_write(writer, CIR_RECORD_TICK, 1);
    if (cir_bits_write_flag(writer, is_fresh)) {
        memset(codec, 0, sizeof *codec);
    }

    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        cir_input_pack(&codec->players[i], writer, &record->input.players[i]);
    }
    if (is_hashed) {
        cir_bits_write(writer, record->hash, 64);
    }
}

void cir_record_write_state_mark(CirBitWriter *writer, uint64_t tick)
{
    cir_bits_write(writer, CIR_RECORD_STATE_MARK, 1);
    cir_bits_write_number(writer, tick, 0);
}

CirRecordKind cir_record_read_kind(CirBitReader *reader)
{
    return (CirRecordKind)cir_bits_read(reader, 1);
}

void cir_record_read_tick(CirRecordCodec *codec, CirBitReader *reader, CirTickRecord *record,
                          bool is_hashed)
{
    if (cir_bits_read_flag(reader)) {
        memset(codec, 0, sizeof *codec);
    }

    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        record->input.players[i] = cir_input_unpack(&codec->players[i], reader);
    }
    record->hash = is_hashed ? cir_bits_read(reader, 64) : 0;
}

uint64_t cir_record_read_state_mark(CirBitReader *reader)
{
    return cir_bits_read_bounded(reader, 0, latest_tick);
}

void cir_record_write_seats(CirRecordCodec *codec, CirBitWriter *writer, uint64_t tick,
                            const CirInput *seats, uint32_t count)
{
    assert(tick >= codec->next_tick);
    cir_bits_write_number(writer, tick - codec->next_tick, 0);
    codec->next_tick = tick + 1;

    for (uint32_t i = 0; i < count; i++) {
        cir_input_pack(&codec->players[i], writer, &seats[i]);
    }
}

uint64_t cir_record_read_seats(CirRecordCodec *codec, CirBitReader *reader, CirInput *seats,
                               uint32_t count)
{
    const uint64_t tick = codec->next_tick + cir_bits_read_bounded(reader, 0, latest_tick);
    codec->next_tick = tick + 1;

    for (uint32_t i = 0; i < count; i++) {
        seats[i] = cir_input_unpack(&codec->players[i], reader);
    }
    return tick;
}
