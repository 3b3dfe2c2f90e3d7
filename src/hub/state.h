// hub/state.h: what a hub is made of, for the files of this folder.
//
// One thread takes the calls, watches files and minds the children. civetweb's threads serve
// plain files and carry the relays, and touch only what the mutex guards.
#pragma once

#include "app/socket/extension.h"
#include "base/context.h"
#include "hub/confine.h"
#include "hub/engines.h"
#include "hub/hub.h"
#include "hub/jobs.h"
#include "hub/tree.h"
#include "hub/watcher.h"
#include "platform/thread.h"

// It has a heap of its own, since it lasts until civetweb has stopped.
struct CirHub {
    CirContext context; // First, so that a function of the API table can find the rest.
    CirHeap heap;
    CirHubDesc desc;
    CirServer *server;
    CirSignal news;  // Raised by another thread that has left work for the main one.
    CirArena arena;  // Holds results and notifications, for one turn of the loop.
    CirPath bundle;  // The folder of the page's files.
    CirPath manual;  // The folder that holds README.md and docs/.
    CirPath scratch; // Holds the port files of children.
    CirHubWatcher watcher;
    CirHubJobs jobs;
    bool is_ending;

    CirMutex mutex; // Guards all below. The main thread may read `bounds` without it.
    CirCondition changed;
    CirHubBounds bounds;
    CirHubEngines engines;
    CirToken invitation;
    bool is_invitation_used;
};

static inline CirHub *cir_hub_of(CirContext *context)
{
    return (CirHub *)context;
}

// Sends a notification to every page.
void cir_hub_notify(CirHub *hub, const char *method, const CirTree *params);

// The root of a tree, as the result of a call; or NULL, having failed it, if memory ran out.
const CirNode *cir_hub_result(CirHub *hub, const CirTree *tree);

// Fails, saying so, unless a project is open.
bool cir_hub_check_project(const CirHub *hub, CirError *error);

// Leaves the present project open if the folder is none.
bool cir_hub_open_project(CirHub *hub, const char *folder, CirError *error);

// Serves all that is not a call. Threads: civetweb's.
int cir_hub_route(void *context, const CirExchange *exchange);

extern const CirApi cir_hub_project_api;
extern const CirApi cir_hub_files_api;
extern const CirApi cir_hub_engines_api;
extern const CirApi cir_hub_jobs_api;
