#include "render/visibility/sight.h"

const CirVariableDesc cir_visibility_variable = {
    .name = "render.visibility",
    .doc = "Leaves out what the walls of maps and rooms hide. It changes no picture.",
    .initial = {&cir_type_bool, {.boolean = true}},
};

const CirVariableDesc cir_freeze_visibility_variable = {
    .name = "render.freeze_visibility",
    .doc = "Goes on leaving out what was hidden from where each view was when this was set.",
    .initial = {&cir_type_bool},
};

bool cir_sight_find(CirSight *sight, CirHeap *heap, CirFrameMaps maps, const CirSceneSpaces *spaces,
                    const CirEye *eye)
{
    sight->hides = false;
    sight->map_count = 0;
    if ((maps.count > sight->maps.count && !CIR_ARRAY_RESIZE(heap, sight->maps, maps.count)) ||
        !cir_room_sight_find(&sight->rooms, heap, spaces, eye)) {
        return false;
    }

    for (uint32_t i = 0; i < maps.count; i++) {
        CirMapSight *next = &sight->maps.items[sight->map_count];
        if (!cir_map_sight_find(next, heap, &maps.items[i], eye)) {
            return false;
        }
        sight->map_count += next->hides;
    }
    sight->hides = sight->map_count > 0 || sight->rooms.spaces != NULL;
    return true;
}

// `skipped` is a map that is not to be asked, or NULL. The place serves the first map alone.
static bool reaches(const CirSight *sight, const CirBox *box, CirMapPlace *place,
                    const CirFrameMap *skipped)
{
    for (uint32_t i = 0; i < sight->map_count; i++) {
        const CirMapSight *own = &sight->maps.items[i];
        CirMapPlace fresh = {0};
        if (own->map != skipped &&
            !cir_map_sight_reaches(own, box, i == 0 && place != NULL ? place : &fresh)) {
            return false;
        }
    }
    return sight->rooms.spaces == NULL || cir_room_sight_reaches(&sight->rooms, box);
}

bool cir_sight_reaches(const CirSight *sight, const CirBox *box, CirMapPlace *place)
{
    return sight == NULL || !sight->hides || reaches(sight, box, place, NULL);
}

bool cir_sight_reaches_surface(const CirSight *sight, const CirFrameMap *map, uint32_t surface)
{
    if (sight == NULL || !sight->hides) {
        return true;
    }

    bool has_others = sight->rooms.spaces != NULL;
    for (uint32_t i = 0; i < sight->map_count; i++) {
        const CirMapSight *own = &sight->maps.items[i];
        if (own->map == map && !own->surfaces.items[surface]) {
            return false;
        }
        has_others |= own->map != map;
    }
    if (!has_others) {
        return true;
    }

    const CirBounds *bounds = &CIR_ITEMS(map->known->bsp->surfaces)[surface].bounds;
    const CirBox box = cir_box_around(bounds, &map->to_world);
    return reaches(sight, &box, NULL, map);
}

void cir_sight_free(CirSight *sight, CirHeap *heap)
{
    for (uint32_t i = 0; i < sight->maps.count; i++) {
        cir_map_sight_free(&sight->maps.items[i], heap);
    }
    CIR_ARRAY_FREE(heap, sight->maps);
    cir_room_sight_free(&sight->rooms, heap);
}
