// physics/tree.h: a tree of boxes that can be added, moved and removed.
//
// Its shape depends on history, which is not state. So visits come in no fixed order, and a visitor
// must give the same result in any.
#pragma once

#include "base/array.h"

typedef struct CirTreeNode {
    CirBounds bounds;
    uint32_t parent; // Or the next free node.
    uint32_t children[2];
    uint32_t height; // 0: a leaf.
    void *item;
} CirTreeNode;

// Zero is empty. Node 0 is never used.
typedef struct CirTree {
    CIR_ARRAY(CirTreeNode) nodes;
    uint32_t root;
    uint32_t first_free;
} CirTree;

// Keeps the memory.
static inline void cir_tree_clear(CirTree *tree)
{
    tree->nodes.count = 0;
    tree->root = 0;
    tree->first_free = 0;
}

// Gives the leaf, or 0 when memory runs out.
uint32_t cir_tree_add_leaf(CirTree *tree, CirHeap *heap, CirBounds bounds, void *item);
void cir_tree_move_leaf(CirTree *tree, uint32_t leaf, CirBounds bounds);
void cir_tree_remove_leaf(CirTree *tree, uint32_t leaf);

// Visits each item whose box meets `bounds`.
void cir_tree_visit(const CirTree *tree, CirBounds bounds, void (*visit)(void *user, void *item),
                    void *user);

// Visits each item whose box `bounds` meets as it moves by `motion`. A visit gives the fraction of
// the motion that still matters: 1 to see all. Items at just that fraction are still visited.
void cir_tree_visit_along(const CirTree *tree, CirBounds bounds, CirVec3 motion,
                          float (*visit)(void *user, void *item), void *user);

// The test that cir_tree_visit_along makes of each box.
bool cir_bounds_met_along(const CirBounds *still, const CirBounds *moving, CirVec3 motion);

static inline bool cir_bounds_overlap(const CirBounds *left, const CirBounds *right)
{
    return (left->min.x <= right->max.x) & (right->min.x <= left->max.x) &
           (left->min.y <= right->max.y) & (right->min.y <= left->max.y) &
           (left->min.z <= right->max.z) & (right->min.z <= left->max.z);
}
