// audio/mixer/voice.h: one sound as the game means it to be heard.
//
// A voice keeps its own time, and borrows a channel of the device only while it is audible. So a
// pause, the voice limit, a rewind, an edit of its file and an unplugged device are all one case:
// it loses its channel, and later takes another from where it has got to.
#pragma once

#include "audio/device/channels.h"
#include "cirrate/sound.h"
#include "cirrate/world.h"

typedef enum CirVoiceOrigin {
    CIR_VOICE_OF_TICK, // Played by a tick, so it follows the game's time.
    CIR_VOICE_LOCAL,   // Played between ticks, as by a menu. The game's time is nothing to it.
    CIR_VOICE_HELD,    // Follows from the state: see audio/held.h.
} CirVoiceOrigin;

typedef struct CirVoiceRequest {
    CirVoiceOrigin origin;
    CirName file;
    CirName tag;
    CirSoundSettings settings;
    uint64_t key;  // Of one that is held.
    uint64_t seed; // Picks among the file's variations.
    uint64_t tick;
    double clock; // Of its world, in ticks, when it was asked for.

    CirWorldId world; // Null: none, as for music.
    CirEntity entity; // May be null.
    CirVec3 position; // When it was asked for.
    bool is_placed;
    bool loops;
    bool ignores_pause;
} CirVoiceRequest;

// What becomes of a sound on its way to the listener.
typedef struct CirHearing {
    CirVec3 direction; // In the listener's space, in metres.
    float distance_gain;
    float gain; // From the cone, and the listener's own volume.
    float pitch;
    uint32_t listener;
} CirHearing;

// Where the cursor is to be put, once the file has loaded.
typedef enum CirVoiceStart {
    CIR_START_AT_BEGINNING,
    CIR_START_BY_GAME, // Where the game's time says, since that has leapt.
    CIR_START_DONE,
} CirVoiceStart;

typedef struct CirVoice {
    CirVoiceRequest request;
    uint64_t serial;
    uint64_t stop_tick;
    bool is_stopped;     // By the game, in that tick.
    bool is_unconfirmed; // Its tick has been undone, and no later run has asked for it again.
    bool is_wanted;      // It is held, and has been asked for in this update.

    CirResource *file;
    bool is_loading;
    CirVoiceStart start;
    CirSoundChoice choice; // Zero until the file has loaded.
    uint64_t checksum;     // Of the recording, when it took its channel.
    double length;         // Of the recording, in seconds.
    double cursor;         // The seconds of that which it has played, counting every loop.
    double delay;          // How late it is in starting.
    double held_seconds;   // Where the state says that it should be.
    float speed;           // Of the cursor. 0 while it is paused.

    CirVec3 position;
    CirVec3 velocity;
    CirVec3 forward; // Zero if it has no entity.
    CirHearing hearing;
    float blockage; // From 0, in the open, to 1, behind a wall.
    bool is_blocked;
    double ray_time; // When a ray is next due. 0: it has had none.

    float loudness; // Its gain, but for ducking and walls. 0 while it is paused.
    CirChannel *channel;
} CirVoice;
