// The `agent` component, and its functions. An order only sets fields, which the next tick reads.
#include "cirrate/agent.h"

#include "cirrate/api_table.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "nav/crowd/crowd.h"
#include "play/character/character.h"
#include "world/api/component.h"
#include "world/state.h"

#include <cglm/struct.h>

static const CirType order_type = {CIR_ENUM("agent_order", "stand", "go", "chase")};

static const CirType status_type = {CIR_ENUM("agent_status", "idle", "planning", "moving",
                                             "crossing", "arrived", "blocked", "off_mesh")};

static const CirField agent_fields[] = {
    {CIR_FIELD(CirAgent, radius, &cir_type_float), .min = 0.0078125, .max = 100,
     .doc = "The room that it keeps from others. With `height`, it chooses its mesh."},
    {CIR_FIELD(CirAgent, height, &cir_type_float), .min = 0.0078125, .max = 1000,
     .doc = "In metres, whatever the entity's scale."},
    {CIR_FIELD(CirAgent, offset, &cir_type_float), .min = -1000, .max = 1000,
     .doc = "The height of the entity's origin above its feet."},
    {CIR_FIELD(CirAgent, speed, &cir_type_float), .min = 0, .max = 1000,
     .doc = "Its top speed, in metres per second."},
    {CIR_FIELD(CirAgent, acceleration, &cir_type_float), .min = 0.0078125, .max = 1e6,
     .doc = "How fast it speeds up, turns and brakes, in metres per second squared."},
    {CIR_FIELD(CirAgent, turn_speed, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "Degrees per second, in facing the way that it moves. 0 leaves the rotation alone."},
    {CIR_FIELD(CirAgent, stop_distance, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "It has arrived this many metres short of its goal, along its path."},
    {CIR_FIELD(CirAgent, filter, CIR_RESOURCE_OF(&cir_nav_filter_resource)),
     .doc = "A `.nav_filter`, with its own costs for areas."},
    {CIR_FIELD(CirAgent, avoids, &cir_type_bool),
     .doc = "If false, it and other agents walk through each other."},
    {CIR_FIELD(CirAgent, priority, &cir_type_int), .doc = "It gives way to a higher one."},
    {CIR_FIELD(CirAgent, link_speed, &cir_type_float), .min = 0, .max = 1000,
     .doc = "Its speed along a link. 0: `speed`."},
    {CIR_FIELD(CirAgent, manual_links, &cir_type_bool),
     .doc = "The game takes it over each link, and then calls `agent.finish_link`."},
    {CIR_FIELD(CirAgent, order, &order_type), .doc = "What it has been told to do."},
    {CIR_FIELD(CirAgent, goal, &cir_type_vec3), .min = -1e9, .max = 1e9,
     .doc = "For `go`: a position in the world."},
    {CIR_FIELD(CirAgent, target, &cir_type_entity), .doc = "For `chase`: whom it follows."},
    {CIR_FIELD(CirAgent, status, &status_type), .derived = true, .doc = "How its order is going."},
    {CIR_FIELD(CirAgent, is_partial, &cir_type_bool), .derived = true,
     .doc = "Whether its path ends short of the goal."},
    {CIR_FIELD(CirAgent, has_arrived, &cir_type_bool), .derived = true,
     .doc = "Whether it has arrived at any time since it got its order."},
    {CIR_FIELD(CirAgent, velocity, &cir_type_vec3), .min = -1e9, .max = 1e9,
     .doc = "In metres per second."},
    {CIR_FIELD(CirAgent, link_end, &cir_type_vec3), .derived = true, .min = -1e9, .max = 1e9,
     .doc = "Where the link that it is on will leave the entity."},
};

static const CirType agent_type = {
    CIR_STRUCT("agent", CirAgent, agent_fields),
    .doc = "Walks over a navigation mesh, round other agents and characters.",
    .defaults = &(const CirAgent)CIR_AGENT_DEFAULTS,
};

const CirComponentType cir_agent_component = {.type = &agent_type};

// Copies the entity's agent. False after failing the call.
static bool read_agent(CirContext *context, CirEntity entity, CirAgent *agent)
{
    const CirAgent *found = cir_component_require(context, &cir_agent_component, entity);
    if (found != NULL) {
        *agent = *found;
    }
    return found != NULL;
}

// An agent on a link, or off the mesh, takes up its order once it is back.
static void await_path(CirAgent *agent)
{
    agent->has_arrived = false;
    if (agent->status != CIR_AGENT_CROSSING && agent->status != CIR_AGENT_OFF_MESH) {
        agent->status = CIR_AGENT_PLANNING;
        agent->is_partial = false;
    }
}

static void agent_go_to(CirContext *context, CirEntity entity, CirVec3 goal)
{
    CirAgent agent;
    if (!read_agent(context, entity, &agent)) {
        return;
    }

    // On the way, a goal that is near the last one only bends the path.
    if (agent.order != CIR_AGENT_GO || agent.has_arrived ||
        glms_vec3_distance(goal, agent.goal) > 1) {
        await_path(&agent);
    }
    agent.order = CIR_AGENT_GO;
    agent.goal = goal;
    agent.target = CIR_NO_ENTITY;
    cir_component_set(context, &cir_agent_component, entity, &agent);
}

static void agent_chase(CirContext *context, CirEntity entity, CirEntity target)
{
    CirAgent agent;
    if (!read_agent(context, entity, &agent) || !cir_world_check_entity(context, target)) {
        return;
    }
    if (cir_entity_equals(entity, target) ||
        !cir_entity_equals(cir_entity_world(context, entity), cir_entity_world(context, target))) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" cannot chase \"%s\"; give another entity of the same world",
                      cir_entity_name(context, entity), cir_entity_name(context, target));
        return;
    }

    if (agent.order != CIR_AGENT_CHASE || !cir_entity_equals(agent.target, target)) {
        await_path(&agent);
    }
    agent.order = CIR_AGENT_CHASE;
    agent.target = target;
    cir_component_set(context, &cir_agent_component, entity, &agent);
}

static void agent_stop(CirContext *context, CirEntity entity)
{
    CirAgent agent;
    if (!read_agent(context, entity, &agent)) {
        return;
    }

    await_path(&agent);
    agent.status = agent.status == CIR_AGENT_PLANNING ? CIR_AGENT_IDLE : agent.status;
    agent.order = CIR_AGENT_STAND;
    agent.target = CIR_NO_ENTITY;
    cir_component_set(context, &cir_agent_component, entity, &agent);
}

static void agent_teleport(CirContext *context, CirEntity entity, CirVec3 position)
{
    CirAgent agent;
    if (!read_agent(context, entity, &agent) || !cir_world_check_movable(context, entity)) {
        return;
    }

    cir_entity_set_position(context, entity, position);
    cir_entity_jump(context, entity);
    cir_character_halt(context, entity);
    cir_crowd_forget_place(cir_system_data(context, &cir_crowd_system), entity);

    agent.status = agent.order == CIR_AGENT_STAND ? CIR_AGENT_IDLE : CIR_AGENT_PLANNING;
    agent.velocity = glms_vec3_zero();
    cir_component_set(context, &cir_agent_component, entity, &agent);
}

static void agent_finish_link(CirContext *context, CirEntity entity)
{
    CirAgent agent;
    if (!read_agent(context, entity, &agent) || agent.status != CIR_AGENT_CROSSING) {
        return;
    }

    cir_entity_set_position(context, entity, agent.link_end);
    cir_character_halt(context, entity);
    agent.status = CIR_AGENT_MOVING;
    cir_component_set(context, &cir_agent_component, entity, &agent);
}

static const char *agent_status(CirContext *context, CirEntity entity)
{
    CirAgent agent;
    return read_agent(context, entity, &agent) ? status_type.choices[agent.status] : "";
}

static CirVec3 agent_velocity(CirContext *context, CirEntity entity)
{
    CirAgent agent;
    return read_agent(context, entity, &agent) ? agent.velocity : glms_vec3_zero();
}

static float agent_remaining(CirContext *context, CirEntity entity)
{
    CirAgent agent;
    return read_agent(context, entity, &agent) ? cir_crowd_remaining(context, entity) : 0;
}

CIR_API_DEFINE(cir_agent_api, CIR_AGENT_API);
