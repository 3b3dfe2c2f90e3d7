// world/component_check.h: what a component's type, and a value of it, must be to enter the state.
#pragma once

#include "cirrate/schema.h"

// Fails unless the type is a struct of scalars.
bool cir_component_check_type(const CirType *type, CirError *error);

// Holds a value from C, a script or a reload to what its schema would accept from a file. Fields
// that are the same in `checked`, an earlier value or NULL, are taken on trust.
bool cir_component_check_value(const CirType *type, const void *value, const void *checked,
                               CirError *error);
