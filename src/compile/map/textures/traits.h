// compile/map/textures/traits.h: what a texture's name and a face's flags say, with no file read.
#pragma once

#include "compile/map/textures/textures.h"

typedef struct CirMapTraits {
    uint32_t contents; // CirContents.
    bool is_hidden;
    bool is_gap; // Hidden, and yet no wall: what is behind it must be kept.
    bool is_sky;
    bool is_cut_out;
    bool is_liquid; // It ripples, and is seen from both sides.
    bool is_flowing;
    float opacity;
    float glow; // How much of its own colour it gives off.
} CirMapTraits;

CirMapTraits cir_map_traits_of_name(const char *name, CirMapGame game);

void cir_map_traits_add_flags(CirMapTraits *traits, CirMapFaceFlags flags, CirMapGame game);
