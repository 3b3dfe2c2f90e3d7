// world/api/component.h: for functions of the API that work on one kind of component.
#pragma once

#include "cirrate/component.h"

// The entity's component, where it lies. NULL after failing the call, if the entity is gone or has
// none.
void *cir_component_require(CirContext *context, const CirComponentType *type, CirEntity entity);
