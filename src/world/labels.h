// world/labels.h: a set of names for each entity, and for each name its entities in order.
//
// Entities are given by index, and a name may not be 0.
#pragma once

#include "world/entities.h"

typedef enum CirLabelRing {
    CIR_LABELS_ALL,   // Every label, oldest first, starting and ending at item 0.
    CIR_LABELS_ALIKE, // Those of one name.
    CIR_LABEL_RING_COUNT,
} CirLabelRing;

typedef struct CirLabel {
    CirName name;
    uint32_t entity;
    uint32_t next_of_entity; // Or the next that is free.
    uint32_t next[CIR_LABEL_RING_COUNT];
    uint32_t previous[CIR_LABEL_RING_COUNT];
} CirLabel;

// Only the labels and their order are state, and not where they lie in `items`.
typedef struct CirLabels {
    CIR_ARRAY(CirLabel) items;
    CIR_ARRAY(uint32_t) first_of_entity;
    CirMap oldest_by_name; // Its heap serves the arrays too.
    uint32_t first_free;
    uint32_t count;
} CirLabels;

// Free them whether or not this succeeds.
bool cir_labels_init(CirLabels *labels, CirHeap *heap);
void cir_labels_free(CirLabels *labels);
void cir_labels_clear(CirLabels *labels);

// Does nothing if the entity has the label. False when memory runs out.
bool cir_labels_add(CirLabels *labels, uint32_t entity, CirName name);

bool cir_labels_has(const CirLabels *labels, uint32_t entity, CirName name);
void cir_labels_remove(CirLabels *labels, uint32_t entity, CirName name);
void cir_labels_remove_all(CirLabels *labels, uint32_t entity);

// Steps through the labels of a name, oldest first. Start with NULL; NULL follows the last.
const CirLabel *cir_labels_next(const CirLabels *labels, CirName name, const CirLabel *label);

void cir_labels_save(const CirLabels *labels, CirStateWriter *writer);
bool cir_labels_restore(CirLabels *labels, const CirEntities *entities, CirStateReader *reader,
                        CirError *error);
