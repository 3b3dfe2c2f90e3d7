#include "compile/map/entities/nodes.h"

#include <string.h>

CirNode *cir_make_node(CirNodeMaker *maker, CirNodeKind kind)
{
    CirNode *node = CIR_ARENA_NEW(maker->arena, CirNode, 1);
    if (node == NULL) {
        maker->is_out_of_memory = true;
        node = &maker->spare;
    }
    *node = (CirNode){kind, maker->place, .text = ""};
    return node;
}

static CirNode *make_with_text(CirNodeMaker *maker, CirNodeKind kind, const char *text)
{
    CirNode *node = cir_make_node(maker, kind);
    maker->is_out_of_memory |= text == NULL;
    node->text = text == NULL ? "" : text;
    node->length = (uint32_t)strlen(node->text);
    return node;
}

CirNode *cir_make_bool(CirNodeMaker *maker, bool value)
{
    CirNode *node = cir_make_node(maker, CIR_NODE_BOOL);
    node->boolean = value;
    return node;
}

CirNode *cir_make_number(CirNodeMaker *maker, double value)
{
    const char *text = cir_arena_format(maker->arena, "%.9g", value);
    CirNode *node = make_with_text(maker, CIR_NODE_NUMBER, text);
    node->number = value;
    return node;
}

CirNode *cir_make_numbers(CirNodeMaker *maker, const float *values, uint32_t count)
{
    CirNode *list = cir_make_node(maker, CIR_NODE_ARRAY);
    while (count > 0) {
        cir_make_prepend(maker, list, cir_make_number(maker, values[--count]));
    }
    return list;
}

CirNode *cir_make_string(CirNodeMaker *maker, const char *text)
{
    return make_with_text(maker, CIR_NODE_STRING, text);
}

void cir_make_prepend(CirNodeMaker *maker, CirNode *parent, CirNode *item)
{
    if (!maker->is_out_of_memory) {
        item->next = parent->first_child;
        parent->first_child = item;
        parent->child_count++;
    }
}

// Adds a null if there is no such member.
static CirNode *member_of(CirNodeMaker *maker, CirNode *object, const char *key, size_t length)
{
    CirNode *name = cir_make_string(maker, cir_arena_copy(maker->arena, key, length));
    CirNode *member = (CirNode *)cir_node_find(object, name->text);
    if (member == NULL) {
        member = cir_make_node(maker, CIR_NODE_NULL);
        member->key = name;
        cir_make_prepend(maker, object, member);
    }
    return member;
}

static void overwrite(CirNode *member, CirNode value)
{
    value.key = member->key;
    value.next = member->next;
    *member = value;
}

void cir_make_member(CirNodeMaker *maker, CirNode *object, const char *key, const CirNode *value)
{
    maker->place = value->place;
    const size_t length = strcspn(key, ".");
    CirNode *member = member_of(maker, object, key, length);
    if (key[length] == '\0') {
        overwrite(member, *value);
        return;
    }

    if (member->kind != CIR_NODE_OBJECT) {
        overwrite(member, (CirNode){CIR_NODE_OBJECT, value->place});
    }
    const char *inner = key + length + 1;
    overwrite(member_of(maker, member, inner, strlen(inner)), *value);
}
