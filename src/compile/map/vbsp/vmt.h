// compile/map/vbsp/vmt.h: Source's material files. As in the games, what makes no sense is skipped.
//
// Ownership: all lives in the job's arena.
#pragma once

#include "compile/map/vbsp/files.h"

typedef struct CirVmtPair CirVmtPair;

typedef struct CirVmt {
    const char *shader;  // Of the file that a patch patches. NULL if there is no material.
    const char *missing; // Then this is the file that could not be found.
    const CirVmtPair *pairs;
} CirVmt;

// Reads `materials/NAME.vmt`, and any that it includes.
bool cir_vmt_read(const CirVbspFiles *files, const char *name, CirVmt *vmt);

// The value of a key such as "$basetexture", in any letter case; or NULL.
const char *cir_vmt_value(const CirVmt *vmt, const char *key);

float cir_vmt_number(const CirVmt *vmt, const char *key, float fallback);

// From `[1 0.5 0]` or `{255 128 0}`, as linear light.
CirVec3 cir_vmt_color(const CirVmt *vmt, const char *key, CirVec3 fallback);
