// play/props/ranking.h: keeps the nearest few of all that are offered, in whatever order.
#pragma once

#include "base/array.h"

typedef struct CirRanked {
    float distance;
    uint32_t index; // Of two as near, the lower is ahead.
} CirRanked;

typedef struct CirRanking {
    CIR_ARRAY(CirRanked) kept; // A heap with the farthest on top, until it is finished.
    uint32_t room;
    float reach; // Nothing beyond this can still get in.
} CirRanking;

// False when memory runs out.
bool cir_ranking_begin(CirRanking *ranking, CirHeap *heap, uint32_t room, float reach);

void cir_ranking_offer(CirRanking *ranking, CirRanked offered);

// Sorts `kept`, nearest first.
void cir_ranking_finish(CirRanking *ranking);
