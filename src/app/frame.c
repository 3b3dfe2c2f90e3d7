// The main loop: input, reloads, ticks, then a picture, which a job finishes during the next ticks.
#include "app/engine.h"

#include "anim/scene.h"
#include "app/editor/editor.h"
#include "app/input/input.h"
#include "app/net/looks/looks.h"
#include "app/net/session.h"
#include "app/pacer.h"
#include "app/results.h"
#include "app/services.h"
#include "app/socket/server.h"
#include "app/socket/socket.h"
#include "app/state/save.h"
#include "audio/audio.h"
#include "base/log.h"
#include "fx/decals/module.h"
#include "fx/particles/particles.h"
#include "map/baked_scene.h"
#include "map/spaces.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "play/player/rig.h"
#include "script/lua/game.h"
#include "ui/text/signs.h"
#include "world/world.h"

typedef struct FramePlan {
    uint32_t tick_count;
    float fraction; // How far to draw from the tick before the latest to the latest.
    bool may_pause;
    bool ends_with_replay;
    bool waits_for_content;
    bool is_captured;
} FramePlan;

bool cir_engine_is_ending(const CirEngine *engine)
{
    return engine->wants_to_quit || (engine->stops_on_interrupt && cir_interrupt_is_requested());
}

bool cir_engine_is_paused(CirEngine *engine)
{
    return (engine->timeline.is_held || cir_timeline_awaits_mend(engine)) &&
           !cir_session_has_ticks(engine);
}

// The one point at which anything from outside the game, other than its input, changes the world.
static void work_between_ticks(CirEngine *engine, const CirTickPlan *plan)
{
    CIR_TIMED(&engine->context, "reloads", cir_content_apply(engine, plan->waits_for_content));
    cir_timeline_serve_requests(engine);
    if (!plan->skips_tools) {
        cir_native_game_between_ticks(&engine->game, &engine->context);
        cir_services_between_ticks(&engine->context);
    }
    cir_audio_between_ticks(&engine->context, cir_engine_is_paused(engine));
}

// Only a tick can change the game, so one that has paused itself runs a tick for each choice.
static bool is_held(CirEngine *engine)
{
    const CirTimeline *timeline = &engine->timeline;
    return timeline->is_held &&
           !(timeline->is_held_by_game && cir_input_has_choices(&engine->context));
}

bool cir_engine_advance(CirEngine *engine, const CirTickPlan *plan)
{
    work_between_ticks(engine, plan);

    const bool is_past_the_end =
        plan->ends_with_replay && !cir_timeline_is_replaying(&engine->timeline);
    if (engine->wants_to_quit || is_past_the_end || cir_timeline_awaits_mend(engine) ||
        (plan->may_pause && is_held(engine))) {
        return false;
    }

    engine->change_count++;
    CIR_TIMED(&engine->context, "tick", cir_timeline_tick(engine));
    CIR_TIMED(&engine->context, "particles", cir_particles_tick(&engine->context));
    CIR_TIMED(&engine->context, "mixer",
              cir_audio_after_tick(&engine->context, cir_engine_is_paused(engine)));
    return true;
}

static void simulate(CirEngine *engine, const FramePlan *plan)
{
    if (!cir_input_poll(&engine->context, cir_engine_is_paused(engine))) {
        engine->wants_to_quit = true;
    }
    if (cir_display_take_restart(&engine->display)) {
        cir_content_request_restart(&engine->content);
    }

    CirTickPlan tick_plan = {
        .may_pause = plan->may_pause,
        .ends_with_replay = plan->ends_with_replay,
        .waits_for_content = plan->waits_for_content,
    };
    cir_session_listen(engine);
    if (cir_session_has_ticks(engine)) {
        work_between_ticks(engine, &tick_plan);
        cir_session_play(engine);
        return;
    }

    const uint32_t tick_count = cir_session_ends_run(engine) ? 0 : plan->tick_count;
    if (tick_count == 0) {
        work_between_ticks(engine, &tick_plan);
    }
    for (uint32_t i = 0; i < tick_count; i++) {
        tick_plan.skips_tools = i > 0; // They get one turn in a frame.
        if (!cir_engine_advance(engine, &tick_plan)) {
            break;
        }
    }

    // What is typed during a pause must not pile up. With no window, a tool has put it there.
    if (engine->display.window != NULL && cir_engine_is_paused(engine)) {
        cir_input_discard(&engine->context);
    }
}

static void present_rigs(CirEngine *engine, float fraction)
{
    const bool takes_input =
        !cir_engine_is_paused(engine) && !cir_timeline_is_replaying(&engine->timeline);
    const CirRigFrame frame = {
        .fraction = fraction,
        .look_ahead = takes_input ? cir_input_look_ahead : NULL,
        .offsets = cir_looks_rig_offsets(&engine->context),
    };
    const bool is_shown = cir_rigs_present(&engine->context, &engine->scene, &frame);
    cir_input_show_rig(&engine->context, is_shown && takes_input);
}

static bool add_baked_light(CirEngine *engine, const FramePlan *plan, CirError *error)
{
    if (!cir_scene_add_baked_light(&engine->scene, engine->context.world, error)) {
        return false;
    }
    if (cir_renderer_request_bakes(engine->renderer, &engine->scene)) {
        cir_content_show_bakes(engine, plan->waits_for_content);
    }
    return true;
}

static bool extract(CirEngine *engine, float fraction, CirError *error)
{
    CirContext *context = &engine->context;
    return cir_scene_extract(&engine->scene, context->world, fraction, error) &&
           cir_poses_extract(&engine->scene, context->world, fraction, error) &&
           cir_particles_extract(context, &engine->scene, fraction, error) &&
           cir_spaces_extract(context, &engine->scene, fraction, error);
}

static bool draw(CirEngine *engine, const FramePlan *plan, CirError *error)
{
    CirContext *context = &engine->context;
    CirGpu *gpu = engine->display.gpu;

    // From here on the scene, the renderer and the device are the main thread's again.
    if (!cir_renderer_finish_frame(engine->renderer, error)) {
        return false;
    }

    // The ticks may have loaded something that the renderer has not seen.
    cir_content_show(engine, plan->waits_for_content);

    engine->needs_drawing = false;

    // These run even where nothing is drawn, so that a game meets the same errors in every mode.
    cir_signs_draw(context, cir_engine_is_paused(engine) ? 1 : plan->fraction);
    cir_native_game_draw(&engine->game, context);
    cir_lua_game_draw(context);
    cir_services_draw(context);

    // Drawing may ask for content too, as a dynamic mesh does for its material.
    if (plan->is_captured) {
        cir_renderer_request_images(engine->renderer);
        cir_content_show(engine, true);
    }

    const float fraction = cir_engine_is_paused(engine) ? 1 : plan->fraction;
    if (gpu != NULL && !extract(engine, fraction, error)) {
        return false;
    }
    if (gpu != NULL && !add_baked_light(engine, plan, error)) {
        return false;
    }
    if (gpu != NULL && !cir_scene_add_decals(&engine->scene, context, error)) {
        return false;
    }
    if (gpu != NULL) {
        cir_looks_smooth_poses(context, &engine->scene, fraction);
        present_rigs(engine, fraction);
    }
    if (gpu != NULL && !cir_editor_aim(context, &engine->scene, error)) {
        return false;
    }
    cir_input_aim_cameras(context, &engine->scene);
    if (gpu != NULL && plan->is_captured) {
        cir_gpu_request_capture(gpu);
    }
    return cir_renderer_start_frame(engine->renderer, &engine->scene, error);
}

static size_t allocations_so_far(const CirEngine *engine)
{
    return cir_heap_usage(engine->context.heap).allocation_count;
}

static void count_frame(CirEngine *engine, size_t allocations_before)
{
    engine->frame_count++;
    engine->frame_allocations = allocations_so_far(engine) - allocations_before;
    engine->allocations_before_frame = allocations_before;
    engine->is_frame_open = cir_renderer_is_drawing(engine->renderer);
}

static size_t begin_counting(CirEngine *engine)
{
    engine->is_frame_open = false;
    return allocations_so_far(engine);
}

void cir_engine_join(CirEngine *engine)
{
    cir_renderer_join(engine->renderer);
    if (engine->is_frame_open) {
        engine->frame_allocations = allocations_so_far(engine) - engine->allocations_before_frame;
    }
    engine->is_frame_open = false;
}

static bool finish_frame(CirEngine *engine, CirError *error)
{
    cir_engine_join(engine);
    return cir_renderer_finish_frame(engine->renderer, error);
}

bool cir_engine_step(CirEngine *engine, CirError *error)
{
    const FramePlan plan = {.tick_count = 1, .fraction = 1, .waits_for_content = true};
    const size_t allocations_before = begin_counting(engine);
    if (!cir_plugin_host_update(engine, error)) {
        return false;
    }

    simulate(engine, &plan);
    const bool drawn = draw(engine, &plan, error);
    count_frame(engine, allocations_before);
    return drawn;
}

bool cir_engine_finish(CirEngine *engine, CirError *error)
{
    CirGpu *gpu = engine->display.gpu;
    return finish_frame(engine, error) && (gpu == NULL || cir_gpu_wait_idle(gpu, error));
}

bool cir_engine_check_can_capture(const CirEngine *engine, CirError *error)
{
    if (engine->display.gpu == NULL) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "there is no picture to take, since this run does not draw");
    }
    if (cir_display_size(&engine->display).width == 0) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "there is no picture to take while the window is minimised");
    }
    return true;
}

static bool read_capture(CirEngine *engine, CirPicture *picture, CirError *error)
{
    CirGpuImage image;
    cir_arena_reset(&engine->picture_arena);
    if (!finish_frame(engine, error) || !cir_engine_check_can_capture(engine, error) ||
        !cir_gpu_read_capture(engine->display.gpu, &engine->picture_arena, &image, error)) {
        return false;
    }

    *picture = (CirPicture){image.pixels, image.width, image.height};
    return true;
}

static bool draw_present_state(CirEngine *engine, CirError *error)
{
    const FramePlan plan = {.fraction = 1, .waits_for_content = true, .is_captured = true};
    return draw(engine, &plan, error);
}

static bool write_capture(CirEngine *engine, const char *path, CirError *error)
{
    CirPicture picture;
    return read_capture(engine, &picture, error) &&
           cir_write_png(engine->context.heap, &picture, path, error);
}

bool cir_engine_picture(CirEngine *engine, CirPicture *picture, CirError *error)
{
    return draw_present_state(engine, error) && read_capture(engine, picture, error);
}

bool cir_engine_screenshot(CirEngine *engine, const char *png_path, CirError *error)
{
    return draw_present_state(engine, error) && write_capture(engine, png_path, error);
}

typedef struct Run {
    const CirRunDesc *desc;
    CirPacer pacer;
    uint64_t frame_count;
    bool is_interactive;
    bool ends_with_replay;
    bool awaits_mend;
    bool is_over;
} Run;

static FramePlan plan_frame(CirEngine *engine, Run *run)
{
    // Time in a debugger is not for the game to catch up with.
    const double now = cir_clock_seconds();
    if (engine->was_stopped) {
        engine->was_stopped = false;
        run->pacer.now = now;
    }

    const bool follows_clock = engine->display.window != NULL || engine->content.is_editor;
    const uint32_t ticks_due = cir_pacer_advance(&run->pacer, now);

    return (FramePlan){
        .tick_count = follows_clock ? ticks_due : 1,
        .fraction = follows_clock ? cir_pacer_fraction(&run->pacer) : 1,
        .may_pause = true,
        .ends_with_replay = run->ends_with_replay,

        // Frames that nobody watches must come out the same in every run.
        .waits_for_content =
            !run->is_interactive && !follows_clock && !cir_session_has_ticks(engine),
    };
}

static bool is_last_frame(CirEngine *engine, const Run *run)
{
    const bool counts_frames = run->desc->has_frame_limit && !cir_session_has_last_tick(engine);
    return cir_engine_is_ending(engine) || cir_session_ends_run(engine) ||
           (run->ends_with_replay && !cir_timeline_is_replaying(&engine->timeline)) ||
           (counts_frames && run->frame_count >= run->desc->frame_limit);
}

// Where there is no screen to wait for, waits for the next tick.
static void keep_to_real_time(CirEngine *engine, const Run *run)
{
    const bool runs_flat_out = engine->display.window == NULL && !run->is_interactive &&
                               !cir_engine_is_paused(engine) && !cir_session_is_online(engine);
    if (runs_flat_out || cir_display_is_on_screen(&engine->display)) {
        return;
    }

    cir_engine_join(engine);
    const double seconds = cir_session_has_ticks(engine)
                               ? cir_session_seconds_spare(engine)
                               : cir_pacer_time_left(&run->pacer, cir_clock_seconds());

    // A call need not wait for the next frame, if waking early cannot make the game run faster.
    CirServer *server = cir_socket_server(&engine->context);
    if (server != NULL && engine->display.window == NULL &&
        (engine->content.is_editor || cir_engine_is_paused(engine))) {
        cir_server_wait(server, seconds);
    } else {
        cir_display_sleep(&engine->display, seconds);
    }
}

static void explain_pause(CirEngine *engine, Run *run)
{
    const bool awaits_mend = cir_timeline_awaits_mend(engine);
    if (awaits_mend && !run->awaits_mend) {
        cir_log(CIR_LOG_INFO,
                "paused by the script's error: save a fix to go on, or press Ctrl+F5 to "
                "start afresh and run `init` again");
    }
    run->awaits_mend = awaits_mend;
}

// A paused game with no window would only draw the same picture again, for nobody. An editor
// draws only the frames that it is asked for.
static bool is_worth_drawing(CirEngine *engine, const Run *run)
{
    if (engine->content.is_editor) {
        return run->is_over && run->desc->screenshot != NULL;
    }
    return engine->display.window != NULL || !cir_engine_is_paused(engine) || run->is_over ||
           engine->needs_drawing;
}

static bool run_frame(CirEngine *engine, Run *run, CirError *error)
{
    const size_t allocations_before = begin_counting(engine);
    if (!cir_plugin_host_update(engine, error)) {
        return false;
    }

    FramePlan plan = plan_frame(engine, run);
    simulate(engine, &plan);
    if (cir_session_has_ticks(engine)) {
        plan.fraction = cir_session_fraction(engine);
    }

    // The screenshot is of this very frame: one more would show in a pipeline that keeps history.
    run->frame_count++;
    run->is_over = is_last_frame(engine, run);
    if (run->is_over) {
        plan.fraction = 1;
        plan.waits_for_content = true;
        plan.is_captured = run->desc->screenshot != NULL;
    }

    const bool drawn = !is_worth_drawing(engine, run) || draw(engine, &plan, error);
    count_frame(engine, allocations_before);
    explain_pause(engine, run);
    return drawn;
}

static bool write_results(CirEngine *engine, const CirRunDesc *desc, CirError *error)
{
    uint64_t hash = 0;
    if (desc->has_frame_limit && desc->stats == NULL) {
        cir_check_state(engine, &hash);
    }

    return (desc->screenshot == NULL || write_capture(engine, desc->screenshot, error)) &&
           (desc->stats == NULL || cir_write_stats(engine, desc->stats, error)) &&
           (desc->save == NULL || cir_save_write_file(engine, desc->save, error));
}

static bool run_frames(CirEngine *engine, Run *run, CirError *error)
{
    run->is_over = is_last_frame(engine, run);
    if (run->is_over && run->desc->screenshot != NULL && !draw_present_state(engine, error)) {
        return false;
    }

    while (!run->is_over) {
        if (!run_frame(engine, run, error)) {
            return false;
        }
        keep_to_real_time(engine, run);
    }
    return finish_frame(engine, error);
}

bool cir_engine_run(CirEngine *engine, const CirRunDesc *desc, CirError *error)
{
    CirTimeline *timeline = &engine->timeline;
    const bool ends_with_replay =
        timeline->replay.path != NULL && !desc->has_frame_limit && !timeline->is_held;
    engine->content.waits_for_background &= desc->has_frame_limit || ends_with_replay;

    // Loading is not time for the game to catch up with.
    cir_content_show(engine, true);
    Run run = {
        .desc = desc,
        .pacer = {cir_world_tick_seconds(engine->context.world), .now = cir_clock_seconds()},
        .is_interactive = !desc->has_frame_limit && !ends_with_replay,
        .ends_with_replay = ends_with_replay,
    };

    timeline->stops_at_errors = run.is_interactive;
    engine->needs_drawing = true;
    bool has_run = run_frames(engine, &run, error) && write_results(engine, desc, error);
    has_run = cir_session_finish(engine, has_run ? error : NULL) && has_run;
    timeline->stops_at_errors = false;
    engine->wants_to_quit = false;

    // The recording of a run that went wrong is the one most worth having.
    return cir_timeline_finish(engine, has_run ? error : NULL) && has_run;
}
