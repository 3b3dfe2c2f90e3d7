// render/dynamic/meshes.h: the meshes that a game has made. Each is a model of one part on the
// device, so it is culled, sorted and instanced as any other is.
#pragma once

#include "base/arena.h"
#include "render/device/device.h"

typedef struct CirDynamicMeshes {
    CirDevice *device;
    CirMap by_name;
    CirArena scratch;
    CirResource *default_material; // Loaded with the first mesh.
} CirDynamicMeshes;

void cir_dynamic_meshes_init(CirDynamicMeshes *meshes, CirDevice *device);

// Before the device is freed.
void cir_dynamic_meshes_free(CirDynamicMeshes *meshes);

// The API of cirrate/dynamic_mesh.h.
extern const CirApi cir_dynamic_mesh_api;
