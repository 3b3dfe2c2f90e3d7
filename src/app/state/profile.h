// app/state/profile.h: the player's profile. cirrate/profile.h is the manual.
#pragma once

#include "cirrate/module.h"

extern const CirModule cir_profile_module;
