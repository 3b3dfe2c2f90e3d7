// app/pace.h: the API of cirrate/pace.h, and the service that times frames for it.
#pragma once

#include "cirrate/module.h"

extern const CirModule cir_pace_module;
