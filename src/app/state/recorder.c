// Writes a recording. See recording.h.
#include "app/state/recording.h"

#include "app/engine.h"
#include "app/state/chunks.h"
#include "app/state/file.h"
#include "app/state/save.h"
#include "world/save/section.h"
#include "world/save/variables.h"

static void add_event(CirRecorder *recorder, CirRecordingEvent event)
{
    cir_buffer_write(&recorder->events, &(uint8_t){(uint8_t)event}, 1);
}

void cir_recorder_add_preface(CirRecorder *recorder, CirEngine *engine)
{
    if (recorder->path == NULL) {
        return;
    }

    CirHeap *heap = engine->context.heap;
    recorder->events.heap = heap;
    recorder->files.heap = heap;
    recorder->chunks.heap = heap;
    recorder->known_files.heap = heap;

    const CirRecordingPreface preface = {
        .seed = engine->content.seed,
        .input_size = sizeof(CirTickInput),
    };
    CirStateWriter writer = {.buffer = &recorder->events};
    cir_state_write(&writer, &preface, sizeof preface);

    const size_t start = cir_section_begin(&writer, CIR_SECTION_VARIABLES, "variables");
    cir_variables_write_portable(&engine->variables, &writer);
    cir_section_end(&writer, start);
}

void cir_recorder_add_file(CirRecorder *recorder, const CirResource *resource)
{
    const CirName name = cir_resource_name(resource);
    if (recorder->path == NULL || cir_map_find(&recorder->known_files, name) != NULL) {
        return;
    }

    const uint64_t checksum = cir_resource_checksum(resource);
    CirStateWriter writer = {.buffer = &recorder->files};
    cir_state_write_text(&writer, cir_name_text(name));
    cir_state_write(&writer, &checksum, sizeof checksum);
    recorder->files.failed |= !cir_map_put(&recorder->known_files, name, (CirMapValue){0});
}

static bool add_chunk(CirRecorder *recorder, CirRecordingChunk kind, CirBuffer *contents)
{
    const bool is_empty = contents->size == 0 && !contents->failed && kind != CIR_RECORDING_END;
    const bool is_added =
        is_empty || cir_chunk_write(&recorder->chunks, (uint8_t)kind, contents, &recorder->failure);
    cir_buffer_clear(contents);
    return is_added;
}

static bool flush(CirRecorder *recorder, bool is_last, CirError *error)
{
    CirBuffer *chunks = &recorder->chunks;
    const bool is_written =
        recorder->failure.code == CIR_OK &&
        add_chunk(recorder, CIR_RECORDING_FILES, &recorder->files) &&
        add_chunk(recorder, CIR_RECORDING_EVENTS, &recorder->events) &&
        (!is_last || add_chunk(recorder, CIR_RECORDING_END, &recorder->events)) &&
        cir_output_file_write(&recorder->file, chunks->bytes, chunks->size, &recorder->failure);
    cir_buffer_clear(chunks);

    if (!is_written && error != NULL) {
        *error = recorder->failure;
    }
    return is_written || cir_state_file_blame(recorder->path, error);
}

bool cir_recorder_start(CirRecorder *recorder, CirError *error)
{
    if (recorder->path == NULL) {
        return true;
    }

    cir_state_file_begin(CIR_STATE_FILE_RECORDING, &recorder->chunks);
    return cir_output_file_open(&recorder->file, recorder->path, error) &&
           flush(recorder, false, error);
}

bool cir_recorder_add_state(CirRecorder *recorder, CirEngine *engine, CirError *error)
{
    if (recorder->path == NULL) {
        return true;
    }

    const size_t old_size = recorder->events.size;
    CirStateWriter writer = {.buffer = &recorder->events};
    add_event(recorder, CIR_EVENT_STATE);
    const size_t start = cir_section_begin(&writer, CIR_SECTION_SYSTEM, "state");
    if (!cir_save_encode(engine, &recorder->events, error)) {
        recorder->events.size = old_size;
        return false;
    }

    cir_section_end(&writer, start);
    return flush(recorder, false, error);
}

bool cir_recorder_add_input(CirRecorder *recorder, const CirTickInput *input, CirError *error)
{
    if (recorder->path == NULL) {
        return true;
    }

    add_event(recorder, CIR_EVENT_TICK);
    cir_input_log_write(&recorder->events, &recorder->latest, input);
    return flush(recorder, false, error);
}

// It is written with the next tick's input, so that a tick costs one write.
bool cir_recorder_add_hash(CirRecorder *recorder, CirEngine *engine, CirError *error)
{
    if (recorder->path == NULL) {
        return true;
    }
    if (!cir_engine_hash(engine, &recorder->hash, error)) {
        return false;
    }

    add_event(recorder, CIR_EVENT_HASH);
    cir_buffer_write(&recorder->events, &recorder->hash, sizeof recorder->hash);
    return true;
}

bool cir_recorder_finish(CirRecorder *recorder, CirError *error)
{
    const bool is_written = recorder->file.path == NULL || flush(recorder, true, error);
    const bool is_closed = cir_output_file_close(&recorder->file, is_written ? error : NULL);

    recorder->path = NULL;
    cir_map_free(&recorder->known_files);
    cir_buffer_free(&recorder->events);
    cir_buffer_free(&recorder->files);
    cir_buffer_free(&recorder->chunks);
    return is_written && is_closed;
}
