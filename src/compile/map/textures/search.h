// compile/map/textures/search.h: the files near a map that its textures may come from.
//
// Ownership: paths live in the job's arena.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "compile/map/import.h"

typedef enum CirTextureFileKind {
    CIR_TEXTURE_FILE_MATERIAL,
    CIR_TEXTURE_FILE_IMAGE,
    CIR_TEXTURE_FILE_WAL,
    CIR_TEXTURE_FILE_WAD,
    CIR_TEXTURE_FILE_LUMP,
    CIR_TEXTURE_FILE_KIND_COUNT,
} CirTextureFileKind;

typedef CIR_ARRAY(const char *) CirPathList;

typedef struct CirTextureSearch {
    CirCompileJob *job;
    CirMap files[CIR_TEXTURE_FILE_KIND_COUNT]; // By each name that one answers to.
    CirMap listed;                             // The folders that have been gone through.
    CirPathList wads;                          // All that were met.
} CirTextureSearch;

// Lists the map's texture folders. Free the search even after a failure.
bool cir_texture_search_start(CirTextureSearch *search, const CirMapImport *map);
void cir_texture_search_free(CirTextureSearch *search);

// The file that a name stands for, whatever its letter case and extension; or NULL.
const char *cir_texture_search_find(const CirTextureSearch *search, CirTextureFileKind kind,
                                    const char *name);

// The name that is nearest to one that was not found, among those offered so far.
typedef struct CirTextureGuess {
    const char *typed;
    uint32_t distance; // The most slips that a name may still be from it.
    CirPath nearest;   // "": none.
} CirTextureGuess;

CirTextureGuess cir_texture_guess_start(const char *typed);
void cir_texture_guess_offer(CirTextureGuess *guess, const char *name);

// Offers each name that an image or a material answers to.
void cir_texture_search_guess(const CirTextureSearch *search, CirTextureGuess *guess);

// The file at `path` from the map's folder or one above it, in any letter case; or NULL.
const char *cir_map_find_nearby(CirCompileJob *job, const char *path);
