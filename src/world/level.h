// world/level.h: a compiled level. world/world.h loads one into a world.
#pragma once

#include "cirrate/module.h"

typedef struct CirLevelEntity {
    CirName name;
    CirName id;
    CirVec3 position;
    CirQuat rotation;
    CirVec3 scale;
    uint32_t parent;           // The index of an earlier entity, plus 1. 0: none.
    uint32_t descendant_count; // The entities below this one, which follow it directly.
    CIR_LIST(CirVariant) components;
} CirLevelEntity;

typedef struct CirLevelData {
    CIR_LIST(CirLevelEntity) entities; // In the order written.
} CirLevelData;

extern const CirResourceType cir_level_resource;

// The value of the component whose type's name has this hash, or NULL.
static inline const void *cir_level_entity_component(const CirLevelEntity *entity, CirName tag)
{
    const CirVariant *components = CIR_ITEMS(entity->components);
    for (uint32_t i = 0; i < entity->components.count; i++) {
        if (components[i].tag == tag) {
            return cir_span_items(&components[i].value);
        }
    }
    return NULL;
}
