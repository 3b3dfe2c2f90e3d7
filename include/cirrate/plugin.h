// cirrate/plugin.h: a module in a shared library, which project.sjson names under `plugins`.
//
//     static const CirModule fx_module = {
//         .name = "fx",
//         .components = CIR_ALL(CirComponentType, &emitter_component),
//     };
//     CIR_PLUGIN(fx_module);
//
// The engine and the content compiler both load it, and do so again each time that it is rebuilt.
// Components, systems' saved data and variables outlast that, and the library's own globals do not.
// It links to no library of the engine's: the program that loads it supplies the public API.
#pragma once

#include "cirrate/module.h"
#include "cirrate/version.h"

// The engine reads this from the file, so that a library which does not fit never gets to run.
#define CIR_PLUGIN_STAMP_PREFIX "Cirrate plug-in, built for version "

typedef struct CirPlugin {
    char stamp[64];
    const CirModule *module;
} CirPlugin;

#ifdef __cplusplus
#define CIR_PLUGIN_LINKAGE extern "C"
#else
#define CIR_PLUGIN_LINKAGE
#endif

// Write this once in a plug-in.
#define CIR_PLUGIN(module)                                                                         \
    CIR_PLUGIN_LINKAGE __attribute__((visibility("default")))                                      \
    const CirPlugin cir_plugin = {CIR_PLUGIN_STAMP_PREFIX CIR_VERSION, &(module)}
