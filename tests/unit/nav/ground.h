// What the tests of navigation meshes share: pieces of levels, and checks on paths.
#pragma once

#include "cirrate/nav.h"
#include "nav/system.h"
#include "support/level.h"

#define AT(x, y, z) ((CirVec3){{x, y, z}})
#define LEVEL_OF(entities) "entities = [\n" entities "]\n"

#define NAV_MESH "{ name = \"nav\" nav_mesh = {} }\n"

// 20 m square, with its top at y = 0.
#define FLOOR "{ name = \"floor\" position = [0 -0.5 0] scale = [20 1 20] collider = {} }\n"

// Across the floor at x = 0, 1 m thick, with a gap from z = 4 to z = 7.
#define WALL_WITH_GAP                                                                              \
    "{ position = [0 1.5 -3] scale = [1 3 14] collider = {} }\n"                                   \
    "{ position = [0 1.5 8.5] scale = [1 3 3] collider = {} }\n"

#define DOOR                                                                                       \
    "{ name = \"door\" position = [0 1.5 5.5] scale = [0.2 3 3] collider = {} nav_obstacle = {} "  \
    "}\n"

#define WEST AT(-5, 0, 0)
#define EAST AT(5, 0, 0)

// From WEST to EAST through the gap, by corners 0.4 m clear of the wall's:
// 2 * sqrt(4.1^2 + 4.4^2) + 1.8.
#define THROUGH_THE_GAP 13.83

// Fails unless there is a path, and every 5 cm of it that is not a link is over the mesh.
// `options` may be NULL. The result lasts until the next call.
const CirNavPath *checked_path(CirTestGame *game, CirVec3 from, CirVec3 to,
                               const CirNavOptions *options);

bool is_walkable(CirTestGame *game, CirVec3 point);

CirNav *nav_of(CirTestGame *game);

// The smallest mesh of the current world.
CirNavMesh *mesh_of(CirTestGame *game);

void set_field(CirTestGame *game, const char *entity, const char *field, CirAny value);

#define BOOLEAN(value) ((CirAny){&cir_type_bool, {.boolean = (value)}})
#define NUMBER(value) ((CirAny){&cir_type_float, {.number = (value)}})
