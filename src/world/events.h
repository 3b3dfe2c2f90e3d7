// world/events.h: the queue behind cirrate/events.h. It is empty between systems' ticks.
#pragma once

#include "base/array.h"
#include "cirrate/events.h"

typedef struct CirWorld CirWorld;

typedef struct CirEvents {
    CIR_ARRAY(CirEntityEvent) waiting;
    CIR_ARRAY(CirEntity) doomed; // To be destroyed once all have been delivered.
    bool may_raise;
    bool is_delivering;
} CirEvents;

// Delivers what is waiting, and what that raises. May leave a failed call in the context.
void cir_events_deliver(CirWorld *world);

// Does what entity.destroy says, to an entity that exists: at once, or after the delivery.
void cir_events_destroy_entity(CirWorld *world, CirEntity entity);
