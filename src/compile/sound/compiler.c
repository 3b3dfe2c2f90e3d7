#include "compile/sound/compiler.h"

#include "audio/samples/decoder.h"
#include "audio/samples/settings.h"
#include "compile/sound/encode.h"
#include "compile/sound/file.h"
#include "compile/sound/seam.h"

enum {
    FRAMES_AT_ONCE = 4096,
    MOST_KEPT_BY_DEFAULT = 1024 * 1024, // Bytes of samples. A stream would take less.
    MOST_KEPT = 512 * 1024 * 1024,
    MOST_LOOPS_PER_SECOND = 10, // Of a stream, which seeks for each.
    HIGHEST_EXACT_FLAC_RATE = 65535,
};

typedef struct Import {
    CirCompileJob *job;
    CirRecordingSettings settings;
    CirSoundFile file;
    CirDecoder decoder;
    bool is_streamed;
    CirBuffer output; // The samples, or the file as it is compressed afresh.
    CirSeam seam;
    CirRecording *recording;
} Import;

static bool report(const Import *import, const CirError *error)
{
    return cir_report(import->job->diagnostics, error->code, CIR_IN_FILE(import->job->path), "%s",
                      error->message);
}

// Each pass has a new decoder, since one that has met damage may not be able to seek.
static bool start_pass(Import *import)
{
    const CirByteSource source = {import->file.bytes.start, import->file.bytes.size};
    CirError error;
    cir_decoder_close(&import->decoder);
    return cir_decoder_open(&import->decoder, import->job->heap, source, &error) ||
           report(import, &error);
}

// Only decoding all of it tells how much there really is.
static bool measure(Import *import)
{
    if (!start_pass(import)) {
        return false;
    }

    const CirDecoder *decoder = &import->decoder;
    const uint32_t frame_count = cir_decoder_read(&import->decoder, NULL, UINT32_MAX);
    const CirPosition position = CIR_IN_FILE(import->job->path);
    if (frame_count == 0) {
        return cir_report(import->job->diagnostics, CIR_ERROR_FORMAT, position,
                          "the file holds no sound, or is cut off before any; save it again");
    }
    if (frame_count == UINT32_MAX) {
        return cir_report(import->job->diagnostics, CIR_ERROR_LIMIT, position,
                          "the sound has %u samples or more; split it", UINT32_MAX);
    }

    if (frame_count < decoder->info.stated_frame_count) {
        import->file.flaw = CIR_SOUND_FLAW_DAMAGED;
    }

    *import->recording = (CirRecording){
        .rate = decoder->info.rate,
        .channel_count = decoder->downmix.output_count,
        .frame_count = frame_count,
        .loop_end = frame_count,
        .format = decoder->info.format,
        .file_channel_count = decoder->downmix.input_count,
    };
    return true;
}

static void warn_of_flaw(const Import *import)
{
    static const char *const flaws[] = {
        [CIR_SOUND_FLAW_CUT_OFF] = "is cut off",
        [CIR_SOUND_FLAW_DAMAGED] = "is cut off or damaged",
        [CIR_SOUND_FLAW_CHAINED] = "is several files joined together",
    };
    if (import->file.flaw != CIR_SOUND_FLAW_NONE) {
        cir_warn(import->job->diagnostics, CIR_ERROR_FORMAT, CIR_IN_FILE(import->job->path),
                 "the file %s, so only its first %.2f seconds are played; save it again",
                 flaws[import->file.flaw], cir_recording_seconds(import->recording));
    }
}

static size_t samples_size(const CirRecording *recording)
{
    return sizeof(int16_t) * recording->frame_count * recording->channel_count;
}

static bool set_loop(Import *import, uint64_t start, uint64_t end, CirError *error)
{
    CirRecording *recording = import->recording;
    const uint32_t least = import->is_streamed ? recording->rate / MOST_LOOPS_PER_SECOND : 1;
    if (start >= end || end > recording->frame_count) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a loop from %llu to %llu does not fit in the sound's %u samples",
                        (unsigned long long)start, (unsigned long long)end, recording->frame_count);
    }
    if (end - start < CIR_MIN(least, recording->frame_count)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a streamed sound's loop must be at least %u samples long", least);
    }

    recording->loop_start = (uint32_t)start;
    recording->loop_end = (uint32_t)end;
    return true;
}

static bool set_loop_from_tags(Import *import, CirError *error)
{
    const CirLoopTags *tags = &import->file.loop;
    const CirRecording *recording = import->recording;
    if (tags->is_unreadable) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a loop tag is not a whole number of samples");
    }

    const uint64_t rate = tags->rate == 0 ? recording->rate : tags->rate;
    const uint64_t tagged_end = tags->length > 0 ? tags->start + tags->length : tags->end;
    const uint64_t start = tags->start * recording->rate / rate;
    const uint64_t end = tagged_end * recording->rate / rate;

    // Editors disagree on whether a loop's end is its last sample or the one after.
    const bool is_at_end = end == 0 || end == (uint64_t)recording->frame_count + 1;
    return set_loop(import, start, is_at_end ? recording->frame_count : end, error);
}

static bool choose_loop(Import *import)
{
    const CirRecordingSettings *settings = &import->settings;
    CirCompileJob *job = import->job;
    CirError error;

    if (settings->loop_start == 0 && settings->loop_end == 0) {
        if (!set_loop_from_tags(import, &error)) {
            cir_warn(job->diagnostics, error.code, CIR_IN_FILE(job->path),
                     "%s, so all of the file loops; mend its tags, or give \"loop_start\" and "
                     "\"loop_end\" in %s.import",
                     error.message, job->path);
        }
        return true;
    }

    const uint32_t end =
        settings->loop_end == 0 ? import->recording->frame_count : settings->loop_end;
    const CirPath path = cir_path_format("%s.import", job->path);
    return set_loop(import, settings->loop_start, end, &error) ||
           cir_report(job->diagnostics, error.code, ((CirPosition){path.text, settings->place}),
                      "%s", error.message);
}

static bool keep_samples(Import *import)
{
    CirRecording *recording = import->recording;
    const size_t size = samples_size(recording);
    if (size > MOST_KEPT) {
        return cir_report(import->job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(import->job->path),
                          "the sound would take %zu MiB of memory; let it stream", size >> 20);
    }

    int16_t *samples = cir_buffer_extend(&import->output, size);
    if (samples == NULL) {
        return cir_report_memory(import->job->diagnostics);
    }
    if (!start_pass(import)) {
        return false;
    }

    cir_decoder_read(&import->decoder, samples, recording->frame_count);
    CIR_SET_ITEMS(recording->samples, import->output.bytes, (uint32_t)size);
    return true;
}

// As FLAC, with the channels and bits that are played. A rate that FLAC lacks stays as WAV.
static bool compress(Import *import)
{
    const CirRecording *recording = import->recording;
    const bool fits_flac = recording->rate <= HIGHEST_EXACT_FLAC_RATE || recording->rate % 10 == 0;
    const SF_INFO info = {
        .samplerate = (int)recording->rate,
        .channels = (int)recording->channel_count,
        .format = (fits_flac ? SF_FORMAT_FLAC : SF_FORMAT_WAV) | SF_FORMAT_PCM_16,
    };

    CirError error;
    CirEncoder encoder;
    if (!cir_encoder_open(&encoder, info, &import->output, &error)) {
        return report(import, &error);
    }

    int16_t samples[FRAMES_AT_ONCE * 2];
    uint32_t count = FRAMES_AT_ONCE;
    while (count == FRAMES_AT_ONCE) {
        count = cir_decoder_read(&import->decoder, samples, FRAMES_AT_ONCE);
        cir_encoder_write(&encoder, samples, count);
    }
    cir_encoder_close(&encoder);
    return !import->output.failed || cir_report_memory(import->job->diagnostics);
}

static bool keep_file(Import *import)
{
    CirBytes bytes = import->file.bytes;
    if (!import->file.can_stream) {
        if (!start_pass(import) || !compress(import)) {
            return false;
        }
        bytes = (CirBytes){import->output.bytes, import->output.size};
    }

    if (bytes.size > INT32_MAX) {
        return cir_report(import->job->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(import->job->path),
                          "the sound takes more than 2 GiB; split it, or save it as Opus");
    }
    CIR_SET_ITEMS(import->recording->file, bytes.start, (uint32_t)bytes.size);
    return true;
}

static bool import_recording(Import *import)
{
    CirCompileJob *job = import->job;
    CirSource source;
    if (!cir_job_read_settings(job, &cir_type_recording_settings, &import->settings) ||
        !cir_job_read_bytes(job, job->path, CIR_NOWHERE, &source)) {
        return false;
    }

    CirError error;
    const CirBytes original = {(const uint8_t *)source.bytes, source.size};
    if (!cir_sound_file_prepare(original, &import->file, &error)) {
        return report(import, &error);
    }
    if (!measure(import)) {
        return false;
    }
    warn_of_flaw(import);

    const CirSoundLoading loading = import->settings.load;
    const bool is_long = samples_size(import->recording) > MOST_KEPT_BY_DEFAULT;
    import->is_streamed =
        loading == CIR_SOUND_LOAD_AUTO ? is_long : loading == CIR_SOUND_LOAD_STREAM;
    if (!choose_loop(import)) {
        return false;
    }

    cir_seam_mend(&import->seam, &import->decoder, import->recording);
    return import->is_streamed ? keep_file(import) : keep_samples(import);
}

static bool compile_recording(CirCompileJob *job)
{
    CirSound sound = {.volume = {1, 1}, .pitch = {1, 1}};
    Import import = {
        .job = job,
        .file = {.tidied = {.heap = job->heap}},
        .output = {.heap = job->heap},
        .recording = &sound.recording,
    };
    const bool is_compiled = import_recording(&import) && cir_job_emit(job, &sound);

    cir_decoder_close(&import.decoder);
    cir_buffer_free(&import.output);
    cir_buffer_free(&import.file.tidied);
    return is_compiled;
}

const CirCompiler cir_recording_compiler = {
    .type = &cir_sound_resource,
    .extensions = CIR_EXTENSIONS(CIR_RECORDING_EXTENSIONS),
    .compile = compile_recording,
    .inspect = cir_sound_inspect,
    .is_slow = true,
};

const CirCompiler cir_variations_compiler = {
    .type = &cir_sound_resource,
    .inspect = cir_sound_inspect,
};
