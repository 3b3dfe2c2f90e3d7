// cirrate/cplus.h: gives an entity a C+ script, and reaches its properties and events.
//
//     cir_component_set(context, &cir_cplus_component, door, &(CirCplus){cir_name("door.cplus")});
//     cir_entity_set(context, door, "cplus.open_seconds", (CirAny){&cir_type_int, {.integer = 3}});
//     cir_event_send(context, door, "door::open", &(CirAny){&cir_type_entity, {.entity = who}}, 1);
//
// A system hears the events that scripts call in its `receive`: see cirrate/events.h.
#pragma once

#include "cirrate/component.h"
#include "cirrate/events.h"
#include "cirrate/node.h"

typedef struct CirCplus {
    CirName script;
} CirCplus;

extern const CirComponentType cir_cplus_component;

// clang-format off
#define CIR_CPLUS_API(API)                                                                         \
    API(cplus, send_event, WRITES, VOID,                                                           \
        "Calls an event in C+ scripts, and passes it to Lua and to systems in C.",                 \
        (TEXT, name, "Such as `door::open`."),                                                     \
        (TREE, arguments, "A list of its arguments. Default: none.", .optional = true),            \
        (ENTITY, target, "The entity to call it on. Default: every one.", .optional = true))       \
    API(cplus, threads, READS, TREE,                                                               \
        "Lists the waiting threads, each with its entity, function, place and seconds left.")
// clang-format on

CIR_CPLUS_API(CIR_API_DECLARE)
