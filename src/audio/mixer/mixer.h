// audio/mixer/mixer.h: what the mixer is made of, for the files of audio/.
//
// Threads: the one that steps the world.
#pragma once

#include "audio/device/device.h"
#include "audio/device/wav_file.h"
#include "audio/held.h"
#include "audio/mixer/voice.h"
#include "base/context.h"
#include "base/variables.h"
#include "cirrate/input.h"

enum {
    CIR_MOST_MIXED_VOICES = CIR_CHANNEL_COUNT / 2, // The other channels are for those fading out.
    CIR_MOST_LISTENERS = CIR_MAX_PLAYERS,
};

// A call of cirrate/sound.h that has yet to be acted on.
typedef struct CirCue {
    CirVoiceRequest request; // A stop has only a tick, a tag and an entity.
    bool is_stop;
    bool is_repeated; // Its tick is being simulated again.
    uint64_t match;   // The serial of the voice that an earlier run started for it, or 0.
} CirCue;

typedef struct CirEar {
    CirEntity entity; // May be null.
    CirWorldId world;
    CirVec3 position;
    CirQuat rotation;
    CirVec3 velocity; // Of whoever carries it.
    float volume;
} CirEar;

typedef struct CirAudioVariables {
    const float *volume;
    const float *bus_volumes[CIR_BUS_COUNT];
    const float *speech_ducking;
    const uint32_t *voice_limit;
    const bool *uses_hrtf;
} CirAudioVariables;

struct CirAudio {
    CirContext *context; // NULL in a run that is not heard.
    CirAudioVariables variables;
    CirDevice device;
    CirWavFile file;
    uint64_t recorded_ticks;

    CIR_ARRAY(CirCue) cues;
    CIR_ARRAY(CirVoice) voices;
    uint64_t latest_serial;
    CirMap held_voices;    // From a key to an index in `voices`, while sounds are being held.
    CirMap latest_choices; // From a file to the variation of it that was last played.

    // The latest voices of ticks that have ended, as a ring: a rollback must know that they were
    // played, and a rewind may land in the middle of one.
    CIR_ARRAY(CirVoice) ended;
    uint32_t oldest_ended;
    uint64_t forgotten_tick; // What was played up to this tick may be in neither list.

    double now;             // Of the latest update, in seconds of the device's time.
    uint64_t furthest_tick; // That has been simulated, since the latest load or rewind.
    bool was_paused;        // Before the latest tick.
    bool must_seek;         // The game's time has leapt.

    CirEar ears[CIR_MOST_LISTENERS];
    uint32_t ear_count;
    float ducked[CIR_BUS_COUNT]; // The share of its volume that each bus has lost.
    float wetness;               // How much of a reverb zone the listener hears.

    CIR_ARRAY(CirVoice *) ranking; // Working memory.
};

// module.c: NULL in a run that is not heard.
CirAudio *cir_audio_of(CirContext *context);

// update.c

// Brings the device to the world as it is. `now` is in seconds, and never goes back.
void cir_mixer_update(CirAudio *audio, double now, bool is_paused);

// Updates a loopback device, and adds one tick's samples to the file.
void cir_mixer_record_tick(CirAudio *audio, bool is_paused);

// voices.c. Adding or removing a voice moves the others.

// NULL when memory runs out, or if there are too many and this one matters least.
CirVoice *cir_voices_add(CirAudio *audio, const CirVoiceRequest *request);

// Puts the last voice in its place. Ending it also remembers it, if a tick played it.
void cir_voices_remove(CirAudio *audio, uint32_t index);
void cir_voices_end(CirAudio *audio, uint32_t index);

// Has one of `ended` play again.
void cir_voices_revive(CirAudio *audio, CirVoice *ended);

// The resource of the recording that it plays, chosen once its file has loaded. Else NULL.
CirResource *cir_voice_recording(CirAudio *audio, CirVoice *voice);

// Has its channel, if it has one, fade out.
void cir_voice_silence(CirAudio *audio, CirVoice *voice);

void cir_voices_free(CirAudio *audio);

// cues.c

// False when memory runs out.
bool cir_cues_add(CirAudio *audio, const CirCue *cue);

// Starts and stops voices as the cues ask, leaving out what an earlier run of their ticks has done.
void cir_cues_resolve(CirAudio *audio);

// held.c: asks the components and the music for what they hold, and ends what they no longer do.
void cir_held_follow(CirAudio *audio);

// timing.c

typedef struct CirAudioClock {
    double ticks;
    float rate; // 0 while it is paused.
    bool exists;
} CirAudioClock;

// The null world's runs with the ticks.
CirAudioClock cir_audio_clock(const CirAudio *audio, CirWorldId world);

void cir_timing_note_restore(CirAudio *audio);
void cir_timing_note_new_game(CirAudio *audio);

// Resolves the cues, and if the game has been rewound, undoes what its future did.
void cir_timing_follow(CirAudio *audio);

// Moves the cursors on by the time since the last update, and ends the voices that are over.
void cir_timing_advance(CirAudio *audio, double seconds);

// Has each voice start again, from where the game's time says that it is.
void cir_timing_note_leap(CirAudio *audio);

// Puts the cursor where its `start` says, for a voice whose file has loaded.
void cir_timing_start(const CirAudio *audio, CirVoice *voice);

// How fast time passes for a voice: 0 in a pause.
float cir_timing_rate(const CirAudio *audio, const CirVoice *voice, bool is_paused);

// listeners.c: fills in `ears`, with at least one.
void cir_listeners_follow(CirAudio *audio);

// motion.c: over the latest tick, in metres a second of its world's time. The entity must exist.
CirVec3 cir_motion_velocity(CirContext *context, CirEntity entity);

// hearing.c: follows a voice's entity, and fills in its `hearing`.
void cir_hearing_update(CirAudio *audio, CirVoice *voice);

// occlusion.c: updates the `blockage` of a voice that has a place and is heard.
void cir_occlusion_update(CirAudio *audio, CirVoice *voice, double seconds);

// buses.c

// The volume that the player has chosen for a bus.
float cir_buses_volume(const CirAudio *audio, CirBus bus);

// Updates `ducked`, by the voices' loudness.
void cir_buses_duck(CirAudio *audio, double seconds);

// zones.c: gives the device the reverb around the listener, and updates `wetness`.
void cir_zones_update(CirAudio *audio, double seconds);

// Goes towards a target, by no more than a step.
static inline float cir_approach(float value, float target, double step)
{
    return (float)(value < target ? CIR_MIN(value + step, target) : CIR_MAX(value - step, target));
}
