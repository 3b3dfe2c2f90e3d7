// app/input/stock.h: the actions and axes that every game has, unless its own file names them.
#pragma once

#include "app/input/bindings_file.h"

// The controllers of cirrate/player.h read these.
extern const CirBindingsFile cir_stock_bindings;
