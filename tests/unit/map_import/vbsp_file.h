// map_import/vbsp_file.h: writes a tiny Source map.
//
// Its floor is 64 units square at Z = 0, with air above that the plane X = 32 parts into two
// clusters and two areas. Face 0 is that floor, and face 1 a displacement over it. Face 2 is model
// 1, whose entity is at X = 100. Each model has a brush.
#pragma once

#include "base/buffer.h"

typedef struct VbspFile {
    const char *path;
    const void *bytes;
    size_t size;
} VbspFile;

typedef struct VbspDesc {
    uint32_t version; // 0: 20. Version 19 has the older leaves, and 21 the other lump headers.
    bool is_packed;   // With LZMA: each lump, and each embedded file.
    bool is_hdr;
    const VbspFile *files;
    uint32_t file_count;
    bool is_dark;     // Its lightmaps are black.
    bool is_deflated; // Each embedded file.
    const char *keys; // More for the entity of model 1, or NULL.
} VbspDesc;

// Its one texture is "brick/wall".
void write_vbsp(CirBuffer *file, VbspDesc desc);
