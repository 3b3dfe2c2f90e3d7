// net/match/input_codec.h: packs one player's records, each as its difference from the one before.
//
// A tick with no news takes one bit. A moving mouse changes eight numbers, but its position, its
// point and the axes that it turns all follow from its motion, by ratios that both ends learn.
// So records must be read once each, in the order that they were written, by a codec that began
// as the writer's did: at zero.
#pragma once

#include "net/match/bits.h"
#include "net/match/input_steps.h"

enum {
    CIR_PACKED_INPUT_MAX_BYTES = 512
};

// A number changed by `amount` while the one that it may follow changed by `lead`.
typedef struct CirRatio {
    int64_t amount;
    int64_t lead;
} CirRatio;

typedef struct CirNumberHabit {
    CirRatio ratios[2]; // To the x and the y of its leader.
    uint32_t order;     // Of the code for its next difference.
} CirNumberHabit;

typedef struct CirInputCodec {
    CirButtons held;
    uint32_t flags;
    CirInputSteps steps;
    uint32_t used; // A bit for each number that has ever changed. The rest cost nothing.
    CirNumberHabit habits[CIR_STEPS_COUNT];
} CirInputCodec;

// The record must be clean: see cir_input_clean.
void cir_input_pack(CirInputCodec *codec, CirBitWriter *writer, const CirInput *input);

// Gives a clean record, whatever the bits are.
CirInput cir_input_unpack(CirInputCodec *codec, CirBitReader *reader);
