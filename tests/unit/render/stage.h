// render/stage.h: a renderer on the null device, over a temporary project, with a log of commands.
#pragma once

#include "render/renderer.h"
#include "support/project.h"

#define STAGE_CONFIG "frame.render_config"

// Modifiers that use the fixture's shaders.
#define FILL(target)                                                                               \
    "{ type = \"fullscreen_pass\" shader = \"fill.frag\" outputs = \"" target "\" }"
#define COPY(source, target)                                                                       \
    "{ type = \"fullscreen_pass\" shader = \"copy.frag\" inputs = { source = \"" source "\" } "    \
    "outputs = \"" target "\" }"

typedef struct Stage {
    CirTestProject *project;
    CirAssets *assets;
    CirVariables variables;
    CirJobs *jobs;
    CirBuffer log;
    CirGpu *gpu;
    CirRenderer *renderer;
    CirScene scene; // Its camera is at the origin, and faces -Z.
} Stage;

// The cmocka fixture. The back buffer is 64x32, and the project has a few small shaders. A
// test's initial state, if it has one, is the CirRegistry to use.
int stage_set_up(void **state);
int stage_tear_down(void **state);

#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, stage_set_up, stage_tear_down)

// Writes the config, and loads it and all else that has changed.
void stage_configure(Stage *stage, const char *config);

// Loads what has changed. The project's diagnostics are cleared first.
void stage_settle(Stage *stage);

// Adds a cube. `material` may be "".
CirSceneMesh *stage_add_cube(Stage *stage, CirVec3 position, const char *material);

// Draws a frame, and gives those lines of its log that start with one of `first_words`.
const char *stage_draw(Stage *stage, const char *first_words);
