// compile/model/strain.h: a mesh part of the way into its shapes, and bent at its joints.
//
// The simplifier sees only positions. At rest it would merge a straight arm's elbow, or a flat
// cheek that a shape puffs out, for nothing. Given these, it keeps what moves apart.
#pragma once

#include "compile/model/vertices.h"

// A shape is strained by about half, so its error at a weight of 0 or 1 may be this many times
// more.
#define CIR_SHAPE_STRAIN_SCALE 2.0f

// The vertices' own positions if nothing deforms them. NULL when memory runs out.
const CirVec3 *cir_strained_positions(CirArena *arena, const CirVertices *vertices);
