// app/state/recording.h: a run as its input, to be played again and checked tick by tick.
//
// After the start that file.h gives it, a recording is chunks (chunks.h), and it is written as the
// game runs. Its events, joined, are:
//
//     preface     the seed, the state variables
//     events      a tick's input and the hash after it; a hash alone; or a whole state, where
//                 something other than a tick changed the game
//
// A tick's input is written before the tick runs, so one that crashes the game is played too.
#pragma once

#include "app/state/input_log.h"
#include "asset/assets.h"
#include "base/map.h"
#include "cirrate/engine.h"
#include "platform/output_file.h"

typedef enum CirRecordingChunk {
    CIR_RECORDING_EVENTS,
    CIR_RECORDING_FILES, // The name and the checksum of each, when the simulation first uses it.
    CIR_RECORDING_END,   // The run has ended as it should.
} CirRecordingChunk;

typedef struct CirRecordingPreface {
    uint64_t seed;
    uint64_t input_size; // Of a CirTickInput, which the log of input depends on.
} CirRecordingPreface;

typedef enum CirRecordingEvent {
    CIR_EVENT_TICK,
    CIR_EVENT_HASH,
    CIR_EVENT_STATE,
    CIR_EVENT_CUT, // In no file: a replay puts it where an unfinished one stops.
} CirRecordingEvent;

typedef struct CirRecorder {
    const char *path; // NULL unless it is recording.
    CirOutputFile file;
    CirError failure; // Of a write. Nothing more is written after one.
    CirMap known_files;
    CirTickInput latest;
    uint64_t hash; // The latest that it has added.

    // What has yet to be written.
    CirBuffer events;
    CirBuffer files;
    CirBuffer chunks;
} CirRecorder;

// Each adds to a recorder that is recording, and does nothing to one that is not.
void cir_recorder_add_preface(CirRecorder *recorder, CirEngine *engine); // Before the game starts.
void cir_recorder_add_file(CirRecorder *recorder, const CirResource *resource);
bool cir_recorder_add_state(CirRecorder *recorder, CirEngine *engine, CirError *error);
bool cir_recorder_add_input(CirRecorder *recorder, const CirTickInput *input, CirError *error);

// Once the game has started, and after each tick.
bool cir_recorder_add_hash(CirRecorder *recorder, CirEngine *engine, CirError *error);

// Makes the file. Call once the game has started, so that one which cannot spares an older file.
bool cir_recorder_start(CirRecorder *recorder, CirError *error);

// Ends the file, and stops recording. Fails if any write has.
bool cir_recorder_finish(CirRecorder *recorder, CirError *error);

typedef struct CirReplay {
    const char *path; // NULL unless there is one.
    CirBuffer bytes;
    CirStateReader events; // Empty once it is over.
    bool is_damaged;       // It stops at damage, and not at a cut.
    CirTickInput input;
    uint64_t hash; // The latest that has matched.

    CirMap checksums; // Of the files that have yet to be compared, by name.
    CirName first_changed;
    uint32_t changed_count;
} CirReplay;

// Reads the file, and sets the seed and the state variables. Call before the game starts.
bool cir_replay_open(CirReplay *replay, CirEngine *engine, CirError *error);

void cir_replay_free(CirReplay *replay);

// Warns, once, if the file is not as it was recorded.
void cir_replay_check_file(CirReplay *replay, CirEngine *engine, const CirResource *resource);

// Moves `input` on to the next tick's. The replay must not be over.
bool cir_replay_take_input(CirReplay *replay, CirError *error);

// Call once the game has started, and after each tick. Fails, naming the tick, if the state is not
// the recorded one; then loads any state that the recording holds at this point, and says so.
bool cir_replay_follow(CirReplay *replay, CirEngine *engine, bool *has_loaded, CirError *error);
