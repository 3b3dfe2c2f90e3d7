// Plays a recording. See recording.h.
#include "app/state/recording.h"

#include <inttypes.h>

#include "app/engine.h"
#include "app/state/chunks.h"
#include "app/state/file.h"
#include "app/state/save.h"
#include "base/name.h"
#include "platform/files.h"
#include "world/save/section.h"
#include "world/save/variables.h"

static bool read_checksums(CirReplay *replay, CirStateReader files, CirError *error)
{
    while (files.size > 0) {
        const char *path = NULL;
        CirMapValue checksum;
        if (!cir_state_read_text(&files, &path, error) ||
            !cir_state_read(&files, &checksum.number, sizeof checksum.number, error)) {
            return false;
        }
        if (path[0] != '\0' && !cir_map_put(&replay->checksums, cir_name_hash(path), checksum)) {
            return cir_fail_memory(error);
        }
    }
    return true;
}

// Joins the events of all the chunks that are whole. `contents` is working memory.
static bool read_chunks(CirReplay *replay, CirStateReader file, CirBuffer *contents,
                        CirError *error)
{
    uint8_t kind = 0;
    CirChunkResult result;
    while ((result = cir_chunk_read(&file, &kind, contents)) == CIR_CHUNK_READ &&
           kind != CIR_RECORDING_END) {
        if (kind == CIR_RECORDING_EVENTS) {
            cir_buffer_write(&replay->bytes, contents->bytes, contents->size);
        } else if (!read_checksums(replay, cir_state_reader_of(contents), error)) {
            return false;
        }
    }

    if (contents->failed || replay->bytes.failed) {
        return cir_fail_memory(error);
    }
    if (replay->bytes.size == 0) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "the recording is cut short or damaged before its first tick; record anew");
    }

    replay->is_damaged = result == CIR_CHUNK_DAMAGED;
    if (result != CIR_CHUNK_READ) {
        cir_buffer_write(&replay->bytes, &(uint8_t){CIR_EVENT_CUT}, 1);
    }
    return !replay->bytes.failed || cir_fail_memory(error);
}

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
    return cir_variables_read_portable(&engine->variables, variables.bytes, &engine->arena, error);
}

bool cir_replay_open(CirReplay *replay, CirEngine *engine, CirError *error)
{
    CirHeap *heap = engine->context.heap;
    replay->bytes.heap = heap;
    replay->checksums.heap = heap;

    CirBuffer file = {.heap = heap};
    CirBuffer contents = {.heap = heap};
    CirStateReader chunks;
    const bool is_open =
        cir_file_read(replay->path, &file, error) &&
        cir_state_file_find_body(CIR_STATE_FILE_RECORDING, &file, &chunks, error) &&
        read_chunks(replay, chunks, &contents, error) && read_preface(replay, engine, error);

    cir_buffer_free(&contents);
    cir_buffer_free(&file);
    return is_open || cir_state_file_blame(replay->path, error);
}

void cir_replay_free(CirReplay *replay)
{
    cir_buffer_free(&replay->bytes);
    cir_map_free(&replay->checksums);
}

static void warn(CirEngine *engine, CirError *warning)
{
    warning->is_warning = true;
    cir_diagnostics_add(&engine->diagnostics, warning);
}

void cir_replay_check_file(CirReplay *replay, CirEngine *engine, const CirResource *resource)
{
    const CirName name = cir_resource_name(resource);
    const CirMapValue *recorded = cir_map_find(&replay->checksums, name);
    if (recorded == NULL || replay->events.size == 0) {
        return;
    }

    const bool is_same = recorded->number == cir_resource_checksum(resource);
    cir_map_remove(&replay->checksums, name);
    if (is_same) {
        return;
    }

    if (replay->changed_count++ == 0) {
        replay->first_changed = name;
    }
    CirError warning;
    cir_error_set(&warning, CIR_ERROR_VALUE, CIR_IN_FILE(replay->path),
                  "\"%s\" has changed since this was recorded, so the replay may differ",
                  cir_name_text(name));
    warn(engine, &warning);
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

static CirPath explain_difference(const CirReplay *replay)
{
    if (replay->changed_count == 0) {
        return cir_path_format("no file that the game has used so far has changed, so look for "
                               "changed native code, or try --check-determinism");
    }

    const char *first = cir_name_text(replay->first_changed);
    if (replay->changed_count == 1) {
        return cir_path_format("\"%s\" has changed since it was recorded", first);
    }
    return cir_path_format("\"%s\" and %" PRIu32 " more have changed since it was recorded", first,
                           replay->changed_count - 1);
}

static bool check_hash(CirReplay *replay, CirEngine *engine, CirError *error)
{
    uint64_t recorded = 0;
    uint64_t hash = 0;
    if (!take_event(replay, CIR_EVENT_HASH)) {
        // The last tick has none if the game did not survive it, or left a state with no hash.
        const bool is_last = replay->events.size == 0 || replay->events.bytes[0] == CIR_EVENT_CUT;
        return is_last || cir_state_fail_mismatch(error);
    }
    if (!cir_state_read(&replay->events, &recorded, sizeof recorded, error) ||
        !cir_engine_hash(engine, &hash, error)) {
        return false;
    }
    if (hash == recorded) {
        replay->hash = hash;
        return true;
    }

    return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "the replay differs from the recording at tick %" PRIu64 "; %s",
                    cir_world_tick(engine->context.world), explain_difference(replay).text);
}

static bool report_cut(const CirReplay *replay, CirEngine *engine, CirError *error)
{
    const uint64_t tick = cir_world_tick(engine->context.world);
    if (replay->is_damaged) {
        return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                        "the recording is damaged after tick %" PRIu64 "; use another copy", tick);
    }

    CirError warning;
    cir_error_set(&warning, CIR_ERROR_FORMAT, CIR_IN_FILE(replay->path),
                  "the recording is cut short after tick %" PRIu64
                  ", as when a game crashes or is killed; the replay ends there",
                  tick);
    warn(engine, &warning);
    return true;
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
    if (matches && take_event(replay, CIR_EVENT_CUT)) {
        matches = report_cut(replay, engine, error);
    }
    return matches || cir_state_file_blame(replay->path, error);
}
