// physics/geometry/figure.h: a collider's shape, at its size and where it stands.
#pragma once

#include "physics/cooked/data.h"
#include "physics/geometry/convex.h"

typedef struct CirFigure {
    uint32_t kind; // CirShapeKind
    CirBasis basis;
    CirPoint size;           // What a cooked shape is multiplied by. Negative where that mirrors.
    const CirCooked *cooked; // NULL for a simple shape.
} CirFigure;

// `matrix` is the entity's, in the world.
CirFigure cir_figure_of_collider(const CirCollider *collider, const CirCooked *cooked,
                                 const CirAffine *matrix);

static inline bool cir_figure_is_convex(const CirFigure *figure)
{
    return figure->kind <= CIR_SHAPE_CONVEX;
}

// For one that is convex.
CirConvex cir_figure_convex(const CirFigure *figure);

// A CirTouch, and the normal of the face there that is most like its own.
typedef struct CirFigureHit {
    CirTouch touch;
    CirPoint face;
} CirFigureHit;

// These are the queries of cirrate/physics_query.h, for one collider.
bool cir_figure_ray(const CirFigure *figure, CirPoint from, CirPoint motion, CirFigureHit *hit);
bool cir_figure_sweep(const CirFigure *figure, const CirConvex *shape, CirPoint motion,
                      CirFigureHit *hit);
bool cir_figure_overlap(const CirFigure *figure, const CirConvex *shape, CirFigureHit *hit);

// ray.c: these two go by a map's skin, and are false for any other collider.

// Whether any of a line is within the brushes.
bool cir_figure_buries(const CirFigure *figure, CirPoint from, CirPoint motion);

// Whether the first of the skin that a line meets is the map's outside.
bool cir_figure_shows_outside(const CirFigure *figure, CirPoint from, CirPoint motion);
