#include "audio/samples/stream.h"

#include <string.h>

#include "audio/samples/decoder.h"
#include "platform/pages.h"

struct CirStream {
    CirHeap *heap;
    const CirRecording *recording;
    bool loops;
    uint32_t frame;     // The next to be read.
    CirDecoder decoder; // Zero unless the recording is streamed.
};

static bool open_decoder(CirStream *stream, const CirMapping *mapping, CirError *error)
{
    const CirRecording *recording = stream->recording;
    if (mapping != NULL) {
        cir_mapping_isolate_first_page(mapping);
    }

    const CirByteSource source = {CIR_ITEMS(recording->file), recording->file.count, mapping};
    if (!cir_decoder_open(&stream->decoder, stream->heap, source, error)) {
        return false;
    }
    return stream->decoder.downmix.output_count == recording->channel_count ||
           cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the compiled sound is damaged");
}

// A decoder that cannot get there reads nothing more, so the stream ends.
static void go_to(CirStream *stream, uint32_t frame)
{
    const CirRecording *recording = stream->recording;
    if (cir_recording_is_streamed(recording) && frame != stream->frame &&
        frame < recording->frame_count) {
        cir_decoder_seek(&stream->decoder, frame);
    }
    stream->frame = frame;
}

CirStream *cir_stream_open(CirHeap *heap, const CirStreamDesc *desc, CirError *error)
{
    CirStream *stream = cir_heap_allocate(heap, sizeof *stream);
    if (stream == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *stream = (CirStream){.heap = heap, .recording = desc->recording, .loops = desc->loops};
    if (cir_recording_is_streamed(desc->recording) && !open_decoder(stream, desc->mapping, error)) {
        cir_stream_close(stream);
        return NULL;
    }
    go_to(stream, desc->first_frame);
    return stream;
}

void cir_stream_close(CirStream *stream)
{
    if (stream != NULL) {
        cir_decoder_close(&stream->decoder);
        cir_heap_free(stream->heap, stream);
    }
}

static uint32_t read_straight(CirStream *stream, int16_t *samples, uint32_t frame_count)
{
    const CirRecording *recording = stream->recording;
    if (cir_recording_is_streamed(recording)) {
        return cir_decoder_read(&stream->decoder, samples, frame_count);
    }

    const size_t width = recording->channel_count;
    memcpy(samples, cir_recording_samples(recording) + stream->frame * width,
           frame_count * width * sizeof *samples);
    return frame_count;
}

// `samples` holds the next `frame_count` frames. Lays over them what they share with a patch.
static void apply_patch(const CirStream *stream, int16_t *samples, uint32_t frame_count,
                        const CirSpan *patch, bool is_at_end)
{
    const size_t frame_size = stream->recording->channel_count * sizeof *samples;
    const size_t patch_start =
        is_at_end ? stream->recording->frame_count * frame_size - patch->count : 0;
    const size_t read_start = stream->frame * frame_size;

    const size_t start = CIR_MAX(patch_start, read_start);
    const size_t end = CIR_MIN(patch_start + patch->count, read_start + frame_count * frame_size);
    if (start < end) {
        const uint8_t *bytes = cir_span_items(patch);
        memcpy((uint8_t *)samples + (start - read_start), bytes + (start - patch_start),
               end - start);
    }
}

uint32_t cir_stream_read(CirStream *stream, int16_t *samples, uint32_t frame_count)
{
    const CirRecording *recording = stream->recording;
    const uint32_t end = stream->loops ? recording->loop_end : recording->frame_count;

    uint32_t done = 0;
    while (done < frame_count && (stream->loops || stream->frame < end)) {
        if (stream->frame >= end) {
            go_to(stream, recording->loop_start);
        }

        const uint32_t wanted = CIR_MIN(frame_count - done, end - stream->frame);
        int16_t *next = samples + (size_t)done * recording->channel_count;
        const uint32_t count = read_straight(stream, next, wanted);
        if (stream->loops) {
            apply_patch(stream, next, count, &recording->loop_head.span, false);
            apply_patch(stream, next, count, &recording->loop_tail.span, true);
        }
        stream->frame += count;
        done += count;
        if (count < wanted) {
            break;
        }
    }
    return done;
}
