// script/cplus/threads/move.h: carries a waiting thread from one shape of its script to another.
#pragma once

#include "script/cplus/threads/liveness.h"

// Serves all the threads that go the same way, so that each site is matched once.
typedef struct CirCplusMove {
    const CirCplusShape *from;
    const CirCplusVersion *to;
    CirArena *arena;
    uint32_t *partners; // By old site. Starts as NULL.
    CirCplusSearch search;
} CirCplusMove;

// Why a thread cannot move.
typedef struct CirCplusObstacle {
    const char *function; // NULL: memory ran out.
    const char *local;    // NULL: the place where it waits has no match.
} CirCplusObstacle;

// The words of `moved` live as long as the arena.
bool cir_cplus_move_thread(CirCplusMove *move, const CirCplusWords *thread, CirCplusWords *moved,
                           CirCplusObstacle *obstacle);
