// app/net/manifest_notes.h: how a client that is refused for its content learns which file differs.
//
// The server's *notes* are a byte that says whether they are whole, and then, in order and for as
// many files as fit, a hash of 4 bytes and a name with its zero.
#pragma once

#include "app/net/manifest.h"
#include "base/buffer.h"

// Equal for equal manifests.
uint64_t cir_manifest_digest(const CirManifest *manifest);

// Appends at most `limit` bytes.
void cir_manifest_write_notes(const CirManifest *manifest, size_t limit, CirBuffer *notes);

// Words the first difference. It leaves `reason` alone if the notes, which may be anything at all,
// show none.
void cir_manifest_explain(const CirManifest *manifest, const uint8_t *notes, size_t size,
                          char *reason, size_t reason_size);
