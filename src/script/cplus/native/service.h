// script/cplus/native/service.h: finds native code for the scripts in use, and swaps it in.
//
// It keeps one library for each script, beside the game: nothing here is state.
#pragma once

#include "base/context.h"
#include "script/cplus/threads/runtime.h"

#define CIR_CPLUS_NATIVE_VARIABLE "cplus.native"

// Gives each script the native code that has come for it, or waits for that, as the variable says.
// Does nothing while a script is running. Accepts NULL.
void cir_cplus_native_update(CirContext *context, CirCplusRuntime *runtime);

// Says whether the project has `native_scripts`.
void cir_cplus_native_follow_project(CirContext *context, bool has_native_scripts);

// The resource type, the service, its variable and its function.
extern const CirModule cir_cplus_native_module;
