#include "scene.h"

#include <stdlib.h>

enum {
    MAX_BRUSHES = 512,
    MAX_SIDES = 24,
};

static const CirMapMaterial materials[STUFF_COUNT] = {
    [STONE] = {.resource = 1, .contents = CIR_CONTENTS_SOLID},
    [WOOD] = {.resource = 2, .contents = CIR_CONTENTS_SOLID},
    [TRIM] = {.resource = 3, .contents = CIR_CONTENTS_SOLID | CIR_CONTENTS_DETAIL},
    [GLASS] = {.resource = 4,
               .contents = CIR_CONTENTS_SOLID | CIR_CONTENTS_DETAIL,
               .is_see_through = true},
    [LEAVES] = {.resource = 5, .contents = CIR_CONTENTS_DETAIL, .is_see_through = true},
    [WATER] = {.resource = 6, .contents = CIR_CONTENTS_WATER},
    [LAVA] = {.resource = 7, .contents = CIR_CONTENTS_LAVA},
    [CAULK] = {.contents = CIR_CONTENTS_SOLID},
    [CLIP] = {.contents = CIR_CONTENTS_PLAYER_CLIP},
    [HINT] = {.contents = CIR_CONTENTS_HINT},
    [AREA_PORTAL] = {.contents = CIR_CONTENTS_AREA_PORTAL},
    [ORIGIN] = {.contents = CIR_CONTENTS_ORIGIN},
};

Scene *scene_create(uint32_t worker_count)
{
    Scene *scene = calloc(1, sizeof *scene);
    assert_non_null(scene);
    scene->arena.heap = &scene->heap;
    scene->input.heap = &scene->heap;
    scene->job = (CirCompileJob){
        .path = "test.map",
        .heap = &scene->heap,
        .arena = &scene->arena,
        .diagnostics = cir_test_diagnostics(&scene->diagnostics),
        .jobs = cir_jobs_create(&scene->heap, worker_count, NULL),
    };
    scene->map.job = &scene->job;

    for (uint32_t i = 0; i < CIR_COUNT(scene->sets); i++) {
        scene->sets[i].brushes = CIR_ARENA_NEW(&scene->input, CirMapBrush, MAX_BRUSHES);
    }
    for (uint32_t i = 0; i < STUFF_COUNT; i++) {
        scene->materials[i] = materials[i];
    }
    scene->set = &scene->sets[0];
    scene->entity_count = 1;
    return scene;
}

void scene_destroy(Scene *scene)
{
    cir_jobs_destroy(scene->job.jobs);
    cir_arena_free(&scene->arena);
    cir_arena_free(&scene->input);
    const size_t live_bytes = scene->heap.live_bytes;
    free(scene);
    assert_int_equal(live_bytes, 0);
}

void scene_cut(CirMapBrush *brush, CirPoint normal, CirPoint point)
{
    assert_true(brush->side_count < MAX_SIDES);
    const CirPoint unit = cir_point_unit(normal);
    brush->sides[brush->side_count] = (CirMapSide){
        .plane = {{unit.x, unit.y, unit.z}, cir_point_dot(unit, point)},
        .material = brush->sides[0].material,
        .u_axis = {1.0 / 64, 0, 0, 0.25},
        .v_axis = {0, 1.0 / 32, 1.0 / 32, 0},
        .place = {brush->place.line + 1 + brush->side_count, 1},
    };
    brush->side_count++;
}

CirMapBrush *scene_box(Scene *scene, CirBounds box, Stuff stuff)
{
    assert_true(scene->set->brush_count < MAX_BRUSHES);
    CirMapBrush *brush = &scene->set->brushes[scene->set->brush_count++];
    const CirMapMaterial *material = &materials[stuff];
    *brush = (CirMapBrush){
        .sides = CIR_ARENA_NEW(&scene->input, CirMapSide, MAX_SIDES),
        .contents = material->contents,
        .is_opaque = (material->contents & CIR_CONTENTS_SOLID) != 0 && !material->is_see_through,
        .place = {100 * scene->set->brush_count, 1},
    };
    brush->sides[0].material = stuff;

    for (int axis = 0; axis < 3; axis++) {
        CirPoint normal = {0};
        normal.raw[axis] = 1;
        scene_cut(brush, cir_point_scale(normal, -1), cir_point(box.min));
        scene_cut(brush, normal, cir_point(box.max));
    }
    return brush;
}

void scene_room(Scene *scene, CirBounds inside, Stuff stuff)
{
    CirBounds outside = inside;
    for (int axis = 0; axis < 3; axis++) {
        outside.min.raw[axis] -= 16;
        outside.max.raw[axis] += 16;
    }

    for (int axis = 0; axis < 3; axis++) {
        CirBounds low = outside;
        CirBounds high = outside;
        low.max.raw[axis] = inside.min.raw[axis];
        high.min.raw[axis] = inside.max.raw[axis];
        scene_box(scene, low, stuff);
        scene_box(scene, high, stuff);
    }
}

void scene_entity(Scene *scene, CirVec3 origin)
{
    assert_true(scene->entity_count < CIR_COUNT(scene->entities));
    CirMapKey *key = CIR_ARENA_NEW(&scene->input, CirMapKey, 1);
    key->key = "origin";
    key->value = cir_arena_format(&scene->input, "%.9g %.9g %.9g", origin.x, origin.y, origin.z);
    scene->entities[scene->entity_count++] = (CirMapEntity){key, 1, .model = CIR_BSP_NONE};
}

bool scene_try_build(Scene *scene)
{
    cir_test_diagnostics(&scene->diagnostics);
    cir_arena_free(&scene->arena);
    scene->map = (CirMapImport){
        .job = &scene->job,
        .settings.max_leaves = UINT32_MAX,
        .entities = scene->entities,
        .entity_count = scene->entity_count,
        .models = CIR_ARENA_NEW(&scene->arena, CirMapModel, CIR_COUNT(scene->sets)),
        .model_count = CIR_COUNT(scene->sets),
        .materials = scene->materials,
        .material_count = STUFF_COUNT,
    };
    if (scene->map.models == NULL) {
        return cir_report_memory(scene->job.diagnostics);
    }
    return cir_map_build_brushes(&scene->map, scene->sets);
}

const CirMapImport *scene_build(Scene *scene)
{
    assert_true(scene_try_build(scene));
    return &scene->map;
}

double scene_area(const Scene *scene, Stuff stuff)
{
    const CirMapModel *world = &scene->map.models[0];
    double area = 0;
    for (uint32_t i = 0; i < world->surface_count; i++) {
        const CirMapSurface *surface = &world->surfaces[i];
        for (uint32_t j = 0; surface->material == stuff && j < surface->index_count; j += 3) {
            const CirPoint start = cir_point(surface->vertices[surface->indices[j]].position);
            const CirPoint first = cir_point(surface->vertices[surface->indices[j + 1]].position);
            const CirPoint second = cir_point(surface->vertices[surface->indices[j + 2]].position);
            area += cir_point_length(
                cir_point_cross(cir_point_sub(first, start), cir_point_sub(second, start)));
        }
    }
    return area / 2;
}
