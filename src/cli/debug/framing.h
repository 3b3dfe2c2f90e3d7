// cli/debug/framing.h: messages on standard input and output, each after a Content-Length header.
#pragma once

#include "base/buffer.h"
#include "cirrate/error.h"

typedef enum CirFraming {
    CIR_FRAMING_WHOLE,
    CIR_FRAMING_PARTIAL, // More must be read.
    CIR_FRAMING_BROKEN,  // There is no telling where the next message starts.
} CirFraming;

// Moves the first message of `input` into `message`.
CirFraming cir_framing_take(CirBuffer *input, CirBuffer *message, CirError *error);

// Writes a message of app/debugger/protocol.h, with `number` as its `seq`.
void cir_framing_send(const char *message, uint32_t number);
