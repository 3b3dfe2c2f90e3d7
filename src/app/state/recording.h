// app/state/recording.h: a run as its input, to be played again and checked tick by tick.
//
//     preface     the seed, the content's hash, the state variables
//     events      a tick's input and the hash after it; a hash alone; or a whole state, where
//                 something other than a tick changed the game
#pragma once

#include "app/state/input_log.h"
#include "cirrate/engine.h"

typedef struct CirRecordingPreface {
    uint64_t seed;
    uint64_t content_hash;
    uint64_t input_size; // Of a CirTickInput, which the log of input depends on.
} CirRecordingPreface;

typedef enum CirRecordingEvent {
    CIR_EVENT_TICK,
    CIR_EVENT_HASH,
    CIR_EVENT_STATE,
} CirRecordingEvent;

typedef struct CirRecorder {
    const char *path; // NULL unless it is recording.
    CirBuffer bytes;
    CirTickInput latest;
    uint64_t hash; // The latest that it has added.
} CirRecorder;

// Each adds to a recorder that is recording, and does nothing to one that is not.
void cir_recorder_add_preface(CirRecorder *recorder, CirEngine *engine); // Before the game starts.
bool cir_recorder_add_start(CirRecorder *recorder, CirEngine *engine, CirError *error);
bool cir_recorder_add_state(CirRecorder *recorder, CirEngine *engine, CirError *error);
bool cir_recorder_add_tick(CirRecorder *recorder, CirEngine *engine, const CirTickInput *input,
                           CirError *error);

// Writes the file, and stops recording.
bool cir_recorder_finish(CirRecorder *recorder, CirError *error);

typedef struct CirReplay {
    const char *path; // NULL unless there is one.
    CirBuffer bytes;
    CirStateReader events; // Empty once it is over.
    CirTickInput input;
    uint64_t content_hash;
    uint64_t hash; // The latest that has matched.
} CirReplay;

// Reads the file, and sets the seed and the state variables. Call before the game starts.
bool cir_replay_open(CirReplay *replay, CirEngine *engine, CirError *error);

// Moves `input` on to the next tick's. The replay must not be over.
bool cir_replay_take_input(CirReplay *replay, CirError *error);

// Call once the game has started, and after each tick. Fails, naming the tick, if the state is not
// the recorded one; then loads any state that the recording holds at this point, and says so.
bool cir_replay_follow(CirReplay *replay, CirEngine *engine, bool *has_loaded, CirError *error);
