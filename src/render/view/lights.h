// render/view/lights.h: the lights that reach into a view, most important first.
//
//     CirViewLights lights = {0};
//     cir_view_lights_gather(&lights, device, scene, &frustum, sight, values);
//     cir_view_lights_free(&lights, heap);
//
// There is one list for each view, made before its modifiers prepare. Whatever has a budget, such
// as shadow maps or clusters, serves the list from the front. The order follows from the scene and
// the camera alone, and ties go by `id`, so a still scene ranks the same in every frame.
//
// Zero is empty. The arrays keep their memory from view to view.
#pragma once

#include "render/device/device.h"
#include "render/view/camera.h"
#include "render/view/sort.h"

typedef struct CirSight CirSight;

enum {
    CIR_MAX_VIEW_LIGHTS = 65535, // The list is cut here, so that 16 bits can name a light.
    CIR_NO_SHADOW = -1,
};

typedef struct CirSphere {
    CirVec3 center;
    float radius;
} CirSphere;

// Every number is finite. Dark lights and those out of view are left out.
typedef struct CirViewLight {
    uint64_t id; // The same in every frame, and for no other light of its world.
    CirLightType type;
    CirVec3 position;
    CirVec3 direction; // That it shines along. Of length 1.
    CirVec3 color;     // Times its intensity.
    float range;       // Above 0 unless it is directional; derived if the light gives none.
    float inner_cosine;
    float outer_cosine;   // Of a spot: from 0 to just under 1. Of the others: -1.
    CirSphere bounds;     // Around all that a point or spot light reaches.
    float importance;     // Grows with its brightness and its size on screen. Directional: FLT_MAX.
    int32_t shadow_index; // CIR_NO_SHADOW, until a modifier gives it a shadow map.
    uint8_t light_sets;
    bool wants_shadows;
} CirViewLight;

typedef struct CirViewLights {
    // Directional lights come first. The very first is the sun: one that wants shadows if there is
    // any, and of those the brightest.
    CIR_ARRAY(CirViewLight) ranked;
    uint32_t directional_count;
    bool are_drawn; // A modifier of this view draws those other than the sun.

    CIR_ARRAY(CirViewLight) found; // Working memory.
    CIR_ARRAY(CirSortEntry) entries;
} CirViewLights;

// Takes the lights of the scene and of its models. Reads the camera's view values, and fills those
// of the sun. `sight` may be NULL. When memory runs out, returns false and leaves the list empty.
bool cir_view_lights_gather(CirViewLights *lights, const CirDevice *device, const CirScene *scene,
                            const CirFrustum *frustum, const CirSight *sight,
                            CirViewValues *values);

// NULL if the view has no directional light.
static inline CirViewLight *cir_view_lights_sun(const CirViewLights *lights)
{
    return lights->directional_count > 0 ? &lights->ranked.items[0] : NULL;
}

// False only if none of them lights anything in the box.
bool cir_view_lights_may_reach(const CirViewLights *lights, const CirBox *box);

// How much to keep, from 1 to 0, of the one at `place` when `count` compete for `budget` places.
// The last quarter of the places dims step by step, and only as far as the budget is exceeded, so
// that neither a change of order nor one more light makes any of them jump.
float cir_budget_fade(uint32_t place, uint32_t count, uint32_t budget);

void cir_view_lights_free(CirViewLights *lights, CirHeap *heap);
