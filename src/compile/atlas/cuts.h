// compile/atlas/cuts.h: the pieces of images that an atlas's frames are, and packing them.
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "compile/job.h"
#include "compile/texture/image.h"
#include "ui/sprites/atlas_source.h"

enum {
    CIR_ATLAS_LEVEL_COUNT = 4
};

typedef struct CirAtlasCut {
    const CirImage *image;
    uint32_t left;
    uint32_t top;
    uint32_t width;
    uint32_t height;
    uint32_t packed_left;
    uint32_t packed_top;
} CirAtlasCut;

typedef CIR_ARRAY(uint32_t) CirCutIndices;

// Zero, with a job, is empty. Each file is decoded once, and a piece that is used twice is one cut.
typedef struct CirAtlasCuts {
    CirCompileJob *job;
    CIR_ARRAY(CirAtlasCut) cuts;
    CirMap images;  // By path. NULL if it has been reported.
    CirMap indices; // By a hash of the cut.
    uint64_t decoded_texels;
    uint32_t frame_count;
} CirAtlasCuts;

// Each of these reports what is wrong.

// Replaces `frames` with the index of a cut for each of the sprite's frames: at least one.
bool cir_atlas_cut_sprite(CirAtlasCuts *cuts, const CirSpriteSource *sprite, CirCutIndices *frames);

// Gives each cut its place, and makes the image in the job's arena.
bool cir_atlas_pack(CirAtlasCuts *cuts, CirImage *packed);

void cir_atlas_cuts_free(CirAtlasCuts *cuts);
