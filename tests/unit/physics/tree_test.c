// The tree of boxes against a plain list.
#include "physics/tree.h"
#include "support/test.h"

enum {
    BOX_COUNT = 300
};

typedef struct Box {
    CirBounds bounds;
    uint32_t leaf;
    uint32_t visits;
} Box;

static float next_number(uint32_t *seed, float range)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (float)(*seed >> 8) / (1 << 24) * range;
}

static CirBounds next_bounds(uint32_t *seed)
{
    CirBounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        bounds.min.raw[axis] = next_number(seed, 20);
        bounds.max.raw[axis] = bounds.min.raw[axis] + next_number(seed, 5);
    }
    return bounds;
}

static void count_visit(void *user, void *item)
{
    (void)user;
    ((Box *)item)->visits++;
}

static float count_visit_along(void *user, void *item)
{
    count_visit(user, item);
    return 1;
}

static void check_visits(const CirTree *tree, Box *boxes, uint32_t *seed)
{
    const CirBounds probe = next_bounds(seed);
    const CirVec3 motion = {{next_number(seed, 20) - 10, 0, 7}};
    cir_tree_visit(tree, probe, count_visit, NULL);
    cir_tree_visit_along(tree, probe, motion, count_visit_along, NULL);

    for (Box *box = boxes; box < boxes + BOX_COUNT; box++) {
        const uint32_t expected = (uint32_t)cir_bounds_overlap(&box->bounds, &probe) +
                                  cir_bounds_met_along(&box->bounds, &probe, motion);
        assert_int_equal(box->visits, box->leaf == 0 ? 0 : expected);
        box->visits = 0;
    }
}

CIR_TEST(visits_find_each_box_once_as_boxes_come_move_and_go)
{
    CirHeap heap = {0};
    CirTree tree = {0};
    Box boxes[BOX_COUNT] = {0};
    uint32_t seed = 1;
    for (uint32_t round = 0; round < 2000; round++) {
        Box *box = &boxes[(uint32_t)next_number(&seed, BOX_COUNT - 0.01f)];
        box->bounds = next_bounds(&seed);
        if (box->leaf == 0) {
            box->leaf = cir_tree_add_leaf(&tree, &heap, box->bounds, box);
        } else if (round % 3 == 0) {
            cir_tree_remove_leaf(&tree, box->leaf);
            box->leaf = 0;
        } else {
            cir_tree_move_leaf(&tree, box->leaf, box->bounds);
        }
        check_visits(&tree, boxes, &seed);
    }
    CIR_ARRAY_FREE(&heap, tree.nodes);
}

CIR_TEST(boxes_in_a_row_or_in_one_place_make_no_chain)
{
    for (uint32_t spacing = 0; spacing < 2; spacing++) {
        CirHeap heap = {0};
        CirTree tree = {0};
        for (uint32_t i = 0; i < 4096; i++) {
            const float x = (float)(i * spacing);
            cir_tree_add_leaf(&tree, &heap, (CirBounds){{{x, 0, 0}}, {{x + 1, 1, 1}}}, NULL);
        }
        assert_in_range(tree.nodes.items[tree.root].height, 12, 64);
        CIR_ARRAY_FREE(&heap, tree.nodes);
    }
}

int tree_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(visits_find_each_box_once_as_boxes_come_move_and_go),
        cmocka_unit_test(boxes_in_a_row_or_in_one_place_make_no_chain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
