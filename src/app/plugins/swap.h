// app/plugins/swap.h: moves a running game onto another set of plug-ins.
//
// The game is saved to memory, all that points into the registry is taken down and made again, and
// the save is loaded. So what is kept is just what a save file keeps, matched by name in its way.
#pragma once

#include "app/plugins/host.h"

// Makes `next` the current set. If the game cannot run on it, that is reported, and the game goes
// on with the set that it had. False only if not even that gives a world, as when memory runs out.
bool cir_plugins_swap(CirEngine *engine, CirPluginSet *next, CirError *error);
