// render/baked/bake.h: one CirBakedLight, as it is drawn: with its styles at their levels.
//
// The lightmap has 8 bits a channel, which a software rasteriser filters several times faster than
// floats. Its curve, which core/shaders/baked_light.glsl undoes, is like sRGB's up to `scale`, and
// reaches a hundred times that.
#pragma once

#include "draw/scene.h"
#include "map/baked_light.h"
#include "render/device/device.h"

// One of a style's patches or probes, in the list of a tile of the lightmap or of a probe.
typedef struct CirStyleLink {
    uint32_t style;
    uint32_t item;
    uint32_t next; // An index into the links, plus 1. 0 ends the list.
} CirStyleLink;

typedef struct CirLiveBake {
    CirName name;
    CirResource *resource;
    uint32_t version;          // Of the resource, when `data` was taken from it.
    const CirBakedLight *data; // NULL until it has arrived.
    const CirScene *user;      // The first world that has it in this frame. NULL: none has.

    CirGpuTexture lightmap; // Null if it has none.
    float scale;

    CIR_ARRAY(float) levels; // By style.
    CIR_ARRAY(CirStyleLink) links;
    CIR_ARRAY(uint32_t) tile_links;  // The start of each list, as a link's `next`.
    CIR_ARRAY(uint32_t) probe_links; // Likewise. Empty if there are no styles.
    CIR_ARRAY(bool) stale_tiles;
} CirLiveBake;

// Puts a style's item at the head of a list. False when memory runs out.
bool cir_live_bake_link(CirLiveBake *bake, CirHeap *heap, uint32_t *list, uint32_t style,
                        uint32_t item);

// lightmap.c

// False after reporting a failure.
bool cir_lightmap_create(CirLiveBake *bake, CirDevice *device);

// Notes that a style's level has changed.
void cir_lightmap_spoil(CirLiveBake *bake, uint32_t style);

// Composes and uploads the tiles that those styles reach. Outside a pass.
void cir_lightmap_refresh(CirLiveBake *bake, CirDevice *device, CirGpuCommands *commands);

// probes.c

typedef struct CirAmbientCube {
    CirVec3 sides[CIR_PROBE_SIDES];
} CirAmbientCube;

// Probes, added up with their weights.
typedef struct CirProbeSum {
    CirAmbientCube light;
    float weight; // Far below the count of points if the probes around them are buried.
} CirProbeSum;

// False when memory runs out.
bool cir_probes_link_styles(CirLiveBake *bake, CirHeap *heap);

// From 1 within the grid, to 0 a cell and a half outside it.
float cir_probes_cover(const CirProbeGrid *grid, CirBounds box);

// Adds the eight probes around a point, or around the nearest place in the grid. It has probes.
void cir_probes_gather(const CirLiveBake *bake, CirVec3 point, CirProbeSum *sum);
