// compile/light/lightmap.h: turns the light at a layer's sites into texels.
#pragma once

#include "compile/light/seams.h"

// Room for the work, which every layer reuses.
typedef struct CirLightmapCanvas {
    CirTexel *image;
    CirStitches stitches;
} CirLightmapCanvas;

// Once the sites are settled. It also gives a site to the texels just outside each chart.
bool cir_lightmap_canvas_create(CirBaker *baker, CirLightmapCanvas *canvas);
void cir_lightmap_canvas_destroy(const CirBaker *baker, CirLightmapCanvas *canvas);

// Draws the layer from `direct` and `gathered`, and spoils the first of those.
bool cir_lightmap_draw(CirBaker *baker, const CirBakeLayer *layer, CirLightmapCanvas *canvas);

// Packs what has been drawn into `arena`: all of it, or the patches that are not black.
bool cir_lightmap_pack(const CirBaker *baker, const CirLightmapCanvas *canvas, CirArena *arena,
                       CirBakedLight *baked);
bool cir_lightmap_pack_style(const CirBaker *baker, const CirLightmapCanvas *canvas,
                             CirArena *arena, CirBakedStyle *style);
