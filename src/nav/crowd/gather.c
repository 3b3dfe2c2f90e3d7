// Reads from the world all that the later steps need, so that jobs make no calls to it.
#include "nav/crowd/crowd.h"

#include "base/name.h"
#include "cirrate/character.h"
#include "cirrate/physics.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "nav/crowd/flat.h"

// The room that a chaser leaves between itself and a target that has a size.
#define CHASE_GAP 0.15f

// Gives the index plus 1, or 0 when memory runs out.
static uint32_t find_terrain(CirCrowd *crowd, CirContext *context, const CirNavMesh *mesh,
                             CirName filter)
{
    for (uint32_t i = 0; i < crowd->terrains.count; i++) {
        const CirTerrain *terrain = &crowd->terrains.items[i];
        if (terrain->mesh == mesh && terrain->filter == filter) {
            return i + 1;
        }
    }

    CirTerrain *terrain = CIR_ARRAY_PUSH(context->heap, crowd->terrains);
    if (terrain == NULL) {
        return 0;
    }

    *terrain = (CirTerrain){mesh, filter, cir_nav_mesh_costs(context, mesh, filter)};
    const uint64_t seed = cir_nav_mesh_info(mesh)->stamp + terrain->costs.avoided_flags;
    terrain->stamp = cir_hash_more(seed, terrain->costs.by_area, sizeof terrain->costs.by_area);
    return crowd->terrains.count;
}

static const CirCharacter *character_of(CirContext *context, CirEntity entity)
{
    return cir_component_get(context, &cir_character_component, entity);
}

static float radius_of(const CirAgent *agent, const CirCharacter *character)
{
    return CIR_MAX(agent == NULL ? 0 : agent->radius, character == NULL ? 0 : character->radius);
}

static bool can_chase(CirContext *context, CirEntity entity, CirEntity target)
{
    return cir_entity_exists(context, target) && !cir_entity_equals(entity, target) &&
           cir_entity_equals(cir_entity_world(context, entity), cir_entity_world(context, target));
}

static void gather_goal(CirContext *context, CirAgent *agent, CirCrowdMover *mover)
{
    mover->goal = agent->goal;
    mover->stop_distance = agent->stop_distance;
    if (agent->order != CIR_AGENT_CHASE) {
        return;
    }
    if (!can_chase(context, mover->entity, agent->target)) {
        agent->order = CIR_AGENT_STAND;
        agent->target = CIR_NO_ENTITY;
        return;
    }

    const CirAgent *chased = cir_component_get(context, &cir_agent_component, agent->target);
    const float radius = radius_of(chased, character_of(context, agent->target));
    mover->goal = cir_entity_position(context, agent->target);
    mover->goal.y -= chased == NULL ? 0 : chased->offset;
    if (radius > 0) {
        const float nearest = mover->disc.radius + radius + CHASE_GAP;
        mover->stop_distance = CIR_MAX(agent->stop_distance, nearest);
    }
}

// A character may be stopped by what the mesh knows nothing of.
static void feel_obstruction(CirAgent *agent, const CirCharacter *character)
{
    const CirVec2 actual = cir_flat(character->velocity);
    if (cir_flat_length(actual) < 0.5f * cir_flat_length(cir_flat(agent->velocity))) {
        agent->velocity = cir_flat_lift(actual, 0);
    }
}

// False after failing the call. A character makes this check for itself.
static bool check_body(CirContext *context, CirEntity entity)
{
    const CirBody *body = cir_component_get(context, &cir_body_component, entity);
    if (body != NULL && body->type == CIR_BODY_DYNAMIC) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the entity \"%s\" has an \"agent\" and a dynamic \"body\", which would both "
                      "move it; make the body \"kinematic\", or take one away",
                      cir_entity_name(context, entity));
        return false;
    }
    return true;
}

// For an agent whose world has no mesh. It may wait there, as between two levels.
static void check_order(CirContext *context, const CirWalker *walker, const CirAgent *agent)
{
    if (agent->order != CIR_AGENT_STAND && agent->order != walker->order) {
        cir_call_fail(context, CIR_ERROR_NOT_FOUND,
                      "the agent \"%s\" has an order, but its world has no navigation mesh; give "
                      "an entity of its level `nav_mesh = {}`, or its map's worldspawn "
                      "`\"_navigation\" \"1\"`",
                      cir_entity_name(context, walker->entity));
    }
}

static bool gather_agent(CirCrowd *crowd, CirContext *context, uint32_t index)
{
    CirAgent *agent = &crowd->agents[index];
    const CirEntity entity = crowd->walkers.items[index].entity;
    const CirCharacter *character = character_of(context, entity);
    const CirWorldId world = cir_entity_world(context, entity);
    CirVec3 feet = cir_entity_position(context, entity);
    feet.y -= agent->offset;

    CirCrowdMover *mover = &crowd->movers.items[index];
    *mover = (CirCrowdMover){
        .entity = entity,
        .world = cir_world_slot(world),
        .seconds = cir_time_delta_for(context, entity),
        .feet = feet,
        .height = agent->height,
        .disc = {cir_flat(feet), cir_flat(agent->velocity), .radius = radius_of(agent, character)},
        .priority = agent->priority,
        .is_character = character != NULL,
    };
    const bool may_move = character != NULL ? !character->disabled : check_body(context, entity);
    if (mover->seconds <= 0 || !may_move) {
        mover->seconds = 0;
        return true;
    }
    if (character != NULL) {
        feel_obstruction(agent, character);
    }
    gather_goal(context, agent, mover);

    const CirNavMesh *mesh = cir_nav_find_mesh(context, world, feet, agent->radius, agent->height);
    if (mesh == NULL) {
        check_order(context, &crowd->walkers.items[index], agent);
        return true;
    }
    mover->terrain = find_terrain(crowd, context, mesh, agent->filter);
    return mover->terrain != 0;
}

// Characters that are no agents, such as the players', give way to nobody.
static bool gather_characters(CirCrowd *crowd, CirContext *context)
{
    const CirComponentArray all = cir_component_array(context, &cir_character_component);
    const CirCharacter *characters = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        const CirEntity entity = all.entities[i];
        if (characters[i].disabled || cir_crowd_find_walker(crowd, entity) != NULL) {
            continue;
        }

        CirCrowdMover *mover = CIR_ARRAY_PUSH(context->heap, crowd->movers);
        if (mover == NULL) {
            return false;
        }

        const CirVec3 feet = cir_entity_position(context, entity);
        const CirVec2 velocity = cir_flat(characters[i].velocity);
        *mover = (CirCrowdMover){
            .entity = entity,
            .world = cir_world_slot(cir_entity_world(context, entity)),
            .feet = feet,
            .height = cir_character_height(&characters[i]),
            .disc = {cir_flat(feet), velocity, velocity, characters[i].radius},
            .is_present = true,
            .is_resting = cir_flat_length(velocity) < 0.1f,
            .new_position = cir_flat(feet),
        };
    }
    return true;
}

bool cir_crowd_gather(CirCrowd *crowd, CirContext *context)
{
    crowd->terrains.count = 0;
    if (!CIR_ARRAY_RESIZE(context->heap, crowd->movers, crowd->walkers.count)) {
        return false;
    }

    for (uint32_t i = 0; i < crowd->walkers.count; i++) {
        if (!gather_agent(crowd, context, i)) {
            return false;
        }
    }
    return gather_characters(crowd, context);
}
