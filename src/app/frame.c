// The main loop: input, reloads, ticks, then a picture.
#include "app/engine.h"

#include "app/input/input.h"
#include "app/pacer.h"
#include "app/results.h"
#include "app/services.h"
#include "base/log.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "script/lua/game.h"
#include "world/world.h"

typedef struct FramePlan {
    uint32_t tick_count;
    float fraction; // How far to draw from the tick before the latest to the latest.
    bool pauses_on_error;
    bool waits_for_content;
    bool is_captured;
} FramePlan;

static void update_pause(CirEngine *engine)
{
    const bool has_failed = cir_lua_game_has_failed(&engine->context);
    if (has_failed && !engine->is_paused) {
        cir_log(CIR_LOG_INFO,
                "paused by the script's error: save a fix to go on, or press Ctrl+F5 to "
                "start afresh and run `init` again");
    }
    engine->is_paused = has_failed;
}

// The one point at which anything from outside the game, other than its input, changes the world.
static void apply_outside_writes(CirEngine *engine, bool waits_for_content)
{
    CIR_TIMED(&engine->context, "reloads", cir_content_apply(engine, waits_for_content));
    cir_native_game_between_ticks(&engine->game, &engine->context);
    cir_services_between_ticks(&engine->context);
}

static void simulate(CirEngine *engine, const FramePlan *plan)
{
    if (!cir_input_poll(&engine->context, engine->is_paused)) {
        engine->wants_to_quit = true;
    }
    if (cir_display_take_restart(&engine->display)) {
        cir_content_request_restart(&engine->content);
    }
    apply_outside_writes(engine, plan->waits_for_content);

    for (uint32_t i = 0; i < plan->tick_count && !engine->wants_to_quit; i++) {
        if (plan->pauses_on_error) {
            update_pause(engine);
        }

        CirInput players[CIR_MAX_PLAYERS];
        cir_input_take(&engine->context, players);
        if (!engine->is_paused) {
            cir_world_step(engine->context.world, players, CIR_MAX_PLAYERS);
        }
    }
}

static bool draw(CirEngine *engine, const FramePlan *plan, CirError *error)
{
    CirContext *context = &engine->context;
    CirGpu *gpu = engine->display.gpu;

    // The ticks may have loaded something that the renderer has not seen.
    cir_content_show(engine, plan->waits_for_content);

    // These run even where nothing is drawn, so that a game meets the same errors in every mode.
    cir_native_game_draw(&engine->game, context);
    cir_lua_game_draw(context);
    cir_services_draw(context);

    const float fraction = engine->is_paused ? 1 : plan->fraction;
    if (gpu != NULL && !cir_scene_extract(&engine->scene, context->world, fraction, error)) {
        return false;
    }
    cir_input_aim_cameras(context, &engine->scene);
    if (gpu != NULL && plan->is_captured) {
        cir_gpu_request_capture(gpu);
    }
    return cir_renderer_draw(engine->renderer, &engine->scene, error);
}

static size_t allocations_so_far(const CirEngine *engine)
{
    return cir_heap_usage(engine->context.heap).allocation_count;
}

static void count_frame(CirEngine *engine, size_t allocations_before)
{
    engine->frame_count++;
    engine->frame_allocations = allocations_so_far(engine) - allocations_before;
}

bool cir_engine_step(CirEngine *engine, CirError *error)
{
    const FramePlan plan = {.tick_count = 1, .fraction = 1, .waits_for_content = true};
    const size_t allocations_before = allocations_so_far(engine);

    simulate(engine, &plan);
    const bool drawn = draw(engine, &plan, error);
    count_frame(engine, allocations_before);
    return drawn;
}

bool cir_engine_finish(CirEngine *engine, CirError *error)
{
    return engine->display.gpu == NULL || cir_gpu_wait_idle(engine->display.gpu, error);
}

static bool check_can_capture(const CirEngine *engine, CirError *error)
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
    if (!check_can_capture(engine, error) ||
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
    bool is_over;
} Run;

static FramePlan plan_frame(const CirEngine *engine, Run *run)
{
    const bool is_interactive = !run->desc->has_frame_limit;
    const bool follows_clock = engine->display.window != NULL;
    const uint32_t ticks_due = cir_pacer_advance(&run->pacer, cir_clock_seconds());

    return (FramePlan){
        .tick_count = follows_clock ? ticks_due : 1,
        .fraction = follows_clock ? cir_pacer_fraction(&run->pacer) : 1,
        .pauses_on_error = is_interactive,

        // Frames that nobody watches must come out the same in every run.
        .waits_for_content = !is_interactive && !follows_clock,
    };
}

static bool is_last_frame(const CirEngine *engine, const Run *run)
{
    return engine->wants_to_quit || (engine->stops_on_interrupt && cir_interrupt_is_requested()) ||
           (run->desc->has_frame_limit && run->frame_count == run->desc->frame_limit);
}

// Where there is no screen to wait for, waits for the next tick.
static void keep_to_real_time(CirEngine *engine, const Run *run)
{
    const bool runs_flat_out = engine->display.window == NULL && run->desc->has_frame_limit;
    if (!runs_flat_out && !cir_display_is_on_screen(&engine->display)) {
        cir_display_sleep(&engine->display, cir_pacer_time_left(&run->pacer, cir_clock_seconds()));
    }
}

static bool run_frame(CirEngine *engine, Run *run, CirError *error)
{
    const size_t allocations_before = allocations_so_far(engine);
    FramePlan plan = plan_frame(engine, run);
    simulate(engine, &plan);

    // The screenshot is of this very frame: one more would show in a pipeline that keeps history.
    run->frame_count++;
    run->is_over = is_last_frame(engine, run);
    if (run->is_over) {
        plan.fraction = 1;
        plan.waits_for_content = true;
        plan.is_captured = run->desc->screenshot != NULL;
    }

    const bool drawn = draw(engine, &plan, error);
    count_frame(engine, allocations_before);
    return drawn;
}

// State that cannot be saved is the game's fault and not the engine's, so it is only reported.
static bool check_state(CirEngine *engine, uint64_t *hash)
{
    CirError error;
    const bool is_sound = cir_engine_hash(engine, hash, &error);
    if (!is_sound) {
        cir_diagnostics_add(&engine->diagnostics, &error);
    }
    return is_sound;
}

static bool write_results(CirEngine *engine, const CirRunDesc *desc, CirError *error)
{
    uint64_t hash = 0;
    const bool has_hash =
        (desc->has_frame_limit || desc->stats != NULL) && check_state(engine, &hash);

    return (desc->screenshot == NULL || write_capture(engine, desc->screenshot, error)) &&
           (desc->stats == NULL ||
            cir_write_stats(engine, has_hash ? &hash : NULL, desc->stats, error));
}

bool cir_engine_run(CirEngine *engine, const CirRunDesc *desc, CirError *error)
{
    // Loading is not time for the game to catch up with.
    cir_content_show(engine, true);
    Run run = {
        .desc = desc,
        .pacer = {cir_world_tick_seconds(engine->context.world), .now = cir_clock_seconds()},
    };

    run.is_over = is_last_frame(engine, &run);
    if (run.is_over && desc->screenshot != NULL && !draw_present_state(engine, error)) {
        return false;
    }
    while (!run.is_over) {
        if (!run_frame(engine, &run, error)) {
            return false;
        }
        keep_to_real_time(engine, &run);
    }

    engine->wants_to_quit = false;
    engine->is_paused = false;
    return write_results(engine, desc, error);
}
