// Finds the leaves of a map at a point or in a box.
#include "map/bsp.h"

#include <cglm/struct.h>

// In metres: a box that ends this near a plane counts as being on both sides.
#define SLACK 1e-3f

static uint32_t root_of(const CirBsp *bsp)
{
    return bsp->nodes.count > 0 ? 0 : CIR_BSP_LEAF;
}

static float height_above(CirVec4 plane, CirVec3 point)
{
    return glms_vec3_dot(glms_vec3(plane), point) - plane.w;
}

const CirBspLeaf *cir_bsp_find_leaf(const CirBsp *bsp, CirVec3 point)
{
    uint32_t at = root_of(bsp);
    while ((at & CIR_BSP_LEAF) == 0) {
        const CirBspNode *node = &CIR_ITEMS(bsp->nodes)[at];
        at = height_above(node->plane, point) >= 0 ? node->front : node->back;
    }
    return &CIR_ITEMS(bsp->leaves)[at & ~CIR_BSP_LEAF];
}

typedef struct Search {
    const CirBsp *bsp;
    CirVec3 center;
    CirVec3 reach;
    CirLeafVisitor *visit;
    void *user;
} Search;

// The compiler refuses a tree that is too deep to recurse in.
static bool search_below(const Search *search, uint32_t at)
{
    while ((at & CIR_BSP_LEAF) == 0) {
        const CirBspNode *node = &CIR_ITEMS(search->bsp->nodes)[at];
        const float height = height_above(node->plane, search->center);
        const float reach =
            glms_vec3_dot(glms_vec3_abs(glms_vec3(node->plane)), search->reach) + SLACK;

        if (height < -reach) {
            at = node->back;
            continue;
        }
        if (!(height > reach) && !search_below(search, node->back)) {
            return false;
        }
        at = node->front;
    }
    return search->visit(search->user, &CIR_ITEMS(search->bsp->leaves)[at & ~CIR_BSP_LEAF]);
}

bool cir_bsp_visit_leaves(const CirBsp *bsp, CirBounds box, CirLeafVisitor *visit, void *user)
{
    const CirVec3 reach = glms_vec3_scale(glms_vec3_sub(box.max, box.min), 0.5f);
    const Search search = {bsp, glms_vec3_add(box.min, reach), reach, visit, user};
    return search_below(&search, root_of(bsp));
}
