// world/rules.h: lets a later layer refuse a call for what it would make of an entity, where that
// depends on more than a schema can see. So the error has the caller's line.
#pragma once

#include "cirrate/component.h"

// Each takes an entity's index, and gives false after failing the call.
typedef struct CirRules {
    bool (*allow_component)(CirContext *context, uint32_t index, const CirComponentType *type,
                            const void *value);
    bool (*allow_flattening)(CirContext *context, uint32_t index); // A scale with a zero in it.
    bool (*allow_spawned)(CirContext *context, uint32_t top);      // It exists already.
} CirRules;
