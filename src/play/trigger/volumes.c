// Keeps each trigger's shape, and its leaf in the tree, matching its component and its way.
#include "cirrate/physics.h"
#include "physics/physics.h"
#include "play/trigger/triggers.h"
#include "world/state.h"

#include <cglm/struct.h>
#include <string.h>

// The tree measures the areas of boxes, which must not overflow.
#define FARTHEST 1e12f

static CirBounds bounds_of(const CirConvex *shape)
{
    CirBounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        CirPoint direction = {{0}};
        direction.raw[axis] = 1;
        bounds.max.raw[axis] = cir_convex_support(shape, direction).raw[axis] + shape->radius;
        direction.raw[axis] = -1;
        bounds.min.raw[axis] = cir_convex_support(shape, direction).raw[axis] - shape->radius;
    }
    return bounds;
}

// Around all that a volume has passed through. If it has turned, no point of it has been further
// from where it is now than the chord of its arc.
static CirBounds swept_bounds(const CirTriggerVolume *volume)
{
    CirBounds bounds = bounds_of(&volume->shape);
    const CirVec3 origin = cir_way_end(&volume->way);
    const CirVec3 farthest = glms_vec3_maxv(glms_vec3_abs(glms_vec3_sub(bounds.min, origin)),
                                            glms_vec3_abs(glms_vec3_sub(bounds.max, origin)));
    const CirVec3 axis = {{volume->turn.x, volume->turn.y, volume->turn.z}};
    const float chord = 2 * glms_vec3_norm(axis) * glms_vec3_norm(farthest);

    bounds.min = glms_vec3_subs(bounds.min, chord);
    bounds.max = glms_vec3_adds(bounds.max, chord);
    return cir_way_sweep_bounds(&volume->way, bounds);
}

static bool is_within_reach(CirBounds bounds)
{
    bool is_within = true;
    for (int axis = 0; axis < 3; axis++) {
        is_within &= bounds.min.raw[axis] > -FARTHEST && bounds.max.raw[axis] < FARTHEST;
    }
    return is_within;
}

static void remove_leaf(CirTriggers *triggers, CirTriggerVolume *volume)
{
    if (volume->leaf != 0) {
        cir_tree_remove_leaf(&triggers->tree, volume->leaf);
        volume->leaf = 0;
    }
}

static void place(CirTriggers *triggers, uint32_t index)
{
    CirTriggerVolume *volume = &triggers->volumes.items[index];
    CirFigure figure;
    const CirVolumeForm form = CIR_VOLUME_FORM(&volume->settings);
    if (volume->settings.disabled ||
        !cir_volume_place(&form, volume->hull.cooked, &volume->way.to, &figure)) {
        remove_leaf(triggers, volume);
        return;
    }

    volume->shape = cir_figure_convex(&figure);
    volume->turn = cir_way_turn(&volume->way);
    const CirBounds bounds = swept_bounds(volume);
    if (!is_within_reach(bounds)) {
        remove_leaf(triggers, volume);
    } else if (volume->leaf != 0) {
        cir_tree_move_leaf(&triggers->tree, volume->leaf, bounds);
    } else {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the volumes move as their array grows.
        void *item = (void *)(uintptr_t)index;
        volume->leaf = cir_tree_add_leaf(&triggers->tree, triggers->context->heap, bounds, item);
        if (volume->leaf == 0) {
            cir_call_fail_memory(triggers->context);
        }
    }
}

static bool are_same_bytes(const void *left, const void *right, size_t size)
{
    return memcmp(left, right, size) == 0;
}

static void update(CirTriggers *triggers, uint32_t index, CirEntity entity,
                   const CirTrigger *settings)
{
    CirContext *context = triggers->context;
    CirTriggerVolume *volume = &triggers->volumes.items[index];
    const CirWay way = cir_triggers_follow(triggers, entity);
    const CirVolumeForm form = CIR_VOLUME_FORM(settings);
    const CirVolumeHull hull = cir_volume_hull(context, entity, &form);

    volume->entity = entity;
    volume->is_paused = cir_partition_rate(&context->world->partitions.items[way.world]) == 0;
    volume->groups = settings->groups == 0
                         ? UINT32_MAX
                         : cir_physics_group_bits(context, settings->groups, UINT32_MAX);

    const bool is_current = volume->leaf != 0 && volume->hull.cooked == hull.cooked &&
                            volume->hull.version == hull.version &&
                            are_same_bytes(&volume->way, &way, sizeof way) &&
                            are_same_bytes(&volume->settings, settings, sizeof *settings);
    if (!is_current) {
        volume->settings = *settings;
        volume->way = way;
        volume->hull = hull;
        place(triggers, index);
    }
}

void cir_triggers_update_volumes(CirTriggers *triggers)
{
    CirContext *context = triggers->context;
    const CirComponentArray all = cir_component_array(context, &cir_trigger_component);
    for (uint32_t i = all.count; i < triggers->volumes.count; i++) {
        remove_leaf(triggers, &triggers->volumes.items[i]);
    }
    if (!CIR_ARRAY_RESIZE(context->heap, triggers->volumes, all.count)) {
        cir_call_fail_memory(context);
    }

    const CirTrigger *settings = all.items;
    for (uint32_t i = 0; i < triggers->volumes.count; i++) {
        update(triggers, i, all.entities[i], &settings[i]);
    }
}
