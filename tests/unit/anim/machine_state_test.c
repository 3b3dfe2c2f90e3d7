// A state machine as state: rewinds, saves, edits, and characters that come and go.
#include "anim/machine/system.h"
#include "machine_fixture.h"
#include "world/save/portable.h"
#include "world/state_stream.h"

#include <string.h>

#define TICK (1.0 / 60)

static const char before[] =
    "variables = { x = 0 gone = 0 } layers = {"
    "  body = { states = { idle = \"Idle\" walk = \"Walk\" run = \"Run\" jump = \"Jump\" }"
    "    transitions = [{ to = \"walk\" on = \"walk\" fade = 1 } { to = \"run\" on = \"run\" }"
    "      { to = \"jump\" on = \"jump\" }] }"
    "  arms = { weight = 0 states = { none = {} wave = \"Left\" }"
    "    transitions = [{ to = \"wave\" on = \"walk\" }] } }";

// Everything has another index, and "idle", "wave" and a variable are gone.
static const char after[] =
    "variables = { added = 7 x = 0 } layers = {"
    "  face = { states = { calm = \"Pose\" } }"
    "  arms = { weight = 0 start = \"down\" states = { none = {} down = \"Right\" }"
    "    transitions = [{ to = \"none\" on = \"drop\" }] }"
    "  body = { states = { run = \"Run\" jump = \"Jump\" walk = \"Walk\" }"
    "    transitions = [{ to = \"jump\" on = \"jump\" } { to = \"walk\" on = \"walk\" }] } }";

// Half way from idle to walk.
static MachineGame start_walking(void)
{
    const MachineGame game = machine_game(before);
    cir_machine_set(game.context, game.hero, "x", 3);
    cir_machine_send(game.context, game.hero, "walk");
    cir_test_game_step(game.game, 30);
    return game;
}

static void assert_goes_on_after_the_edit(const MachineGame *game)
{
    // The first time round, no tick has seen the edit.
    for (uint32_t ticks = 0; ticks < 2; ticks++) {
        cir_test_game_step(game->game, ticks);
        assert_state(*game, "body", "walk");
        assert_state(*game, "arms", "down");
        assert_state(*game, "face", "calm");
        assert_near(cir_machine_phase(game->context, game->hero, "body"), 0.5 + ticks * TICK, 1e-5);
        assert_near(cir_machine_get(game->context, game->hero, "x"), 3, 0);
        assert_near(cir_machine_get(game->context, game->hero, "added"), 7, 0);
    }
    assert_near(machine_use(game, "Walk").share, 1, 0);
    cir_test_assert_quiet(game->game);
}

CIR_TEST(machine_keeps_its_state_over_an_edit_and_a_rewind_past_it)
{
    const MachineGame game = start_walking();
    CirError error;
    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game.game->world, &snapshot, &error));

    machine_edit(&game, after);
    assert_goes_on_after_the_edit(&game);
    assert_true(cir_world_restore(game.game->world, &snapshot, &error));
    assert_goes_on_after_the_edit(&game);

    cir_machine_send(game.context, game.hero, "jump");
    machine_edit(&game, before);
    cir_test_game_step(game.game, 1);
    assert_state(game, "body", "jump");

    machine_edit(&game, "layers = { body = { states = { jump = \"Typo\" } } }");
    cir_test_game_step(game.game, 1);
    assert_near(machine_use(&game, "Jump").time, 2 * TICK, 1e-6);

    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(game.game);
}

static CirBuffer save_of(const MachineGame *game)
{
    CirError error;
    CirBuffer bytes = {.heap = &game->game->heap};
    CirStateWriter writer = {.buffer = &bytes, .is_portable = true};
    assert_true(cir_world_write_portable(game->game->world, &writer, &error));
    return bytes;
}

CIR_TEST(machine_loads_a_save_from_before_an_edit)
{
    const MachineGame old = start_walking();
    const MachineGame game = machine_game(after);
    CirBuffer bytes = save_of(&old);
    CirStateReader reader = cir_state_reader_of(&bytes);
    CirError error;
    assert_true(cir_world_read_portable(game.game->world, &reader, &error));
    assert_goes_on_after_the_edit(&game);

    cir_buffer_free(&bytes);
    cir_test_game_destroy(old.game);
    cir_test_game_destroy(game.game);
}

static const char *listed_value(const CirStateLister *lister, const char *path)
{
    const char *entry = cir_buffer_text(&lister->entries);
    const char *end = entry + lister->entries.size;
    while (entry < end) {
        const char *value = entry + strlen(entry) + 1;
        if (strcmp(entry, path) == 0) {
            return value;
        }
        entry = value + strlen(value) + 1;
    }
    return "";
}

CIR_TEST(machine_is_rewound_hashed_and_listed_by_name)
{
    const MachineGame game = start_walking();
    const uint64_t hash = cir_test_game_hash(game.game);
    cir_machine_send(game.context, game.hero, "run");
    assert_int_not_equal(cir_test_game_hash(game.game), hash);

    CirBuffer bytes = save_of(&game);
    CirStateReader reader = cir_state_reader_of(&bytes);
    CirStateLister lister = {.entries = {.heap = &game.game->heap}};
    CirError error;
    assert_true(cir_world_list_portable(&reader, game.context->registry, &lister, &error));
    assert_string_equal(listed_value(&lister, "hero[1].machine.layers.body.state"), "walk");
    assert_string_equal(listed_value(&lister, "hero[1].machine.variables.x"), "3");
    assert_string_equal(listed_value(&lister, "hero[1].machine.sent.run"), "true");
    cir_buffer_free(&lister.entries);
    cir_buffer_free(&bytes);

    const MachineGame other = machine_game(before);
    cir_test_carry_state(game.game, other.game);
    cir_test_assert_rewinds(game.game, 20);
    cir_test_game_step(other.game, 20);
    assert_int_equal(cir_test_game_hash(other.game), cir_test_game_hash(game.game));

    cir_test_game_destroy(other.game);
    cir_test_game_destroy(game.game);
}

CIR_TEST(machine_survives_any_damaged_byte_of_a_save)
{
    const MachineGame game = start_walking();
    void *machines = cir_system_data(game.context, &cir_machine_system);
    CirBuffer bytes = {.heap = &game.game->heap};
    CirError error;
    assert_true(
        cir_machines_save(game.context, machines, &(CirStateWriter){.buffer = &bytes}, &error));

    uint32_t refused = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        CirStateReader cut = {bytes.bytes, i};
        assert_false(cir_machines_restore(game.context, machines, &cut, &error));

        for (uint32_t flip = 1; flip < 256; flip *= 15) {
            bytes.bytes[i] ^= (uint8_t)flip;
            CirStateReader reader = cir_state_reader_of(&bytes);
            refused += !cir_machines_restore(game.context, machines, &reader, &error);
            bytes.bytes[i] ^= (uint8_t)flip;

            cir_machine_go(game.context, game.hero, "body", "jump", 1);
            cir_test_game_step(game.game, 1);
            assert_true(machine_use(&game, "Jump").share <= 1.01f);
        }
    }
    assert_true(refused > 100);

    cir_buffer_free(&bytes);
    cir_test_game_destroy(game.game);
}

CIR_TEST(machines_keep_apart_as_characters_come_and_go)
{
    const MachineGame game = machine_game(before);
    CirEntity crowd[40] = {0};
    for (uint32_t round = 0; round < 4; round++) {
        for (uint32_t i = 0; i < CIR_COUNT(crowd); i++) {
            if (round > 0 && i % (round + 1) != 0) {
                continue;
            }
            if (round > 0) {
                cir_entity_destroy(game.context, crowd[i]);
            }
            crowd[i] = machine_spawn(&game, CIR_NO_ENTITY);
            assert_near(cir_machine_get(game.context, crowd[i], "x"), 0, 0);
            cir_machine_set(game.context, crowd[i], "x", (float)i);
        }

        cir_test_assert_rewinds(game.game, 2);
        for (uint32_t i = 0; i < CIR_COUNT(crowd); i++) {
            assert_near(cir_machine_get(game.context, crowd[i], "x"), i, 0);
        }
    }

    const CirMachines *machines = cir_system_data(game.context, &cir_machine_system);
    assert_int_equal(machines->troupes.items[0].performers.count, 1 + CIR_COUNT(crowd));

    // The first round lets the programs grow to their longest.
    size_t allocations = 0;
    for (uint32_t tick = 0; tick < 120; tick++) {
        allocations = tick == 60 ? game.game->heap.allocation_count : allocations;
        cir_machine_send(game.context, crowd[0], tick % 3 == 0 ? "walk" : "jump");
        cir_test_game_step(game.game, 1);
    }
    assert_int_equal(game.game->heap.allocation_count, allocations);
    cir_test_game_destroy(game.game);
}

CIR_TEST(machine_starts_afresh_when_its_animator_is_added_again)
{
    const MachineGame game = start_walking();
    const CirAnimator animator =
        *(const CirAnimator *)cir_component_get(game.context, &cir_animator_component, game.hero);
    cir_component_remove(game.context, &cir_animator_component, game.hero);
    assert_true(cir_component_set(game.context, &cir_animator_component, game.hero, &animator));
    cir_machine_set(game.context, game.hero, "gone", 5);

    cir_test_assert_rewinds(game.game, 1);
    assert_state(game, "body", "idle");
    assert_near(cir_machine_get(game.context, game.hero, "x"), 0, 0);
    assert_near(cir_machine_get(game.context, game.hero, "gone"), 5, 0);
    cir_test_game_destroy(game.game);
}

static void count_end(void *data, const CirCrossing *crossing)
{
    *(uint32_t *)data += crossing->is_end;
}

CIR_TEST(machine_ends_a_clip_of_no_length_once)
{
    const MachineGame game = machine_game("layers = { body = { states = { idle = \"Idle\""
                                          "  pose = { clip = \"Pose\" forced = true } } } }");
    cir_test_game_step(game.game, 1);
    cir_machine_go(game.context, game.hero, "body", "pose", 0.1f);

    uint32_t ends = 0;
    for (uint32_t tick = 0; tick < 10; tick++) {
        cir_test_game_step(game.game, 1);
        const CirPuppet *puppet = cir_puppet_find(game.context, game.hero);
        CirPoseProgram program;
        cir_puppet_program(puppet, &program);
        cir_pose_program_crossings(&program, puppet->set, count_end, &ends);
        assert_int_equal(ends, 1);
    }
    cir_test_assert_quiet(game.game);
    cir_test_game_destroy(game.game);
}

static void assert_failed(const MachineGame *game, CirErrorCode code, const char *part)
{
    const CirError error = cir_test_game_take_error(game->game, code);
    assert_contains(error.message, part);
}

CIR_TEST(machine_calls_refuse_what_the_file_lacks)
{
    const MachineGame game = machine_game(
        "variables = { speed = 0 pace = { from = \"speed\" } } layers = { body = {"
        "  states = { idle = \"Idle\" } transitions = [{ to = \"idle\" on = \"stop\" }] } }");
    CirContext *context = game.context;
    cir_machine_set(context, game.hero, "sped", 1);
    assert_failed(&game, CIR_ERROR_UNKNOWN, "did you mean \"speed\"");
    cir_machine_set(context, game.hero, "pace", 1);
    assert_failed(&game, CIR_ERROR_VALUE, "`from`");
    cir_machine_send(context, game.hero, "stpo");
    assert_failed(&game, CIR_ERROR_UNKNOWN, "did you mean \"stop\"");
    assert_string_equal(cir_machine_state(context, game.hero, "bdy"), "");
    assert_failed(&game, CIR_ERROR_UNKNOWN, "did you mean \"body\"");
    cir_machine_go(context, game.hero, "body", "Idle", 0);
    assert_failed(&game, CIR_ERROR_UNKNOWN, "did you mean \"idle\"");
    cir_machine_go(context, game.hero, "body", "idle", -1);
    assert_failed(&game, CIR_ERROR_VALUE, "fade");

    cir_test_game_step(game.game, 1);
    machine_edit(&game, "");
    cir_test_game_step(game.game, 1);
    assert_near(machine_use(&game, "Idle").share, 0, 0);
    cir_machine_send(context, game.hero, "stop");
    assert_failed(&game, CIR_ERROR_VALUE, "`layers`");
    cir_test_game_destroy(game.game);
}

int machine_state_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(machine_keeps_its_state_over_an_edit_and_a_rewind_past_it),
        cmocka_unit_test(machine_loads_a_save_from_before_an_edit),
        cmocka_unit_test(machine_is_rewound_hashed_and_listed_by_name),
        cmocka_unit_test(machine_survives_any_damaged_byte_of_a_save),
        cmocka_unit_test(machines_keep_apart_as_characters_come_and_go),
        cmocka_unit_test(machine_starts_afresh_when_its_animator_is_added_again),
        cmocka_unit_test(machine_ends_a_clip_of_no_length_once),
        cmocka_unit_test(machine_calls_refuse_what_the_file_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
