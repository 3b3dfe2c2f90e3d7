// cirrate/dynamic_mesh.h: triangles that a game makes while it runs, drawn as any model is.
//
//     cir_dynamic_mesh_set_arrays(context, "sail", &(CirDynamicMeshDesc){
//         .positions = corners, .vertex_count = 3});
//
//     CirDynamicMesh shown = CIR_DYNAMIC_MESH_DEFAULTS;
//     shown.name = cir_name("sail");
//     cir_component_set(context, &cir_dynamic_mesh_component, boat, &shown);
//
// The component, which only names a mesh, is state. The triangles are presentation: they are not
// saved, hashed or rewound, and a tick cannot read them. So make them from the state, in `draw`.
#pragma once

#include "cirrate/component.h"

enum {
    CIR_DYNAMIC_MESH_MAX_VERTICES = 1 << 22,
    CIR_DYNAMIC_MESH_MAX_INDICES = 1 << 24,
};

typedef struct CirDynamicMesh {
    CirName name;
    CirName material; // 0: the default one.
    CirVec4 tint;
    CirVec4 custom;
} CirDynamicMesh;

// clang-format off
#define CIR_DYNAMIC_MESH_DEFAULTS {.tint = {{1, 1, 1, 1}}}
// clang-format on

extern const CirComponentType cir_dynamic_mesh_component;

// Borrowed for the call. Front faces wind counter-clockwise.
typedef struct CirDynamicMeshDesc {
    const CirVec3 *positions;
    const CirVec3 *normals; // NULL: smooth across the triangles that share a vertex.
    const CirVec2 *uvs;     // May be NULL.
    const CirVec4 *colors;  // Linear, from 0 to 1. NULL: white.
    uint32_t vertex_count;
    const uint32_t *indices; // Counted from 0. NULL: each three vertices make a triangle.
    uint32_t index_count;
} CirDynamicMeshDesc;

// As cir_dynamic_mesh_set, from arrays. It is an effect too.
void cir_dynamic_mesh_set_arrays(CirContext *context, const char *name,
                                 const CirDynamicMeshDesc *desc);

// clang-format off
#define CIR_DYNAMIC_MESH_API(API)                                                                  \
    API(dynamic_mesh, set, EFFECT, VOID,                                                           \
        "Makes or replaces the triangles that `dynamic_mesh` components of this name draw.",       \
        (TEXT, name, "Any name."),                                                                 \
        (TREE, geometry, "The list `positions`, and any of `normals`, `uvs`, `colors` and "        \
                         "`indices`, which count from 1."))                                        \
    API(dynamic_mesh, exists, LOCAL, BOOL, "Whether a mesh has been made in this run.",            \
        (TEXT, name, "Its name."))                                                                 \
    API(dynamic_mesh, remove, EFFECT, VOID, "Frees a mesh, if there is one of this name.",         \
        (TEXT, name, "Its name."))
// clang-format on

CIR_DYNAMIC_MESH_API(CIR_API_DECLARE)
