#include "compile/model/vertices.h"

#include <math.h>
#include <meshoptimizer.h>
#include <string.h>

enum {
    MAX_WELD_STREAMS = 16 // meshoptimizer's limit for one call.
};

// The channels of the vertices, followed by those of each morph target.
static uint32_t channel_count(const CirVertices *vertices)
{
    return CIR_VERTEX_CHANNELS + CIR_MORPH_CHANNELS * vertices->morph_count;
}

static void **channel(CirVertices *vertices, uint32_t index)
{
    if (index < CIR_VERTEX_CHANNELS) {
        return &vertices->channels[index];
    }
    index -= CIR_VERTEX_CHANNELS;
    return &vertices->morphs[index / CIR_MORPH_CHANNELS].channels[index % CIR_MORPH_CHANNELS];
}

static size_t channel_size(uint32_t index)
{
    static const size_t sizes[CIR_VERTEX_CHANNELS] = {
        sizeof(CirVec3), sizeof(CirVec3), sizeof(CirVec4),       sizeof(CirVec2),
        sizeof(CirVec2), sizeof(CirVec4), sizeof(CirInfluences),
    };
    return index < CIR_VERTEX_CHANNELS ? sizes[index] : sizeof(CirVec3);
}

void cir_influences_add(CirInfluences *influences, uint32_t joint, float weight)
{
    if (!isfinite(weight)) {
        return;
    }

    // Each weaker entry moves down one place, and the last falls off.
    for (int i = CIR_MAX_INFLUENCES - 1; i >= 0 && weight > influences->weights[i]; i--) {
        if (i + 1 < CIR_MAX_INFLUENCES) {
            influences->joints[i + 1] = influences->joints[i];
            influences->weights[i + 1] = influences->weights[i];
        }
        influences->joints[i] = joint;
        influences->weights[i] = weight;
    }
}

bool cir_make_unit(CirVec3 *vector)
{
    // In doubles, since the cross product of a tiny triangle's edges underflows when squared.
    const double x = vector->x;
    const double y = vector->y;
    const double z = vector->z;
    const double length = sqrt(x * x + y * y + z * z);
    if (!isfinite(length) || length == 0) {
        return false;
    }

    // Adding zero turns -0 into 0, so that equal directions have equal bytes and can be welded.
    *vector = (CirVec3){
        {(float)(x / length) + 0.0f, (float)(y / length) + 0.0f, (float)(z / length) + 0.0f}};
    return true;
}

bool cir_vertices_gather(CirArena *arena, CirVertices *vertices, const uint32_t *sources,
                         uint32_t count)
{
    for (uint32_t index = 0; index < channel_count(vertices); index++) {
        const uint8_t *from = *channel(vertices, index);
        if (from == NULL) {
            continue;
        }

        const size_t size = channel_size(index);
        uint8_t *to = cir_arena_push_uncleared(arena, size * count);
        if (to == NULL) {
            return false;
        }
        for (uint32_t i = 0; i < count; i++) {
            memcpy(to + i * size, from + sources[i] * size, size);
        }
        *channel(vertices, index) = to;
    }

    vertices->count = count;
    return true;
}

// `remap` gives each old vertex its new place, or UINT32_MAX.
static bool apply_remap(CirArena *arena, CirArena *scratch, CirVertices *vertices,
                        const uint32_t *remap, uint32_t count)
{
    uint32_t *sources = CIR_ARENA_NEW(scratch, uint32_t, count);
    if (sources == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < vertices->count; i++) {
        if (remap[i] != UINT32_MAX) {
            sources[remap[i]] = i;
        }
    }
    return cir_vertices_gather(arena, vertices, sources, count);
}

bool cir_vertices_compact(CirArena *arena, CirArena *scratch, CirVertices *vertices,
                          uint32_t *indices, uint32_t index_count)
{
    uint32_t *remap = cir_arena_push_uncleared(scratch, sizeof(uint32_t) * vertices->count);
    if (remap == NULL) {
        return false;
    }

    // meshoptimizer's own fetch remap takes only triangles, and this is all that it does.
    memset(remap, 0xff, sizeof(uint32_t) * vertices->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < index_count; i++) {
        if (remap[indices[i]] == UINT32_MAX) {
            remap[indices[i]] = count++;
        }
        indices[i] = remap[indices[i]];
    }
    return apply_remap(arena, scratch, vertices, remap, count);
}

bool cir_vertices_weld(CirArena *arena, CirVertices *vertices, uint32_t *indices,
                       uint32_t index_count)
{
    // meshoptimizer wants whole triangles, even of points and lines, so each vertex is listed once
    // and the first makes up the number.
    const size_t listed_count = ((size_t)vertices->count + 2) / 3 * 3;
    uint32_t *listed = CIR_ARENA_NEW(arena, uint32_t, listed_count);
    if (listed == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < vertices->count; i++) {
        listed[i] = i;
    }

    uint32_t *remap = NULL;
    size_t count = 0;

    // With many morph targets it takes several rounds, each keeping apart what the last did.
    uint32_t next = 0;
    do {
        struct meshopt_Stream streams[MAX_WELD_STREAMS];
        size_t stream_count = 0;
        if (remap != NULL) {
            streams[stream_count++] = (struct meshopt_Stream){remap, sizeof *remap, sizeof *remap};
        }
        for (; next < channel_count(vertices) && stream_count < MAX_WELD_STREAMS; next++) {
            const void *data = *channel(vertices, next);
            const size_t size = channel_size(next);
            if (data != NULL) {
                streams[stream_count++] = (struct meshopt_Stream){data, size, size};
            }
        }

        remap = CIR_ARENA_NEW(arena, uint32_t, vertices->count);
        if (remap == NULL) {
            return false;
        }
        count = meshopt_generateVertexRemapMulti(remap, listed, listed_count, vertices->count,
                                                 streams, stream_count);
    } while (next < channel_count(vertices));

    if (count == vertices->count) {
        return true;
    }
    for (uint32_t i = 0; i < index_count; i++) {
        indices[i] = remap[indices[i]];
    }
    return apply_remap(arena, arena, vertices, remap, (uint32_t)count);
}
