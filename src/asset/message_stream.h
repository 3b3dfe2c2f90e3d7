// asset/message_stream.h: takes messages out of the bytes that carry them.
//
// A message lives in `storage`, until that is next used.
#pragma once

#include "asset/message.h"
#include "platform/pipe.h"

// Waits for one. NULL once the other end has hung up, or has sent what is no message.
const CirMessage *cir_message_await(CirPipe *pipe, CirBuffer *storage);

// Moves the bytes of the first out of `stream`, if all of them have come. Open them afterwards.
bool cir_message_take(CirBuffer *stream, CirBuffer *storage);

// Checks one frame and its message, which need not be aligned. NULL if they are not that.
const CirMessage *cir_message_copy_in(const void *bytes, size_t size, CirBuffer *storage);

// A copy that may be changed and written again, since it points to the original's texts and lists.
// It has no setup. False when memory runs out.
bool cir_message_unpack(CirArena *arena, const CirMessage *packed, CirMessage *copy);
