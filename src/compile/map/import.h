// compile/map/import.h: what each kind of map is read into, and the shared steps make a level of.
//
// An importer keeps the file's own units and axes: map units, with Z up. It must give indices that
// are in range and numbers that are finite. The game's point (x, y, z) is the map's (x, z, -y) over
// the units to a metre.
//
// Ownership: all lives in the job's arena.
#pragma once

#include "base/pixel_format.h"
#include "compile/job.h"
#include "map/bsp.h"

// The import settings in `NAME.map.import`.
typedef struct CirMapSettings {
    float units_per_metre;
    float lightmap_units;       // The side of a lightmap's texel, in map units.
    CIR_LIST(CirText) textures; // Folders and WAD files.
    uint32_t material_size;     // In texels, of a material that has no image to measure.
    CirFilter filter;
    uint32_t max_leaves; // A map whose tree needs more is left undivided.
} CirMapSettings;

// The points where dot(point, normal) = distance. A brush is behind each of its planes.
typedef struct CirMapPlane {
    double normal[3];
    double distance;
} CirMapPlane;

// What a texture's name stands for.
typedef struct CirMapMaterial {
    const char *name; // As it is written.
    CirName resource; // A material. 0: faces with it are not drawn.
    uint32_t width;   // Of its image, in the texels that a .map file counts in. Above 0.
    uint32_t height;
    uint32_t contents;   // The CirContents that it gives to a brush of a .map file.
    bool is_sky;         // It shows the sky and lets its light in.
    bool is_see_through; // Cut out or blended, so it hides nothing.
    bool is_unlit;       // It needs no room in the lightmap.
} CirMapMaterial;

typedef struct CirMapVertex {
    CirVec3 position;
    CirVec3 normal;
    CirVec2 uv;       // 1 is the width of the image, and (0, 0) its top left.
    CirVec2 light_uv; // See CirMapImport's `has_own_light` and CirMapSurface's `is_curved`.
    CirVec4 color;    // Linear. White unless the file has colours.
} CirMapVertex;

// A face, a patch or a displacement.
typedef struct CirMapSurface {
    uint32_t material;
    CirMapVertex *vertices;
    uint32_t vertex_count;
    uint32_t *indices; // Triangles, counter-clockwise from the front.
    uint32_t index_count;
    bool is_curved; // Not flat. In a .map file its `light_uv` then unrolls it, in map units.
    bool is_solid;  // Its triangles collide, as a patch's do, since no brush stands for them.
} CirMapSurface;

// A brush as something to collide with or to be inside.
typedef struct CirMapSolid {
    CirMapPlane *planes;
    uint32_t plane_count;
    uint32_t contents; // CirContents.
} CirMapSolid;

// The world, or the shape of one brush entity.
typedef struct CirMapModel {
    CirMapSurface *surfaces;
    uint32_t surface_count;
    CirMapSolid *solids;
    uint32_t solid_count;

    // Both are in the world's space, as they stand at the start. The entity is placed at `origin`,
    // and turns about it. Without `has_origin`, that is the middle of the model.
    CirVec3 origin;
    bool has_origin;
} CirMapModel;

typedef struct CirMapKey {
    const char *key; // Both are UTF-8.
    const char *value;
    CirPlace place; // Zero in a binary file.
} CirMapKey;

typedef struct CirMapEntity {
    CirMapKey *keys; // Of two that are the same, the later holds.
    uint32_t key_count;
    uint32_t model; // CIR_BSP_NONE for a point entity.
    CirPlace place;
} CirMapEntity;

// A convex opening between two clusters. It is counter-clockwise from the front one.
typedef struct CirMapPortal {
    const CirVec3 *points;
    uint32_t point_count;
    CirMapPlane plane;
    uint32_t front_cluster;
    uint32_t back_cluster;
} CirMapPortal;

typedef struct CirMapImport {
    CirCompileJob *job;
    CirMapSettings settings;
    CirBspSummary summary; // But for `triangles` and the start, which the shared steps find.

    // The targetnames of a .map file's area portals. NULL ends them.
    const char **portal_names;

    CirMapEntity *entities; // The first is the worldspawn. Editors' groups are merged into that.
    uint32_t entity_count;
    CirMapModel *models; // The first is the world.
    uint32_t model_count;
    CirMapMaterial *materials;
    uint32_t material_count;
    uint32_t patch_vertex_count; // Of those that have been cut so far.

    // The tree, as in a CirBsp but in the map's space. Marks index the world's `surfaces`.
    CirBspNode *nodes;
    uint32_t node_count;
    CirBspLeaf *leaves;
    uint32_t leaf_count;
    uint32_t cluster_count;
    uint32_t *marks;
    uint32_t mark_count;
    CirBspAreaPortal *area_portals;
    uint32_t area_portal_count;
    uint32_t area_count;

    // A .map file gives portals, from which its visibility is worked out later. A .bsp file gives
    // the rows of a CirVisibility, or NULL.
    const uint8_t *visibility_rows;
    CirMapPortal *portals;
    uint32_t portal_count;

    uint32_t leak_entity; // The index of the one that the leak starts from.
    CirVec3 *leak;
    uint32_t leak_count;

    // The importer has filled each `light_uv`, from 0 to 1 over one lightmap, and has emitted that
    // as the part "light". Otherwise the shared steps lay out a lightmap for each model.
    bool has_own_light;
    uint32_t light_width; // Of that lightmap.
    uint32_t light_height;
} CirMapImport;

// The value of a key, or NULL.
const char *cir_map_entity_value(const CirMapEntity *entity, const char *key);

// The three numbers of a key such as "origin". False if it is absent or is anything else.
bool cir_map_entity_vector(const CirMapEntity *entity, const char *key, CirVec3 *vector);

// Puts the names in the summary's list of textures: in order, each once, and without "".
bool cir_map_list_textures(CirMapImport *map, const char *const *names, uint32_t count);

// The same for the names of the map's materials.
bool cir_map_list_materials(CirMapImport *map);

static inline CirVec3 cir_map_direction(CirVec3 direction)
{
    return (CirVec3){{direction.x, direction.z, -direction.y}};
}

static inline CirVec3 cir_map_point(const CirMapImport *map, CirVec3 point)
{
    const float units = map->settings.units_per_metre;
    return (CirVec3){{point.x / units, point.z / units, -point.y / units}};
}
