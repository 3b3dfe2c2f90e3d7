// compile/texture/compress.h: block compression.
#pragma once

#include "compile/texture/image.h"
#include "jobs/jobs.h"

// Replaces an R8G8B8A8 image with one in `format`: BC1, which drops alpha, BC3, or BC5, which keeps
// only red and green. The new pixels live in `arena`. False when memory runs out.
bool cir_image_compress(CirArena *arena, CirJobs *jobs, CirImage *image, CirPixelFormat format);
