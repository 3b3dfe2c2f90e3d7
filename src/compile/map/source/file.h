// compile/map/source/file.h: a .map file of any flavour, as it is written.
//
// Ownership: all lives in the job's arena.
#pragma once

#include "compile/map/import.h"

typedef struct CirMapSide {
    CirMapPlane plane; // Its normal is of length 1; or zero, if the three points are in a line.
    uint32_t material;

    // Every flavour's way of placing a texture, as u = dot(point, u_axis) + u_axis[3], where 1 is
    // the width of the image.
    double u_axis[4];
    double v_axis[4];
    CirPlace place;
} CirMapSide;

typedef struct CirMapBrush {
    CirMapSide *sides;
    uint32_t side_count;
    uint32_t contents;  // CirContents, from its textures, its flags and its entity's class.
    bool is_opaque;     // It hides what is behind it: solid, and with nothing see-through on it.
    float smooth_angle; // In degrees: faces that meet at less share normals. From `_phong`.
    CirPlace place;
} CirMapBrush;

// Biquadratic Bezier patches, side by side. Both sizes are odd, and at least 3.
typedef struct CirMapPatch {
    CirMapVertex *controls; // The one in row R and column C is at R * columns + C. A row is one
    uint32_t rows;          // bracketed line of the file. They have a position and a `uv`.
    uint32_t columns;
    uint32_t material;
    CirPlace place;
} CirMapPatch;

// The brushes and patches of the world, or of one brush entity.
typedef struct CirMapBrushSet {
    CirMapBrush *brushes;
    uint32_t brush_count;
    CirMapPatch *patches;
    uint32_t patch_count;
} CirMapBrushSet;

// Reads the job's file. Fills the map's summary, entities and materials, and sizes its `models`,
// which are left empty. Gives a set for each model. Groups, layers, detail classes and
// func_areaportal are merged into the world, and layers that are not exported are left out.
bool cir_map_read_source(CirMapImport *map, CirMapBrushSet **sets);
