// app/hud/hud.h: the debug HUD: figures about the frame, bakes, and the errors that still hold.
#pragma once

#include "cirrate/module.h"

// Its service, and the variables `hud.visible`, `hud.errors` and `hud.bakes`.
extern const CirModule cir_hud_module;
