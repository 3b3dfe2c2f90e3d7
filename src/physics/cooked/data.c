#include "physics/cooked/data.h"

#include "asset/resource_name.h"
#include "base/name.h"

#include <string.h>

#define ITEM_FIELD(key, member) CIR_FIELD_NAMED(key, CirCookedTriangle, member, &cir_type_uint)

static const CirField triangle_fields[] = {
    {ITEM_FIELD("corner0", corners[0])},
    {ITEM_FIELD("corner1", corners[1])},
    {ITEM_FIELD("corner2", corners[2])},
    {ITEM_FIELD("neighbor0", neighbors[0])},
    {ITEM_FIELD("neighbor1", neighbors[1])},
    {ITEM_FIELD("neighbor2", neighbors[2])},
    {ITEM_FIELD("role", role)},
};
static const CirType triangle_type = {
    CIR_STRUCT("cooked_triangle", CirCookedTriangle, triangle_fields)};

static const CirField node_fields[] = {
    {CIR_FIELD(CirCookedNode, bounds, &cir_type_bounds)},
    {CIR_FIELD(CirCookedNode, first, &cir_type_uint)},
    {CIR_FIELD(CirCookedNode, count, &cir_type_uint)},
};
static const CirType node_type = {CIR_STRUCT("cooked_node", CirCookedNode, node_fields)};

static const CirField fields[] = {
    {CIR_FIELD(CirCooked, kind, &cir_type_uint)},
    {CIR_FIELD(CirCooked, nodes, CIR_LIST_OF(&node_type))},
    {CIR_FIELD(CirCooked, points, CIR_LIST_OF(&cir_type_vec3))},
    {CIR_FIELD(CirCooked, triangles, CIR_LIST_OF(&triangle_type))},
    {CIR_FIELD(CirCooked, has_skin, &cir_type_bool)},
    {CIR_FIELD(CirCooked, columns, &cir_type_uint)},
    {CIR_FIELD(CirCooked, rows, &cir_type_uint)},
    {CIR_FIELD(CirCooked, heights, CIR_LIST_OF(&cir_type_float))},
    {CIR_FIELD(CirCooked, volume, &cir_type_float)},
    {CIR_FIELD(CirCooked, center, &cir_type_vec3)},
    {CIR_FIELD(CirCooked, spread, &cir_type_vec3)},
};
static const CirType cooked_type = {CIR_STRUCT("cooked_shape", CirCooked, fields)};

static bool are_triangles_sound(const CirCooked *cooked)
{
    const CirCookedTriangle *triangles = CIR_ITEMS(cooked->triangles);
    for (uint32_t i = 0; i < cooked->triangles.count; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t neighbor = triangles[i].neighbors[k];
            if (triangles[i].corners[k] >= cooked->points.count ||
                (neighbor >= cooked->triangles.count && neighbor != CIR_COOKED_NONE)) {
                return false;
            }
        }
    }
    return cooked->triangles.count > 0;
}

static bool is_grid_sound(const CirCooked *cooked)
{
    return CIR_MIN(cooked->columns, cooked->rows) >= 2 &&
           CIR_MAX(cooked->columns, cooked->rows) <= CIR_MAX_HEIGHT_SIDE &&
           cooked->heights.count == cooked->columns * cooked->rows;
}

static bool is_tree_sound(const CirCooked *cooked, uint32_t triangle_count)
{
    const CirCookedNode *nodes = CIR_ITEMS(cooked->nodes);
    for (uint32_t i = 0; i < cooked->nodes.count; i++) {
        const bool is_sound = nodes[i].count == 0
                                  ? nodes[i].first > i
                                  : (uint64_t)nodes[i].first + nodes[i].count <= triangle_count;
        if (!is_sound) {
            return false;
        }
    }
    return cooked->nodes.count > 0;
}

static bool check(const void *data, CirError *error)
{
    const CirCooked *cooked = data;
    bool is_sound = false;
    if (cooked->kind == CIR_SHAPE_HEIGHT_FIELD) {
        is_sound = is_grid_sound(cooked) &&
                   is_tree_sound(cooked, 2 * (cooked->columns - 1) * (cooked->rows - 1));
    } else if (cooked->kind == CIR_SHAPE_CONVEX || cooked->kind == CIR_SHAPE_MESH) {
        is_sound = are_triangles_sound(cooked) && is_tree_sound(cooked, cooked->triangles.count);
    }
    return is_sound || cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                                "the cooked shape has an index or a count out of range");
}

const CirResourceType cir_cooked_resource = {
    .name = "cooked_shape",
    .doc = "A collider's shape, made from a model or an image.",
    .data = &cooked_type,
    .check = check,
};

// Baking adds this option last to a mesh's model. It changes no shape.
static CirPath without_lightmap(const char *name)
{
    const char *options = strchr(name, '?');
    const char *last = options != NULL ? strrchr(options, ',') : NULL;
    const char *option = last != NULL ? last : options;
    const bool has_it = option != NULL && strcmp(option + 1, "lightmapped") == 0;
    return cir_path_format("%.*s", (int)(has_it ? (size_t)(option - name) : strlen(name)), name);
}

CirName cir_cooked_name(uint32_t kind, CirName source)
{
    static const char *const options[] = {
        [CIR_SHAPE_CONVEX] = "convex",
        [CIR_SHAPE_MESH] = "triangles",
        [CIR_SHAPE_HEIGHT_FIELD] = "heights",
    };
    if (source == 0 || cir_resource_name_part(cir_name_text(source))[0] != '\0') {
        return source;
    }

    const CirPath unit = without_lightmap(cir_name_text(source));
    const char *joint = strchr(unit.text, '?') == NULL ? "?" : ",";
    return cir_name(cir_path_format("%s%s%s", unit.text, joint, options[kind]).text);
}
