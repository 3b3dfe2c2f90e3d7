// Turns an IBSP file's polygons, meshes and patches into surfaces.
#include <cglm/struct.h>
#include <math.h>

#include "compile/map/brushes/brushes.h"
#include "compile/map/quake3/brightness.h"
#include "compile/map/quake3/steps.h"

// Real files have NaN in the coordinates that the game never reads.
static float usable(float number)
{
    return fabsf(number) <= 1e7f ? number : 0;
}

// NULL if it is lit by its vertices.
static const CirIbspTile *tile_of(const CirIbspImport *import, const CirIbspFace *face)
{
    const uint32_t index = (uint32_t)face->lightmap;
    const bool has_tile = index < import->tile_count && import->tiles[index].scale.x > 0;
    return has_tile ? &import->tiles[index] : NULL;
}

static CirVec2 light_uv_of(const CirIbspImport *import, const CirIbspFace *face,
                           const CirIbspVertex *vertex)
{
    const CirVec2 given = {{usable(vertex->light_uv[0]), usable(vertex->light_uv[1])}};
    const CirIbspTile *tile = tile_of(import, face);
    if (import->needs[face->texture].reads_light_uv) {
        return given;
    }
    if (tile == NULL) {
        return import->brightest_uv;
    }
    return glms_vec2_add(glms_vec2_mul(given, tile->scale), tile->offset);
}

static CirVec4 color_of(const CirIbspImport *import, const CirIbspFace *face,
                        const CirIbspVertex *vertex)
{
    const CirVec3 factor = cir_quake3_factor(vertex->color);
    if (import->needs[face->texture].reads_color) {
        const CirVec3 share = glms_vec3_divs(factor, CIR_QUAKE3_LARGEST_FACTOR);
        return glms_vec4(share, (float)vertex->color[3] / 255);
    }
    if (tile_of(import, face) != NULL || import->map->materials[face->texture].is_unlit) {
        return GLMS_VEC4_ONE;
    }
    return glms_vec4(glms_vec3_divs(cir_quake3_light(factor), cir_quake3_brightest_light()), 1);
}

static CirMapVertex convert_vertex(const CirIbspImport *import, const CirIbspFace *face,
                                   uint32_t index, CirVec3 origin)
{
    const CirIbspVertex *vertex = &import->bsp.vertices.items[face->vertices.first + index];
    const CirVec3 normal = vertex->normal;
    return (CirMapVertex){
        .position = glms_vec3_add(vertex->position, origin),
        .normal = {{usable(normal.x), usable(normal.y), usable(normal.z)}},
        .uv = {{usable(vertex->uv[0]), usable(vertex->uv[1])}},
        .light_uv = light_uv_of(import, face, vertex),
        .color = color_of(import, face, vertex),
    };
}

static bool convert_triangles(const CirIbspImport *import, const CirIbspFace *face, CirVec3 origin,
                              CirMapSurface *surface)
{
    CirCompileJob *job = import->map->job;
    surface->vertices = CIR_ARENA_NEW(job->arena, CirMapVertex, face->vertices.count);
    surface->indices = CIR_ARENA_NEW(job->arena, uint32_t, face->indices.count);
    if (surface->vertices == NULL || surface->indices == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    surface->is_curved = face->kind == CIR_IBSP_MESH;
    surface->vertex_count = face->vertices.count;
    for (uint32_t i = 0; i < face->vertices.count; i++) {
        surface->vertices[i] = convert_vertex(import, face, i, origin);
    }

    surface->index_count = face->indices.count;
    for (uint32_t i = 0; i < face->indices.count; i++) {
        const uint32_t reversed = i - i % 3 + (2 - i % 3);
        surface->indices[i] = import->bsp.indices.items[face->indices.first + reversed];
    }
    return true;
}

// The normals of its points tell which side is the front.
static bool convert_patch(const CirIbspImport *import, const CirIbspFace *face, CirVec3 origin,
                          CirMapSurface *surface)
{
    CirCompileJob *job = import->map->job;
    const CirMapPatch patch = {
        .controls = CIR_ARENA_NEW(job->arena, CirMapVertex, face->vertices.count),
        .rows = face->patch_height,
        .columns = face->patch_width,
        .material = face->texture,
    };
    if (patch.controls == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = 0; i < patch.rows * patch.columns; i++) {
        patch.controls[i] = convert_vertex(import, face, i, origin);
    }
    if (!cir_map_tessellate_patch(import->map, &patch, surface)) {
        return false;
    }

    const uint32_t contents = import->bsp.textures.items[face->texture].contents;
    surface->is_solid = (contents & (CIR_IBSP_SOLID | CIR_IBSP_PLAYER_CLIP)) != 0;
    return true;
}

bool cir_ibsp_convert_faces(const CirIbspImport *import, uint32_t model)
{
    CirCompileJob *job = import->map->job;
    const CirIbspRange faces = import->bsp.models.items[model].faces;
    CirMapModel *made = &import->map->models[model];
    made->surfaces = CIR_ARENA_NEW(job->arena, CirMapSurface, faces.count);
    if (made->surfaces == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    made->surface_count = faces.count;
    for (uint32_t i = 0; i < faces.count; i++) {
        const CirIbspFace *face = &import->bsp.faces.items[faces.first + i];
        CirMapSurface *surface = &made->surfaces[i];

        bool is_converted = true;
        if (face->kind == CIR_IBSP_PATCH) {
            is_converted = convert_patch(import, face, made->origin, surface);
        } else if (face->kind == CIR_IBSP_POLYGON || face->kind == CIR_IBSP_MESH) {
            is_converted = convert_triangles(import, face, made->origin, surface);
        }
        if (!is_converted) {
            return false;
        }
        surface->material = face->texture;
    }
    return true;
}
