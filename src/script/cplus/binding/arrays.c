// Whole variables, which may be arrays, as trees and as text: see values.h.
#include "script/cplus/binding/values.h"

#include "script/cplus/binding/binding.h"

#include <string.h>

enum {
    MOST_ITEMS_SHOWN = 16
};

// An item of an array of one dimension, or a row of one of two.
static CirCplusType item_type(CirCplusType type)
{
    type.rows = type.columns;
    type.columns = 0;
    return type;
}

const CirNode *cir_cplus_to_node(CirCplusBinding *binding, CirCplusType type,
                                 const CirCplusSlot *slots, CirArena *arena, CirError *error)
{
    CirCplusCopier copier = {.arena = arena, .error = error};
    if (type.rows == 0) {
        CirAny any;
        return cir_cplus_to_any(binding, type, slots, &any, error)
                   ? cir_cplus_make_tree(&copier, &any)
                   : NULL;
    }

    const CirCplusType item = item_type(type);
    CirNode *list = cir_cplus_make_node(&copier, CIR_NODE_ARRAY, "");
    const CirNode *last = NULL;
    for (uint32_t i = 0; list != NULL && i < type.rows; i++) {
        const CirCplusSlot *place = slots + i * cir_cplus_type_slots(item);
        const CirNode *child = cir_cplus_to_node(binding, item, place, arena, error);
        if (child == NULL) {
            return NULL;
        }
        cir_cplus_append_node(list, last, child);
        last = child;
    }
    return list;
}

bool cir_cplus_from_node(CirCplusBinding *binding, const CirNode *node, CirCplusType type,
                         CirCplusSlot *slots, CirError *error)
{
    if (type.rows == 0 || node == NULL || node->kind != CIR_NODE_ARRAY) {
        const CirAny tree = {&cir_type_tree, {.tree = node}};
        return cir_cplus_from_any(binding, &tree, type, slots, error);
    }
    if (node->child_count > type.rows) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "expected at most %u items, but got %u", type.rows, node->child_count);
    }

    const CirCplusType item = item_type(type);
    for (const CirNode *child = node->first_child; child != NULL; child = child->next) {
        if (!cir_cplus_from_node(binding, child, item, slots, error)) {
            return false;
        }
        slots += cir_cplus_type_slots(item);
    }
    memset(slots, 0, (type.rows - node->child_count) * cir_cplus_type_slots(item) * sizeof *slots);
    return true;
}

void cir_cplus_write_value(CirCplusBinding *binding, CirCplusType type, const CirCplusSlot *slots,
                           CirBuffer *text)
{
    CirAny any;
    if (type.rows == 0 && cir_cplus_to_any(binding, type, slots, &any, NULL)) {
        cir_cplus_write_any(binding->context, &any, text);
        return;
    }
    if (type.rows == 0) {
        cir_buffer_format(text, "stale %s", cir_cplus_type_text(type).text);
        return;
    }

    const CirCplusType item = item_type(type);
    for (uint32_t i = 0; i < CIR_MIN(type.rows, MOST_ITEMS_SHOWN); i++) {
        cir_buffer_write_text(text, i == 0 ? "[" : ", ");
        cir_cplus_write_value(binding, item, slots + i * cir_cplus_type_slots(item), text);
    }
    cir_buffer_write_text(text, type.rows > MOST_ITEMS_SHOWN ? ", ...]" : "]");
}
