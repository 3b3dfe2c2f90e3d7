#include "set.h"

#include "base/name.h"

#include <cglm/struct.h>

int set_create(void **state)
{
    Set *set = test_calloc(1, sizeof *set);
    set->arena.heap = &set->heap;
    set->density = 2;
    set->scene = (CirBakeScene){.triangles = set->triangles,
                                .meshes = set->meshes,
                                .materials = set->materials,
                                .lights = set->lights,
                                .sky = &set->sky};
    set->desc = (CirBakeDesc){&set->scene, {.quality = CIR_BAKE_LOW, .probe_spacing = 100}};
    *state = set;
    return 0;
}

int set_destroy(void **state)
{
    Set *set = *state;
    cir_arena_free(&set->arena);
    const size_t live_bytes = set->heap.live_bytes;
    test_free(set);
    return live_bytes != 0;
}

uint32_t set_quad(Set *set, CirVec3 corner, CirVec3 across, CirVec3 along)
{
    static const CirVec2 places[6] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 0}}, {{1, 1}}, {{0, 1}}};
    const uint32_t index = set->scene.mesh_count++;
    assert_true(index < SET_CAPACITY);
    set->scene.material_count++;
    set->materials[index] = (CirBakeMaterial){.color = {0.5f, 0.5f, 0.5f, 1}, .alpha_cutoff = 0.5f};
    set->meshes[index] = (CirBakeMesh){
        .identity.entity = index,
        .lightmap_width = (uint32_t)ceilf(glms_vec3_norm(across) * set->density),
        .lightmap_height = (uint32_t)ceilf(glms_vec3_norm(along) * set->density),
        .light_sets = 1,
        .casts_shadows = true,
    };

    for (uint32_t i = 0; i < 6; i++) {
        CirBakeTriangle *triangle = &set->triangles[2 * index + i / 3];
        triangle->corners[i % 3] =
            glms_vec3_muladds(across, places[i].x, glms_vec3_muladds(along, places[i].y, corner));
        triangle->normals[i % 3] = glms_normalize(glms_vec3_cross(across, along));
        triangle->uvs[i % 3] = places[i];
        triangle->light_uvs[i % 3] = places[i];
        triangle->mesh = index;
        triangle->material = index;
        triangle->tint = glms_vec4_one();
    }
    set->scene.triangle_count += 2;
    return index;
}

uint32_t set_floor(Set *set, float height, float side)
{
    return set_quad(set, V(-side / 2, height, -side / 2), V(0, 0, side), V(side, 0, 0));
}

static uint32_t add_sides(Set *set, CirVec3 least, CirVec3 most, bool faces_in)
{
    const uint32_t first = set->scene.mesh_count;
    for (uint32_t side = 0; side < 6; side++) {
        const uint32_t axis = side / 2;
        CirVec3 corner = least;
        corner.raw[axis] = side % 2 == 0 ? least.raw[axis] : most.raw[axis];

        CirVec3 edges[2] = {{{0}}, {{0}}};
        for (uint32_t i = 0; i < 2; i++) {
            const uint32_t other = (axis + 1 + i) % 3;
            edges[i].raw[other] = most.raw[other] - least.raw[other];
        }
        const bool is_swapped = (side % 2 == 0) != faces_in;
        set_quad(set, corner, edges[is_swapped], edges[!is_swapped]);
    }
    return first;
}

uint32_t set_room(Set *set, CirVec3 least, CirVec3 most)
{
    return add_sides(set, least, most, true);
}

uint32_t set_box(Set *set, CirVec3 least, CirVec3 most)
{
    return add_sides(set, least, most, false);
}

CirBakeLight *set_light(Set *set, CirLightType type, CirVec3 place, float intensity)
{
    CirBakeLight *light = &set->lights[set->scene.light_count++];
    *light = (CirBakeLight){CIR_LIGHT_DEFAULTS, place, V(0, -1, 0)};
    light->values.type = type;
    light->values.intensity = intensity;
    light->values.mode = CIR_LIGHT_BAKED;
    light->values.range = 1e4f;
    if (type == CIR_LIGHT_DIRECTIONAL) {
        light->direction = glms_normalize(place);
    }
    return light;
}

void set_even_sky(Set *set, float radiance)
{
    for (uint32_t i = 0; i < CIR_COUNT(set->sky.cells); i++) {
        set->sky.cells[i] = (CirTexel){radiance, radiance, radiance};
    }
}

bool set_try_bake(Set *set, CirError *error)
{
    CirHeap heap = {0};
    set->desc.jobs = cir_jobs_create(&heap, CIR_MAX(set->worker_count, 1), NULL);
    assert_non_null(set->desc.jobs);
    const bool is_baked = cir_bake_light(&set->arena, &set->desc, &set->baked, error);
    cir_jobs_destroy(set->desc.jobs);
    return is_baked;
}

void set_bake(Set *set)
{
    CirError error = {0};
    if (!set_try_bake(set, &error) || !cir_baked_light_resource.check(&set->baked, &error)) {
        fail_msg("%s", error.message);
    }
}

static CirVec3 texel_at(const Set *set, const CirBakedStyle *style, uint32_t x, uint32_t y)
{
    assert_true(x < set->baked.width && y < set->baked.height);
    if (style == NULL) {
        return cir_rgb9e5_unpack(CIR_ITEMS(set->baked.texels)[y * set->baked.width + x]);
    }

    for (uint32_t i = 0; i < style->patches.count; i++) {
        const CirBakedPatch *patch = &CIR_ITEMS(style->patches)[i];
        if (x - patch->x < patch->width && y - patch->y < patch->height) {
            const uint32_t index = (y - patch->y) * patch->width + x - patch->x;
            return cir_rgb9e5_unpack(CIR_ITEMS(style->texels)[patch->first_texel + index]);
        }
    }
    return glms_vec3_zero();
}

static CirVec3 filter(const Set *set, const CirBakedStyle *style, uint32_t quad, CirVec3 point)
{
    const CirBakedMesh *mesh = CIR_ITEMS(set->baked.meshes);
    while (mesh->entity != quad) {
        assert_true(++mesh < CIR_ITEMS(set->baked.meshes) + set->baked.meshes.count);
    }

    const CirVec3 *corners = set->triangles[2 * (size_t)quad].corners;
    const CirVec3 across = glms_vec3_sub(corners[1], corners[0]);
    const CirVec3 along = glms_vec3_sub(corners[2], corners[1]);
    const CirVec3 offset = glms_vec3_sub(point, corners[0]);
    const float u = glms_vec3_dot(offset, across) / glms_vec3_norm2(across);
    const float v = glms_vec3_dot(offset, along) / glms_vec3_norm2(along);
    const float x = (u * mesh->rect.x + mesh->rect.z) * (float)set->baked.width - 0.5f;
    const float y = (v * mesh->rect.y + mesh->rect.w) * (float)set->baked.height - 0.5f;

    CirVec3 rows[2];
    for (uint32_t row = 0; row < 2; row++) {
        rows[row] =
            glms_vec3_lerp(texel_at(set, style, (uint32_t)x, (uint32_t)y + row),
                           texel_at(set, style, (uint32_t)x + 1, (uint32_t)y + row), x - floorf(x));
    }
    return glms_vec3_lerp(rows[0], rows[1], y - floorf(y));
}

CirVec3 set_color_at(const Set *set, uint32_t quad, CirVec3 point)
{
    return filter(set, NULL, quad, point);
}

float set_light_at(const Set *set, uint32_t quad, CirVec3 point)
{
    return filter(set, NULL, quad, point).x;
}

float set_style_at(const Set *set, const char *style, uint32_t quad, CirVec3 point)
{
    const CirBakedStyle *found = CIR_ITEMS(set->baked.styles);
    while (found->name != cir_name_hash(style)) {
        assert_true(++found < CIR_ITEMS(set->baked.styles) + set->baked.styles.count);
    }
    return filter(set, found, quad, point).x;
}

uint32_t set_probe_near(const Set *set, CirVec3 point)
{
    const CirProbeGrid *grid = &set->baked.grid;
    const CirVec3 cell =
        glms_vec3_adds(glms_vec3_div(glms_vec3_sub(point, grid->origin), grid->spacing), 0.5f);
    return ((uint32_t)cell.z * grid->size_y + (uint32_t)cell.y) * grid->size_x + (uint32_t)cell.x;
}
