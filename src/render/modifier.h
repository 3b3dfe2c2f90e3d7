// render/modifier.h: what the engine's own modifiers have beyond cirrate/modifier.h.
#pragma once

#include "cirrate/modifier.h"
#include "render/graph/graph.h"

// Copies a pass of any kind, and adds the uses of its `inputs`. NULL after an error.
CirGraphPass *cir_graph_add_pass(CirGraphBuilder *builder, const CirGraphPass *desc);

// Adds a pass that draws the materials which name the layer `desc->name`, in sub-views.
CirGraphPass *cir_graph_add_meshes(CirGraphBuilder *builder, const CirPassDesc *desc);

// Adds modifiers that run only while the conditions hold.
void cir_graph_add_branch(CirGraphBuilder *builder, const CirConditionList *conditions,
                          const CirModifierList *modifiers);

typedef struct CirPassTargets {
    const CirWordList *colors;
    const CirWord *depth; // Its name may be 0.
    CirGraphAccess depth_access;
    const CirResolveList *resolves;
} CirPassTargets;

// Adds the use of each target, and after it that of its resolve.
void cir_graph_use_targets(CirGraphBuilder *builder, CirGraphPass *pass,
                           const CirPassTargets *targets);

extern const CirModifierType cir_clear_modifier;
extern const CirModifierType cir_copy_modifier;
extern const CirModifierType cir_mipmaps_modifier;
extern const CirModifierType cir_swap_modifier;
extern const CirModifierType cir_job_modifier;
extern const CirModifierType cir_jitter_modifier;
extern const CirModifierType cir_blue_noise_job;
// Reports a word that names no setting. Accepts the empty word.
void cir_graph_expect_setting(CirGraphBuilder *builder, const CirWord *name);

// Reports unless the pass's two resources are kept for all views, and have one format and one fixed
// size. Accepts NULL.
void cir_graph_expect_shared_twins(CirGraphBuilder *builder, const CirGraphPass *pass);

extern const CirModifierType cir_fullscreen_pass_modifier;
extern const CirModifierType cir_compute_modifier;
extern const CirModifierType cir_shadow_mapping_modifier;
extern const CirModifierType cir_sky_maps_modifier;
extern const CirModifierType cir_probe_maps_modifier;
extern const CirModifierType cir_canvas_modifier;
extern const CirModifierType cir_light_clusters_modifier;
extern const CirModifierType cir_deferred_shading_modifier;
extern const CirModifierType cir_particles_modifier;
extern const CirModifierType cir_branch_modifier;
