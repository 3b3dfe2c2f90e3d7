#include "world/save/stamp.h"

#include "base/name.h"
#include "platform/files.h"
#include "world/state.h"

static uint64_t hash_resource(CirAssets *assets, CirResource *resource)
{
    if (resource == NULL || !cir_assets_wait(assets, resource)) {
        return 0;
    }

    const uint64_t parts[] = {cir_resource_name(resource), cir_resource_checksum(resource)};
    return cir_hash(parts, sizeof parts);
}

// A sum, since the order that resources are held in is not state.
static uint64_t hash_content(CirWorld *world)
{
    CirAssets *assets = world->context->assets;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < world->resources.held.count; i++) {
        sum += hash_resource(assets, world->resources.held.items[i].resource);
    }
    for (uint32_t i = 0; i < world->levels.files.count; i++) {
        sum += hash_resource(assets, world->levels.files.items[i].resource);
    }
    return sum;
}

uint64_t cir_world_stamp(CirWorld *world, const CirSystem *system)
{
    const uint64_t parts[] = {cir_build_id_at(&cir_world_module), cir_build_id_at(system),
                              hash_content(world)};
    return cir_hash(parts, sizeof parts);
}
