#include "render/dynamic/geometry.h"

#include "base/math.h"

#include <cglm/struct.h>
#include <string.h>

enum {
    STREAM_ALIGNMENT = 16
};

static uint32_t index_count_of(const CirDynamicMeshDesc *desc)
{
    return desc->indices == NULL ? desc->vertex_count : desc->index_count;
}

static bool check_finite(const char *key, const void *vectors, uint32_t count, uint32_t width,
                         CirError *error)
{
    const float *numbers = vectors;
    for (uint32_t i = 0; numbers != NULL && i < count * width; i++) {
        if (!isfinite(numbers[i])) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "\"%s\" must be finite, but holds %g", key, numbers[i]);
        }
    }
    return true;
}

static bool check(const CirDynamicMeshDesc *desc, CirError *error)
{
    const uint32_t count = desc->vertex_count;
    const uint32_t index_count = index_count_of(desc);
    if (count > CIR_DYNAMIC_MESH_MAX_VERTICES || index_count > CIR_DYNAMIC_MESH_MAX_INDICES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "a mesh can have %d vertices and %d indices, not %u and %u; split it",
                        CIR_DYNAMIC_MESH_MAX_VERTICES, CIR_DYNAMIC_MESH_MAX_INDICES, count,
                        index_count);
    }
    if (count > 0 && desc->positions == NULL) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"positions\" is NULL");
    }
    if (index_count % 3 != 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "%u %s make no whole triangles; give a multiple of 3", index_count,
                        desc->indices == NULL ? "positions with no indices" : "indices");
    }

    for (uint32_t i = 0; desc->indices != NULL && i < index_count; i++) {
        if (desc->indices[i] >= count) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "\"indices\" holds %u, but there are only %u vertices",
                            desc->indices[i], count);
        }
    }
    return check_finite("positions", desc->positions, count, 3, error) &&
           check_finite("normals", desc->normals, count, 3, error) &&
           check_finite("uvs", desc->uvs, count, 2, error) &&
           check_finite("colors", desc->colors, count, 4, error);
}

// Gives the offset of room for `size` more bytes.
static uint32_t reserve(uint32_t *total, uint32_t size)
{
    const uint32_t offset = *total;
    *total += (size + STREAM_ALIGNMENT - 1) / STREAM_ALIGNMENT * STREAM_ALIGNMENT;
    return offset;
}

uint32_t cir_geometry_lay_out(CirPrimitive *primitive, const bool has_stream[CIR_STREAM_COUNT])
{
    // The offset 0 stands for a stream that is absent.
    uint32_t size = STREAM_ALIGNMENT;
    for (CirStream stream = 0; stream < CIR_STREAM_COUNT; stream++) {
        if (has_stream[stream]) {
            primitive->streams[stream] =
                reserve(&size, primitive->vertex_count * cir_stream_stride(stream));
        }
    }
    primitive->indices = reserve(&size, primitive->index_count * primitive->index_size);
    return size;
}

static void lay_out(const CirDynamicMeshDesc *desc, CirGeometry *geometry)
{
    const bool has_stream[CIR_STREAM_COUNT] = {
        [CIR_STREAM_POSITION] = true,
        [CIR_STREAM_NORMAL] = true,
        [CIR_STREAM_UV0] = desc->uvs != NULL,
        [CIR_STREAM_COLOR] = desc->colors != NULL,
    };
    CirPrimitive *primitive = &geometry->primitive;
    primitive->vertex_count = desc->vertex_count;
    primitive->index_count = index_count_of(desc);
    primitive->index_size = sizeof(uint32_t);
    geometry->size = cir_geometry_lay_out(primitive, has_stream);
}

// A cross product is as long as twice its triangle's area, so larger triangles count for more.
static void sum_face_normals(const CirVec3 *positions, const uint32_t *indices,
                             uint32_t index_count, CirVec3 *sums)
{
    for (const uint32_t *corners = indices; corners < indices + index_count; corners += 3) {
        const CirVec3 first = positions[corners[0]];
        const CirVec3 normal = glms_vec3_cross(glms_vec3_sub(positions[corners[1]], first),
                                               glms_vec3_sub(positions[corners[2]], first));
        for (int i = 0; i < 3; i++) {
            sums[corners[i]] = glms_vec3_add(sums[corners[i]], normal);
        }
    }
}

static void write_normals(const CirVec3 *normals, uint32_t count, int16_t (*stream)[4])
{
    for (uint32_t i = 0; i < count; i++) {
        const float length = glms_vec3_norm(normals[i]);
        const bool has_direction = length > 0 && isfinite(length);
        const CirVec3 unit =
            has_direction ? glms_vec3_divs(normals[i], length) : (CirVec3){{0, 1, 0}};
        for (int axis = 0; axis < 3; axis++) {
            stream[i][axis] = (int16_t)lroundf(glm_clamp(unit.raw[axis], -1, 1) * INT16_MAX);
        }
    }
}

static void write_colors(const CirVec4 *colors, uint32_t count, uint16_t (*stream)[4])
{
    for (uint32_t i = 0; i < count; i++) {
        for (int channel = 0; channel < 4; channel++) {
            const float value = glm_clamp_zo(colors[i].raw[channel]);
            stream[i][channel] = (uint16_t)lroundf(value * UINT16_MAX);
        }
    }
}

bool cir_geometry_build(CirArena *arena, const CirDynamicMeshDesc *desc, CirGeometry *geometry,
                        CirError *error)
{
    *geometry = (CirGeometry){0};
    if (!check(desc, error)) {
        return false;
    }
    if (index_count_of(desc) == 0) {
        return true;
    }

    lay_out(desc, geometry);
    const uint32_t count = desc->vertex_count;
    CirPrimitive *primitive = &geometry->primitive;
    uint8_t *bytes = cir_arena_push(arena, geometry->size);
    CirVec3 *sums = CIR_ARENA_NEW(arena, CirVec3, desc->normals == NULL ? count : 1);
    if (bytes == NULL || sums == NULL) {
        return cir_fail_memory(error);
    }
    geometry->bytes = bytes;

    uint32_t *indices = (uint32_t *)(bytes + primitive->indices);
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        indices[i] = desc->indices == NULL ? i : desc->indices[i];
    }

    primitive->bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        primitive->bounds = cir_bounds_add_point(primitive->bounds, desc->positions[i]);
    }

    const uint32_t *streams = primitive->streams;
    memcpy(bytes + streams[CIR_STREAM_POSITION], desc->positions, count * sizeof(CirVec3));
    if (desc->normals == NULL) {
        sum_face_normals(desc->positions, indices, primitive->index_count, sums);
    }
    write_normals(desc->normals == NULL ? sums : desc->normals, count,
                  (void *)(bytes + streams[CIR_STREAM_NORMAL]));
    if (desc->uvs != NULL) {
        memcpy(bytes + streams[CIR_STREAM_UV0], desc->uvs, count * sizeof(CirVec2));
    }
    if (desc->colors != NULL) {
        write_colors(desc->colors, count, (void *)(bytes + streams[CIR_STREAM_COLOR]));
    }
    return true;
}
