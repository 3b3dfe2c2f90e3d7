// A file's `edits`: they insert, replace and remove layers, modifiers and resources by name.
#include "compile/render/tree.h"

#include "base/suggest.h"

#include <string.h>

typedef struct Edit {
    CirConfigTree *tree;
    const CirNode *target; // The name.
    const CirNode *items;  // A list, of what goes in.
    const CirNode *within; // May be NULL.
    bool goes_after;
    bool removes;
    uint32_t match_count;
    CirSuggestion suggestion;
} Edit;

static void edit_list(Edit *edit, CirNode *list)
{
    CirNode *next = NULL;
    for (CirNode *item = cir_tree_first(list); item != NULL; item = next) {
        next = cir_tree_next(item);
        if (!cir_tree_says(item, "name", edit->target->text)) {
            const CirNode *name = cir_node_find(item, "name");
            if (name != NULL && name->kind == CIR_NODE_STRING) {
                cir_suggestion_offer(&edit->suggestion, name->text);
            }
            for (const char *const *key = cir_config_nested_lists; *key != NULL; key++) {
                edit_list(edit, cir_tree_find(item, *key));
            }
            continue;
        }

        edit->match_count++;
        for (const CirNode *added = cir_tree_first(edit->items); added; added = added->next) {
            cir_tree_insert(list, cir_tree_copy(edit->tree, added), edit->goes_after ? next : item);
        }
        if (edit->removes) {
            cir_tree_remove(list, item);
        }
    }
}

static void edit_if_within(Edit *edit, const CirNode *owner, CirNode *list)
{
    if (list != NULL && list->kind == CIR_NODE_ARRAY &&
        (edit->within == NULL || strcmp(edit->within->text, owner->key->text) == 0)) {
        edit_list(edit, list);
    }
}

// `key` names the list inside each member; NULL if the member is the list.
static void edit_section(Edit *edit, const char *section, const char *key)
{
    const CirNode *members = cir_node_find(edit->tree->root, section);
    if (members == NULL || members->kind != CIR_NODE_OBJECT) {
        return;
    }
    for (CirNode *each = cir_tree_first(members); each != NULL; each = cir_tree_next(each)) {
        edit_if_within(edit, each, key == NULL ? each : cir_tree_find(each, key));
    }
}

static void edit_resources(Edit *edit)
{
    CirNode *global = cir_tree_find(edit->tree->root, "global_resources");
    CirNode *of_viewports = cir_tree_find(edit->tree->root, "viewport_resources");
    edit_if_within(edit, global, global);
    edit_if_within(edit, of_viewports, of_viewports);
    edit_section(edit, "viewports", "resources");
}

// A layer, its modifier and its target often share a name. What goes in says which is meant; and
// failing that, the first kind that has the name is.
static void apply(Edit *edit)
{
    const CirNode *first = cir_tree_first(edit->items);
    const bool is_resource = cir_node_find(first, "format") || cir_node_find(first, "size");
    const bool is_modifier = !is_resource && cir_node_find(first, "type") != NULL &&
                             !cir_tree_says(first, "type", "branch") &&
                             !cir_tree_says(first, "type", "repeat");

    if (!is_resource && !is_modifier) {
        edit_section(edit, "layer_configs", NULL);
    }
    if (!is_resource && edit->match_count == 0) {
        edit_section(edit, "resource_generators", "modifiers");
    }
    if (!is_modifier && edit->match_count == 0) {
        edit_resources(edit);
    }

    if (edit->match_count == 0 && !edit->tree->is_part) {
        const char *kind = is_resource   ? "resource"
                           : is_modifier ? "modifier"
                                         : "layer, modifier or resource";
        cir_tree_fail(edit->tree, CIR_ERROR_UNKNOWN, edit->target, "no %s%s%s is named \"%s\"%s",
                      kind, edit->within == NULL ? "" : " in ",
                      edit->within == NULL ? "" : edit->within->text, edit->target->text,
                      cir_suggestion_hint(&edit->suggestion));
    }
}

static bool read_edit(CirConfigTree *tree, const CirNode *node, Edit *edit)
{
    static const struct {
        const char *target;
        const char *items;
        bool goes_after;
        bool removes;
    } forms[] = {
        {"after", "insert", .goes_after = true},
        {"before", "insert"},
        {"replace", "with", .removes = true},
        {"remove", NULL, .removes = true},
    };

    const CirNode *within = cir_node_find(node, "in");
    for (uint32_t i = 0; i < CIR_COUNT(forms); i++) {
        const CirNode *target = cir_node_find(node, forms[i].target);
        const CirNode *items = forms[i].items == NULL ? NULL : cir_node_find(node, forms[i].items);
        const uint32_t key_count = 1u + (items != NULL) + (within != NULL);
        if (target != NULL && (items == NULL) == (forms[i].items == NULL) &&
            node->child_count == key_count) {
            *edit = (Edit){tree,
                           target,
                           cir_tree_as_list(tree, items),
                           within,
                           forms[i].goes_after,
                           forms[i].removes,
                           .suggestion = {.typed = target->text}};
            return cir_tree_expect(tree, target, CIR_NODE_STRING) &&
                   (within == NULL || cir_tree_expect(tree, within, CIR_NODE_STRING));
        }
    }
    return cir_tree_fail(tree, CIR_ERROR_VALUE, node,
                         "an edit has \"insert\" with \"before\" or \"after\"; or \"replace\" with "
                         "\"with\"; or \"remove\"");
}

void cir_config_edit(CirConfigTree *tree, const CirNode *edits)
{
    static const char *const keys[] = {"insert", "before", "after", "replace",
                                       "with",   "remove", "in",    NULL};
    for (const CirNode *node = edits->first_child; node != NULL; node = node->next) {
        Edit edit;
        if (cir_tree_expect(tree, node, CIR_NODE_OBJECT) &&
            cir_tree_check_keys(tree, node, "an edit", keys) && read_edit(tree, node, &edit)) {
            apply(&edit);
        }
    }
}
