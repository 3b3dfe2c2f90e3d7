// physics/query/query.h: what the files of the queries share, and their module.
#pragma once

#include "cirrate/module.h"
#include "cirrate/physics_query.h"

typedef enum CirQueryKind {
    CIR_QUERY_KIND_RAY,
    CIR_QUERY_KIND_SWEEP,
    CIR_QUERY_KIND_OVERLAP,

    // These take a line, as a ray does. Their hits say only which map's collider it is.
    CIR_QUERY_KIND_BURIAL,  // Some of the line is within its brushes.
    CIR_QUERY_KIND_OUTSIDE, // The line meets it first from the void around it.
} CirQueryKind;

typedef struct CirQuery {
    CirQueryKind kind;
    const CirQueryShape *shape; // Only for a sweep or an overlap.
    CirVec3 from;
    CirVec3 to; // For an overlap, the same as `from`.
    const CirQueryFilter *filter;
} CirQuery;

// Fills `hits` with the first `capacity`, and gives how many it filled.
uint32_t cir_query_run(CirContext *context, const CirQuery *query, CirHit *hits, uint32_t capacity);

// camera.c: `camera.ray`. False after failing the call.
bool cir_query_camera_ray(CirContext *context, CirEntity camera, CirVec2 point, float aspect,
                          CirRay *ray);

// The queries' API, cooked shapes and debug drawing.
extern const CirModule cir_query_module;
