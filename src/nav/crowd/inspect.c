// Reads agents' paths outside the crowd's tick: to measure one, and to draw them for `nav.debug`.
#include "nav/crowd/crowd.h"

#include "cirrate/canvas.h"
#include "cirrate/service.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"

#include <cglm/struct.h>

// Sets a pilot to the agent's mesh. NULL if the agent has no path there.
static CirPilot *find_pilot(CirContext *context, CirEntity entity, const CirWalker **walker)
{
    CirCrowd *crowd = cir_system_data(context, &cir_crowd_system);
    const CirAgent *agent = cir_component_get(context, &cir_agent_component, entity);
    *walker = cir_crowd_find_walker(crowd, entity);
    if (*walker == NULL || (*walker)->corridor.count == 0 ||
        (agent->status != CIR_AGENT_MOVING && agent->status != CIR_AGENT_CROSSING)) {
        return NULL;
    }

    const CirNavMesh *mesh = cir_nav_find_mesh(context, cir_entity_world(context, entity),
                                               (*walker)->placed, agent->radius, agent->height);
    if (mesh == NULL || !cir_entity_equals(cir_nav_mesh_info(mesh)->entity, (*walker)->mesh)) {
        return NULL;
    }

    CirCrowdLane *lane = &crowd->lanes[0];
    lane->pilot = lane->pilot == NULL ? cir_pilot_create(context->heap) : lane->pilot;
    if (lane->pilot == NULL) {
        cir_call_fail_memory(context);
        return NULL;
    }

    const CirNavCosts costs = cir_nav_mesh_costs(context, mesh, 0);
    cir_pilot_use(lane->pilot, cir_nav_mesh_info(mesh)->detour, &costs);
    return lane->pilot;
}

float cir_crowd_remaining(CirContext *context, CirEntity entity)
{
    const CirWalker *walker = NULL;
    const CirPilot *pilot = find_pilot(context, entity, &walker);
    if (pilot == NULL) {
        return 0;
    }

    // On a link, the corridor starts at the far end.
    const float to_start = glms_vec3_distance(walker->placed, walker->corridor.position);
    return to_start + cir_pilot_length(pilot, &walker->corridor);
}

static CirVec4 color_of(const CirAgent *agent)
{
    if (agent->is_partial || agent->status == CIR_AGENT_OFF_MESH) {
        return (CirVec4){{1, 0.1f, 0.1f, 1}};
    }
    const bool is_resting = agent->status == CIR_AGENT_IDLE || agent->status == CIR_AGENT_ARRIVED;
    return is_resting ? (CirVec4){{0.1f, 1, 0.2f, 1}} : (CirVec4){{1, 0.8f, 0.1f, 1}};
}

static void draw_agent(CirContext *context, CirEntity entity, const CirAgent *agent)
{
    const CirVec4 color = color_of(agent);
    CirVec3 from = cir_entity_position(context, entity);
    from.y -= agent->offset;
    cir_canvas_set_world(context, cir_entity_world(context, entity));
    cir_canvas_circle(context, from, agent->radius, color, 0, true, (CirVec3){{0, 1, 0}});

    const CirWalker *walker = NULL;
    CirPilot *pilot = find_pilot(context, entity, &walker);
    if (pilot == NULL) {
        return;
    }

    CirCorner corners[CIR_MOST_CORNERS];
    const uint32_t count = cir_pilot_corners(pilot, &walker->corridor, corners, CIR_MOST_CORNERS);
    for (uint32_t i = 0; i < count; i++) {
        cir_canvas_line(context, from, corners[i].position, color, 0, true);
        from = corners[i].position;
    }
}

static void draw(CirContext *context, void *data)
{
    (void)data;
    const CirComponentArray all = cir_component_array(context, &cir_agent_component);
    if (all.count == 0 || !cir_nav_is_debugging(context)) {
        return;
    }

    const CirAgent *agents = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        draw_agent(context, all.entities[i], &agents[i]);
    }
    cir_canvas_set_world(context, CIR_NO_ENTITY);
}

const CirService cir_crowd_debug_service = {.name = "crowd_debug", .draw = draw};
