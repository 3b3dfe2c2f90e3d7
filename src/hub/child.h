// hub/child.h: a run of `cirrate` that the hub has started, and whose lines it reads.
#pragma once

#include "base/arena.h"
#include "cirrate/node.h"
#include "hub/confine.h"
#include "platform/child.h"
#include "platform/wait.h"

typedef struct CirHubChild {
    CirChild child;
    CirBuffer unfinished[CIR_CHILD_STREAM_COUNT]; // What has come since each stream's last line.
    double kill_time;                             // 0 until it has been asked to end.
    int status;                                   // Once it has ended, as a shell would give it.
} CirHubChild;

typedef struct CirHubChildDesc {
    const CirHubBounds *bounds; // It runs in the project's folder.
    const char *const *words;   // The subcommand, and the hub's own arguments. Ended by NULL.
    const CirNode *arguments;   // A page's list of more, which are confined. May be NULL.
    const char *program;        // NULL: `cirrate` itself.
} CirHubChildDesc;

typedef void CirLineReceiver(void *context, CirChildStream stream, const char *line);

bool cir_hub_child_start(CirHubChild *run, CirArena *arena, const CirHubChildDesc *desc,
                         CirError *error);

static inline bool cir_hub_child_is_running(const CirHubChild *run)
{
    return run->child.id != 0;
}

// Asks it to end. One that has not in a few seconds is killed by an update.
void cir_hub_child_stop(CirHubChild *run);

// Passes on its new lines, without waiting. True if it has now ended, and been freed.
bool cir_hub_child_update(CirHubChild *run, CirLineReceiver *receive, void *context);

// Has a wait end when there is something to update.
void cir_hub_child_join_wait(const CirHubChild *run, CirWait *wait);

// "stdout" or "stderr".
const char *cir_hub_child_stream_name(CirChildStream stream);
