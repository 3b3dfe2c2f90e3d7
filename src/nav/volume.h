// nav/volume.h: an obstacle, an area or a link, as a mesh has it: in the world, and in plain bytes.
#pragma once

#include "nav/field.h"
#include "nav/nav.h"

enum {
    CIR_NAV_KIND_COUNT = 16, // One for each of Detour's flags. Plain ground has the first.
    CIR_NAV_MAX_OUTLINE = 32,
};

typedef enum CirNavRole {
    CIR_NAV_OBSTACLE,
    CIR_NAV_AREA,
    CIR_NAV_LINK,
    CIR_NAV_ROLE_COUNT,
} CirNavRole;

typedef struct CirNavVolume {
    CirEntity entity;
    CirName kind;    // Only ever compared, so its text is not saved.
    CirVec3 center;  // For a link, its start.
    CirVec3 axes[3]; // From the middle to three sides. For a link, the first goes to its end.
    float cost;
    float reach;
    uint8_t role;  // CirNavRole
    uint8_t shape; // CirNavShape
    uint8_t is_one_way;
    uint8_t area;      // Stands for its kind and cost together.
    uint8_t kind_slot; // Stands for its kind.
    uint8_t reserved[3];
} CirNavVolume;

// What each area of a mesh stands for.
typedef struct CirNavAreas {
    CirName kinds[CIR_NAV_AREA_COUNT];
    float costs[CIR_NAV_AREA_COUNT];
    uint16_t flags[CIR_NAV_AREA_COUNT]; // One bit, for its kind. 0: the area is not in use.
} CirNavAreas;

// A volume seen from above.
typedef struct CirNavOutline {
    CirVec2 corners[2 * CIR_NAV_MAX_OUTLINE];
    uint32_t count;
    CirBounds bounds;
} CirNavOutline;

// Reads one item of a role's component array. False if a mesh for this radius has no use for it.
bool cir_nav_volume_read(CirContext *context, CirNavRole role, CirEntity entity, const void *item,
                         float radius, CirNavVolume *volume);

const CirComponentType *cir_nav_role_component(CirNavRole role);

// Whether one that was read from a file is safe to use.
bool cir_nav_volume_is_sound(const CirNavVolume *volume);

// Whether they are the same but for a move of less than `tolerance`.
bool cir_nav_volume_is_like(const CirNavVolume *a, const CirNavVolume *b, float tolerance);

// The tiles whose shape it has a part in. A link has none.
CirNavTileRange cir_nav_volume_tiles(const CirNavVolume *volume, const CirNavGrid *grid);

void cir_nav_volume_outline(const CirNavVolume *volume, CirNavOutline *outline);

// Changes the areas of a tile's voxels. The order of volumes makes no difference.
void cir_nav_volume_mark(const CirNavVolume *volume, const CirNavGrid *grid, uint32_t tile,
                         const CirNavAreas *areas, CirNavField *field);

CirNavAreas cir_nav_areas_list(const CirNavVolume *volumes, uint32_t count);

// Gives a volume the area that has its kind and cost, or else a free one. With none left it gives
// false, and the volume counts as plain ground.
bool cir_nav_areas_assign(CirNavAreas *areas, CirNavVolume *volume);
