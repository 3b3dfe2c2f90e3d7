#include "play/props/ranking.h"

static bool is_ahead(CirRanked left, CirRanked right)
{
    return left.distance != right.distance ? left.distance < right.distance
                                           : left.index < right.index;
}

static void append(CirRanked *heap, uint32_t count, CirRanked added)
{
    uint32_t at = count;
    while (at > 0 && is_ahead(heap[(at - 1) / 2], added)) {
        heap[at] = heap[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    heap[at] = added;
}

static void replace_top(CirRanked *heap, uint32_t count, CirRanked added)
{
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && is_ahead(heap[child], heap[child + 1])) {
            child++;
        }
        if (!is_ahead(added, heap[child])) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = added;
}

bool cir_ranking_begin(CirRanking *ranking, CirHeap *heap, uint32_t room, float reach)
{
    ranking->kept.count = 0;
    ranking->room = room;
    ranking->reach = room == 0 ? -1 : reach;
    return CIR_ARRAY_RESERVE(heap, ranking->kept, room);
}

void cir_ranking_offer(CirRanking *ranking, CirRanked offered)
{
    if (ranking->room == 0 || !(offered.distance <= ranking->reach)) {
        return;
    }

    CirRanked *heap = ranking->kept.items;
    if (ranking->kept.count < ranking->room) {
        append(heap, ranking->kept.count++, offered);
    } else if (is_ahead(offered, heap[0])) {
        replace_top(heap, ranking->room, offered);
    }

    if (ranking->kept.count == ranking->room) {
        ranking->reach = heap[0].distance;
    }
}

void cir_ranking_finish(CirRanking *ranking)
{
    CirRanked *heap = ranking->kept.items;
    for (uint32_t count = ranking->kept.count; count > 1; count--) {
        const CirRanked farthest = heap[0];
        replace_top(heap, count - 1, heap[count - 1]);
        heap[count - 1] = farthest;
    }
}
