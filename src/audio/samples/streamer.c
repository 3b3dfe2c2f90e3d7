#include "audio/samples/streamer.h"

#include <stdatomic.h>

#include "asset/pin.h"
#include "audio/samples/stream.h"
#include "platform/thread.h"

// A full queue lasts 0.8 seconds up to 80 kHz, and never takes more than 256 KiB.
enum {
    BUFFER_COUNT = 8,
    BUFFERS_PER_SECOND = 10,
    MOST_BUFFER_FRAMES = 8192,
    FIRST_BUFFER_COUNT = 2, // What starting decodes, when a thread will do the rest.
    EASED_FRAMES = 256,
};

struct CirFeed {
    CirFeed *next;
    CirPin pin;
    const CirRecording *recording;
    CirStream *stream;
    ALuint source;

    ALuint buffers[BUFFER_COUNT]; // A ring.
    uint32_t next_buffer;
    uint32_t queued_count;
    bool eases_in;
    bool is_drained; // The stream has given its last frame.
    atomic_bool has_ended;
};

struct CirStreamer {
    CirHeap *heap;
    CirAssets *assets;
    const CirOpenAl *al;
    bool wants_thread;
    bool has_thread;
    CirThread thread;

    CirMutex mutex; // For all that follows, and for the feeds in the list.
    CirCondition changed;
    bool is_ending;
    CirFeed *first_feed;
    int16_t samples[MOST_BUFFER_FRAMES * 2];
};

static void ease_in(int16_t *samples, uint32_t frame_count, uint32_t channel_count)
{
    for (uint32_t i = 0; i < CIR_MIN(frame_count, EASED_FRAMES) * channel_count; i++) {
        const int32_t frame = (int32_t)(i / channel_count);
        samples[i] = (int16_t)(samples[i] * frame / EASED_FRAMES);
    }
}

static void queue_buffer(CirStreamer *streamer, CirFeed *feed)
{
    const CirRecording *recording = feed->recording;
    const uint32_t wanted = CIR_MIN(recording->rate / BUFFERS_PER_SECOND, MOST_BUFFER_FRAMES);
    const uint32_t frame_count = cir_stream_read(feed->stream, streamer->samples, wanted);
    feed->is_drained = frame_count < wanted;
    if (frame_count == 0) {
        return;
    }
    if (feed->eases_in) {
        ease_in(streamer->samples, frame_count, recording->channel_count);
        feed->eases_in = false;
    }

    const ALuint buffer = feed->buffers[feed->next_buffer];
    const ALenum format = recording->channel_count == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
    const size_t size = sizeof(int16_t) * frame_count * recording->channel_count;
    streamer->al->BufferData(buffer, format, streamer->samples, (ALsizei)size,
                             (ALsizei)recording->rate);
    streamer->al->SourceQueueBuffers(feed->source, 1, &buffer);
    feed->next_buffer = (feed->next_buffer + 1) % BUFFER_COUNT;
    feed->queued_count++;
}

static void take_back_played(const CirOpenAl *al, CirFeed *feed)
{
    ALint played_count = 0;
    al->GetSourcei(feed->source, AL_BUFFERS_PROCESSED, &played_count);
    if (played_count > 0) {
        ALuint played[BUFFER_COUNT];
        al->SourceUnqueueBuffers(feed->source, played_count, played);
        feed->queued_count -= (uint32_t)played_count;
    }
}

static void refill_feed(CirStreamer *streamer, CirFeed *feed, uint32_t buffer_count)
{
    // Asked first: a source that stopped after the next step would be played from an old buffer.
    ALint state = AL_STOPPED;
    streamer->al->GetSourcei(feed->source, AL_SOURCE_STATE, &state);
    take_back_played(streamer->al, feed);

    while (feed->queued_count < buffer_count && !feed->is_drained) {
        queue_buffer(streamer, feed);
    }

    if (feed->queued_count == 0) {
        atomic_store(&feed->has_ended, true);
    } else if (state != AL_PLAYING) {
        streamer->al->SourcePlay(feed->source);
    }
}

static void refill_all(CirStreamer *streamer)
{
    for (CirFeed *feed = streamer->first_feed; feed != NULL; feed = feed->next) {
        refill_feed(streamer, feed, BUFFER_COUNT);
    }
}

static void run(void *context)
{
    CirStreamer *streamer = context;
    cir_openal_use(streamer->al);

    cir_mutex_lock(&streamer->mutex);
    while (!streamer->is_ending) {
        refill_all(streamer);
        if (streamer->first_feed == NULL) {
            cir_condition_wait(&streamer->changed, &streamer->mutex);
        } else {
            cir_condition_wait_for(&streamer->changed, &streamer->mutex,
                                   CIR_STREAMER_REFILL_SECONDS);
        }
    }
    cir_mutex_unlock(&streamer->mutex);

    streamer->al->SetThreadContext(NULL);
}

CirStreamer *cir_streamer_create(CirHeap *heap, CirAssets *assets, const CirOpenAl *al,
                                 bool has_thread, CirError *error)
{
    CirStreamer *streamer = cir_heap_allocate(heap, sizeof *streamer);
    if (streamer == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    streamer->heap = heap;
    streamer->assets = assets;
    streamer->al = al;
    streamer->wants_thread = has_thread;
    cir_mutex_init(&streamer->mutex);
    cir_condition_init(&streamer->changed);
    return streamer;
}

void cir_streamer_destroy(CirStreamer *streamer)
{
    if (streamer == NULL) {
        return;
    }

    cir_mutex_lock(&streamer->mutex);
    streamer->is_ending = true;
    cir_condition_wake_all(&streamer->changed);
    cir_mutex_unlock(&streamer->mutex);
    if (streamer->has_thread) {
        cir_thread_join(&streamer->thread);
    }

    while (streamer->first_feed != NULL) {
        cir_streamer_stop(streamer, streamer->first_feed);
    }
    cir_condition_free(&streamer->changed);
    cir_mutex_free(&streamer->mutex);
    cir_heap_free(streamer->heap, streamer);
}

static void empty_source(const CirOpenAl *al, ALuint source)
{
    al->SourceStop(source);
    al->Sourcei(source, AL_BUFFER, 0);
    al->Sourcei(source, AL_LOOPING, AL_FALSE);
}

static void free_feed(CirStreamer *streamer, CirFeed *feed)
{
    streamer->al->DeleteBuffers(BUFFER_COUNT, feed->buffers);
    cir_stream_close(feed->stream);
    cir_assets_unpin(streamer->assets, &feed->pin);
    cir_heap_free(streamer->heap, feed);
}

static bool open_feed(CirStreamer *streamer, const CirFeedDesc *desc, CirFeed *feed,
                      CirError *error)
{
    feed->pin = cir_assets_pin(streamer->assets, desc->resource);
    feed->recording = &((const CirSound *)feed->pin.data)->recording;
    feed->source = desc->source;
    feed->eases_in = desc->first_frame > 0;

    const CirStreamDesc stream = {
        .recording = feed->recording,
        .first_frame = desc->first_frame,
        .loops = desc->loops,
        .mapping = feed->pin.mapping,
    };
    feed->stream = cir_stream_open(streamer->heap, &stream, error);
    if (feed->stream == NULL) {
        return false;
    }

    streamer->al->GenBuffers(BUFFER_COUNT, feed->buffers);
    return feed->buffers[0] != 0 || cir_fail_memory(error);
}

CirFeed *cir_streamer_start(CirStreamer *streamer, const CirFeedDesc *desc, CirError *error)
{
    if (streamer->wants_thread && !streamer->has_thread) {
        streamer->has_thread = cir_thread_start(&streamer->thread, run, streamer, error);
        if (!streamer->has_thread) {
            return NULL;
        }
    }

    CirFeed *feed = cir_heap_allocate(streamer->heap, sizeof *feed);
    if (feed == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }
    if (!open_feed(streamer, desc, feed, error)) {
        free_feed(streamer, feed);
        return NULL;
    }
    empty_source(streamer->al, feed->source);

    cir_mutex_lock(&streamer->mutex);
    refill_feed(streamer, feed, streamer->has_thread ? FIRST_BUFFER_COUNT : BUFFER_COUNT);
    feed->next = streamer->first_feed;
    streamer->first_feed = feed;
    cir_condition_wake_all(&streamer->changed);
    cir_mutex_unlock(&streamer->mutex);
    return feed;
}

void cir_streamer_stop(CirStreamer *streamer, CirFeed *feed)
{
    if (feed == NULL) {
        return;
    }

    cir_mutex_lock(&streamer->mutex);
    CirFeed **link = &streamer->first_feed;
    while (*link != feed) {
        link = &(*link)->next;
    }
    *link = feed->next;
    cir_mutex_unlock(&streamer->mutex);

    empty_source(streamer->al, feed->source);
    free_feed(streamer, feed);
}

bool cir_feed_has_ended(const CirFeed *feed)
{
    return atomic_load(&feed->has_ended);
}

void cir_streamer_refill(CirStreamer *streamer)
{
    cir_mutex_lock(&streamer->mutex);
    refill_all(streamer);
    cir_mutex_unlock(&streamer->mutex);
}
