// What an entity's brushes give it: a mesh, colliders and volumes.
#include "base/math.h"
#include "base/name.h"
#include "cirrate/physics.h"
#include "compile/map/entities/values.h"
#include "compile/physics/check.h"
#include "map/gameplay.h"

#include <cglm/struct.h>
#include <string.h>

#define HOLDER_NAME "brushes"

// How far behind a ladder its wall is looked for, in metres.
#define LADDER_WALL_REACH 0.1f

// A box that is any thinner is refused.
#define THINNEST 1e-3f

static bool has_component(const CirMapPlan *plan, const char *name)
{
    return cir_level_entity_component(plan->kind->top, cir_name_hash(name)) != NULL;
}

static CirVec3 size_of(CirBounds bounds)
{
    return glms_vec3_maxv(glms_vec3_sub(bounds.max, bounds.min), glms_vec3_broadcast(THINNEST));
}

static CirVec3 middle_of(CirBounds bounds)
{
    return glms_vec3_center(bounds.min, bounds.max);
}

static void set_text(CirMapPlan *plan, CirNode *entity, const char *key, const char *text)
{
    CirNodeMaker *maker = &plan->scene->maker;
    cir_make_member(maker, entity, key, cir_make_string(maker, text));
}

static CirNode *add_child(CirMapPlan *plan, const char *kind)
{
    CirNodeMaker *maker = &plan->scene->maker;
    CirNode *child = cir_make_node(maker, CIR_NODE_OBJECT);
    cir_make_prepend(maker, plan->children, child);
    set_text(plan, child, "id", kind);
    set_text(plan, child, "tags", kind);
    return child;
}

static void add_clip(CirMapPlan *plan, const char *kind, CirName shape, const CirNode *groups)
{
    if (shape != 0) {
        CirNode *child = add_child(plan, kind);
        set_text(plan, child, "collider.shape", "mesh");
        set_text(plan, child, "collider.cooked", cir_name_text(shape));
        cir_make_member(&plan->scene->maker, child, "collider.groups", groups);
    }
}

static void set_hull(CirMapPlan *plan, CirNode *entity, const char *component, CirName shape)
{
    CirNode *volume = cir_make_node(&plan->scene->maker, CIR_NODE_OBJECT);
    set_text(plan, volume, "shape", "convex");
    set_text(plan, volume, "cooked", cir_name_text(shape));
    cir_make_member(&plan->scene->maker, entity, component, volume);
}

static void add_liquid(CirMapPlan *plan, const CirMapVolume *volume)
{
    const char *harmful = volume->contents & CIR_CONTENTS_LAVA ? "lava" : "slime";
    const bool is_water = !(volume->contents & (CIR_CONTENTS_LAVA | CIR_CONTENTS_SLIME));
    CirNode *child = add_child(plan, is_water ? "water" : harmful);
    set_hull(plan, child, "water", volume->shape);
    if (!is_water) {
        set_hull(plan, child, "trigger", volume->shape);
    }
}

static bool is_in_solid(const CirMapSolid *solid, CirVec3 point)
{
    for (uint32_t i = 0; i < solid->plane_count; i++) {
        const double *normal = solid->planes[i].normal;
        if (normal[0] * point.x + normal[1] * point.y + normal[2] * point.z >
            solid->planes[i].distance) {
            return false;
        }
    }
    return (solid->contents & CIR_CONTENTS_SOLID) != 0;
}

static bool is_in_wall(const CirMapImport *map, CirVec3 point)
{
    const CirVec3 in_map =
        glms_vec3_scale((CirVec3){{point.x, -point.z, point.y}}, map->settings.units_per_metre);
    for (uint32_t i = 0; i < map->models[0].solid_count; i++) {
        if (is_in_solid(&map->models[0].solids[i], in_map)) {
            return true;
        }
    }
    return false;
}

// A brush does not say which side is climbed. It is a broad one, with the wall behind it.
static void add_ladder(CirMapPlan *plan, const CirMapShapes *shapes, const CirMapVolume *volume)
{
    const CirVec3 size = size_of(volume->bounds);
    const CirVec3 middle = middle_of(volume->bounds);
    const int thin = size.x < size.z ? 0 : 2;

    CirVec3 inward = {0};
    inward.raw[thin] = 1;
    const float reach = size.raw[thin] / 2 + LADDER_WALL_REACH;
    const CirVec3 behind =
        glms_vec3_muladds(inward, reach, glms_vec3_add(shapes->position, middle));
    if (!is_in_wall(plan->scene->map, behind)) {
        inward.raw[thin] = -1;
    }

    // It reaches a little way out, since the brush may be solid too.
    CirNodeMaker *maker = &plan->scene->maker;
    const float turned[] = {size.raw[2 - thin], size.y, 2 * reach};
    CirNode *child = add_child(plan, "ladder");
    cir_make_member(maker, child, "position", cir_make_numbers(maker, middle.raw, 3));
    cir_make_member(maker, child, "rotation", cir_make_aim(maker, inward));
    cir_make_member(maker, child, "ladder.size", cir_make_numbers(maker, turned, 3));
}

static void add_volumes(CirMapPlan *plan, const CirMapShapes *shapes)
{
    const uint32_t liquids = CIR_CONTENTS_WATER | CIR_CONTENTS_SLIME | CIR_CONTENTS_LAVA;
    for (uint32_t i = shapes->volume_count; i-- > 0;) {
        const CirMapVolume *volume = &shapes->volumes[i];
        if (volume->contents & CIR_CONTENTS_LADDER) {
            add_ladder(plan, shapes, volume);
        } else if (volume->contents & liquids) {
            add_liquid(plan, volume);
        }
    }
}

static void fit_box(CirMapPlan *plan, const char *size, const char *offset, CirBounds bounds)
{
    cir_plan_set_vector(plan, size, size_of(bounds));
    cir_plan_set_vector(plan, offset, middle_of(bounds));
}

// A trigger is convex, so each brush after the first is a child that speaks for its parent.
static void add_trigger(CirMapPlan *plan, const CirMapShapes *shapes)
{
    if (shapes->volume_count == 0) {
        fit_box(plan, "trigger.size", "trigger.offset", shapes->bounds);
        return;
    }

    cir_plan_set_text(plan, "trigger.shape", "convex");
    cir_plan_set_text(plan, "trigger.cooked", cir_name_text(shapes->volumes[0].shape));
    for (uint32_t i = 1; i < shapes->volume_count; i++) {
        set_hull(plan, add_child(plan, CIR_TRIGGER_PART_TAG), "trigger", shapes->volumes[i].shape);
    }
}

static void add_colliders(CirMapPlan *plan, const CirMapShapes *shapes)
{
    // A unit that asks for a simple shape, as a dynamic body must, keeps it.
    const CirCollider *own = cir_level_component_value(plan->kind->top, &cir_collider_component);
    if (own != NULL && own->shape != CIR_SHAPE_MESH) {
        fit_box(plan, "collider.size", "collider.offset", shapes->bounds);
    } else if (shapes->solid != 0) {
        cir_plan_set_text(plan, "collider.shape", "mesh");
        cir_plan_set_text(plan, "collider.cooked", cir_name_text(shapes->solid));
    } else if (own != NULL) {
        cir_plan_set_bool(plan, "collider", false);
    }

    CirNodeMaker *maker = &plan->scene->maker;
    add_clip(plan, "player_clip", shapes->player_clip, cir_make_string(maker, "player"));
    add_clip(plan, "agent_clip", shapes->agent_clip, cir_make_node(maker, CIR_NODE_ARRAY));
}

static void add_brushes(CirMapPlan *plan, const CirMapShapes *shapes)
{
    if (shapes->model != 0) {
        cir_plan_set_text(plan, "mesh.model", cir_name_text(shapes->model));
    }
    if (plan->kind->declared.is_solid) {
        add_colliders(plan, shapes);
    }
    add_volumes(plan, shapes);
}

// A door's brushes go on a child, which slides while its seal and its sensor stay. NULL: none.
static const CirLevelEntity *find_holder(const CirLevelEntity *top)
{
    for (const CirLevelEntity *child = top + 1; child <= top + top->descendant_count;
         child += child->descendant_count + 1) {
        if (strcmp(cir_text(&child->name), HOLDER_NAME) == 0) {
            return child;
        }
    }
    return NULL;
}

static void add_to_holder(CirMapPlan *plan, const CirLevelEntity *holder,
                          const CirMapShapes *shapes)
{
    CirNodeMaker *maker = &plan->scene->maker;
    CirMapKind kind = *plan->kind;
    kind.top = holder;

    CirMapPlan inner = {plan->scene, plan->entity, &kind,
                        .children = cir_make_node(maker, CIR_NODE_ARRAY)};
    cir_plan_set_text(&inner, "name", HOLDER_NAME);
    add_brushes(&inner, shapes);

    CirNode *child = cir_plan_finish(&inner);
    cir_make_member(maker, child, "children", inner.children);
    cir_make_prepend(maker, plan->children, child);
}

void cir_plan_shapes(CirMapPlan *plan)
{
    const CirMapShapes *shapes = &plan->scene->parts->shapes[plan->entity->model];
    if (cir_bounds_is_empty(shapes->bounds)) {
        return;
    }

    if (cir_plan_property(plan, "size") != NULL && cir_plan_property(plan, "offset") != NULL) {
        fit_box(plan, cir_plan_property_field(plan, "size"),
                cir_plan_property_field(plan, "offset"), shapes->bounds);
    }
    if (cir_plan_property(plan, "has_origin") != NULL) {
        const CirMapModel *model = &plan->scene->map->models[plan->entity->model];
        cir_plan_set_bool(plan, cir_plan_property_field(plan, "has_origin"), model->has_origin);
    }
    if (has_component(plan, "seal")) {
        fit_box(plan, "seal.size", "seal.offset", shapes->bounds);
    }
    if (has_component(plan, "nav_obstacle")) {
        fit_box(plan, "nav_obstacle.size", "nav_obstacle.offset", shapes->bounds);
    }

    const bool is_trigger = strncmp(plan->kind->name, "trigger", strlen("trigger")) == 0;
    if (is_trigger || has_component(plan, "trigger")) {
        add_trigger(plan, shapes);
    }
    if (is_trigger) {
        return;
    }

    const CirLevelEntity *holder = find_holder(plan->kind->top);
    if (holder != NULL) {
        add_to_holder(plan, holder, shapes);
    } else {
        add_brushes(plan, shapes);
    }
}
