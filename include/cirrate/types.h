// cirrate/types.h: the small values that every part of the API passes around.
//
// Metres, seconds and radians; Y up, right-handed. The vectors are cglm's, so <cglm/struct.h> works
// on them as they are.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Aligned vectors would put padding into state, which is saved and hashed as plain bytes.
#ifndef CGLM_ALL_UNALIGNED
#error "compile with -DCGLM_ALL_UNALIGNED"
#endif

// cglm leaves out .x, .y and .z in C++, where the shims need them too.
#ifndef CGLM_USE_ANONYMOUS_STRUCT
#define CGLM_USE_ANONYMOUS_STRUCT 1
#endif
#include <cglm/types-struct.h>

#define CIR_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))
#define CIR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CIR_MAX(a, b) ((a) > (b) ? (a) : (b))
#define CIR_PRINTF(format_index) __attribute__((format(printf, format_index, format_index + 1)))

typedef vec2s CirVec2;
typedef vec3s CirVec3;
typedef vec4s CirVec4;
typedef versors CirQuat; // x, y, z, w

// The top three rows of a 4x4 matrix. The last column is the translation.
typedef struct CirAffine {
    CirVec4 rows[3];
} CirAffine;

typedef struct CirBounds {
    CirVec3 min;
    CirVec3 max;
} CirBounds;

// The 64-bit hash of a text. Zero is the empty name.
typedef uint64_t CirName;

// Zero is null. Destroying an entity bumps its slot's generation, so old handles stop resolving.
typedef struct CirEntity {
    uint32_t index;
    uint32_t generation;
} CirEntity;

// What every API function takes first: the running game, as its caller may see it.
typedef struct CirContext CirContext;

// Hashes `text` and remembers it, so that the name can be shown again.
CirName cir_name(const char *text);

// The text of a name, valid until the process ends; "?" if this process has never seen it.
const char *cir_name_text(CirName name);
