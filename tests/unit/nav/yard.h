// yard.h: a floor 24 metres square with a navigation mesh, for agents to walk on.
//
//     CirTestGame *game = YARD(DOORWAY);
//     const CirEntity agent = yard_send(game, -5, 0, 5, 0);
//     assert_near(yard_run(game, 10), 3.2, 0.05);
#pragma once

#include "cirrate/agent.h"
#include "cirrate/events.h"
#include "support/level.h"

#define YARD_LEVEL(entities)                                                                       \
    "entities = [{ name = \"mesh\" nav_mesh = {} }"                                                \
    "{ name = \"floor\" position = [0 -0.5 0] scale = [24 1 24] collider = {} }" entities "]"

// A part of a wall along x = 0.
#define WALL(z, length) "{ position = [0 1.5 " #z "] scale = [0.4 3 " #length "] collider = {} }"

// A wall with a gap of 2 metres at the origin.
#define DOORWAY WALL(6.5, 11) WALL(-6.5, 11)

// More entities for the level, and then any other files, as CIR_TEST_LEVEL takes them.
#define YARD(...) YARD_ON(1, __VA_ARGS__)
#define YARD_ON(workers, ...) yard_create(workers, (const char *const[]){__VA_ARGS__, NULL})
CirTestGame *yard_create(uint32_t worker_count, const char *const *texts);

CirEntity yard_add(CirTestGame *game, float x, float z);
CirEntity yard_send(CirTestGame *game, float x, float z, float goal_x, float goal_z);

// May be written, as a system would.
CirAgent *yard_agent(CirTestGame *game, CirEntity entity);

CirVec3 yard_position(CirTestGame *game, CirEntity entity);

// On the ground.
float yard_distance(CirTestGame *game, CirEntity entity, float x, float z);

// Steps until no agent is on its way, and gives the seconds that took. Fails if that is over
// `most`.
double yard_run(CirTestGame *game, double most);

// The deepest that two agents have been inside each other in the latest yard_run.
float yard_overlap(void);

// Of the events since the latest yard was created.
uint32_t yard_event_count(const char *name);
CirEntityEvent yard_last_event(const char *name);
