// compile/render/tree.h: a render_config as SJSON, while files are merged, edited and expanded.
//
// The schema reads what is left, so it knows nothing of `extend`, `edits`, `uses` or `repeat`.
// Ownership: every node lives in the job's arena. Running out of memory is reported and gives NULL,
// which each function here accepts.
#pragma once

#include "compile/job.h"
#include "render/config.h"

typedef struct CirConfigTree {
    CirCompileJob *job;
    CirDiagnostics diagnostics; // Takes the tree's places, which say which file they are in.
    CirName files[CIR_CONFIG_MAX_FILES];
    uint32_t file_count;
    CirNode *root;
    bool is_part; // It has no viewport, so it may name what only the files beside it declare.
} CirConfigTree;

#define cir_tree_fail(tree, code, node, ...)                                                       \
    cir_report(&(tree)->diagnostics, code, ((CirPosition){.place = (node)->place}), __VA_ARGS__)

// Reads the job's file and all that it extends into `root`. The tree must stay at its address.
bool cir_config_read_files(CirConfigTree *tree, CirCompileJob *job);

// Lays one file over `root`, and then makes its edits.
void cir_config_merge(CirConfigTree *tree, CirNode *file);
void cir_config_edit(CirConfigTree *tree, const CirNode *edits);

// Leaves flat lists in which each item carries its own conditions and inputs.
void cir_config_expand(CirConfigTree *tree);

// Puts `resources` at the end of `list`, in place of those there that have their names.
void cir_config_merge_resources(CirConfigTree *tree, CirNode *list, const CirNode *resources);

// The keys under which a branch or a repeat holds its items, and then NULL.
extern const char *const cir_config_nested_lists[];

// A new, empty node, placed where `near` is.
CirNode *cir_tree_new(CirConfigTree *tree, CirNodeKind kind, const CirNode *near);
CirNode *cir_tree_string(CirConfigTree *tree, const char *text, const CirNode *near);

// With all that it holds, and with its key.
CirNode *cir_tree_copy(CirConfigTree *tree, const CirNode *node);

// A copy of a list; or a list of a copy of anything else; or, for NULL, an empty list.
CirNode *cir_tree_as_list(CirConfigTree *tree, const CirNode *node);

CirNode *cir_tree_first(const CirNode *parent);
CirNode *cir_tree_next(const CirNode *node);
CirNode *cir_tree_find(const CirNode *object, const char *key);

// Whether the object's `key` is that text.
bool cir_tree_says(const CirNode *object, const char *key, const char *text);

// The child must belong to no parent. With no `before`, it goes last.
void cir_tree_insert(CirNode *parent, CirNode *child, const CirNode *before);
void cir_tree_remove(CirNode *parent, const CirNode *child);

// Removes the object's `key`, and gives it; NULL if there is none.
CirNode *cir_tree_take(CirNode *object, const char *key);

// Takes the place of any value that the object has for `key`.
void cir_tree_set(CirConfigTree *tree, CirNode *object, const char *key, CirNode *value);

// Reports a node of another kind. NULL passes as a key that was left out, but gives false.
bool cir_tree_expect(CirConfigTree *tree, const CirNode *node, CirNodeKind kind);

// Reports each key that is not in `keys`, which NULL ends.
bool cir_tree_check_keys(CirConfigTree *tree, const CirNode *object, const char *what,
                         const char *const *keys);
