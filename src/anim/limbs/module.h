// anim/limbs/module.h: the module of cirrate/limbs.h. It ticks between the physics and the poses.
#pragma once

#include "cirrate/module.h"

extern const CirModule cir_limbs_module;
