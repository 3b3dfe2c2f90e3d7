// Scrubbing through history, and reading the state at any tick of it.
#include "cirrate/inspect.h"

#include <inttypes.h>
#include <string.h>

#include "app/engine.h"
#include "app/inspect/inspect.h"
#include "app/state/rewind.h"
#include "cirrate/api_table.h"
#include "world/save/difference.h"
#include "world/save/portable.h"

// The rest are only counted.
enum {
    MOST_VALUES = 2000
};

static void write_snapshots(CirBuffer *json, const CirHistory *history, uint64_t last)
{
    cir_buffer_write_text(json, ", \"snapshots\": [");
    for (uint32_t i = 0; i < history->chapters.count; i++) {
        const CirChapter *chapter = &history->chapters.items[i];
        if (chapter->snapshot.bytes.size > 0 && chapter->tick <= last) {
            cir_finding_next(json);
            cir_buffer_format(json, "{\"tick\": %" PRIu64, chapter->tick);
            cir_finding_flag(json, ", \"written\": ", chapter->follows_write);
            cir_buffer_write_text(json, "}");
        }
    }
    cir_buffer_write_text(json, "]");
}

static const CirNode *timeline_status(CirContext *context)
{
    CirBuffer *json = cir_finding_begin(context);
    if (json == NULL) {
        return NULL;
    }

    CirEngine *engine = context->engine;
    const CirHistory *history = &engine->timeline.history;
    const uint64_t now = cir_world_tick(context->world);
    const uint64_t last = cir_rewind_has_forked(engine) ? now : cir_history_last_tick(history);
    cir_buffer_format(json,
                      "{\"tick\": %" PRIu64 ", \"first\": %" PRIu64 ", \"last\": %" PRIu64
                      ", \"tick_seconds\": %.17g, \"bytes\": %zu",
                      now, cir_history_first_tick(history), last,
                      cir_world_tick_seconds(context->world), cir_history_bytes(history));
    cir_finding_flag(json, ", \"paused\": ", cir_engine_is_paused(engine));
    cir_finding_flag(json, ", \"in_match\": ", engine->timeline.is_shared);
    cir_finding_flag(json, ", \"draws\": ", engine->display.gpu != NULL);
    write_snapshots(json, history, last);
    cir_buffer_write_text(json, "}");
    return cir_finding_end(context);
}

// False after failing the call.
static bool seek(CirContext *context, uint64_t tick, const char *function)
{
    CirEngine *engine = cir_engine_of(context);
    if (engine == NULL || !cir_timeline_check_may_steer(engine, function)) {
        return false;
    }

    CirError error;
    if (!cir_rewind_seek(engine, tick, &error)) {
        cir_call_fail_with(context, &error);
        return false;
    }
    return true;
}

static const CirNode *timeline_seek(CirContext *context, uint32_t tick)
{
    if (!seek(context, tick, "timeline.seek")) {
        return NULL;
    }

    context->engine->timeline.is_held = true;
    context->engine->timeline.is_held_by_game = false;
    return timeline_status(context);
}

// False after failing the call.
static bool list_state(CirContext *context, CirStateLister *lister)
{
    CirBuffer bytes = {.heap = context->heap};
    CirError error;
    const bool is_written =
        cir_world_write_portable(context->world, &(CirStateWriter){.buffer = &bytes}, &error) &&
        (!bytes.failed || cir_fail_memory(&error));

    CirStateReader reader = cir_state_reader_of(&bytes);
    const bool is_listed =
        is_written && cir_world_list_portable(&reader, context->registry, lister, &error);
    if (!is_listed) {
        cir_call_fail_with(context, &error);
    }
    cir_buffer_free(&bytes);
    return is_listed;
}

// Counts a value that is wanted. If there is room, also begins its object.
static bool begin_value(CirBuffer *json, const char *path, const char *containing, uint32_t *count)
{
    const bool is_internal = strncmp(path, CIR_INTERNAL, strlen(CIR_INTERNAL)) == 0;
    if (is_internal || strstr(path, containing) == NULL || (*count)++ >= MOST_VALUES) {
        return false;
    }
    cir_finding_next(json);
    cir_finding_text(json, "{\"path\": ", path);
    return true;
}

static const CirNode *answer_values(CirContext *context, const CirBuffer *entries,
                                    const char *containing)
{
    CirBuffer *json = cir_finding_begin(context);
    uint32_t count = 0;
    cir_buffer_write_text(json, "{\"values\": [");
    for (size_t at = 0; at < entries->size;) {
        const char *path = (const char *)entries->bytes + at;
        const char *value = path + strlen(path) + 1;
        at += strlen(path) + strlen(value) + 2;
        if (begin_value(json, path, containing, &count)) {
            cir_finding_text(json, ", \"value\": ", value);
            cir_buffer_write_text(json, "}");
        }
    }
    cir_buffer_format(json, "], \"count\": %" PRIu32 "}", count);
    return cir_finding_end(context);
}

static const CirNode *timeline_values(CirContext *context, const char *containing)
{
    CirStateLister lister = {.entries = {.heap = context->heap}};
    const bool is_listed = cir_engine_of(context) != NULL && list_state(context, &lister);
    const CirNode *answer = is_listed ? answer_values(context, &lister.entries, containing) : NULL;
    cir_buffer_free(&lister.entries);
    return answer;
}

static const CirNode *answer_differences(CirContext *context, const CirDifferences *differences,
                                         const char *containing)
{
    CirBuffer *json = cir_finding_begin(context);
    uint32_t count = 0;
    cir_buffer_write_text(json, "{\"values\": [");
    for (uint32_t i = 0; i < differences->count; i++) {
        const CirDifference *difference = &differences->items[i];
        if (begin_value(json, difference->path, containing, &count)) {
            cir_finding_text(json, ", \"value\": ", difference->after);
            cir_finding_text(json, ", \"other\": ", difference->before);
            cir_buffer_write_text(json, "}");
        }
    }
    cir_buffer_format(json, "], \"count\": %" PRIu32 "}", count);
    return cir_finding_end(context);
}

// Comes back to the present even if the other tick cannot be listed.
static bool list_at(CirContext *context, uint64_t tick, CirStateLister *lister)
{
    const uint64_t now = cir_world_tick(context->world);
    if (!seek(context, tick, "timeline.compare")) {
        return false;
    }
    const bool is_listed = list_state(context, lister);
    return seek(context, now, "timeline.compare") && is_listed;
}

static const CirNode *timeline_compare(CirContext *context, uint32_t tick, const char *containing)
{
    CirStateLister other = {.entries = {.heap = context->heap}};
    CirStateLister present = {.entries = {.heap = context->heap}};
    CirDifferences differences = {0};
    const CirNode *answer = NULL;

    CirError error;
    if (list_state(context, &present) && list_at(context, tick, &other)) {
        if (cir_differences_find(&other, &present, &differences, &error)) {
            answer = answer_differences(context, &differences, containing);
        } else {
            cir_call_fail_with(context, &error);
        }
    }

    CIR_ARRAY_FREE(context->heap, differences);
    cir_buffer_free(&present.entries);
    cir_buffer_free(&other.entries);
    return answer;
}

CIR_API_DEFINE(cir_inspect_timeline_api, CIR_INSPECT_TIMELINE_API);
