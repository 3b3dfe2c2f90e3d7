// draw/particles.h: the particles of a scene, but for those that are meshes, which join its others.
//
// core/shaders/particles/particles.vert reads them as they are here.
#pragma once

#include "base/array.h"

// In the world.
typedef struct CirSceneParticle {
    CirVec3 position;
    float size;
    CirVec3 axis; // A spark's tail, the way that a ribbon runs, or what a billboard is aligned to.
    float angle;  // In radians.
    CirVec4 color;
    float life;    // The share of it that has passed.
    float frame;   // Of the flip book. The fraction blends into the next.
    float variety; // A random number from 0 to 1.
    float batch;   // Its index.
} CirSceneParticle;

typedef enum CirParticleForm {
    CIR_FORM_FACING,  // It faces the camera.
    CIR_FORM_UPRIGHT, // It turns about its axis to face the camera.
    CIR_FORM_FLAT,    // It faces along its axis.
    CIR_FORM_SPARK,
    CIR_FORM_RIBBON, // Each but the last is joined to the next.
} CirParticleForm;

// The particles of one system, oldest first.
typedef struct CirParticleBatch {
    uint32_t first;
    uint32_t count;
    CirBounds bounds;
    CirParticleForm form;
    CirName texture;
    uint32_t sprite;
    uint32_t columns;
    uint32_t rows;
    CirVec2 pivot;
    float additive;
    float soft;
    bool is_lit;
    bool is_sorted;
} CirParticleBatch;

typedef struct CirSceneParticles {
    CIR_ARRAY(CirSceneParticle) items;
    CIR_ARRAY(CirParticleBatch) batches;
    bool are_expected; // Some effect has played, whether or not it has any now.
} CirSceneParticles;
