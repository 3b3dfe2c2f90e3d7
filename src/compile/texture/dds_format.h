// compile/texture/dds_format.h: the many ways in which a DDS file names the format of its pixels.
#pragma once

#include "base/pixel_format.h"

typedef struct CirDdsFormat {
    CirPixelFormat format; // None if the file's is not supported.

    // If this is not 0, each pixel is an integer of so many bytes, to be unpacked to R8G8B8A8.
    uint32_t packed_size;
    uint64_t masks[4]; // The bits of red, green, blue and alpha. 0: the channel is absent.
} CirDdsFormat;

// From the 32 bytes of a DDS_PIXELFORMAT.
CirDdsFormat cir_dds_legacy_format(const uint8_t *description);

// From a DXGI_FORMAT.
CirDdsFormat cir_dds_dxgi_format(uint32_t number);

void cir_dds_unpack(const CirDdsFormat *format, const uint8_t *packed, size_t count,
                    uint8_t *pixels);
