// Numbers the kinds and costs of a mesh's volumes, and applies a .nav_filter file to them.
#include "nav/mesh.h"

#include "base/name.h"
#include "cirrate/resource.h"

#define GROUND_KIND "ground"

typedef struct KindCost {
    CirName kind;
    float cost;
} KindCost;

typedef struct Filter {
    CIR_LIST(KindCost) costs;
    CIR_LIST(CirName) avoid;
} Filter;

static const CirField cost_fields[] = {
    {CIR_FIELD(KindCost, kind, &cir_type_name), .doc = "The `kind` of an area or a link."},
    {CIR_FIELD(KindCost, cost, &cir_type_float), .min = 1, .max = CIR_NAV_HIGHEST_COST,
     .doc = "What a metre of it costs."},
};
static const CirType cost_type = {CIR_STRUCT("nav_cost", KindCost, cost_fields)};

static const CirField filter_fields[] = {
    {CIR_FIELD(Filter, costs, CIR_LIST_OF(&cost_type, .keyed = true)),
     .doc = "For each kind, a cost in place of its own. `" GROUND_KIND "` is plain ground."},
    {CIR_FIELD(Filter, avoid, CIR_LIST_OF(&cir_type_name, .words = true)),
     .doc = "The kinds that are never entered."},
};
static const CirType filter_type = {CIR_STRUCT("nav_filter", Filter, filter_fields)};

const CirResourceType cir_nav_filter_resource = {
    .name = "nav_filter",
    .doc = "What one sort of agent makes of each kind of area and link.",
    .extensions = CIR_EXTENSIONS(".nav_filter"),
    .data = &filter_type,
};

static void note_area(CirNavAreas *areas, const CirNavVolume *volume)
{
    areas->kinds[volume->area] = volume->kind;
    areas->costs[volume->area] = volume->cost;
    areas->flags[volume->area] = (uint16_t)(1u << volume->kind_slot);
}

CirNavAreas cir_nav_areas_list(const CirNavVolume *volumes, uint32_t count)
{
    CirNavAreas areas = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (volumes[i].role != CIR_NAV_OBSTACLE) {
            note_area(&areas, &volumes[i]);
        }
    }

    const CirNavVolume ground = {
        .kind = cir_name_hash(GROUND_KIND), .cost = 1, .area = CIR_NAV_GROUND};
    note_area(&areas, &ground);
    return areas;
}

// CIR_NAV_KIND_COUNT if the kind is new and every slot is taken.
static uint32_t find_kind_slot(const CirNavAreas *areas, CirName kind)
{
    uint32_t taken = 0;
    for (uint32_t area = 0; area < CIR_NAV_AREA_COUNT; area++) {
        if (areas->flags[area] != 0 && areas->kinds[area] == kind) {
            return (uint32_t)__builtin_ctz(areas->flags[area]);
        }
        taken |= areas->flags[area];
    }
    return (uint32_t)__builtin_ctz(~taken);
}

// CIR_NAV_BLOCKED if the pair is new and every area is taken.
static uint32_t find_area(const CirNavAreas *areas, CirName kind, float cost)
{
    uint32_t vacant = CIR_NAV_BLOCKED;
    for (uint32_t area = CIR_NAV_GROUND; area > CIR_NAV_BLOCKED; area--) {
        if (areas->flags[area] == 0) {
            vacant = area;
        } else if (areas->kinds[area] == kind && areas->costs[area] == cost) {
            return area;
        }
    }
    return vacant;
}

bool cir_nav_areas_assign(CirNavAreas *areas, CirNavVolume *volume)
{
    if (volume->role == CIR_NAV_OBSTACLE) {
        return true;
    }

    const uint32_t slot = find_kind_slot(areas, volume->kind);
    const uint32_t area = find_area(areas, volume->kind, volume->cost);
    if (slot == CIR_NAV_KIND_COUNT || area == CIR_NAV_BLOCKED) {
        volume->area = CIR_NAV_GROUND;
        return false;
    }

    volume->area = (uint8_t)area;
    volume->kind_slot = (uint8_t)slot;
    note_area(areas, volume);
    return true;
}

static void apply_filter(const Filter *filter, const CirNavAreas *areas, uint32_t area,
                         CirNavCosts *costs)
{
    for (uint32_t i = 0; i < filter->costs.count; i++) {
        if (CIR_ITEMS(filter->costs)[i].kind == areas->kinds[area]) {
            costs->by_area[area] = CIR_ITEMS(filter->costs)[i].cost;
        }
    }
    for (uint32_t i = 0; i < filter->avoid.count; i++) {
        if (CIR_ITEMS(filter->avoid)[i] == areas->kinds[area]) {
            costs->avoided_flags |= areas->flags[area];
        }
    }
}

CirNavCosts cir_nav_mesh_costs(CirContext *context, const CirNavMesh *mesh, CirName filter)
{
    const Filter *file = cir_resource_read(context, &cir_nav_filter_resource, filter);

    CirNavCosts costs = {0};
    for (uint32_t area = 0; area < CIR_NAV_AREA_COUNT; area++) {
        costs.by_area[area] = mesh->areas.costs[area];
        if (file != NULL && mesh->areas.flags[area] != 0) {
            apply_filter(file, &mesh->areas, area, &costs);
        }
    }
    return costs;
}
