// audio/device/device.h: the speakers, or a loopback device that mixes only when it is asked to.
//
//     CirDevice device = {.heap = heap, .assets = assets};
//     cir_device_prepare(&device, now, uses_hrtf);
//     if (cir_device_is_open(&device)) {
//         cir_device_begin_update(&device, now);
//         ... // Start and set channels.
//         cir_device_end_update(&device);
//     }
//
// Nothing here fails: a game with no device says so once, and goes on in silence.
#pragma once

#include "audio/device/channels.h"
#include "audio/device/reverb.h"
#include "audio/samples/streamer.h"
#include "base/array.h"

enum {
    CIR_LOOPBACK_RATE = 48000
};

// OpenAL's copy of a short recording.
typedef struct CirSampleBuffer {
    CirName file;
    uint64_t checksum;
    ALuint name;
    uint32_t user_count;
} CirSampleBuffer;

struct CirDevice {
    // Set these. The rest starts as zero, and must then stay at its address.
    CirHeap *heap;
    CirAssets *assets;
    bool is_loopback;

    CirOpenAl al;
    double now;
    double retry_time;    // Before it, no device is looked for.
    double retry_seconds; // How long the latest wait was.
    bool has_been_open;
    uint64_t refusing_devices; // A hash of those that were listed when none would open, or 0.
    bool uses_hrtf;

    CirChannel channels[CIR_CHANNEL_COUNT];
    CIR_ARRAY(CirSampleBuffer) buffers;
    CirStreamer *streamer; // Made for the first long recording.
    bool has_failed_to_stream;
    ALuint filter;

    ALuint reverb_slot;
    ALuint reverb_effect;
    CirReverb reverb;   // Zero while it is off.
    double reverb_time; // When it was last wanted.
};

// Opens it if it is closed and a try is due, and switches HRTF on or off.
void cir_device_prepare(CirDevice *device, double now, bool uses_hrtf);

static inline bool cir_device_is_open(const CirDevice *device)
{
    return device->al.context != NULL;
}

// Whether it is open but has been unplugged. Forget its channels, and give it up.
bool cir_device_is_lost(const CirDevice *device);

// Closes it, and has cir_device_prepare look for another after a while.
void cir_device_give_up(CirDevice *device, double now);

// Accepts one that is closed.
void cir_device_close(CirDevice *device);

void cir_device_begin_update(CirDevice *device, double now);
void cir_device_end_update(CirDevice *device);

// In each update. With NULL, it is switched off once its echoes have died.
void cir_device_set_reverb(CirDevice *device, const CirReverb *reverb);

// Mixes a loopback device's next frames, left and right in turn. A closed one gives silence.
void cir_device_render(CirDevice *device, float *samples, uint32_t frame_count);
