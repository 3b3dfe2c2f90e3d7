// A leaf goes in beside the node that it enlarges least, and rotations on the way back to the root
// keep the boxes small (Kopta and others, "Fast, effective BVH updates for animated scenes").
#include "physics/tree.h"

#include <math.h>

static CirBounds join(const CirBounds *left, const CirBounds *right)
{
    CirBounds both;
    for (int axis = 0; axis < 3; axis++) {
        both.min.raw[axis] = CIR_MIN(left->min.raw[axis], right->min.raw[axis]);
        both.max.raw[axis] = CIR_MAX(left->max.raw[axis], right->max.raw[axis]);
    }
    return both;
}

// Half of the surface.
static float area(const CirBounds *bounds)
{
    const float x = bounds->max.x - bounds->min.x;
    const float y = bounds->max.y - bounds->min.y;
    const float z = bounds->max.z - bounds->min.z;
    return x * y + y * z + z * x;
}

static float joint_area(const CirBounds *left, const CirBounds *right)
{
    const CirBounds both = join(left, right);
    return area(&both);
}

static void refit(CirTreeNode *nodes, uint32_t index)
{
    const CirTreeNode *left = &nodes[nodes[index].children[0]];
    const CirTreeNode *right = &nodes[nodes[index].children[1]];
    nodes[index].bounds = join(&left->bounds, &right->bounds);
    nodes[index].height = 1 + CIR_MAX(left->height, right->height);
}

// Swaps the child on one side with a child of the other.
static void swap_with_nephew(CirTreeNode *nodes, uint32_t top, uint32_t side, uint32_t nephew_side)
{
    const uint32_t child = nodes[top].children[side];
    const uint32_t sibling = nodes[top].children[1 - side];
    const uint32_t nephew = nodes[sibling].children[nephew_side];

    nodes[top].children[side] = nephew;
    nodes[nephew].parent = top;
    nodes[sibling].children[nephew_side] = child;
    nodes[child].parent = sibling;
    refit(nodes, sibling);
}

// Equal boxes give the areas nothing to go by, and would make a chain.
static bool rotate_by_height(CirTreeNode *nodes, uint32_t top)
{
    for (uint32_t side = 0; side < 2; side++) {
        const CirTreeNode *sibling = &nodes[nodes[top].children[1 - side]];
        if (sibling->height > nodes[nodes[top].children[side]].height + 16) {
            const uint32_t *nephews = sibling->children;
            swap_with_nephew(nodes, top, side, nodes[nephews[1]].height > nodes[nephews[0]].height);
            return true;
        }
    }
    return false;
}

static void rotate_by_area(CirTreeNode *nodes, uint32_t top)
{
    float best_gain = 0;
    uint32_t best = 0;
    for (uint32_t side = 0; side < 2; side++) {
        const CirTreeNode *child = &nodes[nodes[top].children[side]];
        const CirTreeNode *sibling = &nodes[nodes[top].children[1 - side]];
        for (uint32_t i = 0; sibling->height > 0 && i < 2; i++) {
            const CirTreeNode *staying = &nodes[sibling->children[1 - i]];
            const float gain =
                area(&sibling->bounds) - joint_area(&child->bounds, &staying->bounds);
            if (gain > best_gain) {
                best_gain = gain;
                best = 2 * side + i;
            }
        }
    }

    if (best_gain > 0) {
        swap_with_nephew(nodes, top, best / 2, best % 2);
    }
}

static void refit_upwards(CirTreeNode *nodes, uint32_t index, bool may_rotate)
{
    for (; index != 0; index = nodes[index].parent) {
        if (may_rotate && !rotate_by_height(nodes, index)) {
            rotate_by_area(nodes, index);
        }
        refit(nodes, index);
    }
}

static void replace_child(CirTree *tree, uint32_t parent, uint32_t old_child, uint32_t new_child)
{
    CirTreeNode *nodes = tree->nodes.items;
    nodes[new_child].parent = parent;
    if (parent == 0) {
        tree->root = new_child;
    } else {
        nodes[parent].children[nodes[parent].children[1] == old_child] = new_child;
    }
}

static uint32_t find_sibling(const CirTree *tree, const CirBounds *bounds)
{
    const CirTreeNode *nodes = tree->nodes.items;
    const float own_area = area(bounds);
    uint32_t index = tree->root;
    while (nodes[index].height > 0) {
        // The least that going down each side can cost, beyond this node's own growth.
        float costs[2];
        for (uint32_t side = 0; side < 2; side++) {
            const CirTreeNode *child = &nodes[nodes[index].children[side]];
            const float joint = joint_area(&child->bounds, bounds);
            costs[side] = joint + (child->height == 0 ? 0 : own_area - area(&child->bounds));
        }

        const uint32_t side = costs[1] < costs[0];
        if (area(&nodes[index].bounds) < costs[side]) {
            break;
        }
        index = nodes[index].children[side];
    }
    return index;
}

static uint32_t take_node(CirTree *tree)
{
    const uint32_t index = tree->first_free;
    if (index == 0) {
        return tree->nodes.count++;
    }

    tree->first_free = tree->nodes.items[index].parent;
    return index;
}

static void give_node(CirTree *tree, uint32_t index)
{
    tree->nodes.items[index].parent = tree->first_free;
    tree->first_free = index;
}

// Needs room for a node.
static void attach(CirTree *tree, uint32_t leaf)
{
    CirTreeNode *nodes = tree->nodes.items;
    if (tree->root == 0) {
        replace_child(tree, 0, 0, leaf);
        return;
    }

    const uint32_t sibling = find_sibling(tree, &nodes[leaf].bounds);
    const uint32_t fork = take_node(tree);
    nodes[fork] = (CirTreeNode){.children = {sibling, leaf}};
    replace_child(tree, nodes[sibling].parent, sibling, fork);
    nodes[sibling].parent = fork;
    nodes[leaf].parent = fork;
    refit_upwards(nodes, fork, true);
}

static void detach(CirTree *tree, uint32_t leaf)
{
    CirTreeNode *nodes = tree->nodes.items;
    const uint32_t fork = nodes[leaf].parent;
    if (fork == 0) {
        tree->root = 0;
        return;
    }

    const uint32_t above = nodes[fork].parent;
    replace_child(tree, above, fork, nodes[fork].children[nodes[fork].children[0] == leaf]);
    give_node(tree, fork);
    refit_upwards(nodes, above, false);
}

uint32_t cir_tree_add_leaf(CirTree *tree, CirHeap *heap, CirBounds bounds, void *item)
{
    if (!CIR_ARRAY_RESERVE(heap, tree->nodes, tree->nodes.count + 3)) {
        return 0;
    }
    tree->nodes.count = CIR_MAX(tree->nodes.count, 1);

    const uint32_t leaf = take_node(tree);
    tree->nodes.items[leaf] = (CirTreeNode){.bounds = bounds, .item = item};
    attach(tree, leaf);
    return leaf;
}

void cir_tree_move_leaf(CirTree *tree, uint32_t leaf, CirBounds bounds)
{
    detach(tree, leaf);
    tree->nodes.items[leaf].bounds = bounds;
    attach(tree, leaf);
}

void cir_tree_remove_leaf(CirTree *tree, uint32_t leaf)
{
    detach(tree, leaf);
    give_node(tree, leaf);
}

// A walk keeps this many nodes waiting, and recurses in the rare tree that is deeper.
enum {
    STACK_SIZE = 64
};

static void visit_below(const CirTreeNode *nodes, uint32_t top, const CirBounds *bounds,
                        void (*visit)(void *user, void *item), void *user)
{
    uint32_t stack[STACK_SIZE];
    uint32_t count = 0;
    stack[count] = top;
    count += cir_bounds_overlap(&nodes[top].bounds, bounds);

    while (count > 0) {
        const uint32_t index = stack[--count];
        const CirTreeNode *node = &nodes[index];
        if (node->height == 0) {
            visit(user, node->item);
        } else if (count + 2 > STACK_SIZE) {
            visit_below(nodes, index, bounds, visit, user);
        } else {
            // With no branch, since which children overlap cannot be predicted.
            for (uint32_t side = 0; side < 2; side++) {
                stack[count] = node->children[side];
                count += cir_bounds_overlap(&nodes[node->children[side]].bounds, bounds);
            }
        }
    }
}

void cir_tree_visit(const CirTree *tree, CirBounds bounds, void (*visit)(void *user, void *item),
                    void *user)
{
    if (tree->root != 0) {
        visit_below(tree->nodes.items, tree->root, &bounds, visit, user);
    }
}

typedef struct Sweep {
    const CirTreeNode *nodes;
    CirBounds bounds;
    CirVec3 inverse_motion; // 0 along an axis with no motion.
    float limit;
    float (*visit)(void *user, void *item);
    void *user;
} Sweep;

// The fraction of the motion at which a box is met, or infinity.
static float entry(const Sweep *sweep, const CirBounds *box)
{
    float enter = 0;
    float leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float low = box->min.raw[axis] - sweep->bounds.max.raw[axis];
        const float high = box->max.raw[axis] - sweep->bounds.min.raw[axis];
        const float inverse = sweep->inverse_motion.raw[axis];
        if (inverse != 0) {
            enter = CIR_MAX(enter, (inverse > 0 ? low : high) * inverse);
            leave = CIR_MIN(leave, (inverse > 0 ? high : low) * inverse);
        } else if (low > 0 || high < 0) {
            return INFINITY;
        }
    }
    return enter <= leave ? enter : INFINITY;
}

// The nearer child goes first, so that a hit in it can rule out the other.
static void sweep_below(Sweep *sweep, uint32_t index, float fraction)
{
    while (fraction <= sweep->limit) {
        const CirTreeNode *node = &sweep->nodes[index];
        if (node->height == 0) {
            const float limit = sweep->visit(sweep->user, node->item);
            sweep->limit = CIR_MIN(sweep->limit, limit);
            return;
        }

        const float entries[] = {entry(sweep, &sweep->nodes[node->children[0]].bounds),
                                 entry(sweep, &sweep->nodes[node->children[1]].bounds)};
        const uint32_t near = entries[1] < entries[0];
        sweep_below(sweep, node->children[near], entries[near]);
        index = node->children[1 - near];
        fraction = entries[1 - near];
    }
}

static CirVec3 invert_motion(CirVec3 motion)
{
    for (int axis = 0; axis < 3; axis++) {
        motion.raw[axis] = fabsf(motion.raw[axis]) > 1e-20f ? 1 / motion.raw[axis] : 0;
    }
    return motion;
}

void cir_tree_visit_along(const CirTree *tree, CirBounds bounds, CirVec3 motion,
                          float (*visit)(void *user, void *item), void *user)
{
    Sweep sweep = {tree->nodes.items, bounds, invert_motion(motion), 1, visit, user};
    if (tree->root != 0) {
        sweep_below(&sweep, tree->root, entry(&sweep, &sweep.nodes[tree->root].bounds));
    }
}

bool cir_bounds_met_along(const CirBounds *still, const CirBounds *moving, CirVec3 motion)
{
    return entry(&(Sweep){.bounds = *moving, .inverse_motion = invert_motion(motion)}, still) <= 1;
}
