// play/trigger/module.h: the components, systems and functions of cirrate/trigger.h.
#pragma once

#include "cirrate/module.h"

// Ticks after the scripts and before all else that moves actors. It notes where those stand that
// are new or have been teleported, so that their first move is swept too.
extern const CirModule cir_trigger_start_module;

// Ticks after all that moves actors.
extern const CirModule cir_trigger_module;
