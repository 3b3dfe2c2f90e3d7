// The tree grows a level at a time. The cells of a level are split in parallel and then numbered in
// order, so the tree is the same for any number of workers.
#include "compile/map/brushes/tree.h"

// In map units: how far around a map that is not sealed one can go and still be in a cluster.
#define OUTSIDE_DEPTH 16384.0

enum {
    MAX_DEPTH = 2000,
    FACES_PER_TASK = 512,

    // A cell that still has so many faces this far down is being peeled, not divided.
    PEELING_DEPTH = 40,
    PEELING_FACES = 200,
};

// A part of space that has yet to become a node or a leaf.
typedef struct Cell {
    CirFaceList faces;
    uint32_t parent;
    bool is_front;
    uint32_t depth;

    CirMapPlane plane;
    CirFaceList front_faces;
    CirFaceList back_faces;
} Cell;

typedef CIR_ARRAY(Cell) CellList;

static void add_part(CirWorkspace *work, CirFace face, const CirMapPlane *plane, CirPlaneSides side,
                     CirFaceList *faces)
{
    face.winding = cir_winding_part(work, face.winding, plane, side);
    if (face.winding.count > 0) {
        CIR_WORK_ADD(work, *faces, face);
    }
}

// Across the longest side of the box around the faces' middles.
static CirMapPlane halving_plane(const CirFaceList *faces)
{
    CirExtent extent = CIR_EXTENT_EMPTY;
    for (uint32_t i = 0; i < faces->count; i++) {
        extent = cir_extent_add(extent, cir_winding_middle(faces->items[i].winding));
    }

    const CirPoint size = cir_point_sub(extent.max, extent.min);
    const int axis = size.x >= CIR_MAX(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    CirMapPlane plane = {.distance = round(cir_extent_middle(extent).raw[axis])};
    plane.normal[axis] = 1;
    return plane;
}

// In a dome, each face has all the others in front, so their planes take off one at a time. Such a
// cell is halved at every other level. The levels between use up a face, so there is always an end.
static void split_cell(void *context, uint32_t index, CirWorkspace *kept, CirWorkspace *passing)
{
    Cell *cell = (Cell *)context + index;
    const bool is_halved =
        cell->depth >= PEELING_DEPTH && cell->depth % 2 == 0 && cell->faces.count > PEELING_FACES;
    const CirFace *splitter = is_halved ? NULL : cir_tree_choose_splitter(passing, &cell->faces);
    cell->plane = is_halved ? halving_plane(&cell->faces) : splitter->plane;

    for (uint32_t i = 0; i < cell->faces.count; i++) {
        const CirFace *face = &cell->faces.items[i];
        if (face != splitter) {
            add_part(kept, *face, &cell->plane, CIR_SIDES_FRONT, &cell->front_faces);
            add_part(kept, *face, &cell->plane, CIR_SIDES_BACK, &cell->back_faces);
        }
    }
}

static uint32_t add_leaf(CirWorkspace *work, CirTree *tree, CirLeafKind kind)
{
    CIR_WORK_ADD(work, tree->leaves,
                 (CirTreeLeaf){kind, .extent = CIR_EXTENT_EMPTY, .area = CIR_BSP_NONE});
    return (tree->leaves.count - 1) | CIR_BSP_LEAF;
}

static void add_box(CirWorkspace *work, CirTree *tree, CirExtent box, CirLeafKind around)
{
    for (int i = 0; i < 6; i++) {
        const int axis = i / 2;
        CirTreeNode node = {
            .plane.distance = i % 2 == 0 ? ceil(box.max.raw[axis]) : -floor(box.min.raw[axis]),
            .front = add_leaf(work, tree, around),
            .back = tree->nodes.count + 1,
            .parent = tree->nodes.count == 0 ? CIR_BSP_NONE : tree->nodes.count - 1,
        };
        node.plane.normal[axis] = i % 2 == 0 ? 1 : -1;
        CIR_WORK_ADD(work, tree->nodes, node);
    }
}

static void attach(CirTree *tree, const Cell *cell, uint32_t child)
{
    CirTreeNode *parent = &tree->nodes.items[cell->parent];
    *(cell->is_front ? &parent->front : &parent->back) = child;
}

static void add_cell(CirWorkspace *work, CirTree *tree, Cell cell, CellList *level)
{
    if (work->failed) {
        return;
    }

    if (cell.faces.count == 0) {
        attach(tree, &cell, add_leaf(work, tree, CIR_LEAF_OPEN));
    } else {
        CIR_WORK_ADD(work, *level, cell);
    }
}

// Gives the cells of the next level.
static CellList split_level(CirWorkspace *work, CirTree *tree, const CellList *level)
{
    uint64_t face_count = 0;
    for (uint32_t i = 0; i < level->count; i++) {
        face_count += level->items[i].faces.count;
    }
    const uint64_t grain = 1 + (uint64_t)level->count * FACES_PER_TASK / (face_count + 1);
    cir_work_each(work, level->count, (uint32_t)grain, split_cell, level->items);

    CellList next = {0};
    for (uint32_t i = 0; i < level->count && !work->failed; i++) {
        const Cell *cell = &level->items[i];
        const uint32_t node = tree->nodes.count;
        CIR_WORK_ADD(work, tree->nodes, (CirTreeNode){cell->plane, .parent = cell->parent});
        attach(tree, cell, node);
        add_cell(work, tree, (Cell){cell->front_faces, node, .is_front = true, cell->depth + 1},
                 &next);
        add_cell(work, tree, (Cell){cell->back_faces, node, .is_front = false, cell->depth + 1},
                 &next);
    }
    return next;
}

bool cir_tree_partition(CirWorkspace *work, const CirFaceList *dividers, CirExtent frame,
                        uint32_t max_leaves, CirTree *tree)
{
    *tree = (CirTree){0};
    add_box(work, tree, cir_extent_grow(frame, OUTSIDE_DEPTH), CIR_LEAF_BEYOND);
    add_box(work, tree, frame, CIR_LEAF_OUTSIDE);

    CellList level = {0};
    add_cell(work, tree, (Cell){*dividers, CIR_FRAME_NODES - 1}, &level);
    while (level.count > 0) {
        if (level.items[0].depth == MAX_DEPTH || tree->nodes.count > max_leaves) {
            return false;
        }
        level = split_level(work, tree, &level);
    }
    return !work->failed;
}
