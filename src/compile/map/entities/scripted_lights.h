// compile/map/entities/scripted_lights.h: the light that Quake 3's shader scripts ask for.
#pragma once

#include "compile/map/import.h"

// A sky's becomes keys of the worldspawn, and any other a light with the key `_surface`. False
// after reporting why not.
bool cir_map_add_scripted_lights(CirMapImport *map);
