// What a server sends is checked as a save is, and must arrive exactly.
#include "party.h"

#include "app/net/rollback/served_state.h"
#include "world/save/section.h"
#include "world/state_stream.h"

#include <stdlib.h>
#include <string.h>

enum {
    SAVE_PREFACE_BYTES = 16
};

typedef struct Trial {
    Party *party;
    Peer *peer;
    CirBuffer served; // Of an earlier tick than the peer's.
    uint64_t served_hash;
} Trial;

static int start_engine(void **state)
{
    Trial *trial = test_calloc(1, sizeof *trial);
    trial->party =
        party_create("function game.update(state) state.coins = math.random(99) end", "");
    trial->peer = party_add(trial->party, (CirEngineDesc){0});
    trial->served.heap = &trial->party->project->heap;
    *state = trial;

    CirEngine *engine = trial->peer->engine;
    assert_true(cir_engine_step(engine, NULL));
    assert_true(cir_served_state_write(engine, &trial->served, NULL));
    trial->served_hash = peer_hash(trial->peer);
    assert_true(cir_engine_step(engine, NULL));

    trial->peer->rollback = cir_rollback_create(&(CirRollbackDesc){engine, true}, NULL);
    return 0;
}

static int stop_engine(void **state)
{
    Trial *trial = *state;
    cir_buffer_free(&trial->served);
    party_destroy(trial->party);
    test_free(trial);
    return 0;
}

// Takes the first `size` bytes, with some bits of one flipped. Either the game is then the
// server's, or it is as it was.
static bool take(Trial *trial, size_t size, size_t place, uint8_t bits, CirError *error)
{
    uint8_t *bytes = malloc(size);
    memcpy(bytes, trial->served.bytes, size);
    bytes[place] ^= bits;

    const uint64_t own_hash = peer_hash(trial->peer);
    const CirMatchClientEvent event = {.tick = 1, .state = bytes, .state_size = size};
    const bool is_taken = cir_rollback_take_state(trial->peer->rollback, &event, 1, error);
    assert_int_equal(peer_hash(trial->peer), is_taken ? trial->served_hash : own_hash);
    free(bytes);
    return is_taken;
}

static size_t find_section(const Trial *trial, CirSectionKind kind, const char *name)
{
    CirServedState served;
    CirStateReader preface;
    assert_true(cir_served_state_parse(cir_state_reader_of(&trial->served), &served, NULL));
    assert_true(cir_state_read_part(&served.save, SAVE_PREFACE_BYTES, &preface, NULL));

    CirSection section;
    do {
        assert_true(cir_section_read(&served.save, &section, NULL));
    } while (section.kind != kind || strcmp(section.name, name) != 0);
    return (size_t)(section.bytes.bytes - trial->served.bytes);
}

static void one_that_loads_but_not_exactly_is_refused_with_what_differs(void **state)
{
    // The section of a system that this game lacks is skipped, as a save's would be.
    Trial *trial = *state;
    size_t name = find_section(trial, CIR_SECTION_EXACT, "tally");
    while (memcmp(trial->served.bytes + name, "tally", strlen("tally")) != 0) {
        name--;
    }

    CirError error;
    assert_false(take(trial, trial->served.size, name, 1, &error));
    assert_contains(error.message, "does not load as it was sent");
    assert_contains(error.message, "tally");
}

static void one_that_is_cut_or_damaged_changes_nothing(void **state)
{
    Trial *trial = *state;
    const size_t size = trial->served.size;
    const size_t step = getenv("CIRRATE_TEST_LONG") != NULL ? 1 : size / 100;
    uint32_t refusals = 0;
    for (size_t place = 1; place < size; place += step) {
        CirError error;
        assert_false(take(trial, place, 0, 0, &error));
        assert_contains(error.message, "the server's state is refused");
        refusals += !take(trial, size, place, (uint8_t)(1U << place % 8), &error);
    }
    assert_true(refusals > 10);
}

static void the_exact_parts_of_another_build_are_kept(void **state)
{
    Trial *trial = *state;
    const size_t stamp = find_section(trial, CIR_SECTION_EXACT, "tally");
    assert_true(take(trial, trial->served.size, stamp, 0xff, NULL));
}

int served_state_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_that_loads_but_not_exactly_is_refused_with_what_differs),
        cmocka_unit_test(one_that_is_cut_or_damaged_changes_nothing),
        cmocka_unit_test(the_exact_parts_of_another_build_are_kept),
    };
    return cmocka_run_group_tests(tests, start_engine, stop_engine);
}
