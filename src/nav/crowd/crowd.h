// nav/crowd/crowd.h: the system behind cirrate/agent.h. A tick takes these steps, a file for each:
//
//     gather     Reads each agent and character into a mover.
//     orient     Finds each agent on its mesh, and notes whose path is out of date.
//     plan       Searches for paths, within the budget.
//     neighbors  Lists who is near whom.                                       (jobs)
//     steer      Works out where each agent wants to go, and if it is there.   (jobs)
//     jam        Decides who pushes and who yields, among those held up.       (jobs)
//     avoid      Chooses a velocity that keeps clear of the neighbours.        (jobs)
//     separate   Moves apart those who would overlap all the same.
//     move       Slides each along its mesh (jobs); then moves the entities, and raises the events.
//
// A job writes only its own agents, and reads of others only what an earlier step wrote.
//
// The state is the `agent` components and a walker for each. An agent with no walker, as after a
// save of another layout, finds its place and its path again. Movers and terrains last a tick.
#pragma once

#include "base/array.h"
#include "base/context.h"
#include "cirrate/agent.h"
#include "cirrate/system.h"
#include "nav/recast/pilot.h"

enum {
    CIR_CROWD_LANES = 16, // The most jobs that a step is cut into. Each has a pilot.
};

// Neighbours with a smaller gap than this may be pushed into each other within a tick.
#define CIR_CROWD_CONTACT_GAP 0.25f

typedef enum CirPathNeed {
    CIR_NEED_NOTHING,
    CIR_NEED_BETTER_PATH, // It can follow the one that it has meanwhile.
    CIR_NEED_PATH,
} CirPathNeed;

// Saved as it is, up to the last polygon in use. With any change, raise LAYOUT in save.c.
typedef struct CirWalker {
    CirEntity entity;

    // What the corridor was made on.
    CirEntity mesh;
    uint64_t stamp;

    // The order, as it was last seen.
    CirEntity target;
    uint32_t order;
    CirVec3 goal;

    CirVec3 planned_goal;
    uint32_t need;          // CirPathNeed
    uint32_t is_unfinished; // The corridor is only the first part of the way.
    CirVec3 placed;         // Where the entity was left, so that a teleport shows.
    CirVec3 aim;            // The corner that it heads for.

    float closest;         // The nearest that it has been to the corridor's end.
    float stalled_seconds; // Since it last came nearer.

    // See jam.c.
    float held_seconds;
    float push_seconds;
    float insist_seconds;
    float yield_seconds;

    CirVec2 walls_center;
    float walls_range; // 0: they have not been looked for.
    uint32_t wall_count;
    CirWall walls[CIR_MOST_WALLS];

    CirCorridor corridor; // Empty while it is off the mesh.
} CirWalker;

// A mesh with one set of costs, which many agents share.
typedef struct CirTerrain {
    const CirNavMesh *mesh;
    CirName filter;
    CirNavCosts costs;
    uint64_t stamp; // Of the mesh and the costs.
} CirTerrain;

typedef enum CirAgentEvent {
    CIR_AGENT_EVENT_UNREACHABLE = 1 << 0,
    CIR_AGENT_EVENT_LINK = 1 << 1,
    CIR_AGENT_EVENT_ARRIVE = 1 << 2,
} CirAgentEvent;

typedef struct CirNeighbor {
    uint32_t mover;
    float gap; // Between the two discs.
} CirNeighbor;

// An agent, or a character that agents keep clear of.
typedef struct CirCrowdMover {
    CirEntity entity;
    uint32_t world;   // Its slot.
    uint32_t terrain; // The index plus 1. 0: it has no mesh.
    float seconds;
    CirVec3 feet;
    float height;
    CirDisc disc;
    int32_t priority;

    bool is_present;   // Others notice it.
    bool is_walking;   // It is an agent on its mesh, whose time runs.
    bool is_resting;   // It had nowhere to go when the tick began.
    bool has_settled;  // It rests because it is as near to `goal` as it will get.
    bool is_pushing;   // It has been held up for so long that it no longer goes round.
    bool insists;      // Those who come the other way must yield.
    bool is_character; // It is steered, and not moved.
    bool has_searched;
    bool is_braking;
    bool is_place_taken; // By a neighbour, whom it does not push.
    bool is_walled;      // Its walker's walls are current.
    uint8_t events;      // CirAgentEvent

    float yield_seconds;
    CirVec3 goal;
    float stop_distance;
    float remaining;    // The metres to where it will stop, if those are known to be few.
    CirNavPolygon link; // The one that it starts to cross.
    CirVec2 new_velocity;
    CirVec2 new_position;

    uint32_t neighbor_count;
    CirNeighbor neighbors[CIR_MOST_NEIGHBORS]; // The nearest first.
} CirCrowdMover;

// What the neighbours of a mover are found in. Cells that hash alike share a bucket.
typedef struct CirCrowdGrid {
    float cell_size;
    float widest; // The largest radius.
    uint32_t bucket_mask;
    CIR_ARRAY(uint32_t) bucket_starts;
    CIR_ARRAY(struct CirGridEntry) entries;
} CirCrowdGrid;

typedef struct CirCrowdLane {
    CirPilot *pilot;
    uint32_t terrain; // The one that the pilot is set to, as a mover names it.
} CirCrowdLane;

// Saved as it is.
typedef struct CirPlanner {
    uint32_t debt;    // Work that earlier ticks did beyond their budgets.
    uint32_t next[2]; // Whose turn it is, among those who need a path and a better path.
} CirPlanner;

typedef struct CirCrowd {
    CirPlanner planner;
    CIR_ARRAY(CirWalker) walkers;        // In a tick, in the order of the `agent` components.
    CIR_ARRAY(uint32_t) place_of_entity; // A hint at each entity's index among the walkers.

    // For the tick in progress.
    CirAgent *agents;
    uint32_t tick;
    uint32_t grain;
    CIR_ARRAY(CirCrowdMover) movers; // The agents, in the same order, and then the characters.
    CIR_ARRAY(CirTerrain) terrains;
    CIR_ARRAY(struct CirCrowdContact) contacts;
    CirCrowdGrid grid;
    CirCrowdLane lanes[CIR_CROWD_LANES];
} CirCrowd;

// One agent's share of all that.
typedef struct CirMember {
    CirAgent *agent;
    CirWalker *walker;
    CirCrowdMover *mover;
} CirMember;

static inline CirMember cir_crowd_member(const CirCrowd *crowd, uint32_t index)
{
    return (CirMember){&crowd->agents[index], &crowd->walkers.items[index],
                       &crowd->movers.items[index]};
}

static inline const CirTerrain *cir_crowd_terrain(const CirCrowd *crowd, const CirCrowdMover *mover)
{
    return &crowd->terrains.items[mover->terrain - 1];
}

// The pilot of the job that has this agent, set to the agent's terrain.
CirPilot *cir_crowd_pilot(CirCrowd *crowd, uint32_t index);

// walkers.c. Matching gives each agent a walker at its own index, and is false if memory runs out.
bool cir_crowd_match_walkers(CirCrowd *crowd, CirHeap *heap, const CirComponentArray *agents);
const CirWalker *cir_crowd_find_walker(const CirCrowd *crowd, CirEntity entity);
void cir_crowd_forget_place(CirCrowd *crowd, CirEntity entity);
bool cir_crowd_note_place(CirCrowd *crowd, CirHeap *heap, uint32_t place);

// save.c
bool cir_crowd_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error);
bool cir_crowd_restore(CirContext *context, void *data, CirStateReader *reader, CirError *error);
bool cir_crowd_list(CirStateReader *reader, CirStateLister *lister, CirError *error);

// The steps. Those that give a bool are false if memory runs out.
bool cir_crowd_gather(CirCrowd *crowd, CirContext *context);
void cir_crowd_orient(CirCrowd *crowd, uint32_t index);
void cir_crowd_plan(CirCrowd *crowd, uint32_t budget);
bool cir_crowd_fill_grid(CirCrowd *crowd, CirHeap *heap);
void cir_crowd_find_neighbors(CirCrowd *crowd, uint32_t index);
void cir_crowd_steer(CirCrowd *crowd, uint32_t index);
void cir_crowd_clear_jam(CirCrowd *crowd, uint32_t index);
void cir_crowd_avoid(CirCrowd *crowd, uint32_t index);
bool cir_crowd_separate(CirCrowd *crowd, CirHeap *heap);
void cir_crowd_slide(CirCrowd *crowd, uint32_t index);
void cir_crowd_apply(CirCrowd *crowd, CirContext *context, uint32_t index);

// inspect.c: what can be asked between ticks, which changes no state.
float cir_crowd_remaining(CirContext *context, CirEntity entity);
extern const CirService cir_crowd_debug_service;

extern const CirApi cir_agent_api;
extern const CirSystem cir_crowd_system;
extern const CirModule cir_crowd_module;
