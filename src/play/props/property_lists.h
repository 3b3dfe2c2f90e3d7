// play/props/property_lists.h: the properties that each of many entities has.
//
// Entities are given by index. Only the values are state, and not where they lie.
#pragma once

#include "base/array.h"
#include "cirrate/changes.h"
#include "cirrate/system.h"

typedef struct CirListedProperty {
    CirProperty property;
    uint32_t next; // The entity's next by name, or the next that is free. An index plus 1.
} CirListedProperty;

// Zero, with a heap, is empty.
typedef struct CirPropertyLists {
    CirHeap *heap;
    CIR_ARRAY(CirListedProperty) items;
    CIR_ARRAY(uint32_t) first_of_entity;
    uint32_t first_free;
} CirPropertyLists;

// Makes room for `count` properties in all, on entities below `entity_count`.
bool cir_property_lists_reserve(CirPropertyLists *lists, uint32_t entity_count, size_t count);

// Adds or replaces it; or, for CIR_PROPERTY_NONE, takes it away. False when memory runs out.
bool cir_property_lists_put(CirPropertyLists *lists, uint32_t entity, const CirProperty *property);

void cir_property_lists_remove_all(CirPropertyLists *lists, uint32_t entity);

void cir_property_lists_visit(const CirPropertyLists *lists, uint32_t entity,
                              const CirPropertyVisitor *visitor);

void cir_property_lists_save(const CirPropertyLists *lists, CirStateWriter *writer);
bool cir_property_lists_restore(CirPropertyLists *lists, CirStateReader *reader, CirError *error);
void cir_property_lists_free(CirPropertyLists *lists);
