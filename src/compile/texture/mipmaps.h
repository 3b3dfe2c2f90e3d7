// compile/texture/mipmaps.h: makes the smaller levels of an image.
#pragma once

#include "compile/texture/image.h"
#include "jobs/jobs.h"

// Adds levels until the image has `mip_count`, in the room that cir_image_allocate leaves for them.
// An image whose format cannot be filtered, such as a compressed one, stays as it is.
void cir_image_add_mipmaps(CirJobs *jobs, CirImage *image, CirTextureUsage usage,
                           uint32_t mip_count);
