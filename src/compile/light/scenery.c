#include "compile/light/scenery.h"

#include "asset/model.h"
#include "base/array.h"
#include "base/map.h"
#include "base/math.h"
#include "compile/light/materials.h"
#include "compile/light/naming.h"
#include "compile/light/sky.h"
#include "compile/light/surface.h"
#include "compile/nav/scenery.h"
#include "compile/physics/check.h"

// What is farther out than this many metres is left out, since floats cannot light it.
#define MAX_COORDINATE 1e6f

// Likewise for a triangle of fewer square metres.
#define LEAST_AREA 1e-12f

enum {
    MAX_TRIANGLES = 1 << 24
};

typedef struct Gathering {
    CirCompileJob *job;
    const CirLevelData *level;
    const CirAffine *matrices; // Into the level's space.
    const CirBakeSettings *settings;

    const CirModel **models; // For each entity whose mesh takes part.
    CirMap look_indices;     // By the material's name.
    CIR_ARRAY(CirBakeLook) looks;

    CirBakeScene *scene;
    CirBakeTriangle *triangles;
    CirBakeMesh *meshes;
} Gathering;

// One part of one mesh.
typedef struct Piece {
    const CirPrimitive *primitive;
    const uint8_t *geometry;
    CirAffine transform;
    CirAffine inverse;
    CirVec4 tint;
    uint32_t material;
    const CirBakeLook *look;
} Piece;

static const void *component_of(const Gathering *gathering, uint32_t entity,
                                const CirComponentType *type)
{
    return cir_level_component_value(&CIR_ITEMS(gathering->level->entities)[entity], type);
}

static bool is_within_reach(CirVec3 point)
{
    return glms_vec3_norm(point) < MAX_COORDINATE;
}

// NULL if the primitive lacks that stream.
static const void *attribute(const Piece *piece, CirStream stream, uint32_t vertex)
{
    const uint32_t offset = piece->primitive->streams[stream];
    return offset == 0 ? NULL
                       : piece->geometry + offset + (size_t)vertex * cir_stream_stride(stream);
}

static CirVec2 uv_of(const Piece *piece, uint32_t set, uint32_t vertex)
{
    const CirVec2 *uv = attribute(piece, set == 0 ? CIR_STREAM_UV0 : CIR_STREAM_UV1, vertex);
    return uv != NULL && isfinite(uv->x) && isfinite(uv->y) ? *uv : (CirVec2){{0}};
}

// Normals are turned by the transpose of the inverse.
static CirVec3 normal_of(const Piece *piece, uint32_t vertex)
{
    const int16_t *packed = attribute(piece, CIR_STREAM_NORMAL, vertex);
    CirVec3 normal = {{0}};
    for (int i = 0; i < 3; i++) {
        normal = glms_vec3_muladds(glms_vec3(piece->inverse.rows[i]), packed[i], normal);
    }
    return cir_bake_unit(normal);
}

static void read_corner(const Piece *piece, uint32_t index, CirBakeTriangle *triangle, int corner)
{
    const void *indices = piece->geometry + piece->primitive->indices;
    const uint32_t vertex = piece->primitive->index_size == 2 ? ((const uint16_t *)indices)[index]
                                                              : ((const uint32_t *)indices)[index];
    const CirVec3 *position = attribute(piece, CIR_STREAM_POSITION, vertex);
    triangle->corners[corner] = cir_affine_point(&piece->transform, *position);
    triangle->normals[corner] = normal_of(piece, vertex);
    triangle->light_uvs[corner] = glms_vec2_clamp(uv_of(piece, 1, vertex), 0, 1);

    const CirVec2 uv = uv_of(piece, piece->look->uv_set, vertex);
    for (int i = 0; i < 2; i++) {
        const CirVec3 row = piece->look->uv_transform.rows[i];
        triangle->uvs[corner].raw[i] = row.x * uv.x + row.y * uv.y + row.z;
    }

    const uint16_t *color = attribute(piece, CIR_STREAM_COLOR, vertex);
    for (int i = 0; i < 4; i++) {
        const float share = color == NULL ? 1 : (float)color[i] / UINT16_MAX;
        triangle->tint.raw[i] += piece->tint.raw[i] * share / 3;
    }
}

static void add_triangles(Gathering *gathering, const Piece *piece)
{
    CirBakeScene *scene = gathering->scene;
    const bool is_mirrored = cir_affine_determinant(&piece->transform) < 0;
    for (uint32_t first = 0; first + 3 <= piece->primitive->index_count; first += 3) {
        CirBakeTriangle triangle = {.mesh = scene->mesh_count, .material = piece->material};
        bool is_usable = true;
        for (int corner = 0; corner < 3; corner++) {
            read_corner(piece, first + (is_mirrored ? 2 - corner : corner), &triangle, corner);
            is_usable &= is_within_reach(triangle.corners[corner]) &&
                         glms_vec3_isvalid(triangle.normals[corner]);
        }
        if (is_usable && glms_vec3_norm(cir_bake_area_vector(&triangle)) > LEAST_AREA) {
            gathering->triangles[scene->triangle_count++] = triangle;
        }
    }
}

static bool find_look(Gathering *gathering, CirName material, uint32_t *index)
{
    const CirName name = material != 0 ? material : cir_name(CIR_DEFAULT_MATERIAL);
    const CirMapValue *known = cir_map_find(&gathering->look_indices, name);
    *index = known != NULL ? (uint32_t)known->number : gathering->looks.count;
    if (known != NULL) {
        return true;
    }

    CirBakeLook *look = CIR_ARRAY_PUSH(gathering->job->heap, gathering->looks);
    return look != NULL && cir_bake_read_material(gathering->job, name, look) &&
           cir_map_put(&gathering->look_indices, name, (CirMapValue){.number = *index});
}

static CirBakeMesh describe_mesh(const Gathering *gathering, uint32_t entity, const CirMesh *mesh)
{
    const CirModel *model = gathering->models[entity];
    const CirAffine matrix = gathering->matrices[entity];
    const CirLightmapSource source = cir_lightmap_source(mesh->model);
    const bool receives = source != CIR_LIGHTMAP_OF_COMPILED_MAP && model->lightmap_height > 0;
    return (CirBakeMesh){
        .identity = {model->layout_stamp, cir_affine_column(&matrix, 3), entity},
        .lightmap_width = receives ? model->lightmap_width : 0,
        .lightmap_height = receives && model->lightmap_width > 0 ? model->lightmap_height : 0,
        .texel_density = source == CIR_LIGHTMAP_OF_MAP ? 0 : gathering->settings->texel_density,
        .light_sets = mesh->light_sets,
        .mover = CIR_ITEMS(gathering->level->entities)[entity].is_static ? 0 : entity + 1,
        .casts_shadows = mesh->cast_shadows,
    };
}

static bool add_mesh(Gathering *gathering, uint32_t entity)
{
    const CirMesh *mesh = component_of(gathering, entity, &cir_mesh_component);
    const CirModel *model = gathering->models[entity];
    const CirAffine matrix = gathering->matrices[entity];
    if (!is_within_reach(cir_affine_column(&matrix, 3))) {
        return true;
    }

    for (uint32_t i = 0; i < model->parts.count; i++) {
        const CirModelPart *part = &CIR_ITEMS(model->parts)[i];
        Piece piece = {&CIR_ITEMS(model->primitives)[part->primitive], CIR_ITEMS(model->geometry),
                       cir_affine_multiply(&matrix, &part->transform), .tint = mesh->tint};
        if (piece.primitive->mode != CIR_PRIMITIVE_TRIANGLES) {
            continue;
        }

        const CirName own = CIR_ITEMS(model->materials)[piece.primitive->material].resource;
        if (!find_look(gathering, mesh->material != 0 ? mesh->material : own, &piece.material)) {
            return false;
        }
        piece.inverse = cir_affine_inverse(&piece.transform);
        piece.look = &gathering->looks.items[piece.material];
        add_triangles(gathering, &piece);
    }
    gathering->meshes[gathering->scene->mesh_count++] = describe_mesh(gathering, entity, mesh);
    return true;
}

// Of what may move, only a map's doors and the like take part. Gives the most triangles in all.
static uint64_t find_models(Gathering *gathering)
{
    uint64_t triangle_count = 0;
    for (uint32_t i = 0; i < gathering->level->entities.count; i++) {
        const CirMesh *mesh = component_of(gathering, i, &cir_mesh_component);
        if (mesh == NULL || mesh->hidden || mesh->first_person ||
            (!CIR_ITEMS(gathering->level->entities)[i].is_static &&
             cir_lightmap_source(mesh->model) != CIR_LIGHTMAP_OF_MAP)) {
            continue;
        }

        const CirModel *model = cir_job_need(gathering->job, &cir_model_resource, mesh->model);
        gathering->models[i] = model;
        for (uint32_t j = 0; model != NULL && j < model->parts.count; j++) {
            const uint32_t primitive = CIR_ITEMS(model->parts)[j].primitive;
            triangle_count += CIR_ITEMS(model->primitives)[primitive].index_count / 3;
        }
    }
    return triangle_count;
}

static bool list_materials(const Gathering *gathering)
{
    const uint32_t count = gathering->looks.count;
    CirBakeMaterial *materials = CIR_ARENA_NEW(gathering->job->arena, CirBakeMaterial, count);
    for (uint32_t i = 0; materials != NULL && i < count; i++) {
        materials[i] = gathering->looks.items[i].material;
    }
    gathering->scene->materials = materials;
    gathering->scene->material_count = count;
    return materials != NULL;
}

static bool gather_meshes(Gathering *gathering)
{
    CirCompileJob *job = gathering->job;
    const uint32_t entity_count = gathering->level->entities.count;
    const uint64_t triangle_count = find_models(gathering);
    if (triangle_count > MAX_TRIANGLES) {
        return cir_report(job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(job->path),
                          "its static meshes have %llu triangles, but light is baked for at most "
                          "%d; make fewer of them static",
                          (unsigned long long)triangle_count, MAX_TRIANGLES);
    }

    gathering->triangles = CIR_ARENA_NEW(job->arena, CirBakeTriangle, triangle_count);
    gathering->meshes = CIR_ARENA_NEW(job->arena, CirBakeMesh, entity_count);
    gathering->scene->triangles = gathering->triangles;
    gathering->scene->meshes = gathering->meshes;

    bool has_room = gathering->triangles != NULL && gathering->meshes != NULL;
    for (uint32_t i = 0; has_room && i < entity_count; i++) {
        has_room = gathering->models[i] == NULL || add_mesh(gathering, i);
    }
    return (has_room && list_materials(gathering)) || cir_report_memory(job->diagnostics);
}

static CirBakeLight place_light(const Gathering *gathering, uint32_t entity, const CirLight *values)
{
    const CirAffine matrix = gathering->matrices[entity];
    const CirVec3 back = cir_bake_unit(cir_affine_column(&matrix, 2));
    const bool faces_somewhere = glms_vec3_norm2(back) > 0.5f;
    return (CirBakeLight){*values, cir_affine_column(&matrix, 3),
                          faces_somewhere ? glms_vec3_negate(back) : (CirVec3){{0, 0, -1}}};
}

// The brightest directional light is the atmosphere's sun, whether or not it is baked.
static void offer_as_sun(CirBakeSkyDesc *sky, const CirBakeLight *light)
{
    const CirVec3 color = glms_vec3_scale(light->values.color, light->values.intensity);
    if (light->values.type == CIR_LIGHT_DIRECTIONAL &&
        glms_vec3_max(color) > glms_vec3_max(sky->sun_color)) {
        sky->sun_color = color;
        sky->to_sun = glms_vec3_negate(light->direction);
    }
}

static bool gather_lights(const Gathering *gathering)
{
    CirCompileJob *job = gathering->job;
    CirBakeScene *scene = gathering->scene;
    CirBakeLight *lights =
        CIR_ARENA_NEW(job->arena, CirBakeLight, gathering->level->entities.count);
    if (lights == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    CirBakeSkyDesc sky = {CIR_SKY_DEFAULTS, .to_sun = {{0, 1, 0}}};
    const CirSky *first_sky = NULL;
    for (uint32_t i = 0; i < gathering->level->entities.count; i++) {
        first_sky = first_sky != NULL ? first_sky : component_of(gathering, i, &cir_sky_component);
        const CirLight *values = component_of(gathering, i, &cir_light_component);
        if (values != NULL) {
            CirBakeLight *light = &lights[scene->light_count];
            *light = place_light(gathering, i, values);
            offer_as_sun(&sky, light);
            scene->light_count +=
                values->mode != CIR_LIGHT_DYNAMIC && is_within_reach(light->position);
        }
    }

    const CirBakeSettings *settings = gathering->settings;
    if (glms_vec3_max(settings->sky_above) > 0 || glms_vec3_max(settings->sky_below) > 0) {
        sky.sky.zenith = sky.sky.horizon = settings->sky_above;
        sky.sky.ground = settings->sky_below;
    } else if (first_sky != NULL) {
        sky.sky = *first_sky;
        sky.texture = cir_job_need(job, &cir_texture_resource, first_sky->texture);
    }
    scene->lights = lights;
    scene->sky = cir_bake_make_sky(job->arena, &sky);
    return scene->sky != NULL || cir_report_memory(job->diagnostics);
}

bool cir_bake_gather_scenery(CirCompileJob *job, const CirLevelData *level, uint32_t owner,
                             CirBakeScene *scene)
{
    *scene = (CirBakeScene){0};
    Gathering gathering = {
        .job = job,
        .level = level,
        .matrices = cir_level_matrices(job->arena, level),
        .models = CIR_ARENA_NEW(job->arena, const CirModel *, level->entities.count),
        .look_indices = {.heap = job->heap},
        .scene = scene,
    };
    if (gathering.matrices == NULL || gathering.models == NULL) {
        return cir_report_memory(job->diagnostics);
    }
    scene->anchor = gathering.matrices[owner];
    gathering.settings = component_of(&gathering, owner, &cir_baked_light_component);

    const bool is_gathered = gather_meshes(&gathering) && gather_lights(&gathering);
    cir_map_free(&gathering.look_indices);
    CIR_ARRAY_FREE(job->heap, gathering.looks);
    return is_gathered;
}
