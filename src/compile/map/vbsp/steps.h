// compile/map/vbsp/steps.h: the steps of importing a VBSP file, in their order.
#pragma once

#include "compile/lightmap/atlas.h"
#include "compile/map/import.h"
#include "compile/map/vbsp/lumps.h"
#include "map/baked_light.h"

typedef struct CirVbspImport {
    CirMapImport *map;
    CirVbsp bsp;
    bool *is_blended; // For each texture: the vertices' alpha mixes a second image into it.

    // For each face, from its own light's texels to the atlas.
    CirChart *charts;
} CirVbspImport;

// One for each texture. Only those that some face shows get a resource.
bool cir_vbsp_make_materials(CirVbspImport *import);

// Packs the lightmaps, and emits them with the probes as the part "light".
bool cir_vbsp_emit_light(CirVbspImport *import);

// For the step above. A map with no samples gets no probes.
bool cir_vbsp_convert_probes(const CirVbspImport *import, CirProbeGrid *grid);

// Each of the model's faces becomes a surface, though it may be an empty one.
bool cir_vbsp_convert_faces(const CirVbspImport *import, uint32_t model);

// For the step above, given a surface that has the four corners of the face, clockwise.
bool cir_vbsp_displace(const CirVbspImport *import, uint32_t face, CirMapSurface *surface);

bool cir_vbsp_convert_brushes(const CirVbspImport *import);

// Gives each brush entity's model the turn of its `angles`.
bool cir_vbsp_turn_models(CirMapImport *map);

// With its clusters, their visibility, its areas and their portals.
bool cir_vbsp_convert_tree(const CirVbspImport *import);

// The index of the texture that a face shows, or CIR_BSP_NONE.
static inline uint32_t cir_vbsp_shown_texture(const CirVbsp *bsp, const CirVbspFace *face)
{
    if (face->mapping < 0 || face->edge_count < 3) {
        return CIR_BSP_NONE;
    }

    const CirVbspMapping *mapping = &bsp->mappings.items[face->mapping];
    const uint32_t hiding = CIR_VBSP_NO_DRAW | CIR_VBSP_TRIGGER | CIR_VBSP_HINT | CIR_VBSP_SKIP;
    const bool is_sky = (mapping->flags & (CIR_VBSP_SKY | CIR_VBSP_FLAT_SKY)) != 0;
    const bool is_hidden = !is_sky && face->displacement < 0 && (mapping->flags & hiding) != 0;
    return mapping->texture < 0 || is_hidden ? CIR_BSP_NONE : (uint32_t)mapping->texture;
}

// In the units of a light sample. Those of a lightmap are 255 times smaller.
CirVec3 cir_vbsp_color(CirVbspColor color);
