// render/shadows/shadows.h: works out the shadows of one view after another, in a shared atlas.
//
//     cir_shadow_store_reset(&shadows->store, width, height);
//     ... for each view:
//     cir_shadows_plan(shadows, call, &options);
//     ... take the steps of each of `refreshes` that is granted ...
//
// Each view has cascades of its own. The maps of a point or spot light serve every view that has
// chosen it. Nothing here allocates.
#pragma once

#include "cirrate/view_call.h"
#include "render/shadows/choice.h"
#include "render/shadows/refresh.h"
#include "render/views.h"

enum {
    CIR_SHADOW_MAX_REFRESHES = CIR_MAX_CASCADES + CIR_MAX_SHADOWED_LIGHTS
};

typedef struct CirShadowOptions {
    float distance;
    uint32_t cascade_count; // 0: the sun has no shadow.
    uint32_t sun_size;      // Of a tile. 0: by the size of the view.
    uint32_t light_count;
    uint32_t light_size; // Of the largest tile.
    uint32_t budget;
} CirShadowOptions;

// What is remembered of a view.
typedef struct CirShadowViewer {
    uint64_t key;
    uint32_t used_frame;
    CirShadowChoice choice;
} CirShadowViewer;

typedef struct CirShadows {
    CirShadowStore store;
    CirShadowViewer viewers[CIR_MAX_VIEWS];

    // Of the latest view: its cascades, and then its lights by `shadow_index`.
    CirRefresh refreshes[CIR_SHADOW_MAX_REFRESHES];
    uint32_t refresh_count;
} CirShadows;

// Also fills the view's values, and gives each light that has a shadow its `shadow_index`.
void cir_shadows_plan(CirShadows *shadows, const CirViewCall *call,
                      const CirShadowOptions *options);

static inline CirMeshFilter cir_shadow_casters(const CirShadowPose *pose, CirMobility mobility)
{
    return (CirMeshFilter){mobility, .casters_only = true, .light_sets = (uint8_t)pose->light_sets};
}
