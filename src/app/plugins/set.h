// app/plugins/set.h: the plug-ins that a project names, and the registry that they complete.
//
//     CirPluginSet set;
//     if (cir_plugin_set_load(&set, &assets_desc, NULL, &error)) {
//         cir_plugin_set_describe(&set, &assets_desc);
//     }
//     cir_plugin_set_free(&set);
//
// Compiled content cannot be read without the plug-ins' schemas, so their list is the one thing
// that is taken straight from project.sjson, and a NULL `desc->project` has none. A mount has no
// say in it: mods run no native code.
#pragma once

#include "app/plugins/file.h"
#include "asset/assets.h"

typedef struct CirListedPlugin {
    const char *path;     // From the working folder.
    CirPluginBuild build; // Zero if it has been refused.
} CirListedPlugin;

typedef struct CirPluginSet {
    CirArena arena;
    CirListedPlugin *listed;
    uint32_t listed_count;
    bool has_list;  // False while project.sjson cannot be read or parsed.
    uint64_t stamp; // cir_plugin_set_stamp, from before the files were read.

    CirRegistry registry;
    const char **copies; // Of those that are in the registry.
    uint32_t copy_count;
} CirPluginSet;

// Adds the project's plug-ins to `desc->registry`. One that is refused is reported and left out,
// unless `earlier`, which may be NULL, has a good build of it. False only when memory runs out.
// Free the set either way.
bool cir_plugin_set_load(CirPluginSet *set, const CirAssetsDesc *desc, const CirPluginSet *earlier,
                         CirError *error);
void cir_plugin_set_free(CirPluginSet *set);

// Has assets use the set. They then point into it.
void cir_plugin_set_describe(const CirPluginSet *set, CirAssetsDesc *desc);

// Differs once any listed file has been written, has come or has gone.
uint64_t cir_plugin_set_stamp(const CirPluginSet *set);

// Has a set that stays in use watch the files of a later one that does not, and count them as seen.
// False when memory runs out.
bool cir_plugin_set_take_list(CirPluginSet *set, const CirPluginSet *later);

bool cir_plugin_sets_have_same_builds(const CirPluginSet *left, const CirPluginSet *right);

// For the compiler: adds the copies that the engine has accepted to a registry.
bool cir_plugin_copies_open(CirArena *arena, const CirText *copies, uint32_t count,
                            CirRegistry *registry, CirError *error);
