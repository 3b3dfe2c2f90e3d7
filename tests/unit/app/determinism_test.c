// Plays tests/scene with random input, and finds the same hash however each tick is reached.
#include "cirrate/engine.h"
#include "cirrate/entity.h"
#include "cirrate/timeline.h"
#include "platform/files.h"
#include "support/project.h"
#include "world/random.h"

#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#define SCENE CIR_TEST_SOURCE_DIR "/tests/scene"
#define OWN_PROGRAM CIR_TEST_BINARY_DIR "/bin/cirrate"
#define RELEASE_PROGRAM CIR_TEST_BINARY_DIR "/../release/bin/cirrate"

extern char **environ;

enum {
    TICK_COUNT = 150,
    DEFAULT_SEED = 11,
};

typedef struct Trial {
    CirTestProject *project;
    uint64_t seed;    // Of the game, of the input, and of `random`.
    CirRandom random; // Picks the ticks at which things happen.
    CirPath recording;
    uint64_t hashes[TICK_COUNT + 1];
} Trial;

static bool is_long(void)
{
    return getenv("CIRRATE_TEST_LONG") != NULL;
}

static CirEngine *start(Trial *trial, CirEngineDesc desc)
{
    desc.project = trial->project->folder.text;
    desc.mounts = (const char *[]){SCENE};
    desc.mount_count = 1;
    desc.mode = desc.mode == CIR_ENGINE_WINDOW ? CIR_ENGINE_NO_RENDER : desc.mode;
    desc.heap = &trial->project->heap;

    CirError error = {0};
    CirEngine *engine = cir_engine_create(&desc, &error);
    assert_string_equal(error.message, "");
    return engine;
}

static uint64_t hash_of(CirEngine *engine)
{
    uint64_t hash = 0;
    assert_true(cir_engine_hash(engine, &hash, NULL));
    assert_int_equal(cir_engine_stats(engine).errors, 0);
    assert_false(cir_call_take_error(cir_engine_context(engine), NULL));
    return hash;
}

// The input depends only on the seed and the tick's number.
static void play_tick(const Trial *trial, CirEngine *engine)
{
    static const CirKey keys[] = {CIR_KEY_W, CIR_KEY_A, CIR_KEY_D, CIR_KEY_SPACE};
    CirRandom random = {trial->seed * TICK_COUNT + cir_engine_stats(engine).tick};
    CirInput *input = cir_engine_input(engine);

    *input = (CirInput){.mouse_motion = {{(float)cir_random_up_to(&random, 40), 0}}};
    for (uint32_t i = 0; i < CIR_COUNT(keys); i++) {
        cir_input_set_key(input, keys[i], cir_random_up_to(&random, 2) == 0);
    }
    assert_true(cir_engine_step(engine, NULL));
}

static void play_to(const Trial *trial, CirEngine *engine, uint64_t last)
{
    uint64_t tick = cir_engine_stats(engine).tick;
    assert_int_equal(hash_of(engine), trial->hashes[tick]);
    while (tick < last) {
        play_tick(trial, engine);
        assert_int_equal(hash_of(engine), trial->hashes[++tick]);
    }
}

static void end_recording(CirEngine *engine)
{
    assert_true(cir_engine_run(engine, &(CirRunDesc){.has_frame_limit = true}, NULL));
    cir_engine_destroy(engine);
}

static int play_once(void **state)
{
    Trial *trial = test_calloc(1, sizeof *trial);
    trial->project = cir_test_project_create(NULL);
    trial->recording = cir_path_append(trial->project->folder.text, "whole.play");
    *state = trial;

    const char *seed = getenv("CIRRATE_TEST_SEED");
    trial->seed = seed == NULL ? DEFAULT_SEED : strtoull(seed, NULL, 10);
    trial->random = (CirRandom){trial->seed};

    CirEngine *engine = start(
        trial,
        (CirEngineDesc){.seed = trial->seed, .worker_count = 1, .record = trial->recording.text});
    trial->hashes[0] = hash_of(engine);

    // The input must really have spawned and removed things.
    CirContext *context = cir_engine_context(engine);
    uint32_t removals = 0;
    for (uint32_t tick = 1; tick <= TICK_COUNT; tick++) {
        const CirEntity spark = cir_entity_find(context, "spark");
        play_tick(trial, engine);
        trial->hashes[tick] = hash_of(engine);
        removals += !cir_entity_is_null(spark) && !cir_entity_exists(context, spark);
    }

    assert_true(removals > 0);
    end_recording(engine);
    return 0;
}

static int tear_down(void **state)
{
    Trial *trial = *state;
    cir_test_project_destroy(trial->project);
    test_free(trial);
    return 0;
}

static void workers_and_drawing_change_nothing(void **state)
{
    Trial *trial = *state;
    const CirEngineDesc descs[] = {
        {.seed = trial->seed, .worker_count = 2, .mode = CIR_ENGINE_NULL_GPU},
        {.seed = trial->seed, .worker_count = 7, .check_determinism = true},
    };
    for (uint32_t i = 0; i < CIR_COUNT(descs); i++) {
        CirEngine *engine = start(trial, descs[i]);
        const bool is_cut_short = descs[i].check_determinism && !is_long();
        play_to(trial, engine, is_cut_short ? TICK_COUNT / 3 : TICK_COUNT);
        cir_engine_destroy(engine);
    }
}

static void rewinding_arrives_where_the_game_was(void **state)
{
    Trial *trial = *state;
    CirEngine *engine = start(trial, (CirEngineDesc){.seed = trial->seed, .keeps_history = true});

    for (uint32_t round = 0; round < (is_long() ? 6 : 2); round++) {
        play_to(trial, engine, TICK_COUNT);
        const uint32_t ticks =
            round == 0 ? TICK_COUNT : cir_random_up_to(&trial->random, TICK_COUNT);
        cir_engine_rewind(cir_engine_context(engine), ticks, NULL);
        assert_int_equal(hash_of(engine), trial->hashes[TICK_COUNT - ticks]);
    }

    play_to(trial, engine, TICK_COUNT);
    cir_engine_destroy(engine);
}

typedef struct Process {
    const char *program;
    const char *workers;
} Process;

// Runs `cirrate run` with these flags in a process of its own, and checks the hash that it ends on.
static void check_process(Trial *trial, Process process, const char *flag, const char *file,
                          uint32_t frames, uint64_t expected)
{
    const CirPath stats = cir_path_append(trial->project->folder.text, "stats.txt");
    const CirPath count = cir_path_format("%" PRIu32, frames);
    const char *scene = SCENE;
    const char *program = process.program;
    const char *folder = trial->project->folder.text;
    const char *const words[] = {
        program, "run", folder,     "--no-render", "--workers", process.workers, "--mount", scene,
        flag,    file,  "--frames", count.text,    "--stats",   stats.text,      NULL,
    };

    pid_t child = 0;
    int status = -1;
    assert_int_equal(posix_spawn(&child, program, NULL, NULL, (char *const *)words, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);

    CirBuffer json = {.heap = &trial->project->heap};
    assert_true(cir_file_read(stats.text, &json, NULL));
    assert_contains(cir_buffer_text(&json), cir_path_format("%016" PRIx64, expected).text);
    cir_buffer_free(&json);
}

// Saves at a random tick, and records the rest of the game from that save.
static void check_program(Trial *trial, const char *program)
{
    const uint32_t tick = 1 + cir_random_up_to(&trial->random, TICK_COUNT - 2);
    const CirPath save = cir_path_append(trial->project->folder.text, "middle.save");
    const CirPath rest = cir_path_append(trial->project->folder.text, "rest.play");

    CirEngine *engine = start(trial, (CirEngineDesc){.seed = trial->seed});
    play_to(trial, engine, tick);
    cir_engine_save(cir_engine_context(engine), save.text);
    cir_engine_destroy(engine);

    engine = start(trial, (CirEngineDesc){.load = save.text, .record = rest.text});
    play_to(trial, engine, TICK_COUNT);
    end_recording(engine);

    const uint64_t *hashes = trial->hashes;
    check_process(trial, (Process){program, "1"}, "--load", save.text, 0, hashes[tick]);
    check_process(trial, (Process){program, "2"}, "--replay", rest.text, TICK_COUNT - tick,
                  hashes[TICK_COUNT]);
    check_process(trial, (Process){program, "7"}, "--replay", trial->recording.text, tick,
                  hashes[tick]);
    if (is_long() || strcmp(program, RELEASE_PROGRAM) == 0) {
        check_process(trial, (Process){program, "1"}, "--replay", trial->recording.text, TICK_COUNT,
                      hashes[TICK_COUNT]);
    }
}

static void a_new_process_loads_and_replays_to_the_same_state(void **state)
{
    check_program(*state, OWN_PROGRAM);
}

static void the_release_build_loads_and_replays_to_the_same_state(void **state)
{
    if (cir_file_info(RELEASE_PROGRAM).kind != CIR_FILE_REGULAR) {
        puts("skipped: there is no release build; run ./dev test");
        skip();
    }
    check_program(*state, RELEASE_PROGRAM);
}

int determinism_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_and_drawing_change_nothing),
        cmocka_unit_test(rewinding_arrives_where_the_game_was),
        cmocka_unit_test(a_new_process_loads_and_replays_to_the_same_state),
        cmocka_unit_test(the_release_build_loads_and_replays_to_the_same_state),
    };
    return cmocka_run_group_tests(tests, play_once, tear_down);
}
