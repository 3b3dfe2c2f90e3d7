// Writes a recording. See recording.h.
#include "app/state/recording.h"

#include "app/engine.h"
#include "app/state/file.h"
#include "app/state/save.h"
#include "world/save/section.h"
#include "world/save/variables.h"

static void add_event(CirRecorder *recorder, CirRecordingEvent event)
{
    cir_buffer_write(&recorder->bytes, &(uint8_t){(uint8_t)event}, 1);
}

void cir_recorder_add_preface(CirRecorder *recorder, CirEngine *engine)
{
    if (recorder->path == NULL) {
        return;
    }

    const CirRecordingPreface preface = {
        .seed = engine->content.seed,
        .input_size = sizeof(CirTickInput),
    };
    CirStateWriter writer = {.buffer = &recorder->bytes};
    cir_state_write(&writer, &preface, sizeof preface);

    const size_t start = cir_section_begin(&writer, CIR_SECTION_VARIABLES, "variables");
    cir_variables_write_portable(&engine->variables, &writer);
    cir_section_end(&writer, start);
}

static void add_hash(CirRecorder *recorder, uint64_t hash)
{
    recorder->hash = hash;
    add_event(recorder, CIR_EVENT_HASH);
    cir_buffer_write(&recorder->bytes, &hash, sizeof hash);
}

bool cir_recorder_add_start(CirRecorder *recorder, CirEngine *engine, CirError *error)
{
    if (recorder->path == NULL) {
        return true;
    }
    if (recorder->bytes.failed) {
        return cir_fail_memory(error);
    }

    // The content had not loaded when the preface was written.
    CirRecordingPreface *preface = (CirRecordingPreface *)recorder->bytes.bytes;
    preface->content_hash = cir_content_hash(engine);

    uint64_t hash = 0;
    if (!cir_engine_hash(engine, &hash, error)) {
        return false;
    }
    add_hash(recorder, hash);
    return true;
}

bool cir_recorder_add_state(CirRecorder *recorder, CirEngine *engine, CirError *error)
{
    if (recorder->path == NULL) {
        return true;
    }

    const size_t old_size = recorder->bytes.size;
    CirStateWriter writer = {.buffer = &recorder->bytes};
    add_event(recorder, CIR_EVENT_STATE);
    const size_t start = cir_section_begin(&writer, CIR_SECTION_SYSTEM, "state");
    if (!cir_save_encode(engine, &recorder->bytes, error)) {
        recorder->bytes.size = old_size;
        return false;
    }

    cir_section_end(&writer, start);
    return true;
}

bool cir_recorder_add_tick(CirRecorder *recorder, CirEngine *engine, const CirTickInput *input,
                           CirError *error)
{
    if (recorder->path == NULL) {
        return true;
    }

    uint64_t hash = 0;
    if (!cir_engine_hash(engine, &hash, error)) {
        return false;
    }

    add_event(recorder, CIR_EVENT_TICK);
    cir_input_log_write(&recorder->bytes, &recorder->latest, input);
    add_hash(recorder, hash);
    return !recorder->bytes.failed || cir_fail_memory(error);
}

bool cir_recorder_finish(CirRecorder *recorder, CirError *error)
{
    const bool written =
        recorder->path == NULL ||
        cir_state_file_write(recorder->path, CIR_STATE_FILE_RECORDING, &recorder->bytes, error);
    recorder->path = NULL;
    cir_buffer_free(&recorder->bytes);
    return written;
}
