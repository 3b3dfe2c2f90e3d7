#include "cli/viewer/clip_player.h"

#include <cglm/struct.h>

#include "anim/set.h"
#include "app/preview/clip_bounds.h"
#include "base/name.h"
#include "cirrate/animation.h"
#include "cirrate/canvas.h"
#include "cirrate/engine.h"
#include "cirrate/input.h"

#define SCRUB_SPEED 0.5f
#define STEP_SECONDS (1 / 30.0f)

// In pixels.
#define LINE_HEIGHT 26.0f
#define BAR_HEIGHT 3.0f

static const CirAnimationSet *set_of(const CirClipPlayer *player)
{
    return player->set == NULL ? NULL : cir_resource_data(player->set);
}

// NULL if none is chosen.
static const CirAnimationClip *clip_of(const CirClipPlayer *player)
{
    const CirAnimationSet *set = set_of(player);
    return set != NULL && player->clip < set->clips.count ? &CIR_ITEMS(set->clips)[player->clip]
                                                          : NULL;
}

static uint32_t clip_count(const CirClipPlayer *player)
{
    const CirModel *model = cir_subject_model(player->subject);
    return set_of(player) != NULL ? set_of(player)->clips.count
           : model != NULL        ? model->clips.count
                                  : 0;
}

static void load_set(CirClipPlayer *player, CirContext *context)
{
    if (player->set == NULL) {
        player->set = cir_assets_acquire(context->assets, &cir_animation_resource,
                                         cir_subject_animation(player->subject));
        cir_assets_wait(context->assets, player->set);
    }
}

// A clip that is held does not loop, so that its very end can be seen.
static void show_clip(CirClipPlayer *player, CirContext *context, const CirAnimationClip *clip)
{
    player->time = glm_clamp(player->time, 0, clip->duration);
    const CirPlayOptions options = {
        .time = player->time,
        .loop = player->is_playing ? CIR_LOOP_REPEAT : CIR_LOOP_ONCE,
        .restart = true,
    };
    cir_animation_play(context, player->entity, cir_name_text(clip->name), &options);
    cir_animation_set_speed(context, player->entity, player->is_playing ? 1 : 0);
}

// With no clip chosen, a model rests and an `.animation` file runs its state machine.
static void begin_clip(CirClipPlayer *player, CirContext *context)
{
    const CirModel *model = cir_subject_model(player->subject);
    const CirAnimationClip *clip = clip_of(player);
    player->bounds = player->subject->bounds;
    if (set_of(player) == NULL || model == NULL) {
        return;
    }

    CirAnimator animator = CIR_ANIMATOR_DEFAULTS;
    animator.file = cir_resource_name(player->set);
    animator.root_motion = false;
    cir_component_set(context, &cir_animator_component, player->entity, &animator);
    player->version = cir_resource_version(player->set);

    if (clip == NULL) {
        player->clip = CIR_NO_CLIP;
        cir_animation_stop(context, player->entity, 0);
        return;
    }
    player->bounds = cir_clip_bounds(context->heap, model, &set_of(player)->skeleton, clip);
    show_clip(player, context, clip);
}

static bool fail_unknown_clip(const CirClipPlayer *player, const char *file, CirError *error)
{
    if (clip_count(player) == 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(file),
                        "there is no clip %u: it has no clips", player->clip);
    }
    return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(file),
                    "there is no clip %u: its clips are numbered from 0 to %u", player->clip,
                    clip_count(player) - 1);
}

bool cir_clip_player_open(CirClipPlayer *player, CirContext *context, const CirSubject *subject,
                          CirEntity entity, const CirSubjectDesc *desc, CirError *error)
{
    *player = (CirClipPlayer){
        .subject = subject,
        .entity = entity,
        .clip = desc->is_posed ? desc->clip : CIR_NO_CLIP,
        .time = desc->time,
        .is_playing = desc->plays,
    };
    if (desc->is_posed || cir_resource_type(subject->resource) == &cir_animation_resource) {
        load_set(player, context);
    }

    // A file that is broken has been reported, and may have the clip once it is mended.
    if (desc->is_posed && set_of(player) != NULL && clip_of(player) == NULL) {
        return fail_unknown_clip(player, desc->file, error);
    }
    begin_clip(player, context);
    return true;
}

bool cir_clip_player_refresh(CirClipPlayer *player, CirContext *context, bool is_reloaded)
{
    is_reloaded |= set_of(player) != NULL && cir_resource_version(player->set) != player->version;
    if (is_reloaded) {
        begin_clip(player, context);
    }
    return is_reloaded;
}

// Going round the clips passes through none.
static void choose_clip(CirClipPlayer *player, CirContext *context, int step)
{
    load_set(player, context);
    const uint32_t places = clip_count(player) + 1;
    const uint32_t place = player->clip == CIR_NO_CLIP ? places - 1 : player->clip;

    player->is_playing |= player->clip == CIR_NO_CLIP;
    player->clip = (place + places + (uint32_t)step) % places;
    player->time = 0;
    begin_clip(player, context);
}

static int pressed_way(CirContext *context, CirKey back, CirKey on)
{
    return cir_input_pressed(context, on, 0) - cir_input_pressed(context, back, 0);
}

bool cir_clip_player_steer(CirClipPlayer *player, CirContext *context, float seconds)
{
    const CirAnimationClip *clip = clip_of(player);
    const bool toggles = cir_input_pressed(context, CIR_KEY_SPACE, 0);
    const int step = toggles && clip == NULL ? 1 : pressed_way(context, CIR_KEY_UP, CIR_KEY_DOWN);
    if (step != 0 && clip_count(player) > 0) {
        choose_clip(player, context, step);
        return true;
    }
    if (clip == NULL) {
        return false;
    }

    if (player->is_playing) {
        player->time = cir_animation_time(context, player->entity);
    }

    const float scrub =
        cir_input_axis(context, CIR_KEY_LEFT, CIR_KEY_RIGHT, 0) * SCRUB_SPEED * seconds +
        (float)pressed_way(context, CIR_KEY_COMMA, CIR_KEY_PERIOD) * STEP_SECONDS;
    if (toggles || scrub != 0) {
        player->is_playing = toggles && !player->is_playing;
        player->time += scrub;
        show_clip(player, context, clip);
    }
    return false;
}

static CirPath describe(const CirClipPlayer *player)
{
    const CirAnimationClip *clip = clip_of(player);
    if (clip == NULL) {
        return cir_path_format("%u clip%s.    Space plays, Up and Down choose.", clip_count(player),
                               clip_count(player) == 1 ? "" : "s");
    }
    return cir_path_format("%u: %s    %.2f of %.2f s    Space %s, Left and Right scrub.",
                           player->clip, cir_name_text(clip->name), (double)player->time,
                           (double)clip->duration, player->is_playing ? "pauses" : "plays");
}

void cir_clip_player_draw(const CirClipPlayer *player, CirContext *context)
{
    static const CirVec4 shade = {{0, 0, 0, 0.6f}};
    static const CirVec4 ink = {{0.9f, 0.9f, 0.9f, 1}};
    if (clip_count(player) == 0) {
        return;
    }

    const CirVec2 size = cir_window_picture_size(context);
    const CirVec2 corner = {{0, size.y - LINE_HEIGHT}};
    cir_canvas_rectangle(context, corner, (CirVec2){{size.x, LINE_HEIGHT}}, shade, 0);

    const CirAnimationClip *clip = clip_of(player);
    if (clip != NULL && clip->duration > 0) {
        const CirVec2 bar = {{size.x * player->time / clip->duration, BAR_HEIGHT}};
        cir_canvas_rectangle(context, corner, bar, ink, 0);
    }

    cir_canvas_set_font(context, "sans", 14);
    cir_canvas_set_markup(context, false);
    cir_canvas_screen_text(context, (CirVec2){{8, corner.y + 5}}, describe(player).text, ink, 0, 0);
    cir_canvas_reset(context);
}
