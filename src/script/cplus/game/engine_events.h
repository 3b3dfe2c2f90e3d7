// script/cplus/game/engine_events.h: the events that the engine raises, as C+ handles them.
//
// A CirEntityEvent named `contact` is `engine::contact`. All such events have the same parameters,
// or with a label the same two, so one that a plug-in raises needs no row here. A handler may leave
// off the last of them.
#pragma once

#include "script/cplus/type.h"

#define CIR_CPLUS_ENGINE_GROUP "engine::"

typedef struct CirCplusEventParameter {
    const char *name;
    CirCplusKind kind; // A handle is an entity.
} CirCplusEventParameter;

typedef struct CirCplusEngineEvent {
    const char *name; // With its group.
    const char *doc;
    const CirCplusEventParameter *parameters;
    uint32_t parameter_count;
} CirCplusEngineEvent;

// Whether the name is in the engine's group.
bool cir_cplus_is_engine_event(const char *name);

// Those of the engine's own systems. NULL past the end.
const CirCplusEngineEvent *cir_cplus_engine_event(uint32_t index);

CirCplusType cir_cplus_event_parameter_type(const CirCplusEventParameter *parameter);

// Fails, with no position, if `name` is in the engine's group and the handler could never be called
// with these parameters.
bool cir_cplus_check_engine_handler(const char *name, const CirCplusType *parameters,
                                    uint32_t count, CirError *error);

// For a warning: the listed event that one of the engine's group is likely a slip for, or NULL.
const char *cir_cplus_engine_event_meant(const char *name);
