#include "draw/spaces.h"

void cir_scene_spaces_empty(CirSceneSpaces *spaces)
{
    spaces->maps.count = 0;
    spaces->doors.count = 0;
    spaces->rooms.count = 0;
    spaces->planes.count = 0;
    spaces->portals.count = 0;
    spaces->links.count = 0;
    spaces->seals.count = 0;
}

void cir_scene_spaces_free(CirSceneSpaces *spaces, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, spaces->maps);
    CIR_ARRAY_FREE(heap, spaces->doors);
    CIR_ARRAY_FREE(heap, spaces->rooms);
    CIR_ARRAY_FREE(heap, spaces->planes);
    CIR_ARRAY_FREE(heap, spaces->portals);
    CIR_ARRAY_FREE(heap, spaces->links);
    CIR_ARRAY_FREE(heap, spaces->seals);
    CIR_ARRAY_FREE(heap, spaces->faulty);
}
