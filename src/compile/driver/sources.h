// compile/driver/sources.h: the mounts, the project and `core/`, seen as one tree of files.
//
// Paths are normalised. Those in an archive match in any letter case. Threads: any, once opened.
#pragma once

#include "asset/overrides.h"
#include "asset/roots.h"
#include "base/array.h"
#include "compile/driver/archive.h"

// One folder or archive.
typedef struct CirLayer {
    const char *location;
    CirArchive *archive; // NULL for a folder.
    bool is_core;        // Holds what is under `core/`, and nothing else.
    bool is_library;     // A build compiles its files only if something names them.
} CirLayer;

typedef struct CirSources {
    CirHeap *heap;
    const CirRoots *roots;
    CirArena arena;
    CIR_ARRAY(CirLayer) layers; // The one that wins comes first.
    CirOverrides *overrides;    // These win over every layer.
} CirSources;

// `roots` must outlive it. Close it whether or not this succeeds.
bool cir_sources_open(CirSources *sources, CirHeap *heap, const CirRoots *roots, CirError *error);
void cir_sources_close(CirSources *sources);

// The sources, and who to tell of each look at a folder on disk.
typedef struct CirSourceView {
    const CirSources *sources;

    // Called before the look, so that a watch misses no change. May be NULL.
    void (*notice)(void *context, const char *root, const char *path, bool is_listing);
    void *context;

    bool skips_archives;
    bool skips_libraries;
} CirSourceView;

typedef struct CirFound {
    const CirLayer *layer; // NULL if there is no such file.
    uint64_t stamp;        // As in CirFileInfo.

    // NULL unless one of these stands in for the file, which then has no stamp. If it stands in for
    // none, it counts as the project's.
    CirOverrides *overrides;
} CirFound;

CirFound cir_sources_probe(const CirSourceView *view, const char *path);

// The number of layers above the one that a file is found in. 0 if it is absent.
uint32_t cir_sources_depth(const CirSourceView *view, const char *path);

// Appends a file that the probe found.
bool cir_sources_read(CirFound found, const char *path, CirBuffer *bytes, CirError *error);

// The files and folders in a folder, apart from hidden ones. False only when memory runs out.
bool cir_sources_list(const CirSourceView *view, CirArena *arena, const char *folder,
                      CirListing *listing);

// `path` if that is a file, or else one that differs only as cir_path_fold allows, or else "".
CirPath cir_sources_match(const CirSourceView *view, const char *path);

// Where a file is, or would be, as a path from the working folder.
CirPath cir_sources_locate(const CirSources *sources, const char *path);
