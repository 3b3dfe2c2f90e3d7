// ui/sketch.h: makes the quads of a flat shape or a sprite, in a space of its own.
#pragma once

#include "ui/paint.h"
#include "ui/sprites/library.h"

// Takes a rectangle, a line on the screen, a box or a sprite. Appends to `sketch`, and gives what
// takes that to the pen's space. False if there is no room.
bool cir_sketch_item(CirCanvasList *sketch, CirSpriteLibrary *sprites, const CirCanvasItem *item,
                     CirCanvasTransform *transform);
