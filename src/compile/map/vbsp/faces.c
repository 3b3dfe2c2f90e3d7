// Turns the faces of a Source map into surfaces.
#include <cglm/struct.h>
#include <math.h>
#include <stdlib.h>

#include "compile/map/vbsp/steps.h"

#define LARGEST_UV 1e7f

static float along(const float axis[4], CirVec3 point)
{
    return axis[0] * point.x + axis[1] * point.y + axis[2] * point.z + axis[3];
}

static CirVec3 corner_of(const CirVbsp *bsp, const CirVbspFace *face, uint32_t index)
{
    const int32_t edge = bsp->face_edges.items[face->first_edge + index];
    return bsp->vertices.items[bsp->edges.items[abs(edge)].vertices[edge < 0]];
}

// Compilers differ on whether `side` turns the plane over, but the corners are always clockwise.
static CirVec3 normal_of(const CirVbsp *bsp, const CirVbspFace *face)
{
    const CirVec3 first = corner_of(bsp, face, 0);
    CirVec3 area = {0};
    for (uint32_t i = 2; i < face->edge_count; i++) {
        const CirVec3 earlier = glms_vec3_sub(corner_of(bsp, face, i - 1), first);
        const CirVec3 later = glms_vec3_sub(corner_of(bsp, face, i), first);
        area = glms_vec3_add(area, glms_vec3_cross(later, earlier));
    }

    const CirVec3 normal = bsp->planes.items[face->plane].normal;
    return glms_vec3_dot(normal, area) < 0 ? glms_vec3_negate(normal) : normal;
}

static CirMapVertex make_vertex(const CirVbspImport *import, uint32_t face_index, CirVec3 position)
{
    const CirVbsp *bsp = &import->bsp;
    const CirVbspFace *face = &bsp->faces.items[face_index];
    const CirVbspMapping *mapping = &bsp->mappings.items[face->mapping];
    const CirMapMaterial *material = &import->map->materials[mapping->texture];
    const float sides[2] = {(float)material->width, (float)material->height};

    CirMapVertex vertex = {position, .color = {{1, 1, 1, !import->is_blended[mapping->texture]}}};
    CirVec2 texel = {{0, 0}};
    for (uint32_t axis = 0; axis < 2; axis++) {
        const float uv = along(mapping->texture_axes[axis], position) / sides[axis];
        vertex.uv.raw[axis] = fabsf(uv) <= LARGEST_UV ? uv : 0;
        if (cir_vbsp_style_count(bsp, face) > 0) {
            const float at = along(mapping->light_axes[axis], position);
            const float span = (float)face->light_span[axis];
            texel.raw[axis] = glm_clamp(at - (float)face->light_min[axis], 0, span);
        }
    }

    vertex.light_uv = cir_chart_uv(&import->charts[face_index], texel);
    return vertex;
}

// Winds it to face as the surface does. One with no area is left out.
static void add_triangle(CirMapSurface *surface, uint32_t first, uint32_t second, uint32_t third)
{
    const CirMapVertex *vertices = surface->vertices;
    const CirVec3 start = vertices[first].position;
    const CirVec3 area = glms_vec3_cross(glms_vec3_sub(vertices[second].position, start),
                                         glms_vec3_sub(vertices[third].position, start));
    const float facing = glms_vec3_dot(area, vertices[first].normal);
    if (facing != 0) {
        surface->indices[surface->index_count++] = first;
        surface->indices[surface->index_count++] = facing > 0 ? second : third;
        surface->indices[surface->index_count++] = facing > 0 ? third : second;
    }
}

// The indices of the face's primitives; or 0 if a fan is to be used.
static uint32_t count_given_indices(const CirVbsp *bsp, const CirVbspFace *face)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < cir_vbsp_primitive_count(face); i++) {
        const CirVbspPrimitive *primitive = &bsp->primitives.items[face->first_primitive + i];
        if (primitive->vertices.count > 0) {
            return 0;
        }
        count += primitive->indices.count;
    }
    return count;
}

static void add_primitives(const CirVbsp *bsp, const CirVbspFace *face, CirMapSurface *surface)
{
    for (uint32_t i = 0; i < cir_vbsp_primitive_count(face); i++) {
        const CirVbspPrimitive *primitive = &bsp->primitives.items[face->first_primitive + i];
        const uint32_t step = primitive->is_strip ? 1 : 3;
        for (uint32_t k = 0; k + 2 < primitive->indices.count; k += step) {
            const uint16_t *corners = &bsp->primitive_indices.items[primitive->indices.first + k];
            add_triangle(surface, corners[0], corners[1], corners[2]);
        }
    }
}

static bool triangulate(const CirVbspImport *import, const CirVbspFace *face,
                        CirMapSurface *surface)
{
    CirCompileJob *job = import->map->job;
    const uint32_t given_count = count_given_indices(&import->bsp, face);
    const size_t most_triangles = given_count > 0 ? given_count : face->edge_count;
    surface->indices = CIR_ARENA_NEW(job->arena, uint32_t, most_triangles * 3);
    if (surface->indices == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    if (given_count > 0) {
        add_primitives(&import->bsp, face, surface);
        return true;
    }
    for (uint32_t i = 2; i < face->edge_count; i++) {
        add_triangle(surface, 0, i - 1, i);
    }
    return true;
}

static bool convert_face(const CirVbspImport *import, uint32_t index, CirVec3 origin,
                         CirMapSurface *surface)
{
    CirCompileJob *job = import->map->job;
    const CirVbsp *bsp = &import->bsp;
    const CirVbspFace *face = &bsp->faces.items[index];
    const uint32_t texture = cir_vbsp_shown_texture(bsp, face);
    if (texture == CIR_BSP_NONE) {
        return true;
    }

    surface->material = texture;
    surface->vertex_count = face->edge_count;
    surface->vertices = CIR_ARENA_NEW(job->arena, CirMapVertex, face->edge_count);
    if (surface->vertices == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    const CirVec3 normal = normal_of(bsp, face);
    for (uint32_t i = 0; i < face->edge_count; i++) {
        CirMapVertex *vertex = &surface->vertices[i];
        *vertex = make_vertex(import, index, corner_of(bsp, face, i));
        vertex->position = glms_vec3_add(vertex->position, origin);
        vertex->normal = normal;
    }
    return face->displacement >= 0 ? cir_vbsp_displace(import, index, surface)
                                   : triangulate(import, face, surface);
}

bool cir_vbsp_convert_faces(const CirVbspImport *import, uint32_t index)
{
    CirCompileJob *job = import->map->job;
    const CirVbspRange faces = import->bsp.models.items[index].faces;
    CirMapModel *model = &import->map->models[index];
    model->surfaces = CIR_ARENA_NEW(job->arena, CirMapSurface, faces.count);
    if (model->surfaces == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    model->surface_count = faces.count;
    for (uint32_t i = 0; i < faces.count; i++) {
        if (!convert_face(import, faces.first + i, model->origin, &model->surfaces[i])) {
            return false;
        }
    }
    return true;
}
