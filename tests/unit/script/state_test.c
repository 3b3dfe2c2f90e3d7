#include "fixture.h"

#include <stdio.h>

CIR_TEST(state_comes_back_with_its_sharing_cycles_and_types)
{
    CirTestGame *game = start_script(
        "local root\n"
        "local function init(state)\n"
        "    root = state\n"
        "    local shared = { 1, 2.0, 'a\\0b', false }\n"
        "    state.a, state.b, state.self = shared, { inner = shared }, state\n"
        "    state.at, state.turn = cir.vec3(1, 2, 3), cir.rotation.from_angles(1)\n"
        "    state[cir.entity.find('crate')], state[0.5] = cir.world.current(), 0 / 0\n"
        "    for _ = 1, 20000 do state.chain = { state.chain } end\n"
        "end\n"
        "local function update(state)\n"
        "    assert(state == root and state.self == state and state.a == state.b.inner)\n"
        "    assert(math.type(state.a[1]) == 'integer' and math.type(state.a[2]) == 'float')\n"
        "    assert(state.a[3] == 'a\\0b' and state.a[4] == false and #state.a == 4)\n"
        "    assert(state.at == cir.vec3(1, 2, 3) and state.turn == cir.rotation.from_angles(1))\n"
        "    assert(state[cir.entity.find('crate')] == cir.world.current())\n"
        "    assert(state[0.5] ~= state[0.5] and state.chain[1][1] and not state.spoilt)\n"
        "    state.a[1], state.b, state.spoilt = 'gone', nil, true\n"
        "end\n"
        "return { init = init, update = update }");
    const uint64_t hash = cir_test_game_hash(game);
    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game->world, &snapshot, NULL));

    for (int i = 0; i < 2; i++) {
        cir_test_game_step(game, 1);
        assert_true(cir_world_restore(game->world, &snapshot, NULL));
        assert_int_equal(cir_test_game_hash(game), hash);
    }
    expect_no_errors(game);
    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(game);
}

static uint64_t hash_after(const char *body)
{
    char source[256];
    snprintf(source, sizeof source, "return { init = function(state) %s end }", body);

    CirTestGame *game = start_script(source);
    expect_no_errors(game);
    const uint64_t hash = cir_test_game_hash(game);
    cir_test_game_destroy(game);
    return hash;
}

CIR_TEST(the_hash_depends_on_what_state_holds_and_not_on_how_it_got_there)
{
    const uint64_t hash = hash_after("state.a = {} state.b = {} state.n = 1");
    assert_int_equal(hash, hash_after("state.n = 1 state.x = 1 state.b = {} state.a = {} "
                                      "state.x = nil"));
    assert_int_not_equal(hash, hash_after("state.a = {} state.b = state.a state.n = 1"));
    assert_int_not_equal(hash, hash_after("state.a = {} state.b = {} state.n = 1.0"));
    assert_int_equal(hash_after("state.n = 0 / 0 state.v = cir.vec2(0 / 0)"),
                     hash_after("state.n = -(0 / 0) state.v = cir.vec2(-(0 / 0))"));
}

CIR_TEST(what_cannot_be_saved_is_an_error_that_gives_its_path)
{
    static const struct {
        const char *value;
        const char *part;
    } cases[] = {
        {"{ {}, { ['on hit'] = function() end } }", "state.x[2][\"on hit\"] is a function"},
        {"{ hero = setmetatable({}, {}) }", "state.x.hero has a metatable"},
        {"{ [{}] = true }", "state.x has a table as a key"},
        {"{ [cir.vec2()] = true }", "state.x has a vec2 as a key"},
        {"coroutine.create(print)", "state.x is a coroutine"},
    };

    CirTestGame *game = start_script("return { init = function(state)\n"
                                     "    state.think = function() end\n"
                                     "end }");
    expect_one_error(game, "main.lua", 2, "state.think is a function");

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        char source[256];
        snprintf(source, sizeof source, "return { update = function(state) state.x = %s end }",
                 cases[i].value);
        cir_test_game_edit(game, "main.lua", source);
        cir_test_game_step(game, 1);

        CirError error;
        CirSnapshot snapshot = {0};
        assert_false(cir_world_snapshot(game->world, &snapshot, &error));
        assert_contains(error.message, cases[i].part);
        cir_snapshot_free(&snapshot);
    }
    cir_test_game_destroy(game);
}

// Each Lua state seeds its own string hashes and has its own addresses, as a new process would.
CIR_TEST(a_scripted_game_repeats_in_another_lua_state_and_after_a_restore)
{
    static const char source[] =
        "local function update(state)\n"
        "    state.swarm['bee' .. cir.time.tick()] = cir.entity.create('bee')\n"
        "    for name, bee in pairs(state.swarm) do\n"
        "        local drift = cir.random.direction() * math.sin(math.random())\n"
        "        cir.entity.set_position(bee, cir.entity.position(bee) + drift)\n"
        "        if math.random(20) == 1 then\n"
        "            cir.entity.destroy(bee)\n"
        "            state.swarm[name] = nil\n"
        "        end\n"
        "    end\n"
        "end\n"
        "return { update = update, draw = function() math.random() end,\n"
        "         init = function(state) state.swarm = {} end }";
    CirTestGame *first = start_script(source);
    CirTestGame *second = start_script(source);

    CirSnapshot snapshot = {0};
    cir_test_game_step(first, 40);
    assert_true(cir_world_snapshot(first->world, &snapshot, NULL));
    cir_test_game_step(first, 40);
    for (int i = 0; i < 80; i++) {
        cir_test_game_step(second, 1);
        cir_lua_game_draw(second->context);
    }
    assert_int_equal(cir_test_game_hash(first), cir_test_game_hash(second));

    assert_true(cir_world_restore(first->world, &snapshot, NULL));
    cir_test_game_step(first, 40);
    assert_int_equal(cir_test_game_hash(first), cir_test_game_hash(second));
    assert_in_range(cir_entity_count(first->context), 3, 79);

    expect_no_errors(first);
    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(second);
    cir_test_game_destroy(first);
}

CIR_TEST(each_failed_allocation_of_a_script_is_reported_or_survived)
{
    CirTestGame *game = start_script(
        "return { init = function(state) state.list = { cir.entity.create('a'), {} } end }");
    size_t first = game->heap.allocation_count;
    assert_true(cir_lua_game_load(game->context, cir_name("main.lua")));
    const size_t allocation_count = game->heap.allocation_count - first;

    // Lua collects its garbage and asks again, so some failures are never seen.
    for (size_t nth = 1; nth <= allocation_count; nth++) {
        cir_test_diagnostics(game->diagnostics);
        first = game->heap.allocation_count;
        game->heap.fail_at = first + nth;

        const bool is_running = cir_lua_game_load(game->context, cir_name("main.lua"));
        assert_int_equal(game->diagnostics->sink.error_count, is_running ? 0 : 1);
    }
    cir_test_game_destroy(game);
}

int state_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_comes_back_with_its_sharing_cycles_and_types),
        cmocka_unit_test(the_hash_depends_on_what_state_holds_and_not_on_how_it_got_there),
        cmocka_unit_test(what_cannot_be_saved_is_an_error_that_gives_its_path),
        cmocka_unit_test(a_scripted_game_repeats_in_another_lua_state_and_after_a_restore),
        cmocka_unit_test(each_failed_allocation_of_a_script_is_reported_or_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
