// world/levels/read_values.h: reads one key of an entity over what a draft has already.
#pragma once

#include "base/schema_read.h"
#include "world/levels/draft.h"

// A key of cir_level_entity_type.
bool cir_draft_read_field(CirReader *reader, CirDraft *draft, const CirField *field,
                          const CirNode *node);

// Merges a component's fields and properties by key. `false` or `null` takes the component away.
bool cir_draft_read_component(CirReader *reader, CirDraft *draft, const CirComponentType *type,
                              const CirNode *node);

// A script's empty table, which has no place in a file, is as much a list as it is an object.
static inline bool cir_node_is(const CirNode *node, CirNodeKind kind)
{
    const bool is_table = node->kind == CIR_NODE_ARRAY || node->kind == CIR_NODE_OBJECT;
    return node->kind == kind || (is_table && node->child_count == 0 && node->place.line == 0);
}
