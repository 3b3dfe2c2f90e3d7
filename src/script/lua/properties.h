// script/lua/properties.h: the properties of cirrate/changes.h as Lua values, and back.
#pragma once

#include "cirrate/changes.h"
#include "script/lua/machine.h"

// Pushes nil for CIR_PROPERTY_NONE.
void cir_lua_push_property(lua_State *state, const CirProperty *property);

// Visits each property that the class of an entity's script declares. One that the object has no
// value of its own for is CIR_PROPERTY_NONE.
void cir_lua_visit_properties(CirContext *context, CirEntity entity,
                              const CirPropertyVisitor *visitor);
