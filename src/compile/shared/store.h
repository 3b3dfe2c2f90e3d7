// compile/shared/store.h: bytes by name, on a server or in a folder that several builds share.
//
// An entry lies at `ADDRESS/ac/` and 64 hexadecimal digits. Nothing here can fail a build: the
// first trouble gives a warning, and a store that is down or slow is then left alone. Threads: any.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"

typedef struct CirStore CirStore;

typedef struct CirStoreName {
    uint64_t words[4];
} CirStoreName;

// `address` is a URL or a folder, which is not touched until it is needed. `diagnostics` is used
// once at most, from any thread, and may be NULL. Gives NULL when memory runs out.
CirStore *cir_store_create(CirHeap *heap, const char *address, CirDiagnostics *diagnostics);

// Accepts NULL.
void cir_store_destroy(CirStore *store);

// Tells one store from another. Never 0.
uint64_t cir_store_id(const CirStore *store);

// False once trouble has ruled these out.
bool cir_store_can_get(const CirStore *store);
bool cir_store_can_put(const CirStore *store);

// Replaces what `contents` holds. False if there is no such entry to be had.
bool cir_store_get(CirStore *store, CirStoreName name, size_t most_bytes, CirBuffer *contents);

bool cir_store_put(CirStore *store, CirStoreName name, const CirBuffer *contents);

// Says that an entry was not what its name promised. The store stays in use, so that it is mended.
void cir_store_report_damage(CirStore *store);
