// The API of cirrate/timeline.h.
#include "app/state/timeline.h"

#include <inttypes.h>
#include <string.h>

#include "app/engine.h"
#include "app/results.h"
#include "app/state/carried.h"
#include "app/state/json_value.h"
#include "app/state/rewind.h"
#include "app/state/save.h"
#include "app/state/tree_bytes.h"
#include "app/state/user_files.h"
#include "cirrate/api_table.h"
#include "platform/files.h"
#include "script/failure.h"
#include "world/state_stream.h"

// NULL after failing the call, unless this is between ticks.
static CirEngine *idle_engine(CirContext *context, const char *function)
{
    return cir_call_is_allowed(context, CIR_ACCESS_TOOL, function) ? cir_engine_of(context) : NULL;
}

bool cir_timeline_check_may_steer(CirEngine *engine, const char *function)
{
    CirContext *context = &engine->context;
    const bool is_in_tick =
        context->phase == CIR_PHASE_TICK || context->phase == CIR_PHASE_TICK_AGAIN;
    if (engine->timeline.is_shared && !is_in_tick) {
        cir_call_fail(context, CIR_ERROR_ACCESS,
                      "%s would act on this machine alone, which in network play it may not; "
                      "leave the match first",
                      function);
        return false;
    }
    return true;
}

// Whoever moves a failed game on from outside means it to try again.
static void forgive_if_outside(CirContext *context)
{
    if (context->phase == CIR_PHASE_OUTSIDE) {
        cir_scripts_forgive(context);
    }
}

static void engine_pause(CirContext *context)
{
    CirEngine *engine = cir_engine_of(context);
    if (engine == NULL) {
        return;
    }

    // A match waits for nobody. A game that pauses for its menu is none the worse for going on.
    if (engine->timeline.is_shared) {
        if (context->phase == CIR_PHASE_OUTSIDE) {
            cir_timeline_check_may_steer(engine, "engine.pause");
        }
        return;
    }

    // A recording does not hold what ended the game's own pause, so a replay would wait for ever.
    if (context->phase == CIR_PHASE_OUTSIDE || !cir_timeline_is_replaying(&engine->timeline)) {
        CirTimeline *timeline = &engine->timeline;
        const bool is_held_by_tool = timeline->is_held && !timeline->is_held_by_game;
        timeline->is_held_by_game = context->phase != CIR_PHASE_OUTSIDE && !is_held_by_tool;
        timeline->is_held = true;
    }
}

static void engine_resume(CirContext *context)
{
    CirEngine *engine = cir_engine_of(context);
    if (engine != NULL) {
        engine->timeline.is_held = false;
        forgive_if_outside(context);
    }
}

static bool request_save(CirEngine *engine, const char *slot, CirError *error)
{
    CirPath path;
    if (!cir_user_slot_path(engine, slot, &path, error)) {
        return false;
    }

    CirTimelineRequests *requests = &engine->timeline.requests;
    for (uint32_t i = 0; i < requests->saves.count; i++) {
        if (strcmp(requests->saves.items[i].text, path.text) == 0) {
            return true;
        }
    }

    CirPath *added = CIR_ARRAY_PUSH(engine->context.heap, requests->saves);
    if (added == NULL) {
        return cir_fail_memory(error);
    }
    *added = path;
    return true;
}

static void engine_save(CirContext *context, const char *path)
{
    CirEngine *engine = cir_engine_of(context);
    CirError error;
    if (engine != NULL &&
        !(context->phase == CIR_PHASE_OUTSIDE ? cir_save_write_file(engine, path, &error)
                                              : request_save(engine, path, &error))) {
        cir_call_fail_with(context, &error);
    }
}

static void engine_load(CirContext *context, const char *path)
{
    CirEngine *engine = cir_engine_of(context);
    if (engine == NULL || !cir_timeline_check_may_steer(engine, "engine.load")) {
        return;
    }

    CirError error;
    if (context->phase == CIR_PHASE_OUTSIDE
            ? cir_save_read_file(engine, path, &error)
            : cir_user_slot_path(engine, path, &engine->timeline.requests.load, &error)) {
        forgive_if_outside(context);
    } else {
        cir_call_fail_with(context, &error);
    }
}

static bool engine_has_save(CirContext *context, const char *slot)
{
    const CirEngine *engine = cir_engine_of(context);
    if (engine == NULL) {
        return false;
    }

    CirPath path;
    CirError error;
    if (!cir_user_slot_path(engine, slot, &path, &error)) {
        cir_call_fail_with(context, &error);
        return false;
    }
    return cir_file_info(path.text).kind == CIR_FILE_REGULAR;
}

static void engine_rewind(CirContext *context, uint32_t ticks, const CirNode *carry)
{
    CirEngine *engine = cir_engine_of(context);
    if (engine == NULL || !cir_timeline_check_may_steer(engine, "engine.rewind")) {
        return;
    }

    CirTimelineRequests *requests = &engine->timeline.requests;
    requests->wants_rewind = false;
    cir_buffer_clear(&requests->carry);

    CirError error;
    const bool carries = carry != NULL && carry->kind != CIR_NODE_NULL;
    bool succeeded = !carries || cir_tree_bytes_write(&requests->carry, carry, &error);
    if (succeeded && context->phase == CIR_PHASE_OUTSIDE) {
        succeeded = cir_rewind_for_tool(engine, ticks, &requests->carry, &error);
    } else if (succeeded) {
        succeeded = cir_rewind_check_reach(engine, ticks, &error);
        requests->wants_rewind = succeeded;
        requests->rewind_ticks = ticks;
    }

    if (!succeeded) {
        cir_call_fail_with(context, &error);
    }
}

static const CirNode *answer_with(CirEngine *engine, const CirBuffer *json)
{
    CirError error;
    cir_arena_reset(&engine->timeline.answers);
    const CirNode *tree = cir_json_value_parse(&engine->timeline.answers, NULL, json, &error);
    if (tree == NULL) {
        cir_call_fail_with(&engine->context, &error);
    }
    return tree;
}

static const CirNode *engine_carried(CirContext *context)
{
    CirEngine *engine = cir_engine_of(context);
    const CirStateReader values = cir_state_reader_of(&cir_carried_of(context)->values);
    if (engine == NULL || values.size == 0) {
        return NULL;
    }

    CirError error;
    cir_arena_reset(&engine->timeline.answers);
    const CirNode *tree = cir_tree_bytes_read(&engine->timeline.answers, values, &error);
    if (tree == NULL) {
        cir_call_fail_with(context, &error);
    }
    return tree;
}

CIR_API_DEFINE(cir_timeline_api, CIR_TIMELINE_API);

static void fail_step_for_script(CirContext *context)
{
    const CirError *error = cir_scripts_failure(context);
    cir_call_fail(context, CIR_ERROR_SCRIPT,
                  "engine.step stopped at tick %" PRIu64 ", since the script has failed (%s); "
                  "save a fix, or call engine.resume, engine.rewind or engine.load",
                  cir_world_tick(context->world), error->message);
}

uint32_t cir_timeline_step(CirContext *context, uint32_t ticks)
{
    CirEngine *engine = idle_engine(context, "engine.step");
    if (engine == NULL || !cir_timeline_check_may_steer(engine, "engine.step")) {
        return 0;
    }

    // A tool that steps each time it is called would otherwise never return.
    const bool is_nested = engine->is_stepping;
    const CirTickPlan plan = {.waits_for_content = true, .skips_tools = is_nested};
    engine->is_stepping = true;
    uint32_t done = 0;
    while (done < ticks && !cir_engine_is_ending(engine) && cir_engine_advance(engine, &plan)) {
        done++;
    }
    engine->is_stepping = is_nested;
    context->stepped_ticks += done;

    // A tick that fails is undone, so it does not count even if it is the last.
    if (ticks > 0 && cir_timeline_awaits_mend(engine)) {
        fail_step_for_script(context);
    } else if (done < ticks) {
        cir_call_fail(context, CIR_ERROR_LIMIT,
                      "engine.step stopped at tick %" PRIu64 ", since the run is ending",
                      cir_world_tick(context->world));
    }
    return (uint32_t)cir_world_tick(context->world);
}

const CirNode *cir_timeline_stats(CirContext *context)
{
    CirEngine *engine = idle_engine(context, "engine.stats");
    if (engine == NULL) {
        return NULL;
    }

    CirBuffer json = {.heap = context->heap};
    CirError error;
    const CirNode *tree = NULL;
    if (cir_format_stats(engine, &json, &error)) {
        tree = answer_with(engine, &json);
    } else {
        cir_call_fail_with(context, &error);
    }

    cir_buffer_free(&json);
    return tree;
}

void cir_timeline_screenshot(CirContext *context, const char *path)
{
    CirEngine *engine = idle_engine(context, "engine.screenshot");
    CirError error;
    if (engine != NULL && cir_call_check_text(context, "path", path) &&
        !cir_engine_screenshot(engine, path, &error)) {
        cir_call_fail_with(context, &error);
    }
}

static void call_step(CirContext *context, const CirValue *arguments, CirValue *result)
{
    result->scalar.natural = cir_timeline_step(context, arguments[0].scalar.natural);
}

static void call_stats(CirContext *context, const CirValue *arguments, CirValue *result)
{
    (void)arguments;
    result->scalar.tree = cir_timeline_stats(context);
}

static void call_screenshot(CirContext *context, const CirValue *arguments, CirValue *result)
{
    (void)result;
    cir_timeline_screenshot(context, arguments[0].scalar.text);
}

// Written out, since CIR_API_DEFINE would give them the names of functions in cirrate/engine.h.
static const CirFunction tool_functions[] = {
    {
        .group = "engine",
        .name = "step",
        .doc =
            "Runs ticks now, paused or not, and gives the tick reached. Not for a game's script.",
        .result = &cir_type_uint,
        .access = CIR_ACCESS_TOOL,
        .parameter_count = 1,
        .parameters = {{&cir_type_uint, "ticks", "How many."}},
        .call = call_step,
    },
    {
        .group = "engine",
        .name = "stats",
        .doc = "Gives the figures that `--stats` writes. Not for a game's script.",
        .result = &cir_type_tree,
        .access = CIR_ACCESS_TOOL,
        .call = call_stats,
    },
    {
        .group = "engine",
        .name = "screenshot",
        .doc = "Draws the present state to a file, without a tick. Not for a game's script.",
        .result = &cir_type_void,
        .access = CIR_ACCESS_TOOL,
        .parameter_count = 1,
        .parameters = {{&cir_type_text, "path", "Where to write the PNG."}},
        .call = call_screenshot,
    },
};
static const CirApi tool_api = {tool_functions, CIR_COUNT(tool_functions)};

const CirModule cir_timeline_module = {
    .name = "timeline",
    .systems = CIR_ALL(CirSystem, &cir_carried_system),
    .variables =
        CIR_ALL(CirVariableDesc, &cir_rewind_seconds_variable, &cir_rewind_megabytes_variable),
    .apis = CIR_ALL(CirApi, &cir_timeline_api, &tool_api),
};
