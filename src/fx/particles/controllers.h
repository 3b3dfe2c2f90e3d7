// fx/particles/controllers.h: the small steps that a system of particles is made of.
//
// A new one needs a kind, a struct, a schema in controllers.c, and a case in the stage that runs
// it.
#pragma once

#include "fx/particles/file.h"

typedef enum CirControllerKind {
    // emit.c
    CIR_CONTROLLER_RATE,
    CIR_CONTROLLER_BURST,

    // birth.c
    CIR_CONTROLLER_BOX,
    CIR_CONTROLLER_SPHERE,
    CIR_CONTROLLER_MESH,
    CIR_CONTROLLER_VELOCITY,

    // motion.c
    CIR_CONTROLLER_GRAVITY,
    CIR_CONTROLLER_DRAG,
    CIR_CONTROLLER_NOISE,
    CIR_CONTROLLER_VORTEX,
    CIR_CONTROLLER_COLLIDE,

    // appearance.c
    CIR_CONTROLLER_SIZE,
    CIR_CONTROLLER_COLOR,
    CIR_CONTROLLER_SPIN,
    CIR_CONTROLLER_ALIGN,
    CIR_CONTROLLER_PIVOT,

    CIR_CONTROLLER_KIND_COUNT,
} CirControllerKind;

typedef struct CirRateController {
    float per_second;
    float start;
    float duration;
} CirRateController;

typedef struct CirBurstController {
    uint32_t count;
    float start;
    float every;
} CirBurstController;

typedef struct CirBoxController {
    CirVec3 size;
    CirVec3 center;
} CirBoxController;

typedef struct CirSphereController {
    float radius;
    CirVec3 center;
    bool hollow;
} CirSphereController;

typedef struct CirMeshController {
    CirName model;
    float scale;
} CirMeshController;

typedef struct CirVelocityController {
    CirVec3 direction;
    CirRange speed;
    float spread;
    float inherit;
    bool outward;
} CirVelocityController;

typedef struct CirGravityController {
    CirVec3 acceleration;
} CirGravityController;

typedef struct CirDragController {
    float amount;
    CirVec3 wind;
} CirDragController;

typedef struct CirNoiseController {
    float strength;
    float size;
    float frequency;
} CirNoiseController;

typedef struct CirVortexController {
    CirVec3 axis;
    CirVec3 center;
    float strength;
    float pull;
    float radius;
} CirVortexController;

typedef struct CirCollideController {
    float bounce;
    float friction;
    float radius;
    bool kill;
} CirCollideController;

// A size has only the first number of its value.
typedef struct CirCurveKey {
    float time;
    CirVec4 value;
} CirCurveKey;

typedef struct CirCurveController {
    CIR_LIST(CirCurveKey) curve;
} CirCurveController;

typedef struct CirSpinController {
    CirRange angle;
    CirRange speed;
} CirSpinController;

typedef enum CirAlignment {
    CIR_ALIGN_CAMERA,
    CIR_ALIGN_VELOCITY,
    CIR_ALIGN_AXIS,
    CIR_ALIGN_PLANE,
} CirAlignment;

typedef struct CirAlignController {
    CirAlignment to;
    CirVec3 axis;
} CirAlignController;

typedef struct CirPivotController {
    CirVec3 point;
} CirPivotController;

typedef struct CirController {
    CirControllerKind kind;
    const void *values;
} CirController;

// A system's controllers, with their tags looked up. It points into the file.
typedef struct CirStack {
    CirController items[CIR_SYSTEM_MAX_CONTROLLERS];
    uint32_t count;
} CirStack;

extern const CirType cir_type_particle_controller;

void cir_stack_read(CirStack *stack, const CirParticleSystem *system);

// The values of the last of that kind, or NULL.
const void *cir_stack_find(const CirStack *stack, CirControllerKind kind);

// Straight between the keys, and level beyond them.
CirVec4 cir_life_curve_at(const CirCurveController *controller, float time);
