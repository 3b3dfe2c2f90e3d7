// A hash of all that a search can see of Detour's mesh: references, corners, and links in order.
#pragma once

#include "nav/nav.h"

uint64_t digest_of(const CirDetour *detour);

bool is_valid_polygon(const CirDetour *detour, CirNavPolygon polygon);
