// physics/cooked/data.h: a convex hull, a triangle mesh or a height field, as it is compiled.
//
// It is used in place, by every collider that names its file, at whatever size. Its name is the
// file's with an option: `rock.glb?convex`, `rock.glb?triangles` or `hills.png?heights`.
#pragma once

#include "cirrate/physics.h"
#include "physics/geometry/point.h"

#define CIR_COOKED_NONE UINT32_MAX

enum {
    CIR_MAX_HULL_POINTS = 128,
    CIR_MAX_HEIGHT_SIDE = 4097,
    CIR_HEIGHT_BLOCK = 4, // A height field's leaf has this many cells each way.
};

// A map's brushes are cooked to their skin, which is closed, and so has an inside. No other mesh is
// taken to have one: even if it is closed, it may be a room.
typedef enum CirTriangleRole {
    CIR_TRIANGLE_SHEET,
    CIR_TRIANGLE_SKIN,
    CIR_TRIANGLE_OUTER_SKIN, // It faces the void around a sealed map.
} CirTriangleRole;

// Edge N runs from corner N to the next.
typedef struct CirCookedTriangle {
    uint32_t corners[3];   // Indices of points, counter-clockwise from outside.
    uint32_t neighbors[3]; // The triangle across each edge, or CIR_COOKED_NONE.
    uint32_t role;         // CirTriangleRole
} CirCookedTriangle;

// The tree is in the order of a walk, so a node's first child comes straight after it.
typedef struct CirCookedNode {
    CirBounds bounds;
    uint32_t first; // A leaf's first triangle. Otherwise the node after all that is below this.
    uint32_t count; // A leaf's triangles: 1 in a height field, for its block. Otherwise 0.
} CirCookedNode;

typedef struct CirCooked {
    uint32_t kind;                 // CIR_SHAPE_CONVEX, CIR_SHAPE_MESH or CIR_SHAPE_HEIGHT_FIELD.
    CIR_LIST(CirCookedNode) nodes; // Never empty.
    CIR_LIST(CirVec3) points;
    CIR_LIST(CirCookedTriangle) triangles;
    bool has_skin; // Some of them are not sheets.

    // A height field spans -0.5 to 0.5 in X and Z. Its first row is at -Z.
    uint32_t columns;
    uint32_t rows;
    CIR_LIST(float) heights;

    // A hull as a solid.
    float volume;
    CirVec3 center;
    CirVec3 spread; // The mean square of the distance from that, along each axis.
} CirCooked;

extern const CirResourceType cir_cooked_resource;
extern const CirType cir_collider_type;

static inline bool cir_shape_is_cooked(uint32_t kind)
{
    return kind >= CIR_SHAPE_CONVEX;
}

// The model or the image that a collider is cooked from, given the model of its entity's mesh. 0 if
// it has none, or is of a simple shape.
static inline CirName cir_cooked_source(const CirCollider *collider, CirName mesh_model)
{
    if (collider->shape == CIR_SHAPE_HEIGHT_FIELD) {
        return collider->image;
    }

    const CirName model = collider->model != 0 ? collider->model : mesh_model;
    const CirName source = collider->cooked != 0 ? collider->cooked : model;
    return cir_shape_is_cooked(collider->shape) ? source : 0;
}

// The name of the resource that a model or an image is cooked to, for a kind of shape. 0 for 0.
// A part of a file is cooked already, and keeps its name.
CirName cir_cooked_name(uint32_t kind, CirName source);

static inline CirBounds cir_cooked_bounds(const CirCooked *cooked)
{
    return CIR_ITEMS(cooked->nodes)[0].bounds;
}

// Gives a triangle's corners, multiplied by `scale`.
void cir_cooked_corners(const CirCooked *cooked, uint32_t triangle, CirPoint scale,
                        CirPoint corners[3]);

// The triangle across an edge, or CIR_COOKED_NONE.
uint32_t cir_cooked_neighbor(const CirCooked *cooked, uint32_t triangle, uint32_t edge);

// edges.c: gives the far corner of that one. False if there is none.
bool cir_cooked_beyond(const CirCooked *cooked, uint32_t triangle, uint32_t edge, CirPoint scale,
                       CirPoint *corner);

// A box that moves, in the space of the shape once that is scaled.
typedef struct CirProbe {
    CirPoint center;
    CirPoint reach; // Half of its size.
    CirPoint motion;
} CirProbe;

// Gets scaled corners, and gives the fraction of the motion that still matters.
typedef double CirTriangleVisitor(void *user, uint32_t triangle, const CirPoint corners[3]);

// Visits at least each triangle that the probe meets, in an order that the data alone decides.
void cir_cooked_visit(const CirCooked *cooked, CirPoint scale, const CirProbe *probe,
                      CirTriangleVisitor *visit, void *user);

// edges.c: takes the normal of a contact at a point of one triangle, and gives one that the whole
// surface could have there. Without this, what slides over a flat mesh trips on its inner edges.
// `other` is a point inside the shape that it touches.
CirPoint cir_cooked_mend_normal(const CirCooked *cooked, CirPoint scale, uint32_t triangle,
                                CirPoint point, CirPoint normal, CirPoint other);
