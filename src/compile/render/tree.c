#include "compile/render/tree.h"

#include "base/suggest.h"

#include <string.h>

const char *const cir_config_nested_lists[] = {"then",   "else",      "modifiers",
                                               "layers", "resources", NULL};

CirNode *cir_tree_new(CirConfigTree *tree, CirNodeKind kind, const CirNode *near)
{
    CirNode *node = CIR_ARENA_NEW(tree->job->arena, CirNode, 1);
    if (node == NULL) {
        cir_report_memory(&tree->diagnostics);
        return NULL;
    }
    node->kind = kind;
    node->place = near == NULL ? (CirPlace){0} : near->place;
    return node;
}

CirNode *cir_tree_string(CirConfigTree *tree, const char *text, const CirNode *near)
{
    if (text == NULL) {
        cir_report_memory(&tree->diagnostics);
        return NULL;
    }

    CirNode *node = cir_tree_new(tree, CIR_NODE_STRING, near);
    if (node != NULL) {
        node->text = text;
        node->length = (uint32_t)strlen(text);
    }
    return node;
}

CirNode *cir_tree_copy(CirConfigTree *tree, const CirNode *node)
{
    CirNode *copy = node == NULL ? NULL : cir_tree_new(tree, node->kind, node);
    if (copy == NULL) {
        return NULL;
    }

    *copy = *node;
    copy->next = NULL;
    const CirNode **link = &copy->first_child;
    for (const CirNode *child = node->first_child; child != NULL; child = child->next) {
        CirNode *item = cir_tree_copy(tree, child);
        if (item == NULL) {
            return NULL;
        }
        *link = item;
        link = &item->next;
    }
    return copy;
}

CirNode *cir_tree_as_list(CirConfigTree *tree, const CirNode *node)
{
    CirNode *copy = cir_tree_copy(tree, node);
    if (copy != NULL && copy->kind == CIR_NODE_ARRAY) {
        return copy;
    }

    CirNode *list = cir_tree_new(tree, CIR_NODE_ARRAY, node);
    cir_tree_insert(list, copy, NULL);
    return list;
}

// The job parsed these nodes, so they are its own to change.
CirNode *cir_tree_first(const CirNode *parent)
{
    return parent == NULL ? NULL : (CirNode *)parent->first_child;
}

CirNode *cir_tree_next(const CirNode *node)
{
    return (CirNode *)node->next;
}

CirNode *cir_tree_find(const CirNode *object, const char *key)
{
    return (CirNode *)cir_node_find(object, key);
}

bool cir_tree_says(const CirNode *object, const char *key, const char *text)
{
    const CirNode *value = cir_node_find(object, key);
    return value != NULL && value->kind == CIR_NODE_STRING && strcmp(value->text, text) == 0;
}

static const CirNode **link_to(CirNode *parent, const CirNode *child)
{
    const CirNode **link = &parent->first_child;
    while (*link != child) {
        link = &((CirNode *)*link)->next;
    }
    return link;
}

void cir_tree_insert(CirNode *parent, CirNode *child, const CirNode *before)
{
    if (parent != NULL && child != NULL) {
        *link_to(parent, before) = child;
        child->next = before;
        parent->child_count++;
    }
}

void cir_tree_remove(CirNode *parent, const CirNode *child)
{
    if (child != NULL) {
        *link_to(parent, child) = child->next;
        parent->child_count--;
    }
}

CirNode *cir_tree_take(CirNode *object, const char *key)
{
    CirNode *value = cir_tree_find(object, key);
    cir_tree_remove(object, value);
    return value;
}

void cir_tree_set(CirConfigTree *tree, CirNode *object, const char *key, CirNode *value)
{
    if (object == NULL || value == NULL) {
        return;
    }
    if (value->key == NULL || strcmp(value->key->text, key) != 0) {
        value->key = cir_tree_string(tree, key, value);
    }

    if (value->key != NULL) {
        const CirNode *earlier = cir_node_find(object, key);
        cir_tree_insert(object, value, earlier);
        cir_tree_remove(object, earlier);
    }
}

bool cir_tree_expect(CirConfigTree *tree, const CirNode *node, CirNodeKind kind)
{
    if (node == NULL || node->kind == kind) {
        return node != NULL;
    }
    return cir_tree_fail(tree, CIR_ERROR_TYPE, node, "\"%s\" must be %s, not %s",
                         node->key == NULL ? "this item" : node->key->text,
                         cir_node_describe(&(CirNode){kind}), cir_node_describe(node));
}

bool cir_tree_check_keys(CirConfigTree *tree, const CirNode *object, const char *what,
                         const char *const *keys)
{
    bool valid = true;
    for (const CirNode *member = object->first_child; member != NULL; member = member->next) {
        CirSuggestion suggestion = {.typed = member->key->text};
        bool is_known = false;
        for (const char *const *key = keys; *key != NULL; key++) {
            is_known |= strcmp(*key, suggestion.typed) == 0;
            cir_suggestion_offer(&suggestion, *key);
        }
        valid &= is_known ||
                 cir_tree_fail(tree, CIR_ERROR_UNKNOWN, member->key, "unknown key \"%s\" in %s%s",
                               suggestion.typed, what, cir_suggestion_hint(&suggestion));
    }
    return valid;
}
