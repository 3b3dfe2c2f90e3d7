// render/view/sub_views.h: draws a scene's meshes from other eyes than the camera's.
//
// A modifier declares a pass of meshes, and asks for its sub-views in `prepare`:
//
//     CirSubView face = {.view = view, .projection = projection, .filter.casters_only = true,
//                        .area = {x, y, size, size}, .clears = true};
//     face.frustum = cir_frustum_from_matrix(glms_mat4_mul(projection, view));
//     cir_sub_views_add(call->sub_views, call->first_pass, &face);
//
// Each is culled and batched in a job, against bounds that are worked out once a frame. They are
// drawn in the order in which they were added. Shaders see a sub-view's own `view`, `projection`
// and the values that follow from those; the other values are the view's.
//
// Threads: the one that runs the `prepare` hooks.
#pragma once

#include "render/view/camera.h"

typedef struct CirSubViews CirSubViews;

// A mesh is static if its entity is marked so, or if nothing about it has changed for a while.
// One whose material moves its vertices never is.
typedef enum CirMobility {
    CIR_MOBILITY_ANY,
    CIR_MOBILITY_STATIC,
    CIR_MOBILITY_DYNAMIC,
} CirMobility;

// Zero lets every mesh through.
typedef struct CirMeshFilter {
    CirMobility mobility;
    bool casters_only;  // Leaves out those with `cast_shadows = false`.
    uint8_t light_sets; // A mesh must be in one of these. 0: it need not.
} CirMeshFilter;

// In pixels, from the target's top left.
typedef struct CirSubViewArea {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} CirSubViewArea;

typedef struct CirSubView {
    mat4s view;         // From the world to the eye, which looks along -Z. Without scale.
    mat4s projection;   // Right-handed, with depth from 0 to 1.
    CirFrustum frustum; // What is culled against. A plane of zeros culls nothing.
    CirMeshFilter filter;
    bool is_walled_in; // As a camera is: it draws walls, so it can leave out what they hide.

    CirSubViewArea area; // Its size also chooses the levels of detail. Never empty.
    uint32_t layer;      // Or cube face, of each target that has several.
    bool clears;         // The area of every target, before drawing.
    bool is_mirrored;    // The matrices turn front faces clockwise, as those of cube faces may.
    float depth_bias;    // In the smallest steps of the depth format.
    float slope_bias;    // In multiples of a triangle's change in depth across a pixel.
} CirSubView;

// `pass` is the index of one that cir_graph_add_meshes added. False after reporting that memory ran
// out.
bool cir_sub_views_add(CirSubViews *sub_views, uint32_t pass, const CirSubView *view);

// What a sub-view would draw.
typedef struct CirMeshCensus {
    // Differs from an earlier frame's if a static mesh has come, gone or changed within the
    // frustum, or if a material or a texture has loaded. So a cached picture keeps its hash.
    uint64_t static_hash;
    uint32_t static_count;
    uint32_t dynamic_count;
    CirBounds dynamic_bounds; // Around those; CIR_BOUNDS_EMPTY if there are none.
} CirMeshCensus;

// Cheap enough to ask of every cached picture in every frame.
CirMeshCensus cir_sub_views_census(CirSubViews *sub_views, const CirFrustum *frustum,
                                   CirMeshFilter filter);

// The box around all the scene's meshes. CIR_BOUNDS_EMPTY if there are none.
CirBounds cir_sub_views_scene_bounds(CirSubViews *sub_views);
