#include "play/player/glide.h"

#include <cglm/struct.h>

#include "cirrate/camera_rig.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"

// A gap that nobody sees. Closing it lets what stands still stop moving altogether.
#define CLOSE_ENOUGH 1e-4f

float cir_glide_towards(float value, float goal, float seconds, float smoothing)
{
    const float gap = smoothing > 0 ? (value - goal) * expf(-seconds / smoothing) : 0;
    return fabsf(gap) < CLOSE_ENOUGH ? goal : goal + gap;
}

// A rider, which is disabled, crouches in its seat.
static float stature_of(const CirCharacter *character)
{
    const bool is_low = character->is_crouching || character->disabled;
    return is_low ? character->crouch_height / character->height : 1;
}

CirVec3 cir_glide_start(const CirCharacter *character, float feet)
{
    return (CirVec3){{0, stature_of(character), feet}};
}

CirVec3 cir_glide_step(CirVec3 glide, const CirCharacter *character, float feet, float seconds,
                       float smoothing)
{
    // A jump, a lift and a teleport are shown as they are.
    const float most = 2 * character->step_height;
    const float rise = feet - glide.raw[CIR_GLIDE_FEET] - character->ground_velocity.y * seconds;
    const bool is_step =
        character->mode == CIR_CHARACTER_GROUND && !character->disabled && fabsf(rise) <= most;

    const float lag = glm_clamp(glide.raw[CIR_GLIDE_LAG] - (is_step ? rise : 0), -most, most);
    return (CirVec3){{
        cir_glide_towards(lag, 0, seconds, smoothing),
        cir_glide_towards(glide.raw[CIR_GLIDE_STATURE], stature_of(character), seconds, smoothing),
        feet,
    }};
}

static void pose_figure(CirContext *context, CirEntity entity, CirFigure *figure)
{
    const CirEntity owner = cir_entity_parent(context, entity);
    const CirCharacter *character =
        cir_entity_is_null(owner) ? NULL
                                  : cir_component_get(context, &cir_character_component, owner);
    const float seconds = cir_time_delta_for(context, entity);
    if (character == NULL || seconds == 0) {
        return;
    }

    const float feet = cir_entity_position(context, owner).y;
    figure->glide = figure->is_placed
                        ? cir_glide_step(figure->glide, character, feet, seconds, figure->smoothing)
                        : cir_glide_start(character, feet);
    figure->is_placed = true;

    CirVec3 position = cir_entity_local_position(context, entity);
    CirVec3 scale = cir_entity_local_scale(context, entity);
    const float lag = figure->glide.raw[CIR_GLIDE_LAG];
    const float stretch = figure->squashes ? figure->glide.raw[CIR_GLIDE_STATURE] : scale.y;
    if (position.y != lag || scale.y != stretch) {
        position.y = lag;
        scale.y = stretch;
        cir_entity_set_local_position(context, entity, position);
        cir_entity_set_local_scale(context, entity, scale);
    }
}

void cir_figures_tick(CirContext *context)
{
    const CirComponentArray all = cir_component_array(context, &cir_figure_component);
    CirFigure *figures = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        pose_figure(context, all.entities[i], &figures[i]);
    }
}

static const CirField figure_fields[] = {
    {CIR_FIELD(CirFigure, smoothing, &cir_type_float), .min = 0, .max = 10,
     .doc = "The seconds in which it makes up most of a step or a crouch."},
    {CIR_FIELD(CirFigure, squashes, &cir_type_bool),
     .doc = "Whether a crouch scales it. False for a model that has a clip for crouching."},
    {CIR_FIELD(CirFigure, glide, &cir_type_vec3), .doc = "Kept by the engine."},
    {CIR_FIELD(CirFigure, is_placed, &cir_type_bool), .doc = "Kept by the engine."},
};

static const CirType figure_type = {
    CIR_STRUCT("figure", CirFigure, figure_fields),
    .doc = "For the child of a character that holds its meshes: sets that child's height and its "
           "scale in Y, so that it glides over steps and crouches.",
    .defaults = &(const CirFigure){.smoothing = 0.08f, .squashes = true},
};

const CirComponentType cir_figure_component = {.type = &figure_type};
