// app/net/looks/match_menus.h: the menus that a match has without asking.
#pragma once

#include "cirrate/module.h"

// List it before the menus.
extern const CirModule cir_match_menus_module;
