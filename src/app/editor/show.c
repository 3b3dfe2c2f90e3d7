// Puts one file on a stage, and keeps it in step with its edits.
#include "app/editor/state.h"

#include "anim/set.h"
#include "app/editor/measure.h"
#include "app/engine.h"
#include "app/preview/studio.h"
#include "asset/material.h"
#include "asset/resource_name.h"
#include "asset/texture.h"
#include "base/math.h"
#include "base/name.h"
#include "cirrate/animation.h"
#include "cirrate/level.h"
#include "cirrate/physics.h"
#include "cirrate/transform.h"
#include "fx/particles/file.h"
#include "ui/text/font.h"
#include "world/world.h"

#define GROUND_METRES 200.0f

static const CirResourceType *type_of(CirContext *context, CirName name)
{
    const CirPath file = cir_resource_name_path(cir_name_text(name));
    const CirResourceType *type = cir_resource_type_of_path(context->registry, file.text);
    return type != NULL ? type : cir_subject_type(file.text, NULL);
}

static CirStagedKind kind_of(const CirResourceType *type)
{
    static const struct {
        const CirResourceType *type;
        CirStagedKind kind;
    } kinds[] = {
        {&cir_level_resource, CIR_STAGED_LEVEL},       {&cir_unit_resource, CIR_STAGED_UNIT},
        {&cir_model_resource, CIR_STAGED_SUBJECT},     {&cir_material_resource, CIR_STAGED_SUBJECT},
        {&cir_animation_resource, CIR_STAGED_SUBJECT}, {&cir_effect_resource, CIR_STAGED_SUBJECT},
        {&cir_texture_resource, CIR_STAGED_TEXTURE},   {&cir_font_resource, CIR_STAGED_FONT},
    };
    for (uint32_t i = 0; i < CIR_COUNT(kinds); i++) {
        if (kinds[i].type == type) {
            return kinds[i].kind;
        }
    }
    return CIR_STAGED_NOTHING;
}

void cir_staged_close(CirContext *context, CirStaged *shown)
{
    cir_assets_release(context->assets, shown->flat);
    cir_subject_close(&shown->subject);
    *shown = (CirStaged){.bounds = CIR_BOUNDS_EMPTY};
}

bool cir_staged_open(CirContext *context, CirStaged *shown, CirName name, CirName model)
{
    const CirResourceType *type = name == 0 ? NULL : type_of(context, name);
    const CirStagedKind kind = kind_of(type);
    if (name != 0 && kind == CIR_STAGED_NOTHING) {
        cir_call_fail(context, CIR_ERROR_UNSUPPORTED,
                      "\"%.200s\" is not a level, a unit, a model, an animation, a material, an "
                      "effect, a texture or a font, so it cannot be shown",
                      cir_name_text(name));
        return false;
    }

    cir_staged_close(context, shown);
    *shown = (CirStaged){kind, name, type == &cir_material_resource ? model : 0, type};
    CirError error;
    if (kind == CIR_STAGED_SUBJECT &&
        !cir_subject_open_resource(&shown->subject, context, type, name, &error)) {
        cir_call_fail_with(context, &error);
        *shown = (CirStaged){0};
    } else if (kind == CIR_STAGED_TEXTURE || kind == CIR_STAGED_FONT) {
        shown->flat = cir_assets_acquire(context->assets, type, name);
    }

    cir_staged_stage(context, shown);
    return shown->kind == kind;
}

void cir_staged_run_ticks(CirContext *context, CirStaged *shown, uint32_t count)
{
    const CirTickPlan plan = {.waits_for_content = true, .skips_tools = true};
    for (uint32_t i = 0; i < count && cir_engine_advance(context->engine, &plan); i++) {
        cir_staged_follow(context, shown);
    }
}

void cir_staged_animate(CirContext *context, const CirStaged *shown)
{
    if (cir_component_get(context, &cir_animator_component, shown->stand) == NULL) {
        CirAnimator animator = CIR_ANIMATOR_DEFAULTS;
        animator.file = cir_subject_animation(&shown->subject);
        animator.root_motion = false;
        cir_component_set(context, &cir_animator_component, shown->stand, &animator);
    }
}

static void arrange_subject(CirContext *context, CirStaged *shown)
{
    const CirSubject *subject = &shown->subject;
    CirMesh mesh = subject->mesh;
    mesh.model = shown->model != 0 ? shown->model : mesh.model;
    cir_component_set(context, &cir_mesh_component, shown->stand, &mesh);
    cir_effect_stage_arrange(&shown->effect_stage, context, subject, shown->stand);
    cir_studio_light(context, shown->sun, subject->has_lights);

    // Only a tick poses a model.
    if (shown->type == &cir_animation_resource && subject->version != 0) {
        cir_staged_animate(context, shown);
        cir_staged_run_ticks(context, shown, 1);
    }
}

// What is wrong with the file has been reported, and the world takes note when it is mended.
static void spawn_unit(CirContext *context, CirStaged *shown)
{
    shown->stand = cir_entity_spawn(context, cir_name_text(shown->name), NULL, CIR_NO_ENTITY);
    cir_call_take_error(context, &(CirError){0});

    shown->sun = cir_studio_create_sun(context);
    cir_studio_light(context, shown->sun, false);
}

static void measure(CirContext *context, CirStaged *shown)
{
    cir_content_apply(context->engine, true);
    cir_measure_begin(context);
    if (shown->flat != NULL) {
        shown->bounds = cir_flat_bounds(shown);
    } else if (shown->subject.is_effect) {
        shown->bounds = shown->subject.bounds;
    } else {
        shown->bounds = cir_measure_subject(context);
    }
    shown->reach = cir_measure_world(context);
    shown->level_version = cir_world_level_version(context->world);
}

// A unit's bodies would fall out of sight. It is not seen, and lies at the grid or lower.
static void lay_ground(CirContext *context, CirBounds bounds)
{
    const float top = CIR_MIN(bounds.min.y, 0);
    const CirEntity ground = cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_entity_set_local_position(context, ground, (CirVec3){{0, top - 0.5f, 0}});
    cir_entity_set_local_scale(context, ground, (CirVec3){{GROUND_METRES, 1, GROUND_METRES}});
    cir_component_set(context, &cir_collider_component, ground, NULL);
}

void cir_staged_stage(CirContext *context, CirStaged *shown)
{
    CirError error;
    const CirName level = shown->kind == CIR_STAGED_LEVEL ? shown->name : 0;
    if (!cir_content_start_stage(context->engine, level, &error)) {
        cir_call_fail_with(context, &error);
        return;
    }

    shown->world = context->world;
    shown->tick = 0;
    shown->stand = CIR_NO_ENTITY;
    shown->effect_stage = (CirEffectStage){0};
    if (shown->kind == CIR_STAGED_UNIT) {
        spawn_unit(context, shown);
    } else if (shown->kind == CIR_STAGED_SUBJECT) {
        shown->stand = cir_entity_create(context, "subject", CIR_NO_ENTITY);
        shown->sun = cir_studio_create_sun(context);
        arrange_subject(context, shown);
    } else if (shown->kind != CIR_STAGED_LEVEL) {
        cir_studio_darken(context, cir_entity_create(context, "backdrop", CIR_NO_ENTITY));
    }
    measure(context, shown);
    cir_staged_hide(context, shown);
    if (shown->kind == CIR_STAGED_UNIT && !cir_engine_is_paused(context->engine)) {
        lay_ground(context, shown->reach);
    }
}

// An effect that ends is played again, which is told by the ticks that have passed.
static void follow_ticks(CirContext *context, CirStaged *shown)
{
    const uint64_t tick = cir_world_tick(context->world);
    if (tick > shown->tick && shown->subject.version != 0) {
        const double seconds =
            (double)(tick - shown->tick) * cir_world_tick_seconds(context->world);
        cir_effect_stage_tick(&shown->effect_stage, context, &shown->subject, (float)seconds);
    }
    shown->tick = tick;
}

void cir_staged_follow(CirContext *context, CirStaged *shown)
{
    if (shown->kind == CIR_STAGED_NOTHING) {
        return;
    }

    // An edit of a unit would pass over what `editor.pose` has moved, as the game's own doing.
    // And after any edit, the key paths of what is hidden may lead to other entities.
    const bool needs_fresh_world = shown->kind == CIR_STAGED_UNIT || shown->has_hidden;
    const bool is_edited = shown->level_version != cir_world_level_version(context->world);
    if (shown->world != context->world || (is_edited && needs_fresh_world)) {
        cir_staged_stage(context, shown);
    } else if (shown->kind == CIR_STAGED_SUBJECT && cir_subject_refresh(&shown->subject)) {
        arrange_subject(context, shown);
        measure(context, shown);
    } else if (is_edited) {
        measure(context, shown);
    }
    follow_ticks(context, shown);
}
