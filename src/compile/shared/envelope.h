// compile/shared/envelope.h: the form in which an entry of the shared cache travels and is kept.
//
// It is a Zstandard frame, as the `stdout_raw` of an ActionResult of Bazel's remote execution API.
// That costs a few bytes, and bazel-remote takes nothing else under a name of the client's choice.
#pragma once

#include "base/buffer.h"

// Both replace what their last argument holds, and give false if memory runs out.
bool cir_envelope_seal(const CirBuffer *contents, CirBuffer *envelope);

// False too if it is damaged, or holds more than `most_bytes`.
bool cir_envelope_open(const CirBuffer *envelope, size_t most_bytes, CirBuffer *contents);
