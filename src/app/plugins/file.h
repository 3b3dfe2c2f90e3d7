// app/plugins/file.h: loads one plug-in.
//
// What is loaded is a private copy, so that a linker may write over the original. A copy is named
// for its contents and is never unloaded, so a pointer into an earlier build stays good.
#pragma once

#include "base/arena.h"
#include "cirrate/module.h"

typedef struct CirPluginBuild {
    const CirModule *module;
    const char *copy; // Its path, which also tells one build from another.
} CirPluginBuild;

// Checks the file, copies it into `cache` and loads that. The copy's path lives in the arena.
// Old copies are removed, but not `running`, which may be NULL.
bool cir_plugin_load(CirArena *arena, const char *path, const char *cache, const char *running,
                     CirPluginBuild *build, CirError *error);

// Loads a copy that cir_plugin_load has made, in this process or another. NULL on failure.
const CirModule *cir_plugin_open_copy(const char *copy, CirError *error);
