// nav/system.h: the system that keeps a layout and a mesh for each `nav_mesh`.
#pragma once

#include "nav/mesh.h"

typedef struct CirNav {
    // State. Those past `layout_count` are kept for their memory.
    CIR_ARRAY(CirNavLayout) layouts;
    uint32_t layout_count;

    CIR_ARRAY(CirNavMesh *) meshes;
    CirNavWorkshop workshop;
    CirNavLayout first_layout; // For a mesh that is asked for before its first tick.
    CirArena scratch;

    CirArena results; // Of the latest API call.
} CirNav;

extern const CirSystem cir_nav_system;
extern const CirApi cir_nav_api;
extern const CirService cir_nav_debug_service;
extern const CirVariableDesc cir_nav_debug_variable;
extern const CirVariableDesc cir_nav_debug_radius_variable;

// NULL before the mesh's first tick.
CirNavLayout *cir_nav_find_layout(CirNav *nav, CirEntity entity);

// The mesh of an entity with a `nav_mesh`, up to date. NULL if nothing has been built for it.
CirNavMesh *cir_nav_mesh_of(CirContext *context, CirNav *nav, CirEntity entity);
