// render/setup.h: a render_config made ready to draw: a graph and its passes for each viewport.
//
// A setup holds its own copy of the config, so it goes on drawing after a broken edit.
#pragma once

#include "base/variables.h"
#include "render/device/technique.h"
#include "render/graph/schedule.h"
#include "render/targets.h"

enum {
    CIR_VIEWPORT_MAX_INSTANCES = 16
};

typedef struct CirModifierPass {
    CirTechnique *technique;
    uint64_t tried_hash; // Of the ingredients that were last tried, with or without success.
    bool has_failed;     // That try did.
} CirModifierPass;

typedef struct CirViewportSetup {
    const CirGraph *graph;
    CirModifierPass *passes; // One for each of the graph's; those that draw meshes are empty.
    CirSchedule schedule;
    CirSwitches asked_switches; // May differ from the schedule's, if they cannot work.
    CirTargets scratch[CIR_VIEWPORT_MAX_INSTANCES]; // One for each size of view.
    CirEntity cameras[CIR_VIEWPORT_MAX_INSTANCES];  // That last took each instance.
    CirTargets kept[CIR_VIEWPORT_MAX_INSTANCES];
} CirViewportSetup;

typedef struct CirSetup {
    CirName name; // Of the config.
    CirName shown;
    CirArena arena;
    CirBuffer packed_config;
    const CirRenderConfig *config;
    CirViewportSetup *viewports; // In the config's order.
    uint32_t viewport_count;
    CirMap viewports_by_name;
    CirVariable **settings;  // Likewise.
    CirVec4 *rows;           // The table that uniforms are filled from: see view/values.h.
    CirName *textures;       // For each setting, its image in the view being drawn; or 0.
    CirName sky_texture;     // Of the view being drawn; or 0.
    uint32_t built_features; // The scene features whose passes are all built.
    CirMap settings_by_name;
    CirMap held_textures; // CirResource, by name.
    CirTargets shared;    // The global resources that are kept.
} CirSetup;

// Builds the graphs. NULL after reporting what is wrong. `shown` is the text of a request (see
// shown.h), or 0. One that cannot be met is reported, and left out.
CirSetup *cir_setup_create(CirDevice *device, const CirRegistry *registry, CirName name,
                           const CirRenderConfig *config, CirName shown);

// If the two differ only in what they show, moves over the targets that last between frames.
void cir_setup_take_history(CirSetup *setup, CirSetup *earlier);

// NULL after filling `error`.
const CirViewportSetup *cir_setup_find_viewport(const CirSetup *setup, CirName name,
                                                CirError *error);

// Accepts NULL.
void cir_setup_destroy(CirDevice *device, CirSetup *setup);

// Builds each modifier's pass whose sources have changed. True if every one has a technique,
// apart from those of the canvas, which the overlay stands in for.
bool cir_setup_refresh(CirDevice *device, CirSetup *setup);

// Sets the viewport's switches from the setup's rows. Those that cannot work are reported, and the
// last that could stay.
void cir_setup_choose_branches(CirDevice *device, const CirSetup *setup, CirViewportSetup *viewport,
                               uint32_t canvas_parts);

// Whether the last try at building some pass failed.
bool cir_setup_has_failed_pass(const CirSetup *setup);
