#include "hub/tree.h"

#include <string.h>

struct CirTree {
    CirNode *node;
    CirNode *last_child;
    CirArena *arena;
    CirTree *root;
    bool has_failed; // Only the root's is used.
};

CirTree *cir_tree_begin(CirArena *arena, CirNodeKind kind)
{
    CirTree *tree = CIR_ARENA_NEW(arena, CirTree, 1);
    CirNode *node = CIR_ARENA_NEW(arena, CirNode, 1);
    if (tree == NULL || node == NULL) {
        return NULL;
    }

    node->kind = kind;
    *tree = (CirTree){node, .arena = arena, .root = tree};
    return tree;
}

static CirNode string_node(const char *text)
{
    return (CirNode){CIR_NODE_STRING, .text = text, .length = (uint32_t)strlen(text)};
}

static CirNode *add(CirTree *tree, const char *key, CirNode value)
{
    if (tree == NULL) {
        return NULL;
    }

    CirNode *nodes = CIR_ARENA_NEW(tree->arena, CirNode, key == NULL ? 1 : 2);
    if (nodes == NULL) {
        tree->root->has_failed = true;
        return NULL;
    }

    nodes[0] = value;
    if (key != NULL) {
        nodes[1] = string_node(key);
        nodes[0].key = &nodes[1];
    }

    if (tree->last_child == NULL) {
        tree->node->first_child = nodes;
    } else {
        tree->last_child->next = nodes;
    }
    tree->last_child = nodes;
    tree->node->child_count++;
    return nodes;
}

CirTree *cir_tree_add_branch(CirTree *tree, const char *key, CirNodeKind kind)
{
    CirNode *node = add(tree, key, (CirNode){.kind = kind});
    if (node == NULL) {
        return NULL;
    }

    CirTree *branch = CIR_ARENA_NEW(tree->arena, CirTree, 1);
    if (branch == NULL) {
        tree->root->has_failed = true;
        return NULL;
    }
    *branch = (CirTree){node, .arena = tree->arena, .root = tree->root};
    return branch;
}

void cir_tree_add_text(CirTree *tree, const char *key, const char *text)
{
    if (tree == NULL || text == NULL) {
        add(tree, key, (CirNode){.kind = CIR_NODE_NULL});
        return;
    }

    const char *copy = cir_arena_copy_string(tree->arena, text);
    if (copy == NULL) {
        tree->root->has_failed = true;
        return;
    }
    add(tree, key, string_node(copy));
}

void cir_tree_add_number(CirTree *tree, const char *key, double number)
{
    add(tree, key, (CirNode){CIR_NODE_NUMBER, .number = number, .text = ""});
}

void cir_tree_add_bool(CirTree *tree, const char *key, bool boolean)
{
    add(tree, key, (CirNode){CIR_NODE_BOOL, .boolean = boolean});
}

const CirNode *cir_tree_finish(const CirTree *tree)
{
    return tree == NULL || tree->root->has_failed ? NULL : tree->node;
}
