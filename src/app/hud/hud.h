// app/hud/hud.h: the debug HUD: figures about the frame, and the errors that still hold.
#pragma once

#include "cirrate/module.h"

// Its service, and the variables `hud.visible` and `hud.errors`.
extern const CirModule cir_hud_module;
