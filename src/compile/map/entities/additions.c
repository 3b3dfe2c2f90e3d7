#include "compile/map/entities/additions.h"

#include <string.h>

bool cir_map_add_key(CirArena *arena, CirMapEntity *entity, const char *key, const char *value)
{
    CirMapKey *keys = CIR_ARENA_NEW(arena, CirMapKey, entity->key_count + 1);
    if (keys == NULL || value == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < entity->key_count; i++) {
        keys[i] = entity->keys[i];
    }
    keys[entity->key_count++] = (CirMapKey){key, value, entity->place};
    entity->keys = keys;
    return true;
}

bool cir_map_add_number(CirArena *arena, CirMapEntity *entity, const char *key, float value)
{
    return cir_map_add_key(arena, entity, key, cir_arena_format(arena, "%g", (double)value));
}

bool cir_map_add_vector(CirArena *arena, CirMapEntity *entity, const char *key, CirVec3 value)
{
    const char *text = cir_arena_format(arena, "%.3f %.3f %.3f", (double)value.x, (double)value.y,
                                        (double)value.z);
    return cir_map_add_key(arena, entity, key, text);
}

bool cir_map_add_entities(CirMapImport *map, const CirMapEntity *added, uint32_t count)
{
    if (count == 0) {
        return true;
    }

    CirMapEntity *entities =
        CIR_ARENA_NEW(map->job->arena, CirMapEntity, map->entity_count + count);
    if (entities == NULL) {
        return false;
    }

    memcpy(entities, map->entities, map->entity_count * sizeof *entities);
    memcpy(entities + map->entity_count, added, count * sizeof *entities);
    map->entities = entities;
    map->entity_count += count;
    return true;
}
