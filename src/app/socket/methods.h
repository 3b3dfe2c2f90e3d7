// app/socket/methods.h: calls any function of the API table by name, with a tree of arguments, and
// gives its result as JSON. The socket and the console both call through this.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "cirrate/module.h"
#include "cirrate/node.h"

typedef struct CirMethodName {
    char text[128];
} CirMethodName;

// Such as "entity.find".
CirMethodName cir_method_name(const CirFunction *function);

// Counts across the registry's tables. NULL past the end.
const CirFunction *cir_method_at(const CirRegistry *registry, uint32_t index);

// NULL, with an error that suggests the nearest name, if there is none.
const CirFunction *cir_method_find(const CirRegistry *registry, const char *name, CirError *error);

// `given` is a list, an object keyed by the parameters' names, or NULL. The arguments point into
// it, and into the arena.
bool cir_method_read_arguments(CirArena *arena, const CirFunction *function, const CirNode *given,
                               CirValue arguments[CIR_MAX_PARAMETERS], CirError *error);

// The same, for one argument.
bool cir_method_read_value(CirArena *arena, const CirParameter *parameter, const CirNode *node,
                           CirValue *value, CirError *error);

// The call's error goes to `error`, and is not reported anywhere else.
bool cir_method_call(CirContext *context, const CirFunction *function, const CirValue *arguments,
                     CirValue *result, CirError *error);

// `value` is a CirValue of that type. A NULL type, and the null handle, give `null`.
void cir_method_write_value(CirBuffer *json, const CirType *type, const void *value);

// Reads one JSON or SJSON value, without reporting anything.
const CirNode *cir_method_parse(CirArena *arena, const char *text, size_t size, CirError *error);
