#include "compile/map/entities/surface_lights.h"

#include "base/array.h"
#include "compile/map/entities/class.h"
#include "compile/map/words.h"

#include <cglm/struct.h>
#include <string.h>

// In map units: between the copies on a large face, and from a face to each.
#define SPACING 128.0f
#define OFFSET 2.0f

enum {
    MAX_COPIES = 4096 // In a map.
};

typedef struct Spreading {
    CirMapImport *map;
    CIR_ARRAY(CirMapEntity) copies;
} Spreading;

// Gives an entity one more key, which holds over any of the same name.
static bool add_key(CirArena *arena, CirMapEntity *entity, const char *key, const char *value)
{
    CirMapKey *keys = CIR_ARENA_NEW(arena, CirMapKey, entity->key_count + 1);
    if (keys == NULL || value == NULL) {
        return false;
    }

    memcpy(keys, entity->keys, entity->key_count * sizeof *keys);
    keys[entity->key_count++] = (CirMapKey){key, value, entity->place};
    entity->keys = keys;
    return true;
}

static bool add_copy(Spreading *spreading, const CirMapEntity *light, CirVec3 at)
{
    CirCompileJob *job = spreading->map->job;
    CirMapEntity *copy = CIR_ARRAY_PUSH(job->heap, spreading->copies);
    if (copy == NULL) {
        return false;
    }

    *copy = *light;
    return add_key(
        job->arena, copy, "origin",
        cir_arena_format(job->arena, "%.2f %.2f %.2f", (double)at.x, (double)at.y, (double)at.z));
}

// Gives its area.
static float read_triangle(const CirMapSurface *surface, uint32_t first, CirVec3 corners[3])
{
    for (uint32_t i = 0; i < 3; i++) {
        const CirMapVertex *vertex = &surface->vertices[surface->indices[first + i]];
        corners[i] = glms_vec3_muladds(vertex->normal, OFFSET, vertex->position);
    }
    return glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                          glms_vec3_sub(corners[2], corners[0]))) /
           2;
}

// Puts a copy wherever the triangles so far have covered another `share` of area.
static bool scatter(Spreading *spreading, const CirMapEntity *light, const CirMapSurface *surface,
                    float share)
{
    float place = share / 2;
    float across = 0.5f;
    for (uint32_t first = 0; first < surface->index_count; first += 3) {
        CirVec3 corners[3];
        const float area = read_triangle(surface, first, corners);
        while (place < area && spreading->copies.count < MAX_COPIES) {
            const CirVec3 base = glms_vec3_lerp(corners[1], corners[2], across);
            if (!add_copy(spreading, light,
                          glms_vec3_lerp(corners[0], base, sqrtf(place / area)))) {
                return false;
            }

            // Steps of the golden ratio never bunch up.
            across = fmodf(across + 0.618034f, 1);
            place += share;
        }
        place -= area;
    }
    return true;
}

static bool cover_surface(Spreading *spreading, const CirMapEntity *light,
                          const CirMapSurface *surface)
{
    float area = 0;
    CirVec3 middle = {0};
    for (uint32_t first = 0; first < surface->index_count; first += 3) {
        CirVec3 corners[3];
        const float own_area = read_triangle(surface, first, corners);
        for (uint32_t i = 0; i < 3; i++) {
            middle = glms_vec3_muladds(corners[i], own_area / 3, middle);
        }
        area += own_area;
    }

    const float count = roundf(area / (SPACING * SPACING));
    if (!(area >= 1) || spreading->copies.count == MAX_COPIES) {
        return true;
    }
    return count > 1 ? scatter(spreading, light, surface, area / count)
                     : add_copy(spreading, light, glms_vec3_divs(middle, area));
}

static bool spread(Spreading *spreading, CirMapEntity *light, const char *texture)
{
    const CirMapImport *map = spreading->map;
    const uint32_t first = spreading->copies.count;
    for (const CirMapModel *model = map->models; model < map->models + map->model_count; model++) {
        for (uint32_t i = 0; i < model->surface_count; i++) {
            const CirMapSurface *surface = &model->surfaces[i];
            if (cir_words_match(map->materials[surface->material].name, texture) &&
                !cover_surface(spreading, light, surface)) {
                return false;
            }
        }
    }

    if (spreading->copies.count == first) {
        return add_key(map->job->arena, light, "light", "0");
    }
    *light = spreading->copies.items[--spreading->copies.count];
    return true;
}

static bool append_copies(const Spreading *spreading)
{
    CirMapImport *map = spreading->map;
    const uint32_t count = spreading->copies.count;
    CirMapEntity *entities =
        CIR_ARENA_NEW(map->job->arena, CirMapEntity, map->entity_count + count);
    if (entities == NULL) {
        return false;
    }

    memcpy(entities, map->entities, map->entity_count * sizeof *entities);
    memcpy(entities + map->entity_count, spreading->copies.items, count * sizeof *entities);
    map->entities = entities;
    map->entity_count += count;
    return true;
}

bool cir_map_spread_surface_lights(CirMapImport *map)
{
    Spreading spreading = {map};
    bool has_room = true;
    for (uint32_t i = 0; has_room && !map->has_own_light && i < map->entity_count; i++) {
        CirMapEntity *entity = &map->entities[i];
        const char *texture = cir_map_entity_value(entity, "_surface");
        const char *class_name = cir_map_entity_value(entity, "classname");
        if (texture != NULL && class_name != NULL && cir_map_class_is_light(class_name)) {
            has_room = spread(&spreading, entity, texture);
        }
    }

    has_room = has_room && (spreading.copies.count == 0 || append_copies(&spreading));
    CIR_ARRAY_FREE(map->job->heap, spreading.copies);
    return has_room;
}
