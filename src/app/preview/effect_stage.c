#include "app/preview/effect_stage.h"

#include <cglm/struct.h>

#include "cirrate/effect.h"
#include "cirrate/physics.h"
#include "cirrate/transform.h"

#define PAUSE_SECONDS 0.5f

static void lay_floor(CirEffectStage *stage, CirContext *context, CirBounds bounds)
{
    if (cir_entity_is_null(stage->floor)) {
        stage->floor = cir_entity_create(context, "floor", CIR_NO_ENTITY);
    }

    CirMesh mesh = CIR_MESH_DEFAULTS;
    mesh.model = cir_name("core/models/cube");
    mesh.tint = (CirVec4){{0.04f, 0.042f, 0.048f, 1}};
    mesh.cast_shadows = false;
    cir_component_set(context, &cir_mesh_component, stage->floor, &mesh);
    cir_component_set(context, &cir_collider_component, stage->floor, NULL);

    const float side = 3 * glms_vec3_distance(bounds.min, bounds.max);
    const CirVec3 middle = {{0, bounds.min.y - side / 200, 0}};
    cir_entity_set_local_position(context, stage->floor, middle);
    cir_entity_set_local_scale(context, stage->floor, (CirVec3){{side, side / 100, side}});
}

void cir_effect_stage_arrange(CirEffectStage *stage, CirContext *context, const CirSubject *subject,
                              CirEntity stand)
{
    if (!subject->is_effect) {
        return;
    }

    CirEffect effect = CIR_EFFECT_DEFAULTS;
    effect.file = isinf(subject->seconds) ? cir_resource_name(subject->resource) : 0;
    cir_component_set(context, &cir_effect_component, stand, &effect);
    lay_floor(stage, context, subject->bounds);
    stage->seconds_left = fminf(stage->seconds_left, subject->seconds);
}

void cir_effect_stage_tick(CirEffectStage *stage, CirContext *context, const CirSubject *subject,
                           float seconds)
{
    if (!subject->is_effect || isinf(subject->seconds)) {
        return;
    }

    if (stage->seconds_left <= 0) {
        const char *path = cir_name_text(cir_resource_name(subject->resource));
        cir_effect_play(context, path, glms_vec3_zero(), (CirQuat){0}, 0, glms_vec4_zero());
        stage->seconds_left = subject->seconds + PAUSE_SECONDS;
    }
    stage->seconds_left -= seconds;
}

CirBounds cir_effect_stage_reach(const CirSubject *subject)
{
    const CirBounds bounds = subject->bounds;
    const float margin = 2 * glms_vec3_distance(bounds.min, bounds.max);
    return (CirBounds){glms_vec3_subs(bounds.min, margin), glms_vec3_adds(bounds.max, margin)};
}
