// Plays a recording. See recording.h.
#include "app/state/recording.h"

#include <inttypes.h>

#include "app/engine.h"
#include "app/state/file.h"
#include "app/state/save.h"
#include "world/save/section.h"
#include "world/save/variables.h"

static bool read_preface(CirReplay *replay, CirEngine *engine, CirError *error)
{
    CirRecordingPreface preface;
    CirSection variables;
    replay->events = cir_state_reader_of(&replay->bytes);
    if (!cir_state_read(&replay->events, &preface, sizeof preface, error) ||
        !cir_section_read(&replay->events, &variables, error)) {
        return false;
    }
    if (preface.input_size != sizeof(CirTickInput)) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "the recording is from an engine with another form of input; record anew");
    }

    engine->content.seed = preface.seed;
    replay->content_hash = preface.content_hash;
    return cir_variables_read_portable(&engine->variables, variables.bytes, &engine->arena, error);
}

bool cir_replay_open(CirReplay *replay, CirEngine *engine, CirError *error)
{
    const bool is_open =
        cir_state_file_read(replay->path, CIR_STATE_FILE_RECORDING, &replay->bytes, error) &&
        read_preface(replay, engine, error);
    return is_open || cir_state_file_blame(replay->path, error);
}

// Steps over the next event's tag, if it is this one.
static bool take_event(CirReplay *replay, CirRecordingEvent event)
{
    uint8_t tag = 0;
    return replay->events.size > 0 && replay->events.bytes[0] == event &&
           cir_state_read(&replay->events, &tag, sizeof tag, NULL);
}

bool cir_replay_take_input(CirReplay *replay, CirError *error)
{
    const bool is_taken = take_event(replay, CIR_EVENT_TICK)
                              ? cir_input_log_read(&replay->events, &replay->input, error)
                              : cir_state_fail_mismatch(error);
    return is_taken || cir_state_file_blame(replay->path, error);
}

static bool check_hash(CirReplay *replay, CirEngine *engine, CirError *error)
{
    uint64_t recorded = 0;
    uint64_t hash = 0;
    if (!take_event(replay, CIR_EVENT_HASH)) {
        return cir_state_fail_mismatch(error);
    }
    if (!cir_state_read(&replay->events, &recorded, sizeof recorded, error) ||
        !cir_engine_hash(engine, &hash, error)) {
        return false;
    }
    if (hash == recorded) {
        replay->hash = hash;
        return true;
    }

    const bool is_same_content = replay->content_hash == cir_content_hash(engine);
    return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "the replay differs from the recording at tick %" PRIu64 "; %s",
                    cir_world_tick(engine->context.world),
                    is_same_content
                        ? "only project.sjson, the level and the main script are known to be the "
                          "same, so look for an edit to another file, then try --check-determinism"
                        : "the project, its level or its script has changed since it was recorded");
}

bool cir_replay_follow(CirReplay *replay, CirEngine *engine, bool *has_loaded, CirError *error)
{
    bool matches = check_hash(replay, engine, error);
    while (matches && take_event(replay, CIR_EVENT_STATE)) {
        CirSection state;
        matches = cir_section_read(&replay->events, &state, error) &&
                  cir_save_decode(engine, state.bytes, error);
        *has_loaded = true;
    }
    return matches || cir_state_file_blame(replay->path, error);
}
