// hub/jobs.h: subcommands, such as `build`, that a page runs on the project.
#pragma once

#include "hub/child.h"
#include "hub/hub.h"

enum {
    CIR_HUB_MAX_JOBS = 16
};

typedef struct CirHubJob {
    CirHub *hub;
    uint32_t id;
    const char *command;
    CirHubChild run; // The slot is free unless it is running.
} CirHubJob;

typedef struct CirHubJobs {
    CirHubJob slots[CIR_HUB_MAX_JOBS];
    uint32_t last_id;
} CirHubJobs;

// Tells the pages what has happened, and adds to the next wait. False if no job is running.
bool cir_hub_jobs_update(CirHub *hub, CirWait *wait);

void cir_hub_jobs_stop_all(CirHub *hub);
