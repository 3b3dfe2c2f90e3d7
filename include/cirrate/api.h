// cirrate/api.h: the API table. One entry gives a function to C, to Lua and to the reference.
//
// A public header lists a group of functions and declares them:
//
//     #define CIR_EMITTER_API(API)                                                    ...
//         API(emitter, burst, WRITES, UINT, "Spawns particles; gives how many fitted.", ...
//             (ENTITY, emitter, "The emitter to spawn from."),                        ...
//             (UINT, count, "How many. Default: 1.", .optional = true))
//     CIR_EMITTER_API(CIR_API_DECLARE)
//
// One source file implements each as `static uint32_t emitter_burst(CirContext *, CirEntity,
// uint32_t)`, and ends with CIR_API_DEFINE(cir_emitter_api, CIR_EMITTER_API) from api_table.h.
// That defines cir_emitter_burst, which checks the access and the arguments for every caller.
//
// A call that fails gives zero, and records an error in the context: see cir_call_fail.
//
// A tick that is simulated again drops its effects, so a tick may learn nothing from one. An effect
// gives no result, and if it fails in a tick, the engine reports that and the caller sees no error.
// In network play a tick may run on a guess of the input. An EFFECT then waits until the input is
// certain, so it is the one to choose when in doubt. SHOWS and CUE do not wait.
#pragma once

#include "cirrate/schema.h"

// What a function does, which decides when it may be called.
typedef enum CirAccess {
    CIR_ACCESS_READS,  // Reads the state. Allowed anywhere.
    CIR_ACCESS_WRITES, // Changes the state. Not while drawing.
    CIR_ACCESS_EFFECT, // Does something outside the state, once. See above.
    CIR_ACCESS_LOCAL,  // Depends on this machine or on the frame. Not in a tick.
    CIR_ACCESS_PURE,   // Works from its arguments alone. Even at the top level of a script.
    CIR_ACCESS_TOOL,   // Drives the engine, for a console or a test. Only between ticks.
    CIR_ACCESS_SHOWS,  // An effect that does no harm if its tick turns out to be a wrong guess.
    CIR_ACCESS_CUE,    // The same, but called in every run of a tick: it knows its own repeats.
} CirAccess;

// Any value small enough for a variable, or for a field of a component.
typedef union CirScalar {
    bool boolean;
    int32_t integer;
    uint32_t natural;
    float number;
    CirVec2 vec2;
    CirVec3 vec3;
    CirVec4 vec4;
    CirQuat rotation;
    CirName name;
    CirEntity entity;
    CirSpan list;
    const CirNode *tree;
    const char *text;
    const void *record; // A struct, which may be NULL.
} CirScalar;

// A value whose type is known only while running. A NULL type means no value.
typedef struct CirAny {
    const CirType *type;
    CirScalar as;
} CirAny;

// An argument or a result. A scalar sits at the start, so `&value` points at it.
typedef union CirValue {
    CirScalar scalar;
    CirAny any;
} CirValue;

enum {
    CIR_MAX_PARAMETERS = 6
};

typedef struct CirParameter {
    const CirType *type;
    const char *name;
    const char *doc;
    bool optional; // A script may leave it out, which passes zero, or "" for text.
} CirParameter;

typedef struct CirFunction {
    const char *group;
    const char *name;
    const char *doc;
    const CirType *result;
    CirAccess access;
    uint32_t parameter_count;
    CirParameter parameters[CIR_MAX_PARAMETERS];
    void (*call)(CirContext *context, const CirValue *arguments, CirValue *result);
} CirFunction;

typedef struct CirApi {
    const CirFunction *functions;
    uint32_t function_count;
} CirApi;

// Fails the API call in progress. A script gets the error at the line that made the call. For a
// game in C it is reported when the game's callback returns. The first error is the one kept.
void cir_call_fail(CirContext *context, CirErrorCode code, const char *format, ...) CIR_PRINTF(3);

// The same, with an error that other work gave. One with a line keeps its position. One about a
// whole file names that in its message, since the place to mend is the call.
void cir_call_fail_with(CirContext *context, const CirError *error);

// Moves the recorded error, if there is one, into `error`, so that the caller can deal with it.
bool cir_call_take_error(CirContext *context, CirError *error);

// The types that an entry can name: (C type, schema, member of CirValue, how it is checked).
// A header that adds a handle, enum, list or struct type defines one more of these.
//
// A struct goes by pointer, as in (const CirHit *, cir_type_hit, scalar.record, PLAIN), and is a
// table to a script. NULL is nil. Its fields are scalars, text and lists of scalars; a result's may
// be structs too. A function checks its fields itself, since C's callers pass through no schema.
#define CIR_API_TYPE_VOID (void, cir_type_void, scalar, NOTHING)
#define CIR_API_TYPE_BOOL (bool, cir_type_bool, scalar.boolean, PLAIN)
#define CIR_API_TYPE_INT (int32_t, cir_type_int, scalar.integer, PLAIN)
#define CIR_API_TYPE_UINT (uint32_t, cir_type_uint, scalar.natural, PLAIN)
#define CIR_API_TYPE_FLOAT (float, cir_type_float, scalar.number, FINITE)
#define CIR_API_TYPE_VEC2 (CirVec2, cir_type_vec2, scalar.vec2, FINITE)
#define CIR_API_TYPE_VEC3 (CirVec3, cir_type_vec3, scalar.vec3, FINITE)
#define CIR_API_TYPE_VEC4 (CirVec4, cir_type_vec4, scalar.vec4, FINITE)
#define CIR_API_TYPE_SCALE (CirVec3, cir_type_scale, scalar.vec3, FINITE)
#define CIR_API_TYPE_ROTATION (CirQuat, cir_type_rotation, scalar.rotation, FINITE)
#define CIR_API_TYPE_ENTITY (CirEntity, cir_type_entity, scalar.entity, PLAIN)
#define CIR_API_TYPE_TEXT (const char *, cir_type_text, scalar.text, TEXT)
#define CIR_API_TYPE_TREE (const CirNode *, cir_type_tree, scalar.tree, PLAIN)
#define CIR_API_TYPE_ANY (CirAny, cir_type_any, any, ANY)

#define CIR_API_DECLARE(group, name, access, result, ...)                                          \
    CIR_API_C_TYPE(result)                                                                         \
    cir_##group##_##name(CirContext *context CIR_API_EACH(CIR_API_C_PARAMETER, __VA_ARGS__));

// The machinery behind the macros above.
#define CIR_API_APPLY(macro, arguments) macro arguments
#define CIR_API_PICK_C_TYPE(c_type, schema, member, check) c_type
#define CIR_API_C_TYPE(type) CIR_API_APPLY(CIR_API_PICK_C_TYPE, CIR_API_TYPE_##type)
#define CIR_API_C_PARAMETER(type, name, ...) , CIR_API_C_TYPE(type) name

// Expands `macro` on each parenthesised parameter that follows the doc string.
#define CIR_API_EACH(macro, ...)                                                                   \
    CIR_API_JOIN(CIR_API_EACH_, CIR_API_PARAMETER_COUNT(__VA_ARGS__))(macro, __VA_ARGS__)
#define CIR_API_PARAMETER_COUNT(...) CIR_API_EIGHTH(__VA_ARGS__, 6, 5, 4, 3, 2, 1, 0, unused)
#define CIR_API_EIGHTH(doc, a, b, c, d, e, f, count, ...) count
#define CIR_API_JOIN(left, right) CIR_API_JOIN_NOW(left, right)
#define CIR_API_JOIN_NOW(left, right) left##right
#define CIR_API_EACH_0(macro, doc)
#define CIR_API_EACH_1(macro, doc, a) macro a
#define CIR_API_EACH_2(macro, doc, a, b) macro a macro b
#define CIR_API_EACH_3(macro, doc, a, b, c) macro a macro b macro c
#define CIR_API_EACH_4(macro, doc, a, b, c, d) macro a macro b macro c macro d
#define CIR_API_EACH_5(macro, doc, a, b, c, d, e) macro a macro b macro c macro d macro e
#define CIR_API_EACH_6(macro, doc, a, b, c, d, e, f) macro a macro b macro c macro d macro e macro f
