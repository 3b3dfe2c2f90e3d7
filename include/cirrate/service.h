// cirrate/service.h: a part of the engine that lives beside the game, such as a console or a
// socket.
//
//     const CirService radar_service = {.name = "radar", .size = sizeof(Radar), .draw =
//     draw_radar};
//
// Unlike a system, a service is local to this machine: nothing of it is saved, hashed or rewound,
// and it outlasts a restart of the game. Every callback may be NULL. List a service in a module.
#pragma once

#include "cirrate/module.h"

typedef struct CirEngineDesc CirEngineDesc;

struct CirService {
    const char *name;
    uint32_t size; // Of its data, which starts as zeros.

    // Before the game starts. `destroy` is also called after a `create` that failed.
    bool (*create)(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error);
    void (*destroy)(CirContext *context, void *data);

    // Once a frame, and before each tick of an engine.step. Any call is allowed.
    void (*between_ticks)(CirContext *context, void *data);

    // Once for each picture, after the game's own `draw`.
    void (*draw)(CirContext *context, void *data);

    // Once for each picture, after every service's `draw`: to gather what they have drawn.
    void (*after_draw)(CirContext *context, void *data);
};

// NULL if the service is not registered, or no engine runs this context.
void *cir_service_data(CirContext *context, const CirService *service);
