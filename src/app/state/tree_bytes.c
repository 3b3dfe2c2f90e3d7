#include "app/state/tree_bytes.h"

#include <math.h>

#include "base/sjson.h"
#include "world/state_stream.h"

// The text follows, and then the children, each of an object's after its key.
typedef struct SavedNode {
    uint32_t kind;
    uint32_t boolean;
    uint32_t length;
    uint32_t child_count;
    double number;
} SavedNode;

static void write_node(CirBuffer *bytes, const CirNode *node)
{
    const bool has_text = node->kind == CIR_NODE_NUMBER || node->kind == CIR_NODE_STRING;
    const SavedNode saved = {
        .kind = node->kind,
        .boolean = node->boolean,
        .length = has_text ? node->length : 0,
        .child_count = node->child_count,
        .number = isnan(node->number) ? NAN : node->number,
    };
    cir_buffer_write(bytes, &saved, sizeof saved);
    cir_buffer_write(bytes, saved.length > 0 ? node->text : "", saved.length);

    for (const CirNode *child = node->first_child; child != NULL; child = child->next) {
        if (node->kind == CIR_NODE_OBJECT) {
            write_node(bytes, child->key);
        }
        write_node(bytes, child);
    }
}

bool cir_tree_bytes_write(CirBuffer *bytes, const CirNode *tree, CirError *error)
{
    cir_buffer_clear(bytes);
    write_node(bytes, tree);
    return !bytes->failed || cir_fail_memory(error);
}

static CirNode *read_node(CirArena *arena, CirStateReader *bytes, uint32_t depth, CirError *error);

static bool read_children(CirArena *arena, CirStateReader *bytes, CirNode *parent, uint32_t depth,
                          CirError *error)
{
    const CirNode **link = &parent->first_child;
    for (uint32_t i = 0; i < parent->child_count; i++) {
        const bool has_key = parent->kind == CIR_NODE_OBJECT;
        const CirNode *key = has_key ? read_node(arena, bytes, depth, error) : NULL;
        CirNode *child = has_key && key == NULL ? NULL : read_node(arena, bytes, depth, error);
        if (child == NULL) {
            return false;
        }

        child->key = key;
        *link = child;
        link = &child->next;
    }
    return true;
}

static CirNode *read_node(CirArena *arena, CirStateReader *bytes, uint32_t depth, CirError *error)
{
    SavedNode saved;
    CirStateReader text;
    if (!cir_state_read(bytes, &saved, sizeof saved, error) ||
        !cir_state_read_part(bytes, saved.length, &text, error)) {
        return NULL;
    }
    if (saved.kind > CIR_NODE_OBJECT || depth > CIR_SJSON_MAX_DEPTH) {
        (void)cir_state_fail_mismatch(error);
        return NULL;
    }

    CirNode *node = CIR_ARENA_NEW(arena, CirNode, 1);
    const char *copy = cir_arena_copy(arena, text.bytes, text.size);
    if (node == NULL || copy == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *node = (CirNode){
        .kind = (CirNodeKind)saved.kind,
        .boolean = saved.boolean != 0,
        .number = saved.number,
        .text = copy,
        .length = saved.length,
        .child_count = saved.child_count,
    };
    return read_children(arena, bytes, node, depth + 1, error) ? node : NULL;
}

const CirNode *cir_tree_bytes_read(CirArena *arena, CirStateReader bytes, CirError *error)
{
    return read_node(arena, &bytes, 0, error);
}
