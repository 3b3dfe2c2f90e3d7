// cirrate/machine.h: drives the state machine in the file of an entity's `animator`.
//
//     cir_machine_set(context, guard, "alarm", 0.7f);
//     cir_machine_send(context, guard, "hit");
//     const bool is_down = strcmp(cir_machine_state(context, guard, "body"), "fallen") == 0;
//
// docs/state_machines.md describes the file. A name that it lacks fails the call.
#pragma once

#include "cirrate/entity.h"

// clang-format off
#define CIR_MACHINE_API(API)                                                                       \
    API(machine, set, WRITES, VOID,                                                                \
        "Sets a variable of a state machine. One with `smoothing` then moves to the value.",       \
        (ENTITY, entity, "The entity with the animator."),                                         \
        (TEXT, variable, "One that has no `from`."),                                               \
        (FLOAT, value, "The value."))                                                              \
    API(machine, set_flag, WRITES, VOID, "Sets a variable to 1 or 0, as `machine.set` does.",      \
        (ENTITY, entity, "The entity with the animator."),                                         \
        (TEXT, variable, "One that has no `from`."),                                               \
        (BOOL, value, "True is 1."))                                                               \
    API(machine, ease, WRITES, VOID, "Moves a variable to a value at an even pace.",               \
        (ENTITY, entity, "The entity with the animator."),                                         \
        (TEXT, variable, "One that has no `from`."),                                               \
        (FLOAT, value, "The value. Asking again for the same one does not delay it."),             \
        (FLOAT, seconds, "How long it takes. 0 is at once, whatever the `smoothing`."))            \
    API(machine, get, READS, FLOAT, "Gives the value that a variable has reached.",                \
        (ENTITY, entity, "The entity with the animator."),                                         \
        (TEXT, variable, "The variable."))                                                         \
    API(machine, send, WRITES, VOID,                                                               \
        "Offers an event to every layer in the machine's next tick, after which it is forgotten.", \
        (ENTITY, entity, "The entity with the animator."),                                         \
        (TEXT, event, "The `on` of some transition."))                                             \
    API(machine, state, READS, TEXT, "Gives the state that a layer is in, or is fading to.",       \
        (ENTITY, entity, "The entity with the animator."),                                         \
        (TEXT, layer, "Default: the first.", .optional = true))                                    \
    API(machine, phase, READS, FLOAT, "Gives how far a layer's state has played, from 0 to 1.",    \
        (ENTITY, entity, "The entity with the animator."),                                         \
        (TEXT, layer, "Default: the first.", .optional = true))                                    \
    API(machine, go, WRITES, VOID, "Puts a layer in a state, with no transition needed.",          \
        (ENTITY, entity, "The entity with the animator."),                                         \
        (TEXT, layer, "The layer."),                                                               \
        (TEXT, state, "If it is in this one already, that starts again."),                         \
        (FLOAT, fade, "The seconds of the cross-fade. Default: none.", .optional = true))
// clang-format on

CIR_MACHINE_API(CIR_API_DECLARE)
