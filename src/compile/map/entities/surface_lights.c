#include "compile/map/entities/surface_lights.h"

#include "base/array.h"
#include "compile/map/entities/additions.h"
#include "compile/map/entities/class.h"
#include "compile/map/words.h"

#include <cglm/struct.h>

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

static bool add_copy(Spreading *spreading, const CirMapEntity *light, CirVec3 at, float area)
{
    CirCompileJob *job = spreading->map->job;
    CirMapEntity *copy = CIR_ARRAY_PUSH(job->heap, spreading->copies);
    if (copy == NULL) {
        return false;
    }

    *copy = *light;
    const bool is_by_area = cir_map_entity_value(light, CIR_BY_AREA_KEY) != NULL;
    return cir_map_add_vector(job->arena, copy, "origin", at) &&
           (!is_by_area || cir_map_add_number(job->arena, copy, "scale", area));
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
            if (!add_copy(spreading, light, glms_vec3_lerp(corners[0], base, sqrtf(place / area)),
                          share)) {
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
                     : add_copy(spreading, light, glms_vec3_divs(middle, area), area);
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
        return cir_map_add_key(map->job->arena, light, "light", "0");
    }
    *light = spreading->copies.items[--spreading->copies.count];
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

    has_room =
        has_room && cir_map_add_entities(map, spreading.copies.items, spreading.copies.count);
    CIR_ARRAY_FREE(map->job->heap, spreading.copies);
    return has_room;
}
