// Follows `extend`: each file is read once, and merged after all that it extends.
#include "compile/render/tree.h"

#include "asset/resource_name.h"
#include "base/name.h"

#include <stdio.h>

typedef struct Reading {
    CirConfigTree *tree;
    bool is_open[CIR_CONFIG_MAX_FILES]; // What it extends is still being read.
    CirNode *in_order[CIR_CONFIG_MAX_FILES];
    uint32_t count;
} Reading;

static CirPosition position_of(const CirConfigTree *tree, CirPlace place)
{
    return cir_config_position_in(tree->files, tree->file_count, place);
}

static void pass_on(void *context, const CirError *error)
{
    const CirConfigTree *tree = context;
    const CirPosition position = position_of(tree, error->place);

    CirError placed = *error;
    placed.place = position.place;
    snprintf(placed.path, sizeof placed.path, "%s", position.path == NULL ? "" : position.path);
    cir_diagnostics_add(tree->job->diagnostics, &placed);
}

static void mark_file(CirNode *node, uint32_t file)
{
    node->place = cir_config_place(file, node->place);
    if (node->key != NULL) {
        mark_file((CirNode *)node->key, file);
    }
    for (CirNode *child = cir_tree_first(node); child != NULL; child = cir_tree_next(child)) {
        mark_file(child, file);
    }
}

static bool read_file(Reading *reading, CirName path, CirPosition named_at);

static bool read_extended(Reading *reading, const CirNode *typed)
{
    CirConfigTree *tree = reading->tree;
    const CirPosition position = position_of(tree, typed->place);
    CirName name;
    if (!cir_tree_expect(tree, typed, CIR_NODE_STRING) ||
        !cir_job_resolve(tree->job, &cir_render_config_resource, typed->text, position, &name)) {
        return false;
    }

    const CirPath file = cir_resource_name_path(cir_name_text(name));
    const bool has_extension = cir_path_has_extension(file.text, ".render_config");
    const CirPath path = cir_path_format("%s%s", file.text, has_extension ? "" : ".render_config");
    for (uint32_t i = 0; i < tree->file_count; i++) {
        if (tree->files[i] == cir_name_hash(path.text)) {
            return !reading->is_open[i] ||
                   cir_tree_fail(tree, CIR_ERROR_VALUE, typed,
                                 "\"%s\" would extend itself; remove this \"extend\"", path.text);
        }
    }

    if (tree->file_count == CIR_CONFIG_MAX_FILES) {
        return cir_tree_fail(tree, CIR_ERROR_LIMIT, typed,
                             "with \"%s\", the config has more than %d files; merge some of them",
                             path.text, CIR_CONFIG_MAX_FILES);
    }
    return read_file(reading, cir_name(path.text), position);
}

static bool read_file(Reading *reading, CirName path, CirPosition named_at)
{
    CirConfigTree *tree = reading->tree;
    CirNode *root = (CirNode *)cir_job_read_sjson(tree->job, cir_name_text(path), named_at);
    if (root == NULL) {
        return false;
    }

    const uint32_t file = tree->file_count++;
    tree->files[file] = path;
    mark_file(root, file);
    tree->is_part &= cir_node_find(root, "viewports") == NULL;

    bool valid = true;
    reading->is_open[file] = true;
    const CirNode *extended = cir_tree_as_list(tree, cir_node_find(root, "extend"));
    for (const CirNode *typed = cir_tree_first(extended); typed != NULL; typed = typed->next) {
        valid &= read_extended(reading, typed);
    }
    reading->is_open[file] = false;

    reading->in_order[reading->count++] = root;
    return valid;
}

bool cir_config_read_files(CirConfigTree *tree, CirCompileJob *job)
{
    *tree = (CirConfigTree){job, {pass_on, tree}, .is_part = true};
    Reading reading = {tree};
    if (!read_file(&reading, cir_name(job->path), CIR_NOWHERE)) {
        return false;
    }

    tree->root = cir_tree_new(tree, CIR_NODE_OBJECT, reading.in_order[reading.count - 1]);
    for (uint32_t i = 0; tree->root != NULL && i < reading.count; i++) {
        cir_config_merge(tree, reading.in_order[i]);
    }
    return tree->diagnostics.error_count == 0;
}
