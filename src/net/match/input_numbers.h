// net/match/input_numbers.h: the part of the input codec that packs a record's numbers.
#pragma once

#include "net/match/input_codec.h"

void cir_input_pack_numbers(CirInputCodec *codec, CirBitWriter *writer, const CirInputSteps *steps);

// Leaves them in the codec's `steps`.
void cir_input_unpack_numbers(CirInputCodec *codec, CirBitReader *reader);
