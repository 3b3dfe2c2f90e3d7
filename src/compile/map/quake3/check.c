// Checks what the lumps of an IBSP file say about each other.
#include "compile/map/quake3/lumps.h"

#include <math.h>

#include "compile/texture/image.h"

// Far beyond the edge of any map, in map units.
#define FARTHEST 1e7f

enum {
    MAX_PATCH_SIDE = 65,
    MAX_BRUSH_SIDES = 1024,

    // Ranges may overlap, so a small file could otherwise ask for any amount of memory and time.
    MAX_ITEMS_NAMED = 1 << 24,
};

typedef struct Check {
    CirArena *arena;
    const char *path;
    const CirIbsp *bsp;
    CirError *error;
    uint64_t items_named;
} Check;

static bool corrupt(const Check *check, const char *kind, uint32_t index, const char *fault)
{
    return cir_fail(check->error, CIR_ERROR_FORMAT, CIR_IN_FILE(check->path),
                    "the file is corrupt: %s %u %s; compile or copy the map again", kind, index,
                    fault);
}

static bool fits(Check *check, CirIbspRange range, uint32_t count)
{
    check->items_named += range.count;
    return check->items_named <= MAX_ITEMS_NAMED &&
           (range.count == 0 || (uint64_t)range.first + range.count <= count);
}

static bool are_near(const float *numbers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!(fabsf(numbers[i]) <= FARTHEST)) {
            return false;
        }
    }
    return true;
}

static bool check_planes(const Check *check)
{
    for (uint32_t i = 0; i < check->bsp->planes.count; i++) {
        const CirIbspPlane *plane = &check->bsp->planes.items[i];
        const float length = hypotf(hypotf(plane->normal[0], plane->normal[1]), plane->normal[2]);
        if (!(fabsf(length - 1) < 0.1f) || !are_near(&plane->distance, 1)) {
            return corrupt(check, "plane", i, "has impossible numbers");
        }
    }
    return true;
}

static bool check_vertices(const Check *check)
{
    for (uint32_t i = 0; i < check->bsp->vertices.count; i++) {
        if (!are_near(check->bsp->vertices.items[i].position.raw, 3)) {
            return corrupt(check, "vertex", i, "has an impossible position");
        }
    }
    return true;
}

static bool is_patch_side(uint32_t size)
{
    return size >= 3 && size <= MAX_PATCH_SIDE && size % 2 == 1;
}

// NULL if there is none.
static const char *fault_of_face(Check *check, const CirIbspFace *face)
{
    const CirIbsp *bsp = check->bsp;
    if (face->texture >= bsp->textures.count) {
        return "has a texture that is not there";
    }
    if (face->kind < CIR_IBSP_POLYGON || face->kind > CIR_IBSP_MESH) {
        return NULL;
    }
    if (!fits(check, face->vertices, bsp->vertices.count)) {
        return "has vertices that are not there";
    }
    if (face->kind == CIR_IBSP_PATCH) {
        const bool is_grid = is_patch_side(face->patch_width) &&
                             is_patch_side(face->patch_height) &&
                             face->patch_width * face->patch_height <= face->vertices.count;
        return is_grid ? NULL : "is a patch of an impossible size";
    }

    if (!fits(check, face->indices, bsp->indices.count) || face->indices.count % 3 != 0) {
        return "has triangles that are not there";
    }
    for (uint32_t i = 0; i < face->indices.count; i++) {
        if (bsp->indices.items[face->indices.first + i] >= face->vertices.count) {
            return "has a corner that is none of its vertices";
        }
    }
    return NULL;
}

static bool check_faces(Check *check)
{
    for (uint32_t i = 0; i < check->bsp->faces.count; i++) {
        const char *fault = fault_of_face(check, &check->bsp->faces.items[i]);
        if (fault != NULL) {
            return corrupt(check, "face", i, fault);
        }
    }
    return true;
}

static bool check_brushes(Check *check)
{
    const CirIbsp *bsp = check->bsp;
    for (uint32_t i = 0; i < bsp->sides.count; i++) {
        if (bsp->sides.items[i].plane >= bsp->planes.count) {
            return corrupt(check, "brush side", i, "has a plane that is not there");
        }
    }
    for (uint32_t i = 0; i < bsp->brushes.count; i++) {
        const CirIbspBrush *brush = &bsp->brushes.items[i];
        if (!fits(check, brush->sides, bsp->sides.count) || brush->sides.count > MAX_BRUSH_SIDES ||
            brush->texture >= bsp->textures.count) {
            return corrupt(check, "brush", i, "has sides or a texture that are not there");
        }
    }
    return true;
}

static bool check_models(Check *check)
{
    const CirIbsp *bsp = check->bsp;
    uint64_t face_count = 0;
    uint64_t brush_count = 0;

    for (uint32_t i = 0; i < bsp->models.count; i++) {
        const CirIbspModel *model = &bsp->models.items[i];
        face_count += model->faces.count;
        brush_count += model->brushes.count;
        if (!fits(check, model->faces, bsp->faces.count) || face_count > bsp->faces.count ||
            !fits(check, model->brushes, bsp->brushes.count) || brush_count > bsp->brushes.count) {
            return corrupt(check, "model", i, "has faces or brushes that are not there");
        }
    }
    return bsp->models.count > 0 || corrupt(check, "model", 0, "is not there");
}

static bool check_leaves(Check *check)
{
    const CirIbsp *bsp = check->bsp;
    for (uint32_t i = 0; i < bsp->leaves.count; i++) {
        const CirIbspLeaf *leaf = &bsp->leaves.items[i];
        if (!fits(check, leaf->marks, bsp->marks.count)) {
            return corrupt(check, "leaf", i, "has faces that are not there");
        }
        if (leaf->cluster >= (int64_t)bsp->leaves.count || leaf->area >= CIR_IBSP_MAX_AREAS) {
            return corrupt(check, "leaf", i, "has an impossible cluster or area");
        }
    }
    for (uint32_t i = 0; i < bsp->marks.count; i++) {
        if (bsp->marks.items[i] >= bsp->faces.count) {
            return corrupt(check, "leaf face", i, "is not there");
        }
    }
    return bsp->leaves.count > 0 || corrupt(check, "leaf", 0, "is not there");
}

// With one parent each, and none for the root, the nodes below the root can hold no ring.
static bool adopt(const CirIbsp *bsp, int32_t child, bool *has_parent)
{
    if (child < 0) {
        return (uint32_t)(-1 - child) < bsp->leaves.count;
    }
    if (child == 0 || (uint32_t)child >= bsp->nodes.count || has_parent[child]) {
        return false;
    }
    has_parent[child] = true;
    return true;
}

static bool check_nodes(const Check *check)
{
    const CirIbsp *bsp = check->bsp;
    bool *has_parent = CIR_ARENA_NEW(check->arena, bool, bsp->nodes.count);
    if (has_parent == NULL) {
        return cir_fail_memory(check->error);
    }

    for (uint32_t i = 0; i < bsp->nodes.count; i++) {
        const CirIbspNode *node = &bsp->nodes.items[i];
        if (node->plane >= bsp->planes.count || !adopt(bsp, node->children[0], has_parent) ||
            !adopt(bsp, node->children[1], has_parent)) {
            return corrupt(check, "node", i, "has an impossible plane or child");
        }
    }
    return true;
}

// It is a count of clusters, the size of a row, and the rows.
static bool check_visibility(const Check *check)
{
    const CirIbsp *bsp = check->bsp;
    const uint32_t size = bsp->visibility.count;
    if (size == 0) {
        return true;
    }

    const uint64_t count = size < 8 ? 0 : cir_little_endian(bsp->visibility.items, 4);
    const uint64_t row_size = size < 8 ? 0 : cir_little_endian(bsp->visibility.items + 4, 4);
    if (size < 8 || count * row_size > size - 8 || count > row_size * 8) {
        return corrupt(check, "lump", 16, "is too short for its visible sets");
    }
    for (uint32_t i = 0; i < bsp->leaves.count && count > 0; i++) {
        if (bsp->leaves.items[i].cluster >= (int64_t)count) {
            return corrupt(check, "leaf", i, "has a cluster with no visible set");
        }
    }
    return true;
}

bool cir_ibsp_check(CirArena *arena, const char *path, const CirIbsp *bsp, CirError *error)
{
    Check check = {arena, path, bsp, error};
    return check_planes(&check) && check_vertices(&check) && check_faces(&check) &&
           check_brushes(&check) && check_models(&check) && check_leaves(&check) &&
           check_nodes(&check) && check_visibility(&check);
}
