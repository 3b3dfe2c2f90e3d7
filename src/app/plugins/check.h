// app/plugins/check.h: what a module from outside must be to join a registry.
#pragma once

#include "base/heap.h"
#include "cirrate/module.h"

// Fails if the module leaves out what the engine needs, or takes a name that the registry or the
// module itself has already. The error has no position.
bool cir_module_check(CirHeap *heap, const CirRegistry *registry, const CirModule *module,
                      CirError *error);
