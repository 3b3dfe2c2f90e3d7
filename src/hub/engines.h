// hub/engines.h: the engines that the hub has started, and the games that it is attached to.
//
// The hub's mutex guards all of this.
#pragma once

#include "app/socket/guard.h"
#include "hub/child.h"
#include "hub/hub.h"

enum {
    CIR_HUB_MAX_ENGINES = 32,
    CIR_HUB_MAX_RELAYS = 64,
};

typedef enum CirHubEngineKind {
    CIR_HUB_EDITOR, // Shows content for one tool, and ends when that leaves.
    CIR_HUB_GAME,
    CIR_HUB_ATTACHED, // Was started by someone else.
} CirHubEngineKind;

typedef enum CirHubEngineState {
    CIR_HUB_STARTING,
    CIR_HUB_RUNNING,
    CIR_HUB_ENDED,
} CirHubEngineState;

typedef struct CirHubEngine {
    CirHub *hub;
    uint32_t id; // 0: the slot is free.
    CirHubEngineKind kind;
    CirHubEngineState state;
    CirEndpoint endpoint; // These two, once it is running.
    CirToken token;

    CirHubChild run;
    struct CirTrial *trial; // While one that is attached has yet to answer.
    CirBuffer log;          // Why it ended: for a child, its latest lines on standard error.
    double ready_time;      // When it began to run, or its trial did.
    bool has_had_relay;
    bool is_lost; // A relay has found that it no longer answers.
} CirHubEngine;

typedef struct CirHubEngines {
    CirHubEngine slots[CIR_HUB_MAX_ENGINES];
    struct CirRelay *relays[CIR_HUB_MAX_RELAYS];
    uint32_t last_id;
    bool has_changed; // Since the pages were last told.
} CirHubEngines;

// NULL if there is none. The caller holds the mutex.
CirHubEngine *cir_hub_engine_find(CirHub *hub, uint32_t id);

// What the main loop must wait for.
typedef struct CirHubEnginesOutlook {
    bool has_children;
    bool is_any_starting;
} CirHubEnginesOutlook;

// Tells the pages what has happened, and adds to the next wait.
CirHubEnginesOutlook cir_hub_engines_update(CirHub *hub, CirWait *wait);

// Ends those that the hub started, and lets go of the rest.
void cir_hub_engines_stop_all(CirHub *hub);

void cir_hub_engines_free(CirHub *hub);
