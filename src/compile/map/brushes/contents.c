// Which brush hides the faces of which, by what they are made of.
#include "compile/map/brushes/csg.h"

#define LIQUIDS (CIR_CONTENTS_WATER | CIR_CONTENTS_SLIME | CIR_CONTENTS_LAVA)
#define MARKERS (CIR_CONTENTS_AREA_PORTAL | CIR_CONTENTS_ORIGIN | CIR_CONTENTS_HINT)

static bool is_opaque(const CirMapBrush *brush)
{
    return brush->is_opaque && (brush->contents & MARKERS) == 0;
}

bool cir_brush_is_structural(const CirMapBrush *brush)
{
    return is_opaque(brush) && (brush->contents & CIR_CONTENTS_DETAIL) == 0;
}

static bool is_drawn(const CirMapImport *map, const CirFace *face)
{
    return map->materials[face->side->material].resource != 0 &&
           (face->brush->contents & MARKERS) == 0;
}

static bool is_all_of(const CirPolyhedron *shape, uint32_t material)
{
    for (uint32_t i = 0; i < shape->face_count; i++) {
        if (shape->faces[i].side->material != material) {
            return false;
        }
    }
    return true;
}

// Of two faces in one place, that of the higher rank is drawn: lava over slime over water.
static uint32_t rank_of(const CirMapBrush *brush)
{
    if (is_opaque(brush)) {
        return LIQUIDS + 2;
    }
    return (brush->contents & LIQUIDS) != 0 ? brush->contents & LIQUIDS : LIQUIDS + 1;
}

static bool hides_drawn(const CirMapImport *map, const CirOverlap *overlap)
{
    const CirMapBrush *own = overlap->face->brush;
    const CirMapBrush *other = overlap->other->brush;
    if (overlap->flush != NULL) {
        const bool other_wins = rank_of(other) == rank_of(own) ? overlap->other_is_later
                                                               : rank_of(other) > rank_of(own);
        return other_wins && is_drawn(map, overlap->flush);
    }

    if (is_opaque(other) || is_opaque(own)) {
        return is_opaque(other);
    }
    if ((own->contents & LIQUIDS) != 0 && (other->contents & LIQUIDS) != 0) {
        return rank_of(other) >= rank_of(own);
    }

    // Panes of one glass are one pane. What is not solid, such as leaves, may cross freely.
    return (own->contents & other->contents & CIR_CONTENTS_SOLID) != 0 &&
           is_all_of(overlap->other, overlap->face->side->material);
}

CirCsgRules cir_csg_drawn_rules(const CirMapImport *map)
{
    return (CirCsgRules){is_drawn, hides_drawn, map};
}

static bool is_divider(const CirMapImport *map, const CirFace *face)
{
    const uint32_t contents = face->brush->contents;
    if ((contents & CIR_CONTENTS_AREA_PORTAL) != 0) {
        return true;
    }
    if ((contents & CIR_CONTENTS_HINT) != 0) {
        return (map->materials[face->side->material].contents & CIR_CONTENTS_HINT) != 0;
    }
    return cir_brush_is_structural(face->brush);
}

static bool hides_divider(const CirMapImport *map, const CirOverlap *overlap)
{
    (void)map;
    const bool is_contest = overlap->flush != NULL && cir_brush_is_structural(overlap->face->brush);
    return cir_brush_is_structural(overlap->other->brush) &&
           (!is_contest || overlap->other_is_later);
}

CirCsgRules cir_csg_divider_rules(const CirMapImport *map)
{
    return (CirCsgRules){is_divider, hides_divider, map};
}

static bool hides_in_union(const CirMapImport *map, const CirOverlap *overlap)
{
    (void)map;
    return overlap->flush == NULL || overlap->other_is_later;
}

CirCsgRules cir_csg_union_rules(void)
{
    return (CirCsgRules){.hides = hides_in_union};
}
