// cirrate/events.h: how a system tells scripts and other systems that something has happened.
//
//     cir_event_raise(context, &(CirEntityEvent){contact_name, crate, floor, point, normal,
//     impulse});
//
// Events wait until the tick of the system that raised them has returned. Then each goes, in the
// order raised, to every system's `receive`, and so to Lua. So no handler runs inside the raiser's
// loops, and none is left over at the end of a tick: events are not state.
//
// While events are being delivered, entity.destroy waits until the last has been. So both sides of
// a contact hear of it, and can read each other, whichever of them is destroyed.
//
// An event that is *sent*, as a C+ script's `door::open(who)` is, has arguments of its own, and may
// be for everyone. It reaches each `receive` at once, from wherever the game may be changed.
#pragma once

#include "cirrate/entity.h"

typedef struct CirEntityEvent {
    CirName name;     // From cir_name, such as "contact".
    CirEntity entity; // Whom it happened to. If that is gone by delivery, the event is dropped.

    // What these mean is up to the raiser, and any may be left zero.
    CirEntity other; // May be gone.
    CirVec3 point;
    CirVec3 normal;
    float amount;

    // For one that was sent, whose `entity` is null if it is for everyone.
    bool is_sent;
    uint32_t argument_count;
    const CirAny *arguments;

    // For a raised one that is about something with a name, as a clip's event is. Scripts then get
    // only this, as text, and `amount`.
    CirName label;
} CirEntityEvent;

// For a system's `tick` or `receive`, and the functions that those call. Anywhere else it fails the
// call. Threads: the one that steps the world.
void cir_event_raise(CirContext *context, const CirEntityEvent *event);

// Sends `group::name` to one entity, or to all if that is null. An argument is a bool, a number, a
// vector, text or a handle. The call fails if they do not fit the parameters of a C+ handler.
void cir_event_send(CirContext *context, CirEntity target, const char *name,
                    const CirAny *arguments, uint32_t count);
