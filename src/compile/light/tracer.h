// compile/light/tracer.h: finds what rays meet in a scene.
//
// Ownership: the scene must outlive its tracer. Threads: any, once it is made.
#pragma once

#include "base/arena.h"
#include "compile/light/scene.h"

#define CIR_TRACE_MISS UINT32_MAX
#define CIR_TRACE_FAR 1e12f

enum {
    CIR_TRACE_BUNDLE = 8
};

typedef struct CirTracer CirTracer;

typedef struct CirTraceRay {
    CirVec3 origin;
    CirVec3 direction; // Of unit length.
    float length;
} CirTraceRay;

typedef struct CirTraceHit {
    uint32_t triangle; // Or CIR_TRACE_MISS, and then `distance` is the ray's length.
    float distance;
    CirVec3 weights;
    bool is_inside; // It met the back of a triangle that has only a front.
} CirTraceHit;

typedef enum CirTraceKind {
    CIR_TRACE_SOLID, // Meets only what is wholly opaque, and the sky's faces.
    CIR_TRACE_SIGHT, // Meets what stops or gives light, as often as it is opaque.
} CirTraceKind;

CirTracer *cir_tracer_create(CirArena *arena, const CirBakeScene *scene, CirError *error);

// Accepts NULL.
void cir_tracer_destroy(CirTracer *tracer);

// `mover` is that of the mesh that the ray leaves.
CirTraceHit cir_trace(const CirTracer *tracer, CirTraceKind kind, CirTraceRay ray, uint32_t mover);

// The share of light that passes along each of up to CIR_TRACE_BUNDLE rays, which should be alike.
// A ray of length CIR_TRACE_FAR is on its way to the sun, and so arrives at any face of the sky.
void cir_trace_shadows(const CirTracer *tracer, const CirTraceRay *rays, uint32_t count,
                       uint32_t mover, float *clearness);
