// Flat normals, which the glTF specification asks for where a mesh has none.
#include <cglm/struct.h>

#include "compile/model/vertices.h"

// `moves` may be NULL. A triangle with no area is never seen, so any direction will do for it.
static CirVec3 face_normal(const CirVec3 *positions, const CirVec3 *moves, uint32_t first)
{
    CirVec3 corners[3];
    for (uint32_t k = 0; k < 3; k++) {
        corners[k] = positions[first + k];
        if (moves != NULL) {
            corners[k] = glms_vec3_add(corners[k], moves[first + k]);
        }
    }

    CirVec3 normal = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                     glms_vec3_sub(corners[2], corners[0]));
    return cir_make_unit(&normal) ? normal : (CirVec3){{0, 1, 0}};
}

// Keeps the faces flat as a morph target bends them.
static bool add_morph_normals(CirArena *arena, const CirVertices *vertices, CirMorphDeltas *morph)
{
    morph->normals = CIR_ARENA_NEW(arena, CirVec3, vertices->count);
    if (morph->normals == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < vertices->count; i++) {
        const CirVec3 bent = face_normal(vertices->positions, morph->positions, i - i % 3);
        morph->normals[i] = glms_vec3_sub(bent, vertices->normals[i]);
    }
    return true;
}

bool cir_vertices_add_flat_normals(CirArena *arena, CirVertices *vertices, uint32_t *indices,
                                   uint32_t index_count)
{
    if (!cir_vertices_gather(arena, vertices, indices, index_count)) {
        return false;
    }

    const bool had_none = vertices->normals == NULL;
    if (had_none) {
        vertices->normals = CIR_ARENA_NEW(arena, CirVec3, index_count);
        if (vertices->normals == NULL) {
            return false;
        }
    }

    for (uint32_t i = 0; i < index_count; i++) {
        indices[i] = i;
        if (glms_vec3_norm2(vertices->normals[i]) == 0) {
            vertices->normals[i] = face_normal(vertices->positions, NULL, i - i % 3);
        }
    }

    for (uint32_t i = 0; had_none && i < vertices->morph_count; i++) {
        CirMorphDeltas *morph = &vertices->morphs[i];
        if (morph->positions != NULL && !add_morph_normals(arena, vertices, morph)) {
            return false;
        }
    }
    return true;
}
