// cli/testing/host.h: what core/testing/test.lua needs from the engine.
#pragma once

#include "cli/testing/session.h"
#include "script/lua/machine.h"

#define CIR_TEST_LIBRARY "core/testing/test.lua"

// In a guest machine: makes the global `test`, runs a test file's top level, and pushes the table
// that test.lua returned.
void cir_test_host_run_file(lua_State *state, CirTestSession *session, const char *file);
