// compile/texture/import.h: turns the bytes of an image file into a texture.
#pragma once

#include "asset/texture.h"
#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/source.h"
#include "compile/texture/image.h"
#include "jobs/jobs.h"

typedef enum CirTextureCompression {
    CIR_COMPRESSION_NONE,
    CIR_COMPRESSION_AUTO, // BC5 for a normal map, BC3 where there is alpha, else BC1.
    CIR_COMPRESSION_BC1,
    CIR_COMPRESSION_BC3,
    CIR_COMPRESSION_BC5,
} CirTextureCompression;

// A texture's import settings. A model's settings may hold one too, for its embedded images.
typedef struct CirTextureSettings {
    bool mipmaps;
    CirTextureCompression compression;
    uint32_t max_size; // 0: any.
    CirFilter filter;
    CirWrap wrap;
} CirTextureSettings;

// The defaults, as the contents of an initialiser.
#define CIR_TEXTURE_SETTINGS_FIELDS .mipmaps = true, .wrap = CIR_WRAP_REPEAT

extern const CirType cir_type_texture_settings;

typedef struct CirTextureImport {
    CirArena *arena; // Gets the texture's pixels.
    CirJobs *jobs;
    CirDiagnostics *diagnostics;
    CirTextureUsage usage;
    const CirTextureSettings *settings; // NULL: the defaults.
} CirTextureImport;

// The format is told from the content, so `source.path` serves only for errors.
bool cir_texture_import(const CirTextureImport *import, CirSource source, CirTexture *texture);

// The same for an image that is decoded, with pixels from cir_image_allocate.
bool cir_texture_from_image(const CirTextureImport *import, const char *path, CirImage image,
                            CirTexture *texture);
