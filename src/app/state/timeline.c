#include "app/state/timeline.h"

#include <inttypes.h>
#include <string.h>

#include "app/engine.h"
#include "app/input/input.h"
#include "app/state/rewind.h"
#include "app/state/save.h"
#include "app/state/used_files.h"
#include "audio/audio.h"
#include "base/error_filter.h"
#include "base/log.h"
#include "fx/particles/particles.h"
#include "platform/files.h"
#include "script/failure.h"
#include "script/lua/game.h"

// How long after an outside write each tick's hash is taken, in case another comes.
enum {
    WATCHED_TICKS = 256
};

const CirVariableDesc cir_rewind_seconds_variable = {
    .name = "rewind.seconds",
    .doc = "How far back a tool can rewind. 0 keeps only the history that the game needs.",
    .initial = {&cir_type_uint, {.natural = 60}},
    .max = 86400,
};

const CirVariableDesc cir_rewind_megabytes_variable = {
    .name = "rewind.megabytes",
    .doc = "The most memory that history takes, in MiB. With less, a long rewind takes longer.",
    .initial = {&cir_type_uint, {.natural = 64}},
    .min = 1,
    .max = 65536,
};

static bool copy_path(CirEngine *engine, const char *path, const char **copy, CirError *error)
{
    *copy = path == NULL ? NULL : cir_arena_copy_string(&engine->arena, path);
    return path == NULL || *copy != NULL || cir_fail_memory(error);
}

bool cir_timeline_open(CirEngine *engine, const CirEngineDesc *desc, CirError *error)
{
    CirHeap *heap = engine->context.heap;
    CirTimeline *timeline = &engine->timeline;
    timeline->history.context = &engine->context;
    timeline->requests.carry.heap = heap;
    timeline->reported.heap = heap;
    timeline->answers.heap = heap;
    timeline->keeps_history = desc->keeps_history;
    timeline->checks_determinism = desc->check_determinism;
    timeline->is_held = desc->paused;
    engine->context.awaits_load = desc->load != NULL;

    if (!copy_path(engine, desc->replay, &timeline->replay.path, error) ||
        (desc->replay != NULL && !cir_replay_open(&timeline->replay, engine, error)) ||
        !copy_path(engine, desc->record, &timeline->recorder.path, error)) {
        return false;
    }

    cir_recorder_add_preface(&timeline->recorder, engine);
    cir_used_files_watch(engine);
    return true;
}

void cir_timeline_report(CirEngine *engine, const CirError *error)
{
    if (error->code == CIR_ERROR_SCRIPT && !cir_lua_game_is_new_error(&engine->context, error)) {
        return;
    }
    cir_diagnostics_add_once(&engine->diagnostics, &engine->timeline.reported, CIR_SAME_CAUSE,
                             error);
}

// Keeps the first, for cir_timeline_finish.
static void fail_run(CirTimeline *timeline, const CirError *error)
{
    if (timeline->failure.code == CIR_OK) {
        timeline->failure = *error;
    }
}

static void end_recording(CirEngine *engine, const char *reason)
{
    CirTimeline *timeline = &engine->timeline;
    if (timeline->recorder.path == NULL) {
        return;
    }

    cir_log(CIR_LOG_INFO, "the recording \"%s\" ends at tick %" PRIu64 ", since %s",
            timeline->recorder.path, cir_world_tick(engine->context.world), reason);
    CirError error;
    if (!cir_recorder_finish(&timeline->recorder, &error)) {
        fail_run(timeline, &error);
    }
}

static void give_up_recording(CirEngine *engine, const CirError *error)
{
    cir_timeline_report(engine, error);
    const bool has_write_failed = engine->timeline.recorder.failure.code != CIR_OK;
    end_recording(engine, has_write_failed ? "it cannot be written" : "the state cannot be saved");
}

static void give_up_replay(CirEngine *engine, const CirError *error)
{
    fail_run(&engine->timeline, error);
    engine->timeline.replay.events = (CirStateReader){0};
    engine->wants_to_quit = true;
}

static void drop_requests(CirTimelineRequests *requests)
{
    requests->saves.count = 0;
    requests->load.text[0] = '\0';
    requests->wants_rewind = false;
}

static void take_hash(CirEngine *engine)
{
    CirError error;
    engine->timeline.has_hash = cir_engine_hash(engine, &engine->timeline.hash, &error);
}

static void remember_hash(CirEngine *engine)
{
    CirTimeline *timeline = &engine->timeline;
    timeline->has_hash = timeline->recorder.path != NULL;
    timeline->hash = timeline->recorder.hash;

    if (timeline->ticks_to_watch > 0 && !timeline->has_hash) {
        timeline->ticks_to_watch--;
        take_hash(engine);
    }
}

static void keep_written_state(CirEngine *engine)
{
    engine->context.has_outside_write = false;
    engine->timeline.history.has_write = true;

    CirError error;
    if (!cir_recorder_add_state(&engine->timeline.recorder, engine, &error)) {
        give_up_recording(engine, &error);
    }
}

static void follow_replay(CirEngine *engine)
{
    CirTimeline *timeline = &engine->timeline;
    bool has_loaded = false;
    CirError error;
    if (!cir_replay_follow(&timeline->replay, engine, &has_loaded, &error)) {
        give_up_replay(engine, &error);
    }

    timeline->has_hash = true;
    timeline->hash = timeline->replay.hash;
    if (has_loaded) {
        cir_timeline_note_jump(engine);
        cir_audio_note_new_game(&engine->context);
        keep_written_state(engine);
        take_hash(engine);
    }

    // The recording holds whatever came of these, and a replay must not write over a slot.
    engine->content.wants_restart = false;
    drop_requests(&timeline->requests);
}

bool cir_timeline_start(CirEngine *engine, const CirEngineDesc *desc, CirError *error)
{
    CirTimeline *timeline = &engine->timeline;
    engine->context.has_outside_write = false;

    // What `init` has asked for was meant for a new game.
    if (engine->context.awaits_load) {
        engine->context.awaits_load = false;
        engine->content.wants_restart = false;
        engine->wants_to_quit = false;
        timeline->is_held = desc->paused;
        timeline->is_held_by_game = false;
        drop_requests(&timeline->requests);
    }

    cir_used_files_note_project(engine);
    CirError fault;
    const bool has_hash = cir_recorder_add_hash(&timeline->recorder, engine, &fault);
    if (!cir_recorder_start(&timeline->recorder, error)) {
        return false;
    }
    if (!has_hash) {
        give_up_recording(engine, &fault);
    }
    remember_hash(engine);
    if (desc->replay != NULL) {
        follow_replay(engine);
    }

    // A recording that began with a load holds that state itself.
    return desc->load == NULL || desc->replay != NULL ||
           cir_save_read_file(engine, desc->load, error);
}

static void end_replay(CirTimeline *timeline)
{
    if (cir_timeline_is_replaying(timeline)) {
        cir_log(CIR_LOG_WARNING,
                "the replay of \"%s\" ends early, since the game has been changed from outside",
                timeline->replay.path);
        timeline->replay.events = (CirStateReader){0};
    }
}

static void take_outside_write(CirEngine *engine)
{
    if (!engine->context.has_outside_write) {
        return;
    }
    engine->context.has_outside_write = false;

    CirTimeline *timeline = &engine->timeline;
    timeline->ticks_to_watch = WATCHED_TICKS;
    uint64_t hash = 0;
    CirError error;
    if (timeline->has_hash && cir_engine_hash(engine, &hash, &error) && hash == timeline->hash) {
        return;
    }

    end_replay(timeline);
    timeline->has_hash = false;
    keep_written_state(engine);
}

bool cir_timeline_finish(CirEngine *engine, CirError *error)
{
    CirTimeline *timeline = &engine->timeline;
    take_outside_write(engine);
    if (!cir_recorder_finish(&timeline->recorder, error)) {
        return false;
    }

    const bool has_failed = timeline->failure.code != CIR_OK;
    if (has_failed && error != NULL) {
        *error = timeline->failure;
    }
    timeline->failure.code = CIR_OK;
    return !has_failed;
}

void cir_timeline_close(CirEngine *engine)
{
    CirTimeline *timeline = &engine->timeline;
    if (timeline->history.context == NULL) {
        return;
    }

    cir_history_clear(&timeline->history);
    cir_determinism_free(&timeline->check);
    cir_recorder_finish(&timeline->recorder, NULL);
    cir_replay_free(&timeline->replay);
    timeline->replay.events = (CirStateReader){0};
    cir_buffer_free(&timeline->requests.carry);
    CIR_ARRAY_FREE(engine->context.heap, timeline->requests.saves);
    cir_map_free(&timeline->reported);
    cir_arena_free(&timeline->answers);
}

void cir_timeline_note_jump(CirEngine *engine)
{
    engine->needs_drawing = true;
    engine->timeline.has_hash = false;
    cir_particles_note_jump(&engine->context);
    cir_history_clear(&engine->timeline.history);
    cir_state_note_write(&engine->context);
}

void cir_timeline_note_new_rules(CirEngine *engine)
{
    engine->timeline.history.has_write = true;
    cir_state_note_write(&engine->context);
}

void cir_timeline_note_intrusion(CirEngine *engine)
{
    end_recording(engine, "a debugger has changed the game during a tick");
    end_replay(&engine->timeline);
    cir_timeline_note_new_rules(engine);
}

void cir_timeline_note_reload(CirEngine *engine)
{
    end_recording(engine, "a file has been reloaded");
    cir_timeline_note_new_rules(engine);
    cir_map_clear(&engine->timeline.reported);
    engine->timeline.has_found_nondeterminism = false;
}

static bool save_to_slot(CirEngine *engine, const char *path, CirError *error)
{
    return cir_folder_make(cir_path_folder(path).text, error) &&
           cir_save_write_file(engine, path, error);
}

void cir_timeline_serve_requests(CirEngine *engine)
{
    CirTimelineRequests *requests = &engine->timeline.requests;
    if (cir_timeline_is_replaying(&engine->timeline)) {
        drop_requests(requests);
    }

    CirError error;
    for (uint32_t i = 0; i < requests->saves.count; i++) {
        if (!save_to_slot(engine, requests->saves.items[i].text, &error)) {
            cir_diagnostics_add(&engine->diagnostics, &error);
        }
    }
    requests->saves.count = 0;

    if (requests->load.text[0] != '\0') {
        const CirPath path = requests->load;
        requests->load.text[0] = '\0';
        if (!cir_save_read_file(engine, path.text, &error)) {
            cir_diagnostics_add(&engine->diagnostics, &error);
        }
    }

    if (requests->wants_rewind) {
        requests->wants_rewind = false;
        if (!cir_rewind_for_game(engine, requests->rewind_ticks, &requests->carry, &error)) {
            cir_diagnostics_add(&engine->diagnostics, &error);
        }
    }
}

static void step_to_confirm(CirContext *context, const CirTickInput *input)
{
    context->phase = CIR_PHASE_TICK_AGAIN;
    context->certainty = CIR_TICK_CONFIRMING;
    cir_world_step(context->world, input->players, CIR_MAX_PLAYERS);
    context->certainty = CIR_TICK_ORDINARY;
    context->phase = CIR_PHASE_OUTSIDE;
}

static void step_world(CirEngine *engine, const CirTickInput *input)
{
    CirTimeline *timeline = &engine->timeline;
    if (!timeline->checks_determinism || timeline->has_found_nondeterminism) {
        cir_world_step(engine->context.world, input->players, CIR_MAX_PLAYERS);
        return;
    }

    CirError error;
    if (!cir_determinism_step(&timeline->check, engine, input, &error)) {
        timeline->has_found_nondeterminism = true;
        cir_timeline_report(engine, &error);
    }
}

bool cir_timeline_awaits_mend(CirEngine *engine)
{
    const CirTimeline *timeline = &engine->timeline;
    return timeline->stops_at_errors && !timeline->is_shared &&
           !cir_timeline_is_replaying(timeline) &&
           cir_scripts_await_mend(&engine->context, engine->display.window != NULL);
}

// Now and not at the mend, since only the script as it is can lead back to the same state.
static void undo_failed_tick(CirEngine *engine)
{
    CirTimeline *timeline = &engine->timeline;
    drop_requests(&timeline->requests);

    // What cannot be saved may have been in the state for some ticks before it was found.
    timeline->has_hash = false;
    const CirWorld *world = engine->context.world;
    while (!timeline->has_hash &&
           cir_history_first_tick(&timeline->history) < cir_world_tick(world)) {
        CirError error;
        if (!cir_history_go_back(&timeline->history, cir_world_tick(world) - 1, &error)) {
            cir_timeline_report(engine, &error);
        }
        take_hash(engine);
    }
}

static void run_tick(CirEngine *engine, const CirTickInput *input, bool was_guessed)
{
    CirRecorder *recorder = &engine->timeline.recorder;
    CirError error;
    if (!cir_recorder_add_input(recorder, input, &error)) {
        give_up_recording(engine, &error);
    }

    cir_rewind_add_tick(engine, input);
    if (was_guessed) {
        step_to_confirm(&engine->context, input);
    } else {
        step_world(engine, input);
    }
    engine->needs_drawing = true;

    if (!cir_recorder_add_hash(recorder, engine, &error)) {
        give_up_recording(engine, &error);
    }
    remember_hash(engine);
}

void cir_timeline_tick(CirEngine *engine)
{
    CirTimeline *timeline = &engine->timeline;
    take_outside_write(engine);

    const bool is_replayed = cir_timeline_is_replaying(timeline);
    CirError error;
    if (is_replayed && !cir_replay_take_input(&timeline->replay, &error)) {
        give_up_replay(engine, &error);
        return;
    }

    CirTickInput input;
    cir_input_take(&engine->context, input.players);
    if (is_replayed) {
        input = timeline->replay.input;
    }

    run_tick(engine, &input, false);
    if (is_replayed) {
        follow_replay(engine);
    } else if (cir_timeline_awaits_mend(engine)) {
        end_recording(engine, "the script has failed");
        undo_failed_tick(engine);
    } else {
        cir_timeline_serve_requests(engine);
    }
}

bool cir_timeline_tick_shared(CirEngine *engine, const CirInput *players, bool was_guessed)
{
    CirTimeline *timeline = &engine->timeline;
    CirTickInput input;
    memcpy(input.players, players, sizeof input.players);
    take_outside_write(engine);
    run_tick(engine, &input, was_guessed);

    const bool wants_load = timeline->requests.load.text[0] != '\0';
    if (timeline->follows_server) {
        timeline->requests.load.text[0] = '\0';
    }
    cir_timeline_serve_requests(engine);
    if (engine->content.wants_restart) {
        cir_content_apply(engine, true);
    }

    // What `init` or `rewound` asks for would be done between frames, at no tick in particular.
    timeline->requests.load.text[0] = '\0';
    timeline->requests.wants_rewind = false;
    engine->content.wants_restart = false;
    return wants_load;
}

bool cir_timeline_needs_every_tick(const CirEngine *engine)
{
    return cir_rewind_has_reach(engine) || engine->timeline.recorder.path != NULL;
}
