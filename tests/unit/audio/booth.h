// booth.h: a whole engine whose mix goes to a file, and ways to measure what it has made.
//
//     Booth *booth = booth_create();
//     booth_start(booth, &(BoothDesc){.level = "entities = [{ sound = \"tone.wav\" }]"});
//     const Take take = booth_run(booth, 30);
//     assert_float_equal(take_pitch(take), 1000, 1);
//     booth_destroy(booth);
//
// The camera is at the origin and faces -Z. Each project has these files, at 48 kHz:
//   left.wav   Twelve ticks of 1,000 Hz on the left alone. The rest are mono.
//   tone.wav   One second of 1,000 Hz. Tones reach half of the full scale.
//   low.wav    One second of 300 Hz.
//   high.wav   One second of 8,000 Hz.
//   blip.wav   Three ticks of 1,000 Hz.
//   sweep.wav  Two seconds, rising evenly from 1,000 Hz by 1,000 a second: its pitch is its place.
#pragma once

#include "base/buffer.h"
#include "cirrate/engine.h"
#include "support/project.h"

enum {
    BOOTH_RATE = 48000,
    BOOTH_TICK_FRAMES = BOOTH_RATE / 60,
};

typedef struct BoothDesc {
    const char *level;   // The text of its `entities` list, without the brackets. May be NULL.
    const char *script;  // Lua that fills the table `game`. May be NULL.
    const char *setting; // NAME=VALUE, or NULL.
    bool has_no_camera;
    bool checks_determinism;
    const char *load; // A save file.
} BoothDesc;

typedef struct Booth {
    CirTestProject *project;
    CirEngine *engine;
    CirContext *context;
    CirTestDiagnostics diagnostics;
    CirHeap heap;
    CirArena takes;
    size_t bytes_taken;
} Booth;

// A stretch of the mix, from -1 to 1. It lasts as long as its booth.
typedef struct Take {
    const float *left;
    const float *right;
    uint32_t frame_count;
} Take;

Booth *booth_create(void);

// Checks that nothing was reported that the test has not cleared, and that no memory is held.
void booth_destroy(Booth *booth);

// Starts a game, in place of any earlier one.
void booth_start(Booth *booth, const BoothDesc *desc);

// Runs ticks, and gives all that has been mixed since the last take.
Take booth_run(Booth *booth, uint32_t tick_count);

// Writes a mono WAV file of a sine that starts at `hertz`, and rises by `rise` in a second.
void booth_write_tone(Booth *booth, const char *path, double seconds, double hertz, double rise);

void booth_set(Booth *booth, const char *variable, const char *value);

// A test's state is a booth.
int booth_set_up(void **state);
int booth_tear_down(void **state);
#define BOOTH_TEST(name) cmocka_unit_test_setup_teardown(name, booth_set_up, booth_tear_down)

// A part, by its first tick within the take, from 0.
Take take_ticks(Take take, uint32_t first, uint32_t count);

// The root mean square of one side, and of both.
double take_left_level(Take take);
double take_right_level(Take take);
double take_level(Take take);

// The amplitude of one frequency, as the mean of the two sides.
double take_amplitude(Take take, double hertz);

// The mean frequency of a single tone, by its crossings of zero on the left.
double take_pitch(Take take);

// The greatest step from one sample to the next, which a click would be.
double take_greatest_step(Take take);

// The greatest difference between two takes of one length.
double take_difference(Take first, Take second);
