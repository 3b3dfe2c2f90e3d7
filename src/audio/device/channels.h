// audio/device/channels.h: the recordings that a device is playing, each on one of OpenAL's
// sources.
//
// Nothing clicks: a channel that starts in the middle fades in, and one that is let go fades out.
// Ownership: channels go with their device when it closes.
#pragma once

#include "asset/assets.h"
#include "audio/samples/sound.h"

enum {
    CIR_CHANNEL_COUNT = 256
};

typedef struct CirDevice CirDevice;

typedef struct CirChannelMix {
    float dry_gain;
    float wet_gain; // Into the reverb.
    float treble;   // Multiplies the dry sound, from 5 kHz up.
    float pitch;
    CirVec3 direction;  // From the listener, who faces -Z, in metres.
    uint32_t is_placed; // Otherwise left goes to left and right to right.
} CirChannelMix;

typedef enum CirChannelState {
    CIR_CHANNEL_FREE,
    CIR_CHANNEL_PLAYING,
    CIR_CHANNEL_FADING,
} CirChannelState;

typedef struct CirChannel {
    CirChannelState state;
    uint32_t source;
    uint64_t buffer_key;  // The checksum of a short recording, or 0.
    struct CirFeed *feed; // For a long one.
    double release_time;  // 0 until the first update after it is let go.
    CirChannelMix mix;
} CirChannel;

typedef struct CirChannelDesc {
    CirResource *recording; // A cir_sound_resource with data and no variations.
    double seconds;         // Where to start, counting every loop.
    bool loops;
    CirChannelMix mix;
} CirChannelDesc;

// NULL if there is nothing left to play, or no room for it.
CirChannel *cir_channel_start(CirDevice *device, const CirChannelDesc *desc);

void cir_channel_set(CirDevice *device, CirChannel *channel, const CirChannelMix *mix);
bool cir_channel_has_ended(CirDevice *device, const CirChannel *channel);
void cir_channel_release(CirDevice *device, CirChannel *channel);

// For the device: frees those that have faded out; and deletes all, with their samples.
void cir_channels_collect(CirDevice *device);
void cir_channels_close(CirDevice *device);
