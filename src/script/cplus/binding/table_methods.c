// Reads and builds tables. A none reads as an empty table, so a chain of `get` needs one test.
#include "script/cplus/binding/methods.h"

#include "script/cplus/binding/binding.h"

#include <string.h>

enum {
    WORK_PER_CHILD = 16
};

static const CirNode *tree_of(const CirCplusCall *call)
{
    static const CirNode nothing = {.kind = CIR_NODE_NULL};
    return call->receiver == NULL ? &nothing : call->receiver->any.as.tree;
}

static bool give_part(CirCplusCall *call, const CirNode *node)
{
    call->result = (CirAny){&cir_type_tree, {.tree = node}};
    call->gives_part = true;
    return true;
}

static bool need_kind(CirCplusCall *call, CirNodeKind kind)
{
    return tree_of(call)->kind == kind ||
           cir_fail(call->error, CIR_ERROR_TYPE, CIR_NOWHERE, "the table is %s, where %s is needed",
                    call->receiver == NULL ? "none" : cir_node_describe(tree_of(call)),
                    kind == CIR_NODE_ARRAY ? "a list" : "one with keys");
}

// Steps on from the last one that was asked for, so that a loop over them all takes linear time.
static const CirNode *child_at(CirCplusCall *call, uint32_t position)
{
    const CirNode *first_child = tree_of(call)->first_child;
    CirCplusValue *table = call->receiver;
    if (table->cursor.first_child != first_child || table->cursor.position > position) {
        table->cursor.first_child = first_child;
        table->cursor.child = first_child;
        table->cursor.position = 0;
    }

    for (; table->cursor.position < position; table->cursor.position++) {
        table->cursor.child = table->cursor.child->next;
        call->work += WORK_PER_CHILD;
    }
    return table->cursor.child;
}

static const CirNode *indexed_child(CirCplusCall *call)
{
    const int32_t index = call->arguments[0].scalar.integer;
    const uint32_t count = tree_of(call)->child_count;
    if ((uint32_t)index >= count) {
        cir_error_set(call->error, CIR_ERROR_VALUE, CIR_NOWHERE,
                      "index %d is out of range for a table of %u", index, count);
        return NULL;
    }
    return child_at(call, (uint32_t)index);
}

static const CirNode *keyed_child(CirCplusCall *call)
{
    call->work += (size_t)tree_of(call)->child_count * WORK_PER_CHILD;
    return cir_node_find(tree_of(call), call->arguments[0].scalar.text);
}

static bool count(CirCplusCall *call)
{
    call->result = (CirAny){&cir_type_uint, {.natural = tree_of(call)->child_count}};
    return true;
}

static bool has(CirCplusCall *call)
{
    call->result = (CirAny){&cir_type_bool, {.boolean = keyed_child(call) != NULL}};
    return true;
}

static bool get(CirCplusCall *call)
{
    return give_part(call, keyed_child(call));
}

static bool at(CirCplusCall *call)
{
    const CirNode *child = indexed_child(call);
    return child != NULL && give_part(call, child);
}

static bool key_at(CirCplusCall *call)
{
    const CirNode *child = need_kind(call, CIR_NODE_OBJECT) ? indexed_child(call) : NULL;
    if (child == NULL) {
        return false;
    }

    call->result = (CirAny){&cir_type_text, {.text = child->key->text}};
    return true;
}

// `key` is NULL for an item of a list.
static CirNode *make_child(CirCplusCall *call, const char *key, const CirAny *value)
{
    CirCplusCopier copier = cir_cplus_receiver_copier(call);
    CirNode *child = cir_cplus_make_tree(&copier, value);
    if (child != NULL && key != NULL) {
        child->key = cir_cplus_make_node(&copier, CIR_NODE_STRING, key);
        child = child->key == NULL ? NULL : child;
    }

    call->work += copier.bytes;
    call->gives_receiver = true;
    return child;
}

static bool append(CirCplusCall *call, const char *key, const CirAny *value)
{
    const CirNode *child = make_child(call, key, value);
    if (child == NULL) {
        return false;
    }

    CirNode *parent = (CirNode *)tree_of(call);
    const CirNode *last = parent->child_count == 0 ? NULL : child_at(call, parent->child_count - 1);
    cir_cplus_append_node(parent, last, child);
    return true;
}

static bool set(CirCplusCall *call)
{
    if (!need_kind(call, CIR_NODE_OBJECT)) {
        return false;
    }

    CirNode *present = (CirNode *)keyed_child(call);
    if (present == NULL) {
        return append(call, call->arguments[0].scalar.text, &call->arguments[1].any);
    }

    CirNode *child = make_child(call, NULL, &call->arguments[1].any);
    if (child != NULL) {
        child->key = present->key;
        child->next = present->next;
        *present = *child;
    }
    return child != NULL;
}

static bool add(CirCplusCall *call)
{
    return need_kind(call, CIR_NODE_ARRAY) && append(call, NULL, &call->arguments[0].any);
}

static bool make(CirCplusCall *call)
{
    static const CirNode object = {.kind = CIR_NODE_OBJECT};
    call->result = (CirAny){&cir_type_tree, {.tree = &object}};
    return true;
}

static bool make_list(CirCplusCall *call)
{
    static const CirNode list = {.kind = CIR_NODE_ARRAY};
    call->result = (CirAny){&cir_type_tree, {.tree = &list}};
    return true;
}

const CirCplusMethod cir_cplus_table_methods[] = {
    {"make", "Makes an empty table with keys.", &cir_type_tree, .run = make, .is_static = true},
    {"make_list", "Makes an empty list.", &cir_type_tree, .run = make_list, .is_static = true},
    {"count", "Gives the number of keys or items.", &cir_type_int, .run = count},
    {"has", "Whether it has a key.", &cir_type_bool, {{&cir_type_text, "key"}}, has},
    {"get",
     "Gives a key's value, or none. Changing that changes this table.",
     &cir_type_tree,
     {{&cir_type_text, "key"}},
     get},
    {"at",
     "Gives an item, or the value of a key by its position.",
     &cir_type_tree,
     {{&cir_type_int, "index", "From 0."}},
     at},
    {"key_at",
     "Gives a key by its position.",
     &cir_type_text,
     {{&cir_type_int, "index", "From 0."}},
     key_at},
    {"set",
     "Sets a key to a copy of a value, and gives the same handle.",
     &cir_type_tree,
     {{&cir_type_text, "key"}, {&cir_type_any, "value"}},
     set},
    {"add",
     "Adds a copy of a value to a list, and gives the same handle.",
     &cir_type_tree,
     {{&cir_type_any, "value"}},
     add},
    {0},
};
