// Which entities triggers find, and what shape each has.
#include "cirrate/agent.h"
#include "cirrate/character.h"
#include "cirrate/player.h"
#include "cirrate/vehicle.h"
#include "physics/cooked.h"
#include "play/trigger/triggers.h"
#include "world/state.h"

#include <cglm/struct.h>

// An entity that has several of these counts by the first.
typedef enum Role {
    ROLE_BALL,
    ROLE_CHARACTER,
    ROLE_BODY,
    ROLE_AGENT,
    ROLE_COUNT,
} Role;

static const CirComponentType *const role_components[ROLE_COUNT] = {
    &cir_trigger_actor_component, &cir_character_component, &cir_body_component,
    &cir_agent_component};

typedef struct Roles {
    const CirStore *stores[ROLE_COUNT];
    const CirPhysics *physics;
} Roles;

// ROLE_COUNT if it has none. `component` is the one that gives it the role.
static Role role_of(const Roles *roles, uint32_t index, const void **component)
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        *component = cir_store_find(roles->stores[role], index);
        if (*component != NULL &&
            (role != ROLE_BODY || ((const CirBody *)*component)->type != CIR_BODY_STATIC)) {
            return role;
        }
    }
    return ROLE_COUNT;
}

static bool is_hidden(Role role, const void *component)
{
    return (role == ROLE_BALL && ((const CirTriggerActor *)component)->disabled) ||
           (role == ROLE_CHARACTER && ((const CirCharacter *)component)->disabled);
}

static void add_part(CirTriggers *triggers, CirActor *actor, const CirActorPart *part,
                     CirBounds bounds)
{
    CirActorPart *added = CIR_ARRAY_PUSH(triggers->context->heap, triggers->parts);
    if (added == NULL) {
        cir_call_fail_memory(triggers->context);
        return;
    }

    *added = *part;
    actor->parts = triggers->parts.items;
    actor->part_count = triggers->parts.count;
    actor->bounds.min = glms_vec3_minv(actor->bounds.min, bounds.min);
    actor->bounds.max = glms_vec3_maxv(actor->bounds.max, bounds.max);
}

// A box along the world's axes, and all within a radius of it.
static void add_rounded_box(CirTriggers *triggers, CirActor *actor, CirVec3 center, CirVec3 half,
                            float radius, uint32_t groups)
{
    const CirBasis basis = {cir_point(center), {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
    const CirActorPart part = {{CIR_CORE_BOX, basis, cir_point(half), radius}, groups};
    const CirVec3 reach = glms_vec3_adds(half, radius);
    add_part(triggers, actor, &part,
             (CirBounds){glms_vec3_sub(center, reach), glms_vec3_add(center, reach)});
}

// Upright, with its feet at a height above the actor's origin.
static void add_capsule(CirTriggers *triggers, CirActor *actor, float feet, float radius,
                        float height, CirName groups)
{
    const CirVec3 half = {{0, fmaxf(height / 2 - radius, 0), 0}};
    CirVec3 center = cir_way_end(&actor->way);
    center.y += feet + radius + half.y;
    add_rounded_box(triggers, actor, center, half, radius,
                    cir_physics_group_bits(triggers->context, groups, CIR_GROUPS_BUILT_IN));
}

static void add_solid(CirTriggers *triggers, CirActor *actor, const CirSolid *solid)
{
    const CirFigure figure = cir_solid_figure(solid);
    if (cir_figure_is_convex(&figure)) {
        const CirActorPart part = {cir_figure_convex(&figure), solid->groups};
        add_part(triggers, actor, &part, solid->bounds);
        return;
    }

    const CirBounds bounds = solid->bounds;
    const CirVec3 half = glms_vec3_scale(glms_vec3_sub(bounds.max, bounds.min), 0.5f);
    add_rounded_box(triggers, actor, glms_vec3_add(bounds.min, half), half, 0, solid->groups);
}

static void add_colliders(CirTriggers *triggers, const CirPhysics *physics, CirActor *actor)
{
    const CirLinks *links = triggers->context->world->transforms.links;
    const uint32_t top = actor->entity.index;
    for (uint32_t at = top; at != 0; at = cir_links_next_in_subtree(links, top, at)) {
        const CirSolid *solid = cir_physics_solid(physics, at);
        if (solid != NULL && solid->leaf != 0 && cir_solid_owner(solid).index == top) {
            add_solid(triggers, actor, solid);
        }
    }

    if (actor->part_count == 0) {
        add_capsule(triggers, actor, 0, 0, 0, 0);
    }
}

static void add_parts(CirTriggers *triggers, const Roles *roles, Role role, const void *component,
                      CirActor *actor)
{
    const CirTriggerActor *ball = component;
    const CirCharacter *character = component;
    const CirAgent *agent = component;

    switch (role) {
    case ROLE_BALL:
        add_capsule(triggers, actor, -ball->radius, ball->radius, 0, ball->groups);
        break;
    case ROLE_CHARACTER:
        add_capsule(triggers, actor, 0, character->radius, cir_character_height(character),
                    character->groups);
        break;
    case ROLE_AGENT:
        add_capsule(triggers, actor, -agent->offset, agent->radius, agent->height, 0);
        break;
    default:
        add_colliders(triggers, roles->physics, actor);
        break;
    }
}

static void take_actor(CirTriggers *triggers, const Roles *roles, Role role, const void *component,
                       CirEntity entity, CirActorVisitor *visit)
{
    CirActor actor = {entity, cir_triggers_follow(triggers, entity), .bounds = CIR_BOUNDS_EMPTY};
    triggers->parts.count = 0;
    add_parts(triggers, roles, role, component, &actor);
    visit(triggers, &actor);
}

// With no visitor, it gives each actor its starting mark instead.
static void walk_actors(CirTriggers *triggers, CirActorVisitor *visit)
{
    CirContext *context = triggers->context;
    Roles roles = {.physics = visit != NULL ? cir_physics_sync(context) : NULL};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        roles.stores[role] = cir_world_store(context->world, role_components[role]);
    }

    for (Role role = 0; role < ROLE_COUNT; role++) {
        const CirStore *store = roles.stores[role];
        for (uint32_t i = 0; i < store->entities.count; i++) {
            const CirEntity entity = store->entities.items[i];
            const void *component = NULL;
            if (role_of(&roles, entity.index, &component) != role || is_hidden(role, component)) {
                continue;
            }

            if (visit != NULL) {
                take_actor(triggers, &roles, role, component, entity, visit);
            } else {
                cir_triggers_mark_start(triggers, entity);
            }
        }
    }
}

void cir_triggers_mark_actors(CirTriggers *triggers)
{
    walk_actors(triggers, NULL);
}

void cir_triggers_visit_actors(CirTriggers *triggers, CirActorVisitor *visit)
{
    walk_actors(triggers, visit);
}

static bool is_of_kind(CirContext *context, CirEntity entity, uint32_t kind)
{
    CirIntent intent;
    switch (kind) {
    case CIR_TRIGGER_PLAYERS:
        return cir_player_intent(context, entity, &intent);
    case CIR_TRIGGER_CHARACTERS:
        return cir_component_get(context, &cir_character_component, entity) != NULL;
    case CIR_TRIGGER_VEHICLES:
        return cir_component_get(context, &cir_vehicle_component, entity) != NULL;
    case CIR_TRIGGER_AGENTS:
        return cir_component_get(context, &cir_agent_component, entity) != NULL;
    case CIR_TRIGGER_BODIES:
        return cir_component_get(context, &cir_body_component, entity) != NULL;
    default:
        return true;
    }
}

bool cir_trigger_accepts(CirContext *context, const CirTriggerVolume *volume, const CirActor *actor)
{
    const CirWorld *world = context->world;
    const CirTrigger *settings = &volume->settings;
    const uint32_t index = actor->entity.index;
    return volume->way.world == actor->way.world &&
           !cir_transforms_is_within(&world->transforms, volume->entity.index, index) &&
           (settings->tag == 0 || cir_labels_has(&world->tags, index, settings->tag)) &&
           is_of_kind(context, actor->entity, settings->actors);
}
