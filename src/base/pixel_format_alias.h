// base/pixel_format_alias.h: what other graphics interfaces call the pixel formats, for messages.
#pragma once

#include "base/pixel_format.h"

// The format that a name from OpenGL, GLSL, Vulkan, Direct3D or WebGPU stands for, or the nearest
// that holds as much. CIR_PIXEL_NONE if there is none.
CirPixelFormat cir_pixel_format_meant(const char *typed);
