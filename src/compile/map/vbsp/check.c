// Checks each index and number of a VBSP file once, so that the importer need not.
#include <math.h>
#include <stdlib.h>

#include "compile/map/vbsp/lumps.h"

// No map comes near this, and sums of numbers within it stay finite.
#define FARTHEST 1e7f

enum {
    LARGEST_LIGHT_SPAN = 2048,
    LARGEST_POWER = 4,
    MOST_FACES = 1 << 16,

    // Records may share what they point to, so a small file could ask for any amount of work.
    MOST_REFERENCES = 1 << 22,
};

typedef struct Checker {
    const CirVbsp *bsp;
    uint16_t *depths; // Of each node. 0: no other has it as a child.
    uint64_t references;
} Checker;

static bool are_numbers(const float *numbers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!(fabsf(numbers[i]) <= FARTHEST)) {
            return false;
        }
    }
    return true;
}

static bool is_range(Checker *checker, uint64_t first, uint64_t count, uint32_t total)
{
    checker->references += count;
    return (count == 0 || first + count <= total) && checker->references <= MOST_REFERENCES;
}

static bool is_short_range(Checker *checker, CirVbspShortRange range, uint32_t total)
{
    return is_range(checker, range.first, range.count, total);
}

static bool is_index_or_none(int32_t index, uint32_t total)
{
    return index < 0 || (uint32_t)index < total;
}

static bool check_plane(Checker *checker, uint32_t index)
{
    const CirVbspPlane *plane = &checker->bsp->planes.items[index];
    const CirVec3 normal = plane->normal;
    const float length = sqrtf(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);

    // The compiler leaves planes of nothing where it was given a degenerate brush.
    return (fabsf(length - 1) < 0.01f || length == 0) && are_numbers(&plane->distance, 1);
}

static bool check_vertex(Checker *checker, uint32_t index)
{
    return are_numbers(checker->bsp->vertices.items[index].raw, 3);
}

static bool check_portal_corner(Checker *checker, uint32_t index)
{
    return are_numbers(checker->bsp->portal_corners.items[index].raw, 3);
}

static bool check_texture(Checker *checker, uint32_t index)
{
    const CirVbsp *bsp = checker->bsp;
    const uint32_t name = bsp->textures.items[index].name;
    return name < bsp->name_offsets.count && bsp->name_offsets.items[name] < bsp->names.count;
}

static bool check_mapping(Checker *checker, uint32_t index)
{
    const CirVbspMapping *mapping = &checker->bsp->mappings.items[index];
    return is_index_or_none(mapping->texture, checker->bsp->textures.count);
}

static bool check_face_edge(Checker *checker, uint32_t index)
{
    const CirVbsp *bsp = checker->bsp;
    const int64_t edge = llabs(bsp->face_edges.items[index]);
    return edge < bsp->edges.count && bsp->edges.items[edge].vertices[0] < bsp->vertices.count &&
           bsp->edges.items[edge].vertices[1] < bsp->vertices.count;
}

static bool check_offset(Checker *checker, uint32_t index)
{
    const CirVbspOffset *offset = &checker->bsp->offsets.items[index];
    const float *direction = offset->direction.raw;
    const float size = fabsf(direction[0]) + fabsf(direction[1]) + fabsf(direction[2]);
    return are_numbers((float[]){size * offset->distance, offset->alpha}, 2);
}

static bool check_displacement(Checker *checker, const CirVbspFace *face)
{
    const CirVbsp *bsp = checker->bsp;
    const CirVbspDisplacement *displacement = &bsp->displacements.items[face->displacement];
    if (face->edge_count != 4 || displacement->power > LARGEST_POWER) {
        return false;
    }

    const uint64_t side = cir_vbsp_grid_side(displacement);
    return are_numbers(displacement->start.raw, 3) &&
           is_range(checker, displacement->first_offset, side * side, bsp->offsets.count);
}

static bool check_primitives(Checker *checker, const CirVbspFace *face)
{
    const CirVbsp *bsp = checker->bsp;
    const uint32_t count = cir_vbsp_primitive_count(face);
    if (!is_range(checker, face->first_primitive, count, bsp->primitives.count)) {
        return false;
    }

    for (uint32_t i = 0; i < count; i++) {
        const CirVbspPrimitive *primitive = &bsp->primitives.items[face->first_primitive + i];
        if (!is_short_range(checker, primitive->indices, bsp->primitive_indices.count)) {
            return false;
        }

        for (uint32_t k = 0; primitive->vertices.count == 0 && k < primitive->indices.count; k++) {
            if (bsp->primitive_indices.items[primitive->indices.first + k] >= face->edge_count) {
                return false;
            }
        }
    }
    return true;
}

static bool check_face_light(const CirVbsp *bsp, const CirVbspFace *face)
{
    const uint32_t style_count = cir_vbsp_style_count(bsp, face);
    if (style_count == 0) {
        return true;
    }

    const CirVbspMapping *mapping = &bsp->mappings.items[face->mapping];
    const uint64_t first = (uint64_t)face->light_offset / sizeof(CirVbspColor);
    return CIR_MAX(face->light_span[0], face->light_span[1]) <= LARGEST_LIGHT_SPAN &&
           first + style_count * cir_vbsp_style_size(bsp, face) <= bsp->light.count &&
           are_numbers(mapping->light_axes[0], 4) && are_numbers(mapping->light_axes[1], 4);
}

static bool check_face(Checker *checker, uint32_t index)
{
    const CirVbsp *bsp = checker->bsp;
    const CirVbspFace *face = &bsp->faces.items[index];
    return index < MOST_FACES && face->plane < bsp->planes.count &&
           is_range(checker, face->first_edge, face->edge_count, bsp->face_edges.count) &&
           is_index_or_none(face->mapping, bsp->mappings.count) &&
           is_index_or_none(face->displacement, bsp->displacements.count) &&
           (face->displacement < 0 || check_displacement(checker, face)) &&
           check_primitives(checker, face) && check_face_light(bsp, face);
}

static bool is_child(const CirVbsp *bsp, int32_t child)
{
    return child >= 0 ? (uint32_t)child < bsp->nodes.count
                      : (uint32_t)(-1 - child) < bsp->leaves.count;
}

// A node comes after its parent, and has only one.
static bool check_node(Checker *checker, uint32_t index)
{
    const CirVbsp *bsp = checker->bsp;
    const CirVbspNode *node = &bsp->nodes.items[index];
    for (uint32_t i = 0; i < 2; i++) {
        const int32_t child = node->children[i];
        if (!is_child(bsp, child)) {
            return false;
        }
        if (child >= 0 && ((uint32_t)child <= index || checker->depths[child] != 0)) {
            return false;
        }
        if (child >= 0) {
            checker->depths[child] = (uint16_t)(checker->depths[index] + 1);
        }
    }
    return node->plane < bsp->planes.count && checker->depths[index] < CIR_VBSP_DEEPEST_TREE;
}

static bool check_leaf(Checker *checker, uint32_t index)
{
    const CirVbsp *bsp = checker->bsp;
    const CirVbspLeaf *leaf = &bsp->leaves.items[index];
    return is_short_range(checker, leaf->faces, bsp->leaf_faces.count) &&
           is_short_range(checker, leaf->brushes, bsp->leaf_brushes.count);
}

static bool check_leaf_face(Checker *checker, uint32_t index)
{
    return checker->bsp->leaf_faces.items[index] < checker->bsp->faces.count;
}

static bool check_leaf_brush(Checker *checker, uint32_t index)
{
    return checker->bsp->leaf_brushes.items[index] < checker->bsp->brushes.count;
}

static bool check_leaf_samples(Checker *checker, uint32_t index)
{
    const CirVbspLeafSamples samples = checker->bsp->leaf_samples.items[index];
    return samples.count <= UINT8_MAX &&
           is_range(checker, samples.first, samples.count, checker->bsp->samples.count);
}

static bool check_brush(Checker *checker, uint32_t index)
{
    const CirVbspRange sides = checker->bsp->brushes.items[index].sides;
    return is_range(checker, sides.first, sides.count, checker->bsp->sides.count);
}

static bool check_side(Checker *checker, uint32_t index)
{
    return checker->bsp->sides.items[index].plane < checker->bsp->planes.count;
}

static bool check_model(Checker *checker, uint32_t index)
{
    const CirVbsp *bsp = checker->bsp;
    const CirVbspModel *model = &bsp->models.items[index];
    const bool is_world_sound = index > 0 || (model->root == 0 && model->faces.first == 0);
    return is_world_sound && is_child(bsp, model->root) &&
           is_range(checker, model->faces.first, model->faces.count, bsp->faces.count);
}

static bool check_area(Checker *checker, uint32_t index)
{
    const CirVbspArea *area = &checker->bsp->areas.items[index];
    return is_range(checker, area->first_portal, area->portal_count,
                    checker->bsp->area_portals.count);
}

static bool check_area_portal(Checker *checker, uint32_t index)
{
    const CirVbsp *bsp = checker->bsp;
    const CirVbspAreaPortal *portal = &bsp->area_portals.items[index];
    return (portal->other_area == 0 || portal->other_area < bsp->areas.count) &&
           is_short_range(checker, portal->corners, bsp->portal_corners.count);
}

bool cir_vbsp_check(CirArena *arena, const char *path, const CirVbsp *bsp, CirError *error)
{
    // Each may rely on those before it.
    const struct {
        const char *name;
        uint32_t count;
        bool (*check)(Checker *checker, uint32_t index);
    } tables[] = {
        {"plane", bsp->planes.count, check_plane},
        {"vertex", bsp->vertices.count, check_vertex},
        {"area portal's corner", bsp->portal_corners.count, check_portal_corner},
        {"texture", bsp->textures.count, check_texture},
        {"texture mapping", bsp->mappings.count, check_mapping},
        {"face's edge", bsp->face_edges.count, check_face_edge},
        {"displacement's vertex", bsp->offsets.count, check_offset},
        {"face", bsp->faces.count, check_face},
        {"node", bsp->nodes.count, check_node},
        {"leaf", bsp->leaves.count, check_leaf},
        {"leaf's face", bsp->leaf_faces.count, check_leaf_face},
        {"leaf's brush", bsp->leaf_brushes.count, check_leaf_brush},
        {"list of light samples", bsp->leaf_samples.count, check_leaf_samples},
        {"brush", bsp->brushes.count, check_brush},
        {"brush's side", bsp->sides.count, check_side},
        {"model", bsp->models.count, check_model},
        {"area", bsp->areas.count, check_area},
        {"area portal", bsp->area_portals.count, check_area_portal},
    };

    Checker checker = {bsp, CIR_ARENA_NEW(arena, uint16_t, bsp->nodes.count)};
    if (checker.depths == NULL) {
        return cir_fail_memory(error);
    }
    if (bsp->models.count == 0) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(path),
                        "the map is corrupt: it has no world; copy or compile it again");
    }

    for (uint32_t i = 0; i < CIR_COUNT(tables); i++) {
        for (uint32_t k = 0; k < tables[i].count; k++) {
            if (!tables[i].check(&checker, k)) {
                return cir_fail(error, CIR_ERROR_FORMAT, CIR_IN_FILE(path),
                                "the map is corrupt: its %s %u has an index or a number out of "
                                "range; copy or compile it again",
                                tables[i].name, k);
            }
        }
    }
    return true;
}
