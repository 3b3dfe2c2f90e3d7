// ui/shapes.h: the lines that the canvas's shapes are made of.
#pragma once

#include "cirrate/draw.h"

enum {
    CIR_CIRCLE_SEGMENTS = 48
};

// Zero is empty. It has room for a sphere, which is the largest shape.
typedef struct CirShape {
    CirVec3 lines[3 * CIR_CIRCLE_SEGMENTS][2];
    uint32_t count;
} CirShape;

void cir_shape_add_arrow(CirShape *shape, CirVec3 from, CirVec3 to);

// The unit cube about the origin, transformed.
void cir_shape_add_box(CirShape *shape, const CirAffine *transform);

// `normal` may have any length. Zero is up.
void cir_shape_add_circle(CirShape *shape, CirVec3 center, float radius, CirVec3 normal);

void cir_shape_add_frustum(CirShape *shape, const CirAffine *transform, const CirCamera *camera,
                           float aspect);
