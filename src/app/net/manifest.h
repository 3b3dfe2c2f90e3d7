// app/net/manifest.h: the version of a game's content, file by file.
//
// It lists every source that a tick could read, whether or not one has yet. What is only seen or
// heard is left out, so players may have different textures, and a server none at all. Text is
// compared as it reads: its encoding and its line ends make no difference.
#pragma once

#include "asset/roots.h"
#include "base/array.h"

// The one entry that is not a file.
#define CIR_MANIFEST_PLUGINS "(the plug-ins)"

typedef struct CirManifestEntry {
    const char *name; // As content names the file.
    uint64_t hash;
} CirManifestEntry;

typedef struct CirManifest {
    CirArena arena;
    CIR_ARRAY(CirManifestEntry) entries; // In the order of their names.
} CirManifest;

// Free the manifest whether or not this succeeds.
bool cir_manifest_make(CirManifest *manifest, CirHeap *heap, const CirRoots *roots,
                       const CirRegistry *registry, CirError *error);
void cir_manifest_free(CirManifest *manifest);
