// app/hud/hud.h: the debug HUD: figures about the frame, bakes, and the errors that still hold.
#pragma once

#include "app/hud/faults.h"
#include "cirrate/module.h"

// The errors that hold now. Only while an engine runs the context.
const CirFaults *cir_hud_faults(CirContext *context);

// Its service, and the variables `hud.visible`, `hud.errors` and `hud.bakes`.
extern const CirModule cir_hud_module;
