// compile/map/source/parse.h: the text of a .map file as flat lists, before any of it has a
// meaning.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "compile/map/source/file.h"
#include "compile/map/source/scanner.h"
#include "compile/map/textures/textures.h"

typedef struct CirMapRange {
    uint32_t first;
    uint32_t count;
} CirMapRange;

typedef struct CirWrittenSide {
    CirMapSide side; // Its `material` is an index into the file's `names`.
    CirMapFaceFlags flags;
    bool is_in_texels;
} CirWrittenSide;

typedef struct CirWrittenBrush {
    CirMapRange sides;
    CirPlace place;
} CirWrittenBrush;

typedef struct CirWrittenEntity {
    CirMapEntity entity; // With no model.
    CirMapRange brushes;
    CirMapRange patches;
} CirWrittenEntity;

// The lists are on the job's heap. Names, keys and control points are in its arena.
typedef struct CirWrittenMap {
    CIR_ARRAY(CirWrittenEntity) entities;
    CIR_ARRAY(CirWrittenBrush) brushes;
    CIR_ARRAY(CirWrittenSide) sides;
    CIR_ARRAY(CirMapPatch) patches; // A `material` is as a side's.
    CIR_ARRAY(const char *) names;  // Of textures, each once.
    const char *text;               // In UTF-8.
    bool has_valve_axes;
    bool has_primitives;
} CirWrittenMap;

// `file` is in any encoding. Free the result even after a failure.
bool cir_map_parse(CirCompileJob *job, CirSource file, bool is_lump, CirWrittenMap *written);

void cir_written_map_free(CirHeap *heap, CirWrittenMap *written);

// Whether it is of this class, in any letter case.
bool cir_written_entity_is(const CirWrittenEntity *entity, const char *class_name);
