// Lays one file of a render_config over those before it.
#include "compile/render/tree.h"

#include <string.h>

// Gives what takes the place of `earlier`. `later` is a copy, which it may use.
typedef CirNode *Combine(CirConfigTree *tree, CirNode *earlier, CirNode *later);

static CirNode *replace(CirConfigTree *tree, CirNode *earlier, CirNode *later)
{
    (void)tree;
    (void)earlier;
    return later;
}

static CirNode *merge_keys(CirConfigTree *tree, CirNode *earlier, CirNode *later, Combine *combine)
{
    if (earlier->kind != CIR_NODE_OBJECT || later->kind != CIR_NODE_OBJECT) {
        return later;
    }

    CirNode *merged = cir_tree_copy(tree, earlier);
    for (const CirNode *member = later->first_child; member != NULL; member = member->next) {
        CirNode *known = cir_tree_find(merged, member->key->text);
        CirNode *value = cir_tree_copy(tree, member);
        cir_tree_set(tree, merged, member->key->text,
                     known == NULL || value == NULL ? value : combine(tree, known, value));
    }
    return merged;
}

static CirNode *merge_objects(CirConfigTree *tree, CirNode *earlier, CirNode *later)
{
    return merge_keys(tree, earlier, later, replace);
}

// A bare value keeps the choices and the range, so `tone_mapper = "agx"` changes only the default.
static CirNode *merge_setting(CirConfigTree *tree, CirNode *earlier, CirNode *later)
{
    if (earlier->kind != CIR_NODE_OBJECT || later->kind == CIR_NODE_OBJECT) {
        return merge_objects(tree, earlier, later);
    }

    CirNode *merged = cir_tree_copy(tree, earlier);
    cir_tree_set(tree, merged, cir_node_find(merged, "texture") ? "texture" : "value", later);
    return merged;
}

static bool declares(const CirNode *list, const char *name)
{
    bool found = false;
    for (const CirNode *item = cir_tree_first(list); item != NULL; item = item->next) {
        found |= cir_tree_says(item, "name", name);
        for (const char *const *key = cir_config_nested_lists; *key != NULL; key++) {
            found |= declares(cir_node_find(item, *key), name);
        }
    }
    return found;
}

static void remove_redeclared(CirNode *list, const CirNode *resources)
{
    for (CirNode *item = cir_tree_first(list); item != NULL; item = cir_tree_next(item)) {
        const CirNode *name = cir_node_find(item, "name");
        if (name != NULL && name->kind == CIR_NODE_STRING && declares(resources, name->text)) {
            cir_tree_remove(list, item);
        }
        for (const char *const *key = cir_config_nested_lists; *key != NULL; key++) {
            remove_redeclared(cir_tree_find(item, *key), resources);
        }
    }
}

void cir_config_merge_resources(CirConfigTree *tree, CirNode *list, const CirNode *resources)
{
    remove_redeclared(list, resources);
    for (const CirNode *item = cir_tree_first(resources); item != NULL; item = item->next) {
        cir_tree_insert(list, cir_tree_copy(tree, item), NULL);
    }
}

static CirNode *merge_resources(CirConfigTree *tree, CirNode *earlier, CirNode *later)
{
    if (earlier->kind != CIR_NODE_ARRAY || later->kind != CIR_NODE_ARRAY) {
        return later;
    }

    CirNode *merged = cir_tree_copy(tree, earlier);
    cir_config_merge_resources(tree, merged, later);
    return merged;
}

static CirNode *merge_viewport(CirConfigTree *tree, CirNode *earlier, CirNode *later)
{
    return merge_keys(tree, earlier, later, merge_resources);
}

static CirNode *merge_section(CirConfigTree *tree, CirNode *earlier, CirNode *later)
{
    const char *key = later->key->text;
    if (later->kind == CIR_NODE_ARRAY) {
        return merge_resources(tree, earlier, later);
    }
    if (strcmp(key, "settings") == 0) {
        return merge_keys(tree, earlier, later, merge_setting);
    }
    if (strcmp(key, "viewports") == 0) {
        return merge_keys(tree, earlier, later, merge_viewport);
    }
    return merge_keys(tree, earlier, later,
                      strcmp(key, "input_sets") == 0 ? merge_objects : replace);
}

void cir_config_merge(CirConfigTree *tree, CirNode *file)
{
    static const char *const keys[] = {
        "extend",        "edits",     "settings",           "global_resources",    "input_sets",
        "layer_configs", "viewports", "viewport_resources", "resource_generators", NULL};
    if (!cir_tree_check_keys(tree, file, "render_config", keys)) {
        return;
    }

    cir_tree_take(file, "extend");
    const CirNode *edits = cir_tree_take(file, "edits");
    for (const CirNode *section = file->first_child; section != NULL; section = section->next) {
        const bool is_list = strstr(section->key->text, "_resources") != NULL;
        cir_tree_expect(tree, section, is_list ? CIR_NODE_ARRAY : CIR_NODE_OBJECT);
    }

    CirNode *merged = merge_keys(tree, tree->root, file, merge_section);
    tree->root = merged == NULL ? tree->root : merged;
    if (cir_tree_expect(tree, edits, CIR_NODE_ARRAY)) {
        cir_config_edit(tree, edits);
    }
}
