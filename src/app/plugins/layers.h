// app/plugins/layers.h: takes the plug-ins' layers off the focus stack.
//
// The stack outlives a reload, while the data and the code that a plug-in's layer points to do not.
#pragma once

#include "cirrate/engine.h"

// Call it while the plug-ins' services and systems still exist.
void cir_plugin_layers_remove(CirEngine *engine);
