// Images for the tests of sprites.
#pragma once

#include "support/project.h"

// Writes a TGA file whose texel at (x, y) is {x, y, blue, 255}, each modulo 256.
void cir_test_write_image(CirTestProject *project, const char *path, uint32_t width,
                          uint32_t height, uint8_t blue);
