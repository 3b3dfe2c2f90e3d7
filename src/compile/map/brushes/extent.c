// The boxes are sorted along a Z-order curve, and the tree divides them where the curve does.
#include "compile/map/brushes/extent.h"

#include "compile/keyed.h"

enum {
    BITS_PER_AXIS = 20
};

// Nodes are in the order of a depth-first walk, so a search needs no stack.
struct CirExtentNode {
    CirExtent extent;
    uint32_t after; // The first node that is not below this one.
    uint32_t item;  // Of a leaf.
};

static uint64_t z_order(CirPoint point, CirExtent whole)
{
    const CirPoint size = cir_point_sub(whole.max, whole.min);
    const double longest = CIR_MAX(CIR_MAX(size.x, size.y), CIR_MAX(size.z, 1));
    const double scale = ((1 << BITS_PER_AXIS) - 1) / longest;

    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        const uint64_t cell = (uint64_t)((point.raw[axis] - whole.min.raw[axis]) * scale);
        for (int bit = 0; bit < BITS_PER_AXIS; bit++) {
            key |= (cell >> bit & 1) << (3 * bit + axis);
        }
    }
    return key;
}

// How many come before the highest bit in which the keys differ is set.
static uint32_t first_half(const CirKeyed *order, uint32_t count)
{
    const uint64_t difference = order[0].key ^ order[count - 1].key;
    if (difference == 0) {
        return count / 2;
    }

    const uint64_t bit = 1ull << (63 - __builtin_clzll(difference));
    uint32_t half = 1;
    while ((order[half].key & bit) == 0) {
        half++;
    }
    return half;
}

static CirExtent add_nodes(CirExtentTree *tree, const CirExtent *extents, const CirKeyed *order,
                           uint32_t count)
{
    CirExtentNode *node = &tree->nodes[tree->node_count++];
    if (count == 1) {
        node->item = order->index;
        node->extent = extents[order->index];
    } else {
        const uint32_t half = first_half(order, count);
        const CirExtent first = add_nodes(tree, extents, order, half);
        const CirExtent second = add_nodes(tree, extents, order + half, count - half);
        node->extent = cir_extent_join(first, second);
    }
    node->after = tree->node_count;
    return node->extent;
}

CirExtentTree cir_extent_tree(CirWorkspace *work, const CirExtent *extents, uint32_t count)
{
    CirExtentTree tree = {.nodes = CIR_WORK_NEW(work, CirExtentNode, 2 * (size_t)count)};
    CirKeyed *order = CIR_WORK_NEW(work, CirKeyed, count);
    if (work->failed || count == 0) {
        return tree;
    }

    CirExtent whole = CIR_EXTENT_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        whole = cir_extent_join(whole, extents[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (CirKeyed){z_order(cir_extent_middle(extents[i]), whole), i};
    }
    cir_sort_keyed(order, count);

    add_nodes(&tree, extents, order, count);
    return tree;
}

void cir_extent_tree_find(const CirExtentTree *tree, CirExtent extent, CirWorkspace *work,
                          CirIndexList *found)
{
    found->count = 0;
    for (uint32_t i = 0; i < tree->node_count;) {
        const CirExtentNode *node = &tree->nodes[i];
        if (!cir_extents_overlap(&node->extent, &extent)) {
            i = node->after;
            continue;
        }

        i++;
        if (node->after == i) {
            CIR_WORK_ADD(work, *found, node->item);
        }
    }
}
