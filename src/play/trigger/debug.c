// Outlines the triggers, while `physics.debug` is on.
#include "physics/debug.h"

#include "cirrate/canvas.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "play/trigger/triggers.h"

#define EMPTY_COLOR ((CirVec4){{0.05f, 0.8f, 0.9f, 1}})
#define ENTERED_COLOR ((CirVec4){{1, 0.95f, 0.1f, 1}})

static void draw_around(CirContext *context, CirEntity camera, float range)
{
    const CirWorldId world = cir_entity_world(context, camera);
    const CirVec3 eye = cir_entity_position(context, camera);
    cir_canvas_set_world(context, world);

    const CirComponentArray all = cir_component_array(context, &cir_trigger_component);
    const CirTrigger *triggers = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        const CirEntity entity = all.entities[i];
        CirFigure figure;
        if (triggers[i].disabled || !cir_entity_equals(cir_entity_world(context, entity), world) ||
            !cir_volume_figure(context, entity, &CIR_VOLUME_FORM(&triggers[i]), &figure)) {
            continue;
        }

        if (cir_volume_is_near_point(&figure, eye, range)) {
            const bool is_empty = cir_trigger_actors(context, entity).count == 0;
            cir_physics_draw_figure(context, eye, &figure, is_empty ? EMPTY_COLOR : ENTERED_COLOR);
        }
    }
}

static void draw(CirContext *context, void *data)
{
    (void)data;
    cir_physics_debug_draw(context, draw_around);
}

const CirService cir_trigger_debug_service = {.name = "trigger_debug", .draw = draw};
