// world/resources.h: the resources that components name, each held once however many name it.
//
// So a snapshot keeps them alive at a cost that does not grow with the number of entities.
#pragma once

#include "asset/assets.h"
#include "base/array.h"
#include "base/map.h"
#include "world/world.h"

typedef struct CirHeldResource {
    CirName name;
    CirResource *resource; // NULL if it could not be acquired, which a tick must not notice.
    uint32_t use_count;
} CirHeldResource;

typedef struct CirResourceUses {
    CirAssets *assets; // NULL: uses are only counted.
    CIR_ARRAY(CirHeldResource) held;
    CirMap index_by_name; // Its heap serves the array too.
    bool has_new_loads;   // See cir_world_take_new_loads.
} CirResourceUses;

// Both accept the name 0. Adding is false when memory runs out.
bool cir_resource_uses_add(CirResourceUses *uses, const CirResourceType *type, CirName name);
void cir_resource_uses_remove(CirResourceUses *uses, CirName name);

void cir_resource_uses_clear(CirResourceUses *uses);
void cir_resource_uses_free(CirResourceUses *uses);

// Each is false when memory runs out. Saving needs a snapshot that holds no resources.
bool cir_resource_uses_save(const CirResourceUses *uses, CirSnapshot *snapshot);
bool cir_resource_uses_restore(CirResourceUses *uses, const CirSnapshot *snapshot);

void cir_snapshot_release_resources(CirSnapshot *snapshot);
