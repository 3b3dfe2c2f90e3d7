// Reads the lists that a script or the socket gives for a mesh.
#include "render/dynamic/geometry.h"

#include "base/suggest.h"

#include <math.h>
#include <string.h>

typedef struct List {
    const char *key;
    uint32_t width; // The numbers in one item.
    uint32_t count; // Of items.
    float *numbers;
} List;

static bool read_number(const List *list, const CirNode *node, size_t index, CirError *error)
{
    if (node->kind != CIR_NODE_NUMBER) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "\"%s\" must hold numbers, not %s",
                        list->key, cir_node_describe(node));
    }
    list->numbers[index] = (float)node->number;
    return true;
}

static bool read_vector(const List *list, const CirNode *node, uint32_t item, CirError *error)
{
    if (node->kind != CIR_NODE_ARRAY || node->child_count != list->width) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "item %u of \"%s\" must be a list of %u numbers", item + 1, list->key,
                        list->width);
    }

    size_t index = (size_t)item * list->width;
    for (const CirNode *number = node->first_child; number != NULL; number = number->next) {
        if (!read_number(list, number, index++, error)) {
            return false;
        }
    }
    return true;
}

static bool read_list(CirArena *arena, const CirNode *node, List *list, CirError *error)
{
    // An empty table is as much an object as a list.
    const bool is_empty_table = node->kind == CIR_NODE_OBJECT && node->child_count == 0;
    if (node->kind != CIR_NODE_ARRAY && !is_empty_table) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "\"%s\" must be a list, not %s",
                        list->key, cir_node_describe(node));
    }

    const bool is_flat = node->child_count == 0 || node->first_child->kind != CIR_NODE_ARRAY;
    if (is_flat && node->child_count % list->width != 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" has %u numbers, which is not a multiple of %u", list->key,
                        node->child_count, list->width);
    }

    list->count = is_flat ? node->child_count / list->width : node->child_count;
    list->numbers = CIR_ARENA_NEW(arena, float, (size_t)list->count * list->width + 1);
    if (list->numbers == NULL) {
        return cir_fail_memory(error);
    }

    uint32_t index = 0;
    for (const CirNode *item = node->first_child; item != NULL; item = item->next, index++) {
        const bool is_read =
            is_flat ? read_number(list, item, index, error) : read_vector(list, item, index, error);
        if (!is_read) {
            return false;
        }
    }
    return true;
}

enum {
    POSITIONS,
    NORMALS,
    UVS,
    COLORS,
    INDICES,
    LIST_COUNT
};

static bool read_member(CirArena *arena, const CirNode *member, List *lists, CirError *error)
{
    CirSuggestion suggestion = {.typed = member->key->text};
    for (int i = 0; i < LIST_COUNT; i++) {
        if (strcmp(lists[i].key, member->key->text) == 0) {
            return read_list(arena, member, &lists[i], error);
        }
        cir_suggestion_offer(&suggestion, lists[i].key);
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "a mesh has no \"%s\"%s",
                    suggestion.typed, cir_suggestion_hint(&suggestion));
}

static bool check_counts(const List *lists, CirError *error)
{
    if (lists[POSITIONS].numbers == NULL) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"geometry\" must be a table that has \"positions\"");
    }
    for (int i = NORMALS; i <= COLORS; i++) {
        if (lists[i].numbers != NULL && lists[i].count != lists[POSITIONS].count) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "\"%s\" has %u items, but needs one for each of the %u positions",
                            lists[i].key, lists[i].count, lists[POSITIONS].count);
        }
    }
    return true;
}

// A float holds every whole number up to the most vertices that there can be.
static bool take_indices(CirArena *arena, const List *list, CirDynamicMeshDesc *desc,
                         CirError *error)
{
    desc->index_count = list->count * list->width;
    uint32_t *indices = CIR_ARENA_NEW(arena, uint32_t, (size_t)desc->index_count + 1);
    if (indices == NULL) {
        return cir_fail_memory(error);
    }

    for (uint32_t i = 0; i < desc->index_count; i++) {
        const float number = list->numbers[i];
        if (!(number >= 1 && number <= (float)desc->vertex_count && number == floorf(number))) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "\"indices\" holds %g, but the positions are numbered from 1 to %u",
                            number, desc->vertex_count);
        }
        indices[i] = (uint32_t)number - 1;
    }
    desc->indices = indices;
    return true;
}

bool cir_geometry_read_tree(CirArena *arena, const CirNode *tree, CirDynamicMeshDesc *desc,
                            CirError *error)
{
    List lists[LIST_COUNT] = {
        {"positions", 3}, {"normals", 3}, {"uvs", 2}, {"colors", 4}, {"indices", 3},
    };
    const bool is_object = tree != NULL && tree->kind == CIR_NODE_OBJECT;
    for (const CirNode *member = is_object ? tree->first_child : NULL; member != NULL;
         member = member->next) {
        if (!read_member(arena, member, lists, error)) {
            return false;
        }
    }

    *desc = (CirDynamicMeshDesc){
        .positions = (const CirVec3 *)lists[POSITIONS].numbers,
        .normals = (const CirVec3 *)lists[NORMALS].numbers,
        .uvs = (const CirVec2 *)lists[UVS].numbers,
        .colors = (const CirVec4 *)lists[COLORS].numbers,
        .vertex_count = lists[POSITIONS].count,
    };
    return check_counts(lists, error) &&
           (lists[INDICES].numbers == NULL || take_indices(arena, &lists[INDICES], desc, error));
}
