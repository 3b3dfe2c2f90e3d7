// script/lua/sent.h: the events of cir_event_send, such as C+'s `door::open`, to and from Lua.
#pragma once

#include "cirrate/events.h"
#include "script/lua/machine.h"

// send(target, name, ...), where the target is an entity, or nil for everyone.
int cir_lua_send(lua_State *state);

// Calls the methods and the listeners that are there for the event. Lua may be running already.
bool cir_lua_hear(CirLua *lua, const CirEntityEvent *event, CirError *error);
