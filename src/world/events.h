// world/events.h: the queue behind cirrate/events.h. It is empty between systems' ticks.
#pragma once

#include "base/array.h"
#include "cirrate/events.h"
#include "cirrate/module.h"

typedef struct CirWorld CirWorld;

typedef struct CirEvents {
    CIR_ARRAY(CirEntityEvent) waiting;
    CIR_ARRAY(CirEntity) doomed; // To be destroyed once all have been delivered.
    uint32_t send_depth;
    bool may_raise;
    bool is_delivering;
} CirEvents;

// Delivers what is waiting, and what that raises. May leave a failed call in the context.
void cir_events_deliver(CirWorld *world);

// Gives a sent event to each system but one, which may be NULL, until one of them fails the call.
void cir_events_broadcast(CirWorld *world, const CirEntityEvent *event, const CirSystem *except);

// Does what entity.destroy says, to an entity that exists: at once, or after the delivery.
void cir_events_destroy_entity(CirWorld *world, CirEntity entity);
