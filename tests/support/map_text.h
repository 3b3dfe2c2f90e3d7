// support/map_text.h: writes the text of a small .map file, in the standard flavour.
//
//     CirBuffer text = {.heap = &project->heap};
//     cir_test_map_begin(&text, "worldspawn", NULL);
//     cir_test_map_room(&text, CIR_TEST_BOX(0, 0, 0, 256, 256, 128), "wall");
//     cir_test_map_end(&text);
//     cir_test_map_point(&text, "info_player_start", (CirVec3){{64, 64, 24}}, "angle", "90", NULL);
//     cir_test_project_write(project, "room.map", cir_buffer_text(&text));
//     cir_buffer_free(&text);
//
// All is in map units, with Z up.
#pragma once

#include "base/buffer.h"

// The least corner, then the greatest.
#define CIR_TEST_BOX(x0, y0, z0, x1, y1, z1) ((CirBounds){{{x0, y0, z0}}, {{x1, y1, z1}}})

// Opens an entity. The rest is keys and their values, then NULL.
void cir_test_map_begin(CirBuffer *text, const char *class_name, ...) __attribute__((sentinel));
void cir_test_map_end(CirBuffer *text);

// A whole entity that has no brushes. The rest is as above.
void cir_test_map_point(CirBuffer *text, const char *class_name, CirVec3 origin, ...)
    __attribute__((sentinel));

// One brush, which takes eight lines.
void cir_test_map_box(CirBuffer *text, CirBounds box, const char *texture);

// Six brushes, 16 units thick, that seal the space `inside`.
void cir_test_map_room(CirBuffer *text, CirBounds inside, const char *texture);
