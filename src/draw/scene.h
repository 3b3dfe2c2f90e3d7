// draw/scene.h: the copy of a world that drawing reads, blended between the last two ticks.
//
//     CirScene scene = {.heap = heap};
//     cir_scene_extract(&scene, world, fraction, &error);
//     cir_scene_free(&scene);
//
// Ownership: a scene names resources but holds no reference to them, and nothing in it points into
// the world. Extracting into the same scene again reuses its memory.
#pragma once

#include "base/array.h"
#include "cirrate/draw.h"
#include "draw/decals.h"
#include "draw/particles.h"
#include "draw/spaces.h"

typedef struct CirWorld CirWorld;

typedef struct CirSceneMesh {
    CirAffine transform;
    CirName model;
    CirName material; // 0: the model's own.
    CirVec4 tint;
    CirVec4 custom;
    CirEntity entity;
    uint32_t slot;   // Its own, and the same from frame to frame: an index for what is remembered.
    uint32_t holder; // Of a first-person mesh: its camera's index, plus 1. Else 0.
    uint32_t wearer; // The same, of the camera whose own body it is.
    float lod_bias;
    uint8_t light_sets;
    bool casts_shadows;
    bool is_marked_static;
    bool is_posed; // One of the scene's `poses` names it.
} CirSceneMesh;

// A mesh's nodes, from their own spaces to the model's, and the weights of their blend shapes.
typedef struct CirScenePose {
    uint32_t mesh;
    uint32_t first_node;
    uint32_t node_count;
    uint32_t first_shape;
    uint32_t shape_count;
} CirScenePose;

// The transforms of lights, probes and cameras have no scale or shear: their axes are of length 1.
typedef struct CirSceneLight {
    CirAffine transform;
    CirLight values;
    CirEntity entity;
} CirSceneLight;

typedef struct CirSceneProbe {
    CirAffine transform;
    CirReflectionProbe values;
    CirEntity entity;
} CirSceneProbe;

// A `baked_light`.
typedef struct CirSceneBake {
    CirAffine transform;
    CirName light;
} CirSceneBake;

typedef struct CirSceneStyle {
    CirName name;
    float level;
} CirSceneStyle;

typedef struct CirSceneCamera {
    CirEntity entity;
    CirAffine transform;
    CirCamera values;
    CirEnvironment environment; // Its own, or else its world's.
    char name[64];              // Its entity's, for messages. A long one is cut.
    bool is_idle;               // It draws only if asked to, or if no other camera would.
} CirSceneCamera;

// The current world, and in `others` the rest.
typedef struct CirScene {
    CirHeap *heap;
    CIR_ARRAY(CirSceneMesh) meshes; // Leaves out those that are hidden or have no model.
    uint32_t slot_count;            // Above the `slot` of each of those.
    CIR_ARRAY(CirSceneLight) lights;
    CIR_ARRAY(CirSceneProbe) probes;
    CIR_ARRAY(CirSceneCamera) cameras; // Oldest first.
    CirSky sky;                        // The oldest, or the defaults if the world has none.
    CirEnvironment environment;        // The oldest that is on no camera. Zero if there is none.
    CirSceneSpaces spaces;
    CirSceneParticles particles; // Filled by fx/particles/particles.h.
    CirSceneDecals decals;
    bool has_held_meshes;
    double seconds;
    uint32_t world_slot; // See cir_world_slot.

    // Filled by map/baked_scene.h. With no bakes, the other two are not.
    CIR_ARRAY(CirSceneBake) bakes;
    CIR_ARRAY(CirSceneStyle) styles; // The first of a name holds. Any other is at the level 1.
    CIR_ARRAY(uint8_t) slot_bakes;   // By a mesh's `slot`: the bake at or above it, plus 1, or 0.

    // Filled by anim/scene.h.
    CIR_ARRAY(CirScenePose) poses;
    CIR_ARRAY(CirAffine) node_matrices;
    CIR_ARRAY(float) shape_weights;

    CIR_ARRAY(struct CirScene) others; // Past `other_count`, they only keep their memory.
    uint32_t other_count;

    CIR_ARRAY(uint32_t) range_starts; // Working memory of the extraction.
} CirScene;

// `fraction` runs from 0, the tick before the latest, to 1, exactly the latest. Fails only when
// memory runs out, and then leaves the lists empty.
bool cir_scene_extract(CirScene *scene, CirWorld *world, float fraction, CirError *error);

// Finds a camera in any world, and points `scene` at that world's. NULL if there is none.
const CirSceneCamera *cir_scene_find_camera(const CirScene **scene, CirEntity camera);

void cir_scene_free(CirScene *scene);

// The components of cirrate/draw.h.
extern const CirModule cir_draw_module;

// No two meshes of any world may share a slot. This one and all above it are free.
uint32_t cir_scene_first_free_slot(const CirScene *scene);

// For an index up to `other_count`: the scene itself, and then each of its other worlds.
static inline const CirScene *cir_scene_nth_world(const CirScene *scene, uint32_t index)
{
    return index == 0 ? scene : &scene->others.items[index - 1];
}
