// Works out the baked light of one mesh.
#include "render/baked/bakes.h"

#include "base/math.h"

#include <cglm/struct.h>

enum {
    MOST_SAMPLES_ALONG = 3
};

// Less than this, and all the probes that a mesh found are buried.
#define LEAST_OPEN_WEIGHT 0.01f

// Each side differs, so that shapes can be made out.
static const CirAmbientCube flat_light = {{
    {{0.45f, 0.45f, 0.45f}},
    {{0.40f, 0.40f, 0.40f}},
    {{0.60f, 0.60f, 0.60f}},
    {{0.25f, 0.25f, 0.25f}},
    {{0.35f, 0.35f, 0.35f}},
    {{0.30f, 0.30f, 0.30f}},
}};

// `share` is how far it takes the place of the sky's light.
static CirBakedInstance from_cube(const CirAmbientCube *cube, float share)
{
    CirBakedInstance instance;
    for (uint32_t i = 0; i < CIR_PROBE_SIDES; i++) {
        instance.sides[i] = glms_vec4(cube->sides[i], share);
    }
    return instance;
}

// A vertex reads one side of each pair, whichever way it faces.
static CirBakedInstance from_place(const CirLightmapPlace *place)
{
    const CirVec4 scale = {{place->bake->scale, 0, 0, -1}};
    return (CirBakedInstance){{place->rect, place->rect, scale, scale}};
}

// A small mesh is lit as its middle is, and a large one by the mean of several points.
static CirProbeSum gather(const CirLiveBake *bake, CirBounds bounds, const CirAffine *to_bake)
{
    const CirVec3 size = glms_vec3_sub(bounds.max, bounds.min);
    const float spacing = glms_vec3_min(bake->data->grid.spacing);
    uint32_t counts[3];
    for (int axis = 0; axis < 3; axis++) {
        const float metres = size.raw[axis] * glms_vec3_norm(cir_affine_column(to_bake, axis));
        counts[axis] = (uint32_t)fminf(fmaxf(metres / spacing + 0.01f, 1), MOST_SAMPLES_ALONG);
    }

    CirProbeSum sum = {0};
    for (uint32_t i = 0; i < counts[0] * counts[1] * counts[2]; i++) {
        const uint32_t steps[3] = {i % counts[0], i / counts[0] % counts[1],
                                   i / counts[0] / counts[1]};
        CirVec3 point = bounds.min;
        for (uint32_t axis = 0; axis < 3; axis++) {
            point.raw[axis] += size.raw[axis] * ((float)steps[axis] + 0.5f) / (float)counts[axis];
        }
        cir_probes_gather(bake, cir_affine_point(to_bake, point), &sum);
    }
    return sum;
}

static CirAmbientCube facing_world(const CirProbeSum *sum, const CirAffine *from_world)
{
    CirAmbientCube cube = {0};
    for (int side = 0; side < CIR_PROBE_SIDES; side++) {
        const CirVec3 normal = glms_vec3_normalize(cir_affine_column(from_world, side / 2));
        for (int axis = 0; axis < 3; axis++) {
            const bool is_negative = (normal.raw[axis] < 0) != (side % 2 == 1);
            const float weight = normal.raw[axis] * normal.raw[axis] / sum->weight;
            cube.sides[side] = glms_vec3_muladds(sum->light.sides[2 * axis + is_negative], weight,
                                                 cube.sides[side]);
        }
    }
    return cube;
}

typedef struct Choice {
    const CirPlacedBake *placed; // NULL: the mesh is in no grid.
    CirAffine to_bake;
    float cover;
    bool is_awaited; // Some bake of its world has yet to arrive.
} Choice;

static Choice choose_grid(const CirBakes *bakes, const CirScene *scene, const CirSceneMesh *mesh,
                          const CirModel *model)
{
    Choice choice = {0};
    for (uint32_t i = 0; i < bakes->placed.count; i++) {
        const CirPlacedBake *placed = &bakes->placed.items[i];
        const CirBakedLight *data = placed->bake->data;
        if (placed->world_slot != scene->world_slot || data == NULL) {
            choice.is_awaited |= placed->world_slot == scene->world_slot;
            continue;
        }

        const CirAffine to_bake = cir_affine_multiply(&placed->from_world, &mesh->transform);
        const CirBounds box = cir_bounds_transform(model->bounds, &to_bake);
        const float cover = cir_probes_cover(&data->grid, box);
        if (cover > choice.cover) {
            choice = (Choice){placed, to_bake, cover, choice.is_awaited};
        }
    }
    return choice;
}

CirBakedInstance cir_bakes_light_mesh(const CirBakes *bakes, const CirScene *scene,
                                      const CirSceneMesh *mesh, const CirModel *model)
{
    if (cir_bakes_lightmap_of(bakes, mesh) != NULL) {
        return from_place(&bakes->places.items[mesh->slot]);
    }

    const Choice choice = choose_grid(bakes, scene, mesh, model);
    if (choice.placed == NULL) {
        return from_cube(&flat_light, choice.is_awaited ? 1 : 0);
    }

    // A map that has outgrown its bake may have most of its box in the dark outside.
    const CirProbeSum sum = gather(choice.placed->bake, model->bounds, &choice.to_bake);
    if (model->lightmap_width > 0 && sum.weight < LEAST_OPEN_WEIGHT) {
        return from_cube(&flat_light, choice.cover);
    }

    const CirAmbientCube cube = facing_world(&sum, &choice.placed->from_world);
    return from_cube(&cube, choice.cover);
}
