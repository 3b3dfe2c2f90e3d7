// asset/environment.h: a compiled .shading_environment: values for a render_config's settings.
#pragma once

#include "base/literal.h"
#include "cirrate/module.h"

typedef struct CirEnvironmentValue {
    CirName setting;
    CirName effect; // The setting whose name starts this one's, as `fog` does `fog_color`. Or 0.
    CirName image;  // What a texture's word names, so that it loads with the file. Or 0.
    CirLiteral value;
} CirEnvironmentValue;

// With all that it extends merged in.
typedef struct CirShadingEnvironment {
    CIR_LIST(CirEnvironmentValue) values; // In order of `setting`.
} CirShadingEnvironment;

extern const CirResourceType cir_shading_environment_resource;

// Orders two CirEnvironmentValues, for qsort.
int cir_environment_value_compare(const void *left, const void *right);

// NULL if the environment leaves that setting alone. Accepts NULL.
const CirEnvironmentValue *cir_shading_environment_find(const CirShadingEnvironment *environment,
                                                        CirName setting);
