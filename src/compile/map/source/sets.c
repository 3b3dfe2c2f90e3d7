#include "compile/map/source/sets.h"

#include <stdlib.h>

#define LIQUIDS (CIR_CONTENTS_WATER | CIR_CONTENTS_SLIME | CIR_CONTENTS_LAVA)
#define MARKERS (CIR_CONTENTS_ORIGIN | CIR_CONTENTS_AREA_PORTAL | CIR_CONTENTS_HINT)

#define DEFAULT_SMOOTH_ANGLE 89.0f

// One entity's brushes on their way into a set.
typedef struct Adding {
    CirMapImport *map;
    CirMapTextures *textures;
    const CirWrittenMap *written;
    CirMapRole role;
    CirMapTextureUse use; // What the entity asks of all its faces.
    float smooth_angle;
} Adding;

static float read_smooth_angle(const CirMapEntity *entity)
{
    const char *text = cir_map_entity_value(entity, "_phong_angle");
    text = text != NULL ? text : cir_map_entity_value(entity, "_shadeangle");
    const float angle = text != NULL ? strtof(text, NULL) : 0;
    if (angle > 0) {
        return CIR_MIN(angle, 180.0f);
    }
    return cir_map_entity_is_set(entity, "_phong") ? DEFAULT_SMOOTH_ANGLE : 0;
}

static float read_opacity(const CirMapEntity *entity)
{
    const char *text = cir_map_entity_value(entity, "alpha");
    const float opacity = text != NULL ? strtof(text, NULL) : 0;
    return opacity > 0 && opacity < 1 ? opacity : 0;
}

static bool find_material(const Adding *adding, CirMapFaceFlags flags, CirPlace place,
                          uint32_t *material)
{
    CirMapTextureUse use = adding->use;
    use.name = adding->written->names.items[*material];
    use.flags = flags;
    use.place = place;
    return cir_map_textures_find(adding->textures, &use, material);
}

static bool add_side(const Adding *adding, const CirWrittenSide *face, CirMapSide *side)
{
    *side = face->side;
    if (!find_material(adding, face->flags, side->place, &side->material)) {
        return false;
    }

    const CirMapMaterial *material = &adding->map->materials[side->material];
    for (uint32_t i = 0; face->is_in_texels && i < 4; i++) {
        side->u_axis[i] /= material->width;
        side->v_axis[i] /= material->height;
    }
    return true;
}

// How much say a face has in what its brush is. Caulk, which only fills in the rest, has least.
static uint32_t rank_material(const CirMapMaterial *material)
{
    const uint32_t contents = material->contents & ~(uint32_t)CIR_CONTENTS_DETAIL;
    if ((contents & MARKERS) != 0) {
        return 4;
    }
    if (material->resource != 0 || (contents & LIQUIDS) != 0) {
        return 3;
    }
    if (contents == CIR_CONTENTS_SOLID) {
        return 1;
    }
    return contents != 0 ? 2 : 0;
}

// Where faces of one rank disagree, the first holds.
static void settle_contents(const CirMapImport *map, CirMapBrush *brush)
{
    uint32_t best_rank = 0;
    uint32_t detail = 0;
    bool is_see_through = false;
    brush->contents = brush->side_count == 0 ? CIR_CONTENTS_SOLID : 0;

    for (uint32_t i = 0; i < brush->side_count; i++) {
        const CirMapMaterial *material = &map->materials[brush->sides[i].material];
        if (rank_material(material) > best_rank) {
            best_rank = rank_material(material);
            brush->contents = material->contents;
        }
        detail |= material->contents & CIR_CONTENTS_DETAIL;
        is_see_through = is_see_through || material->is_see_through;
    }

    const bool is_solid = (brush->contents & CIR_CONTENTS_SOLID) != 0;
    const bool is_only_drawn = best_rank > 0 && brush->contents == 0;
    brush->is_opaque = is_solid && !is_see_through;
    if ((is_solid && is_see_through) || is_only_drawn) {
        detail = CIR_CONTENTS_DETAIL;
    }
    brush->contents |= best_rank > 0 ? detail : 0;
}

static void apply_role(CirMapRole role, CirMapBrush *brush)
{
    if ((brush->contents & CIR_CONTENTS_ORIGIN) != 0) {
        return;
    }

    if (role == CIR_MAP_ROLE_TRIGGER || role == CIR_MAP_ROLE_AREA_PORTAL) {
        brush->contents =
            role == CIR_MAP_ROLE_TRIGGER ? CIR_CONTENTS_TRIGGER : CIR_CONTENTS_AREA_PORTAL;
        brush->is_opaque = false;
    } else if (role >= CIR_MAP_ROLE_DETAIL && brush->contents != 0) {
        brush->contents |= CIR_CONTENTS_DETAIL;
        brush->is_opaque = brush->is_opaque && role == CIR_MAP_ROLE_DETAIL;
    }

    if (role == CIR_MAP_ROLE_ILLUSIONARY) {
        brush->contents &= ~(uint32_t)CIR_CONTENTS_SOLID;
    }
}

static bool add_brush(const Adding *adding, const CirWrittenBrush *written, CirMapBrushSet *set)
{
    CirCompileJob *job = adding->map->job;
    CirMapBrush brush = {
        .sides = CIR_ARENA_NEW(job->arena, CirMapSide, written->sides.count),
        .side_count = written->sides.count,
        .smooth_angle = adding->smooth_angle,
        .place = written->place,
    };
    if (brush.sides == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t i = 0; i < brush.side_count; i++) {
        const CirWrittenSide *face = &adding->written->sides.items[written->sides.first + i];
        if (!add_side(adding, face, &brush.sides[i])) {
            return false;
        }
    }

    settle_contents(adding->map, &brush);
    apply_role(adding->role, &brush);

    // One that neither shows nor holds anything is a note for another game's compiler.
    if (brush.contents != 0) {
        set->brushes[set->brush_count++] = brush;
    }
    return true;
}

bool cir_map_add_to_set(CirMapImport *map, CirMapTextures *textures, const CirWrittenMap *written,
                        const CirWrittenEntity *entity, CirMapRole role, CirMapBrushSet *set)
{
    const Adding adding = {
        .map = map,
        .textures = textures,
        .written = written,
        .role = role,
        .use.is_hidden = role == CIR_MAP_ROLE_TRIGGER || role == CIR_MAP_ROLE_AREA_PORTAL,
        .use.is_double_sided = cir_map_entity_is_set(&entity->entity, "_mirrorinside"),
        .use.opacity = role == CIR_MAP_ROLE_ENTITY ? read_opacity(&entity->entity) : 0,
        .smooth_angle = read_smooth_angle(&entity->entity),
    };

    for (uint32_t i = 0; i < entity->brushes.count; i++) {
        if (!add_brush(&adding, &written->brushes.items[entity->brushes.first + i], set)) {
            return false;
        }
    }

    for (uint32_t i = 0; i < entity->patches.count; i++) {
        CirMapPatch *patch = &set->patches[set->patch_count++];
        *patch = written->patches.items[entity->patches.first + i];
        if (!find_material(&adding, (CirMapFaceFlags){0}, patch->place, &patch->material)) {
            return false;
        }
    }
    return true;
}
