// Turns the tree of a Source map into ours, with its visibility and its areas.
#include <cglm/struct.h>
#include <string.h>

#include "base/array.h"
#include "base/sort.h"
#include "compile/map/vbsp/steps.h"
#include "compile/texture/image.h"

// An area portal is kept as a sheet. In map units, this lets the door that fills it touch it.
#define PORTAL_MARGIN 4.0f

enum {
    MOST_VISITS = 1 << 24,
    VISIBILITY_ENTRY_SIZE = 8, // The offsets of what a cluster sees and of what it hears.
};

typedef struct Marking {
    const CirVbspImport *import;
    CIR_ARRAY(uint64_t) pairs; // A leaf in the upper half, and a surface in the lower.
    uint32_t visit_count;
} Marking;

static bool fail_corrupt(const CirVbspImport *import, const char *what)
{
    CirCompileJob *job = import->map->job;
    return cir_report(job->diagnostics, CIR_ERROR_FORMAT, CIR_IN_FILE(job->path),
                      "the map is corrupt: %s; copy or compile it again", what);
}

static uint32_t convert_child(int32_t child)
{
    return child >= 0 ? (uint32_t)child : CIR_BSP_LEAF | (uint32_t)(-1 - child);
}

static void convert_nodes_and_leaves(const CirVbsp *bsp, CirMapImport *map)
{
    for (uint32_t i = 0; i < map->node_count; i++) {
        const CirVbspNode *node = &bsp->nodes.items[i];
        const CirVbspPlane *plane = &bsp->planes.items[node->plane];
        map->nodes[i] =
            (CirBspNode){glms_vec4(plane->normal, plane->distance),
                         convert_child(node->children[0]), convert_child(node->children[1])};
    }

    for (uint32_t i = 0; i < map->leaf_count; i++) {
        const CirVbspLeaf *stored = &bsp->leaves.items[i];
        const uint32_t area = stored->area_and_flags & CIR_VBSP_AREA_MASK;
        CirBspLeaf *leaf = &map->leaves[i];
        for (uint32_t axis = 0; axis < 3; axis++) {
            leaf->bounds.min.raw[axis] = stored->min[axis];
            leaf->bounds.max.raw[axis] = stored->max[axis];
        }

        // Area 0 is the walls and the outside.
        const bool is_open = stored->cluster >= 0;
        leaf->cluster = is_open ? (uint32_t)stored->cluster : CIR_BSP_NONE;
        leaf->area = is_open && area > 0 && area < map->area_count ? area : CIR_BSP_NONE;
        map->cluster_count = CIR_MAX(map->cluster_count, is_open ? leaf->cluster + 1 : 0);
    }
}

static bool add_mark(Marking *marking, uint32_t leaf, uint32_t surface)
{
    CirCompileJob *job = marking->import->map->job;
    uint64_t *pair = CIR_ARRAY_PUSH(job->heap, marking->pairs);
    if (pair == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    *pair = (uint64_t)leaf << 32 | surface;
    return true;
}

static bool mark_box(Marking *marking, uint32_t child, CirVec3 middle, CirVec3 reach,
                     uint32_t surface)
{
    const CirMapImport *map = marking->import->map;
    if (++marking->visit_count > MOST_VISITS) {
        return fail_corrupt(marking->import, "its displacements reach too many leaves");
    }
    if ((child & CIR_BSP_LEAF) != 0) {
        const uint32_t leaf = child & ~CIR_BSP_LEAF;
        return map->leaves[leaf].cluster == CIR_BSP_NONE || add_mark(marking, leaf, surface);
    }

    const CirBspNode *node = &map->nodes[child];
    const CirVec3 normal = glms_vec3(node->plane);
    const float height = glms_vec3_dot(normal, middle) - node->plane.w;
    const float radius = glms_vec3_dot(glms_vec3_abs(normal), reach) + 1;
    return (height < -radius || mark_box(marking, node->front, middle, reach, surface)) &&
           (height > radius || mark_box(marking, node->back, middle, reach, surface));
}

// No leaf lists a displacement, so each is marked wherever its box reaches.
static bool mark_displacement(Marking *marking, uint32_t index)
{
    const CirMapSurface *surface = &marking->import->map->models[0].surfaces[index];
    CirVec3 least = surface->vertices[0].position;
    CirVec3 most = least;
    for (uint32_t i = 1; i < surface->vertex_count; i++) {
        least = glms_vec3_minv(least, surface->vertices[i].position);
        most = glms_vec3_maxv(most, surface->vertices[i].position);
    }

    const CirVec3 reach = glms_vec3_scale(glms_vec3_sub(most, least), 0.5f);
    return mark_box(marking, 0, glms_vec3_add(least, reach), reach, index);
}

static bool gather_marks(Marking *marking)
{
    const CirVbsp *bsp = &marking->import->bsp;
    const CirMapModel *world = &marking->import->map->models[0];
    bool is_good = true;
    for (uint32_t i = 0; i < bsp->leaves.count; i++) {
        const CirVbspShortRange faces = bsp->leaves.items[i].faces;
        for (uint32_t k = 0; is_good && k < faces.count; k++) {
            const uint32_t face = bsp->leaf_faces.items[faces.first + k];
            is_good = face >= world->surface_count || add_mark(marking, i, face);
        }
    }

    for (uint32_t i = 0; is_good && i < world->surface_count; i++) {
        is_good = !world->surfaces[i].is_curved || mark_displacement(marking, i);
    }
    return is_good;
}

static int compare_pairs(const void *left, const void *right)
{
    const uint64_t first = *(const uint64_t *)left;
    const uint64_t second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

static bool keep_marks(Marking *marking)
{
    CirMapImport *map = marking->import->map;
    map->marks = CIR_ARENA_NEW(map->job->arena, uint32_t, marking->pairs.count);
    if (map->marks == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    cir_sort(marking->pairs.items, marking->pairs.count, sizeof(uint64_t), compare_pairs);
    for (uint32_t i = 0; i < marking->pairs.count; i++) {
        CirBspLeaf *leaf = &map->leaves[marking->pairs.items[i] >> 32];
        leaf->first_mark = leaf->mark_count == 0 ? i : leaf->first_mark;
        leaf->mark_count++;
        map->marks[map->mark_count++] = (uint32_t)marking->pairs.items[i];
    }
    return true;
}

static bool convert_marks(const CirVbspImport *import)
{
    Marking marking = {import};
    const bool is_good = gather_marks(&marking) && keep_marks(&marking);
    CIR_ARRAY_FREE(import->map->job->heap, marking.pairs);
    return is_good;
}

// A zero byte is followed by the number of them that it stands for.
static bool unpack_row(const CirVbsp *bsp, uint32_t cluster, uint32_t cluster_count, uint8_t *row)
{
    const uint8_t *bytes = bsp->visibility.items;
    const uint32_t size = (cluster_count + 7) / 8;
    uint32_t at = cir_little_endian(bytes + 4 + (size_t)cluster * VISIBILITY_ENTRY_SIZE, 4);
    for (uint32_t filled = 0; filled < size; at++) {
        if (at >= bsp->visibility.count) {
            return false;
        }

        // The lump is followed by a zero byte, which makes a run of none.
        const bool is_run = bytes[at] == 0;
        if (is_run && bytes[at + 1] == 0) {
            return false;
        }
        row[filled] = bytes[at];
        filled += is_run ? bytes[++at] : 1;
    }

    row[size - 1] &= (uint8_t)(0xffu >> (size * 8 - cluster_count));
    row[cluster / 8] |= (uint8_t)(1u << cluster % 8);
    return true;
}

static bool convert_visibility(const CirVbspImport *import)
{
    CirMapImport *map = import->map;
    const CirVbsp *bsp = &import->bsp;
    const uint32_t count =
        bsp->visibility.count >= 4 ? cir_little_endian(bsp->visibility.items, 4) : 0;
    map->summary.vis_clusters = count;
    if (count == 0 || map->cluster_count == 0) {
        return true;
    }
    if (count < map->cluster_count || count > (bsp->visibility.count - 4) / VISIBILITY_ENTRY_SIZE) {
        return fail_corrupt(import, "its visibility does not have a row for each cluster");
    }

    const size_t row_size = cir_visibility_row_size(map->cluster_count);
    uint8_t *rows = cir_arena_push(map->job->arena, row_size * map->cluster_count);
    if (rows == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    for (uint32_t i = 0; i < map->cluster_count; i++) {
        if (!unpack_row(bsp, i, map->cluster_count, rows + i * row_size)) {
            return fail_corrupt(import, "a row of its visibility cannot be unpacked");
        }
    }
    map->visibility_rows = rows;
    return true;
}

static CirBounds bound_portal(const CirVbsp *bsp, const CirVbspAreaPortal *portal)
{
    const CirVec3 *corners = &bsp->portal_corners.items[portal->corners.first];
    CirBounds bounds = {corners[0], corners[0]};
    for (uint32_t i = 1; i < portal->corners.count; i++) {
        bounds.min = glms_vec3_minv(bounds.min, corners[i]);
        bounds.max = glms_vec3_maxv(bounds.max, corners[i]);
    }
    return (CirBounds){glms_vec3_subs(bounds.min, PORTAL_MARGIN),
                       glms_vec3_adds(bounds.max, PORTAL_MARGIN)};
}

// Each is listed from both sides. One with no outline still joins its areas, and is out of reach.
static void convert_area_portals(const CirVbsp *bsp, CirMapImport *map)
{
    const CirVec3 far_away = {{1e6f, 1e6f, 1e6f}};
    for (uint32_t area = 1; area < bsp->areas.count; area++) {
        const CirVbspArea *stored = &bsp->areas.items[area];
        for (uint32_t i = 0; i < stored->portal_count; i++) {
            const CirVbspAreaPortal *portal = &bsp->area_portals.items[stored->first_portal + i];
            if (portal->other_area > area && map->area_portal_count < bsp->area_portals.count) {
                const CirBounds bounds = portal->corners.count > 0
                                             ? bound_portal(bsp, portal)
                                             : (CirBounds){far_away, far_away};
                map->area_portals[map->area_portal_count++] =
                    (CirBspAreaPortal){bounds, area, portal->other_area};
            }
        }
    }
}

bool cir_vbsp_convert_tree(const CirVbspImport *import)
{
    CirMapImport *map = import->map;
    CirArena *arena = map->job->arena;
    const CirVbsp *bsp = &import->bsp;
    map->node_count = bsp->nodes.count;
    map->leaf_count = bsp->leaves.count;
    map->area_count = bsp->areas.count;
    map->nodes = CIR_ARENA_NEW(arena, CirBspNode, map->node_count);
    map->leaves = CIR_ARENA_NEW(arena, CirBspLeaf, map->leaf_count);
    map->area_portals = CIR_ARENA_NEW(arena, CirBspAreaPortal, bsp->area_portals.count);
    if (map->nodes == NULL || map->leaves == NULL || map->area_portals == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }

    convert_nodes_and_leaves(bsp, map);
    convert_area_portals(bsp, map);
    return convert_marks(import) && convert_visibility(import);
}
