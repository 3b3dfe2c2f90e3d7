// cirrate/agent.h: entities that find their way over a navigation mesh, and round each other.
//
//     cir_component_set(context, &cir_agent_component, guard, NULL);
//     cir_agent_go_to(context, guard, (CirVec3){{10, 0, 4}});
//
// An agent moves its entity, or steers the entity's `character` if it has one. It raises:
//
//     arrive       `point` is where it stands, and `amount` the metres from there to the goal.
//     unreachable  `point` is the end of its partial path, and `amount` the same.
//     link         `other` is the `nav_link` that it starts to cross, and `point` the far end.
//
// In the first two, `other` is whom it chases.
#pragma once

#include "cirrate/component.h"

typedef enum CirAgentOrder {
    CIR_AGENT_STAND,
    CIR_AGENT_GO,    // To `goal`.
    CIR_AGENT_CHASE, // After `target`.
} CirAgentOrder;

typedef enum CirAgentStatus {
    CIR_AGENT_IDLE,
    CIR_AGENT_PLANNING, // It has an order, and waits for its first path.
    CIR_AGENT_MOVING,
    CIR_AGENT_CROSSING, // On a link.
    CIR_AGENT_ARRIVED,
    CIR_AGENT_BLOCKED,  // At the end of a partial path. It goes on if a way opens.
    CIR_AGENT_OFF_MESH, // No mesh is near.
} CirAgentStatus;

typedef struct CirAgent {
    CirName filter; // A .nav_filter, with its costs for areas. 0: the mesh's.
    float radius;   // With `height`, this chooses its mesh.
    float height;
    float speed;
    float acceleration;
    float turn_speed; // Degrees per second. 0: it leaves the rotation alone.
    float stop_distance;
    float offset;     // The height of the entity's origin above the mesh.
    float link_speed; // 0: `speed`.
    int32_t priority;

    uint32_t order; // CirAgentOrder
    CirVec3 goal;
    CirEntity target;

    // The engine keeps these current.
    uint32_t status; // CirAgentStatus
    CirVec3 velocity;
    CirVec3 link_end;
    bool is_partial;  // Its path ends short of the goal.
    bool has_arrived; // It has arrived since it got its order, though it may have been moved since.

    bool avoids;
    bool manual_links;
    uint8_t reserved[4];
} CirAgent;

// clang-format off
#define CIR_AGENT_DEFAULTS                                                                         \
    {.radius = 0.4f, .height = 1.8f, .speed = 3.5f, .acceleration = 10, .turn_speed = 540,         \
     .avoids = true}
// clang-format on

extern const CirComponentType cir_agent_component;

// clang-format off
#define CIR_AGENT_API(API)                                                                         \
    API(agent, go_to, WRITES, VOID,                                                                \
        "Sends an agent to a point, or as near as it can get. May be called every tick.",          \
        (ENTITY, entity, "An entity with an `agent`."),                                            \
        (VEC3, goal, "A position in the world."))                                                  \
    API(agent, chase, WRITES, VOID,                                                                \
        "Has an agent follow an entity, until that is destroyed or another order is given.",       \
        (ENTITY, entity, "An entity with an `agent`."),                                            \
        (ENTITY, target, "Another entity of its world."))                                          \
    API(agent, stop, WRITES, VOID, "Has an agent brake and stand, once it is off any link.",       \
        (ENTITY, entity, "An entity with an `agent`."))                                            \
    API(agent, teleport, WRITES, VOID,                                                             \
        "Puts an agent somewhere else, at rest and off any link. It keeps its order.",             \
        (ENTITY, entity, "An entity with an `agent`."),                                            \
        (VEC3, position, "Its next tick takes it from here to the nearest point of the mesh."))    \
    API(agent, finish_link, WRITES, VOID,                                                          \
        "Puts an agent that is on a link at the far end: for `manual_links`.",                     \
        (ENTITY, entity, "An entity with an `agent`."))                                            \
    API(agent, status, READS, TEXT,                                                                \
        "Gives `idle`, `planning`, `moving`, `crossing`, `arrived`, `blocked` or `off_mesh`.",     \
        (ENTITY, entity, "An entity with an `agent`."))                                            \
    API(agent, velocity, READS, VEC3, "Gives an agent's velocity, in metres per second.",          \
        (ENTITY, entity, "An entity with an `agent`."))                                            \
    API(agent, remaining, READS, FLOAT,                                                            \
        "Gives the metres that are left of an agent's path, or 0 while it has none.",              \
        (ENTITY, entity, "An entity with an `agent`."))
// clang-format on

CIR_AGENT_API(CIR_API_DECLARE)
