#include "compile/model/geometry.h"

#include <string.h>

#include "base/math.h"

enum {
    ALIGNMENT = 16,
    LANES = 4, // Numbers that a vertex has in each 16-bit stream.
};

// NULL after a failure.
static void *extend(CirBuffer *geometry, size_t size, uint32_t *offset)
{
    cir_buffer_align(geometry, ALIGNMENT);
    *offset = (uint32_t)geometry->size;
    return cir_buffer_extend(geometry, size);
}

static void add_bytes(CirBuffer *geometry, const void *bytes, size_t size, uint32_t *offset)
{
    void *target = bytes != NULL ? extend(geometry, size, offset) : NULL;
    if (target != NULL) {
        memcpy(target, bytes, size);
    }
}

static int16_t to_snorm(float value)
{
    const float clamped = CIR_MAX(-1.0f, CIR_MIN(value, 1.0f));
    return (int16_t)(clamped * INT16_MAX + (clamped < 0 ? -0.5f : 0.5f));
}

static uint16_t to_unorm(float value)
{
    return (uint16_t)(CIR_MAX(0.0f, CIR_MIN(value, 1.0f)) * UINT16_MAX + 0.5f);
}

static void add_directions(CirBuffer *geometry, const void *vectors, uint32_t width, size_t count,
                           uint32_t *offset)
{
    const float *numbers = vectors;
    int16_t *packed =
        vectors != NULL ? extend(geometry, count * LANES * sizeof *packed, offset) : NULL;
    for (size_t i = 0; packed != NULL && i < count; i++) {
        for (uint32_t k = 0; k < width; k++) {
            packed[i * LANES + k] = to_snorm(numbers[i * width + k]);
        }
    }
}

static void add_colors(CirBuffer *geometry, const CirVec4 *colors, size_t count, uint32_t *offset)
{
    uint16_t *packed = extend(geometry, count * LANES * sizeof *packed, offset);
    for (size_t i = 0; packed != NULL && i < count * LANES; i++) {
        packed[i] = to_unorm(colors[i / LANES].raw[i % LANES]);
    }
}

static void add_influences(CirBuffer *geometry, const CirInfluences *influences, size_t count,
                           uint32_t *streams)
{
    const size_t size = count * LANES * sizeof(uint16_t);
    uint16_t *joints = extend(geometry, size, &streams[CIR_STREAM_JOINTS]);
    for (size_t i = 0; joints != NULL && i < count * LANES; i++) {
        joints[i] = (uint16_t)influences[i / LANES].joints[i % LANES];
    }

    // The lesser weights round down and the largest takes what is left, so the sum is exact.
    uint16_t *weights = extend(geometry, size, &streams[CIR_STREAM_WEIGHTS]);
    for (size_t i = 0; weights != NULL && i < count; i++) {
        uint16_t *packed = &weights[i * LANES];
        packed[0] = UINT16_MAX;
        for (uint32_t k = 1; k < LANES; k++) {
            packed[k] = (uint16_t)(influences[i].weights[k] * UINT16_MAX);
            packed[0] -= packed[k];
        }
    }
}

void cir_geometry_begin(CirBuffer *geometry)
{
    cir_buffer_extend(geometry, ALIGNMENT);
}

void cir_geometry_add_vertices(CirBuffer *geometry, const CirVertices *vertices,
                               CirPrimitive *primitive)
{
    const size_t count = vertices->count;
    uint32_t *streams = primitive->streams;
    primitive->vertex_count = vertices->count;
    primitive->bounds = cir_geometry_bounds(vertices, &CIR_AFFINE_IDENTITY);

    add_bytes(geometry, vertices->positions, count * sizeof(CirVec3),
              &streams[CIR_STREAM_POSITION]);
    add_directions(geometry, vertices->normals, 3, count, &streams[CIR_STREAM_NORMAL]);
    add_directions(geometry, vertices->tangents, 4, count, &streams[CIR_STREAM_TANGENT]);
    add_bytes(geometry, vertices->uvs[0], count * sizeof(CirVec2), &streams[CIR_STREAM_UV0]);
    add_bytes(geometry, vertices->uvs[1], count * sizeof(CirVec2), &streams[CIR_STREAM_UV1]);
    if (vertices->colors != NULL) {
        add_colors(geometry, vertices->colors, count, &streams[CIR_STREAM_COLOR]);
    }
    if (vertices->influences != NULL) {
        add_influences(geometry, vertices->influences, count, streams);
    }
}

void cir_geometry_add_indices(CirBuffer *geometry, const uint32_t *indices, uint32_t count,
                              CirPrimitive *primitive)
{
    // Index 65535 is kept out of 16-bit lists, since some GPUs always take it as a restart.
    primitive->index_count = count;
    primitive->index_size = primitive->vertex_count > UINT16_MAX ? 4 : 2;
    if (primitive->index_size == sizeof *indices) {
        add_bytes(geometry, indices, count * sizeof *indices, &primitive->indices);
        return;
    }

    uint16_t *packed = extend(geometry, count * sizeof *packed, &primitive->indices);
    for (uint32_t i = 0; packed != NULL && i < count; i++) {
        packed[i] = (uint16_t)indices[i];
    }
}

CirMorphStreams cir_geometry_add_morph(CirBuffer *geometry, const CirMorphDeltas *morph,
                                       uint32_t vertex_count)
{
    CirMorphStreams streams = {0};
    add_bytes(geometry, morph->positions, vertex_count * sizeof(CirVec3), &streams.position);
    add_bytes(geometry, morph->normals, vertex_count * sizeof(CirVec3), &streams.normal);
    add_bytes(geometry, morph->tangents, vertex_count * sizeof(CirVec3), &streams.tangent);
    return streams;
}

CirBounds cir_geometry_bounds(const CirVertices *vertices, const CirAffine *transform)
{
    CirBounds bounds = CIR_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < vertices->count; i++) {
        const CirVec3 point = cir_affine_point(transform, vertices->positions[i]);
        for (uint32_t axis = 0; axis < 3; axis++) {
            bounds.min.raw[axis] = CIR_MIN(bounds.min.raw[axis], point.raw[axis]);
            bounds.max.raw[axis] = CIR_MAX(bounds.max.raw[axis], point.raw[axis]);
        }
    }
    return bounds;
}
