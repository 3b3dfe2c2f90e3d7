// audio/samples/streamer.h: keeps the queues of OpenAL's sources full, from streams.
//
//     CirFeed *feed = cir_streamer_start(streamer, &(CirFeedDesc){track, source}, &error);
//     if (cir_feed_has_ended(feed)) {
//         cir_streamer_stop(streamer, feed);
//     }
//
// It decodes on a thread of its own, so a frame may take as long as it likes.
// Threads: call it on the one that owns the assets, after cir_openal_use.
#pragma once

#include "asset/assets.h"
#include "audio/device/openal.h"

typedef struct CirStreamer CirStreamer;
typedef struct CirFeed CirFeed;

// `al` must outlive it. Without a thread, only cir_streamer_refill moves the feeds on. With one,
// that starts with the first feed.
CirStreamer *cir_streamer_create(CirHeap *heap, CirAssets *assets, const CirOpenAl *al,
                                 bool has_thread, CirError *error);

// Stops every feed. Accepts NULL.
void cir_streamer_destroy(CirStreamer *streamer);

typedef struct CirFeedDesc {
    // A recording that has loaded. The feed plays this version of it, through reloads and releases.
    const CirResource *resource;
    ALuint source;        // The caller's, who sets its gain, pitch and place, and nothing else.
    uint32_t first_frame; // Above 0, the sound is eased in.
    bool loops;
} CirFeedDesc;

// Fills the source's queue and plays it.
CirFeed *cir_streamer_start(CirStreamer *streamer, const CirFeedDesc *desc, CirError *error);

// Leaves the source stopped and empty, and frees the feed. Accepts NULL for that.
void cir_streamer_stop(CirStreamer *streamer, CirFeed *feed);

// True once its last frame has been played. The source's own state does not tell: it also stops if
// the whole machine stalls, and is then played on.
bool cir_feed_has_ended(const CirFeed *feed);

// For a loopback device: call it before mixing each CIR_STREAMER_REFILL_SECONDS, or less.
void cir_streamer_refill(CirStreamer *streamer);

#define CIR_STREAMER_REFILL_SECONDS 0.02
