#include "app/state/rewind.h"

#include <inttypes.h>

#include "app/engine.h"
#include "app/state/carried.h"
#include "app/state/history_bytes.h"
#include "asset/roots.h"
#include "base/log.h"
#include "base/name.h"
#include "script/failure.h"
#include "script/lua/game.h"
#include "world/state_stream.h"

// What a saved history holds good for.
typedef struct Rules {
    uint64_t content_hash;
    uint64_t input_size;
} Rules;

static uint32_t reach_of(const CirEngine *engine)
{
    return CIR_MAX(cir_content_rewind_reach(&engine->content), engine->game.callbacks.rewind_reach);
}

// A rewind leaves this where it was, so that several in a row need no more history than one.
static uint64_t earliest_tick(CirEngine *engine)
{
    const uint64_t now = cir_world_tick(engine->context.world);
    const uint64_t within_reach = now - CIR_MIN(now, reach_of(engine));
    const uint64_t carried = cir_carried_of(&engine->context)->earliest_tick;
    return CIR_MAX(within_reach, CIR_MIN(carried, now));
}

static uint32_t value_of(const CirEngine *engine, const CirVariableDesc *variable)
{
    return cir_variables_find(&engine->variables, variable->name)->value.natural;
}

static uint32_t seconds_for_tools(const CirEngine *engine)
{
    const bool serves_tools = engine->timeline.keeps_history && !engine->timeline.is_shared;
    return serves_tools ? value_of(engine, &cir_rewind_seconds_variable) : 0;
}

static CirHistoryLimits limits_of(CirEngine *engine)
{
    const double tick_seconds = cir_world_tick_seconds(engine->context.world);
    return (CirHistoryLimits){
        .ticks = (uint64_t)(seconds_for_tools(engine) / tick_seconds) + 1,
        .bytes = (size_t)value_of(engine, &cir_rewind_megabytes_variable) << 20,
        .promised_tick = earliest_tick(engine),
        .is_portable = reach_of(engine) > 0,
    };
}

void cir_rewind_add_tick(CirEngine *engine, const CirTickInput *input)
{
    CirTimeline *timeline = &engine->timeline;

    // A tick that fails is undone through history, however little of that has been asked for.
    const bool undoes_errors = timeline->stops_at_errors && !timeline->is_shared;
    if (seconds_for_tools(engine) == 0 && reach_of(engine) == 0 && !undoes_errors) {
        cir_history_clear(&timeline->history);
        return;
    }

    CirError error;
    if (!cir_history_add(&timeline->history, input, limits_of(engine), &error)) {
        cir_timeline_report(engine, &error);
    }
}

bool cir_rewind_has_reach(const CirEngine *engine)
{
    return reach_of(engine) > 0;
}

bool cir_rewind_check_reach(const CirEngine *engine, uint32_t ticks, CirError *error)
{
    return ticks <= reach_of(engine) ||
           cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                    "cannot rewind %" PRIu32 " ticks, since the game's reach is %" PRIu32
                    "; set `rewind_reach = %" PRIu32 "` in project.sjson",
                    ticks, reach_of(engine), ticks);
}

static bool go_back(CirEngine *engine, uint64_t tick, const CirBuffer *carry, CirError *error)
{
    CirContext *context = &engine->context;
    if (tick < cir_world_tick(context->world)) {
        engine->timeline.has_hash = false;
        engine->needs_drawing = true;
        if (!cir_history_go_back(&engine->timeline.history, tick, error)) {
            return false;
        }
    }

    cir_state_note_write(context);
    return carry->size == 0 || cir_carried_set_values(context, cir_state_reader_of(carry), error);
}

static void tell_game(CirEngine *engine, bool has_carried)
{
    cir_native_game_rewound(&engine->game, &engine->context);
    cir_lua_game_rewound(&engine->context, has_carried);
}

bool cir_rewind_for_tool(CirEngine *engine, uint32_t ticks, const CirBuffer *carry, CirError *error)
{
    const uint64_t now = cir_world_tick(engine->context.world);
    const uint64_t held = now - cir_history_first_tick(&engine->timeline.history);
    if (ticks > held) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "cannot rewind %" PRIu32 " ticks, since history holds only %" PRIu64
                        "; it starts at the latest load, and rewind.seconds limits it",
                        ticks, held);
    }
    if (!go_back(engine, now - ticks, carry, error)) {
        return false;
    }

    // Whoever moves a failed game on means it to try again.
    cir_scripts_forgive(&engine->context);

    // One that carries nothing arrives just where the game was, which the game must not notice.
    if (carry->size > 0) {
        tell_game(engine, true);
    }
    return true;
}

bool cir_rewind_for_game(CirEngine *engine, uint32_t ticks, const CirBuffer *carry, CirError *error)
{
    CirTimeline *timeline = &engine->timeline;
    const uint64_t now = cir_world_tick(engine->context.world);
    const uint64_t promised = earliest_tick(engine);
    const uint64_t wanted = now - CIR_MIN(ticks, now - promised);

    // Only a tool, or an edit, leaves less history than was promised.
    const uint64_t first = cir_history_first_tick(&timeline->history);
    if (first > wanted && !timeline->has_warned_of_reach) {
        timeline->has_warned_of_reach = true;
        cir_log(CIR_LOG_WARNING,
                "engine.rewind goes back %" PRIu64 " ticks and not %" PRIu64
                ", since a tool or an edit has cut history short",
                now - first, now - wanted);
    }

    if (!go_back(engine, CIR_MAX(wanted, first), carry, error)) {
        return false;
    }
    cir_carried_of(&engine->context)->earliest_tick = CIR_MAX(promised, first);
    tell_game(engine, carry->size > 0);
    return true;
}

bool cir_rewind_has_forked(CirEngine *engine)
{
    uint64_t hash = 0;
    CirError error;
    return engine->timeline.history.visit.is_on &&
           (!cir_engine_hash(engine, &hash, &error) || hash != engine->timeline.sought_hash);
}

// Whether simulating history up to now would arrive somewhere else.
static bool has_unkept_write(CirEngine *engine)
{
    const CirHistory *history = &engine->timeline.history;
    return history->visit.is_on ? cir_rewind_has_forked(engine)
                                : history->has_write || engine->context.has_outside_write;
}

bool cir_rewind_seek(CirEngine *engine, uint64_t tick, CirError *error)
{
    CirTimeline *timeline = &engine->timeline;
    CirHistory *history = &timeline->history;
    if (tick == cir_world_tick(engine->context.world)) {
        return true;
    }
    if (has_unkept_write(engine) && !cir_history_keep_present(history, limits_of(engine), error)) {
        return false;
    }

    const uint64_t first = cir_history_first_tick(history);
    const uint64_t last = cir_history_last_tick(history);
    if (tick < first || tick > last) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "cannot go to tick %" PRIu64 ", since history holds only ticks %" PRIu64
                        " to %" PRIu64,
                        tick, first, last);
    }

    timeline->has_hash = false;
    engine->needs_drawing = true;
    engine->change_count++;
    cir_state_note_write(&engine->context);
    return cir_history_seek(history, tick, error) &&
           cir_engine_hash(engine, &timeline->sought_hash, error);
}

static Rules rules_of(const CirEngine *engine)
{
    const CirName names[] = {cir_name(CIR_PROJECT_FILE), engine->content.level,
                             engine->content.script};
    uint64_t checksums[CIR_COUNT(names)] = {0};
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        if (names[i] != 0) {
            checksums[i] = cir_resource_checksum(cir_assets_find(engine->context.assets, names[i]));
        }
    }
    return (Rules){cir_hash(checksums, sizeof checksums), sizeof(CirTickInput)};
}

void cir_rewind_write_history(CirEngine *engine, CirBuffer *bytes)
{
    if (reach_of(engine) > 0) {
        const Rules rules = rules_of(engine);
        cir_buffer_write(bytes, &rules, sizeof rules);
        cir_history_write(&engine->timeline.history, earliest_tick(engine), bytes);
    }
}

void cir_rewind_read_history(CirEngine *engine, CirStateReader bytes)
{
    if (reach_of(engine) == 0) {
        return;
    }

    const Rules rules = rules_of(engine);
    Rules saved;
    const bool has_history = cir_state_read(&bytes, &saved, sizeof saved, NULL) &&
                             saved.content_hash == rules.content_hash &&
                             saved.input_size == rules.input_size &&
                             cir_history_read(&engine->timeline.history, bytes);
    if (!has_history) {
        cir_carried_of(&engine->context)->earliest_tick = cir_world_tick(engine->context.world);
    }
}
