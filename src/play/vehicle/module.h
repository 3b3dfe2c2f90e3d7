// play/vehicle/module.h: the components, system and functions of cirrate/vehicle.h.
#pragma once

#include "cirrate/module.h"

extern const CirModule cir_vehicle_module;
