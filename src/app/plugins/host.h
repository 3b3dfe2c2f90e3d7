// app/plugins/host.h: the plug-ins of a running engine.
#pragma once

#include "app/plugins/set.h"
#include "cirrate/engine.h"

typedef struct CirPluginHost {
    CirAssetsDesc source; // Where sets come from. Its registry is `base`.
    CirRegistry base;     // The engine's modules and the game's own.
    CirEngineDesc engine; // For the services of a later build: the project, and no other pointer.

    // The loading thread reads the registry of the set in use, so the next is made beside it.
    CirPluginSet sets[2];
    CirPluginSet *current;

    uint32_t project_version; // Of project.sjson, when the list was last read.
    uint64_t last_stamp;      // Of the files, at the last look.
    double last_look;
    bool is_asked; // See cir_plugin_host_refresh.
} CirPluginHost;

// Loads the project's plug-ins, and adds them to the engine's registry. Before anything reads that.
bool cir_plugin_host_open(CirEngine *engine, const CirEngineDesc *desc, CirError *error);

// Reloads the plug-ins if one has been rebuilt, or their list edited. Before each frame: with none,
// it costs two comparisons. After a failure the engine has no world, and can only be destroyed.
bool cir_plugin_host_update(CirEngine *engine, CirError *error);

// Has the next update look at once, and take it that any build has finished.
void cir_plugin_host_refresh(CirPluginHost *host);

// After all that uses the registry has gone. Accepts a zeroed host.
void cir_plugin_host_close(CirPluginHost *host);
