// workload.h: one benchmark, as a game in C. docs/development.md defines each.
#pragma once

#include "cirrate/engine.h"

typedef struct Workload {
    const char *name;
    CirEngineMode mode;
    bool is_heard;  // Each tick's sound is mixed, and thrown away.
    uint32_t width; // 0: 640 by 360.
    uint32_t height;
    const CirModule *const *modules;
    size_t data_size;
    void (*init)(CirContext *context, void *data);
    void (*update)(CirContext *context, void *data, float seconds);

    // With no timed steps, the figure is the time to the first frame.
    bool marks_first_frame; // Even if there are some.
    uint32_t untimed_steps;
    uint32_t timed_steps;
    double (*checksum)(CirEngine *engine, const void *data);

    // In place of all that: writes marks of its own, with history kept. May be NULL.
    bool (*measure)(CirEngine *engine, CirError *error);

    // Or: plays in the match at the address of --join, and writes marks of its own. May be NULL.
    bool (*join)(CirEngine *engine, void *data, const char *address, CirError *error);
} Workload;

extern const Workload bodies_workload;
extern const Workload client_workload;
extern const Workload cplus_threads_workload;
extern const Workload crowd_workload;
extern const Workload cubes_workload;
extern const Workload lights_many_workload;
extern const Workload lights_workload;
extern const Workload menu_workload;
extern const Workload list_workload;
extern const Workload particles_workload;
extern const Workload props_workload;
extern const Workload q3map_workload;
extern const Workload rewind_lua_workload;
extern const Workload rewind_workload;
extern const Workload rival_workload;
extern const Workload skinning_workload;
extern const Workload startup_workload;
extern const Workload stream_workload;
extern const Workload transforms_workload;
extern const Workload voices_workload;

double milliseconds_now(void);

// Writes the figures `snapshot_ms` and `restore_ms`.
bool mark_copies(CirEngine *engine, bool steps_between, CirError *error);

// An even ambient light, and a camera at `eye` that looks at the origin.
void stage_set_up(CirContext *context, CirVec3 eye);

void stage_add_sun(CirContext *context);

// A unit cube whose red, green and blue are bright where bits 0, 1 and 2 of `color` are set.
CirEntity stage_add_cube(CirContext *context, uint32_t color);
