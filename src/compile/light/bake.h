// compile/light/bake.h: traces a scene's light into a lightmap and a grid of probes.
//
//     CirBakeDesc desc = {.scene = &scene, .settings = CIR_BAKE_SETTINGS_DEFAULTS, .jobs = jobs};
//     CirBakedLight baked;
//     bool is_baked = cir_bake_light(arena, &desc, &baked, &error);
//
// The result does not depend on the number of workers.
#pragma once

#include "base/arena.h"
#include "compile/light/scene.h"
#include "jobs/jobs.h"

typedef struct CirBakeDesc {
    const CirBakeScene *scene;
    CirBakeSettings settings;
    CirJobs *jobs;

    // Is told the share that is done, often and from any thread. False cancels. May be NULL.
    bool (*report)(void *user, float done);
    void *user;
} CirBakeDesc;

// The result's lists live in `arena`. A bake that is cancelled gives false and sets no error.
bool cir_bake_light(CirArena *arena, const CirBakeDesc *desc, CirBakedLight *baked,
                    CirError *error);
