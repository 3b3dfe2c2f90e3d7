// compile/map/brushes/csg.h: cuts from each brush's faces the parts that other brushes hide.
#pragma once

#include "compile/map/brushes/polyhedron.h"

// A face that may reach into another brush, or lie against it.
typedef struct CirOverlap {
    const CirFace *face;
    const CirPolyhedron *other;
    const CirFace *flush; // The other's face on the same plane and looking the same way, or NULL.
    bool other_is_later;
} CirOverlap;

typedef struct CirCsgRules {
    bool (*wants)(const CirMapImport *map, const CirFace *face); // NULL: every face.
    bool (*hides)(const CirMapImport *map, const CirOverlap *overlap);
    const CirMapImport *map;
} CirCsgRules;

// The convex pieces that are left of the wanted faces, in the order of their brushes.
CirFaceList cir_csg_faces(CirWorkspace *work, const CirPolyhedra *all, const CirCsgRules *rules);

// contents.c: what is drawn.
CirCsgRules cir_csg_drawn_rules(const CirMapImport *map);

// What the tree is split along: the skin of the structural brushes, hints and area portals.
CirCsgRules cir_csg_divider_rules(const CirMapImport *map);

// The skin around all the shapes.
CirCsgRules cir_csg_union_rules(void);

// It blocks sight and seals the map.
bool cir_brush_is_structural(const CirMapBrush *brush);
