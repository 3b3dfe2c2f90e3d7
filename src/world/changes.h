// world/changes.h: the queue behind cirrate/changes.h, for one component type.
#pragma once

#include "base/array.h"
#include "cirrate/changes.h"
#include "cirrate/system.h"

typedef struct CirQueuedChange {
    CirEntity entity;
    uint32_t kind; // CirComponentChangeKind
    uint32_t property_count;
} CirQueuedChange;

// Zero, with a heap, is empty.
typedef struct CirChangeQueue {
    CirHeap *heap;
    CIR_ARRAY(CirQueuedChange) changes;
    CIR_ARRAY(CirProperty) properties; // Those of each change in turn.
    uint32_t first_change;             // Those before have been taken.
    uint32_t first_property;
    CIR_ARRAY(CirProperty) taken; // A copy, since the taker may add to the queue as it reads.
} CirChangeQueue;

// Saves the queues of all of a world's stores.
extern const CirSystem cir_changes_system;

// Makes room for `count` more changes. False when memory runs out.
bool cir_change_queue_reserve(CirChangeQueue *queue, uint32_t count);

// Needs room.
void cir_change_queue_add(CirChangeQueue *queue, CirEntity entity, CirComponentChangeKind kind);

// Needs room. Adds nothing if the latest change already has the taker look at that entity's pose.
void cir_change_queue_add_move(CirChangeQueue *queue, CirEntity entity);

// Joins the latest change if that is the entity's, or else makes an edit. Needs room for one
// change. False when memory runs out.
bool cir_change_queue_add_property(CirChangeQueue *queue, CirEntity entity,
                                   const CirProperty *property);

// False if it is empty. If memory runs out, the change waits for a later call.
bool cir_change_queue_take(CirChangeQueue *queue, CirComponentChange *change);

// Visits the waiting properties of one entity, oldest first.
void cir_change_queue_visit_properties(const CirChangeQueue *queue, CirEntity entity,
                                       const CirPropertyVisitor *visitor);

void cir_change_queue_clear(CirChangeQueue *queue);
void cir_change_queue_free(CirChangeQueue *queue);
