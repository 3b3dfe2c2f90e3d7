#define _POSIX_C_SOURCE 200809L

#include "fixture.h"

#include <stdio.h>
#include <unistd.h>

CIR_TEST(the_smallest_game_moves_its_crate_a_metre_each_second)
{
    CirTestGame *game =
        start_script("\xef\xbb\xbflocal game = {}\r\n"
                     "function game.init(state)\r\n"
                     "    state.crate = cir.entity.find(\"crate\")\r\n"
                     "end\r\n"
                     "function game.update(state, dt)\r\n"
                     "    local at = cir.entity.position(state.crate)\r\n"
                     "    cir.entity.set_position(state.crate, { at.x + dt, at.y, at.z })\r\n"
                     "end\r\n"
                     "return game\r\n");
    cir_test_game_step(game, 60);
    expect_no_errors(game);
    assert_float_equal(crate_x(game), 2, 1e-4);
    cir_test_game_destroy(game);
}

CIR_TEST(vectors_and_rotations_are_values)
{
    expect_init_to_pass(
        "local v = cir.vec3\n"
        "local at = cir.entity.position(crate)\n"
        "assert(at == v(1, 2, 3) and at ~= v(1, 2, 4) and at.z == 3)\n"
        "assert(at + {1, 1, 1} == v(2, 3, 4) and {x = 1, y = 1, z = 1} - at == v(0, -1, -2))\n"
        "assert(at + 1 == v(2, 3, 4) and 1 + at == at + 1 and at - 1 == v(0, 1, 2))\n"
        "assert(1 - at == v(0, -1, -2) and (cir.vec2(1, 2) + 1):length() == math.sqrt(13))\n"
        "assert(2 * at == at * 2 and at / 2 == v(0.5, 1, 1.5) and -at * at == v(-1, -4, -9))\n"
        "assert(v(3, 4, 0):length() == 5 and v(0, 0, 2):normalized() == v(0, 0, 1))\n"
        "assert(v():normalized() == v(0) and at:dot(at) == 14 and at:distance({1, 2, 5}) == 2)\n"
        "assert(v(1, 0, 0):cross({0, 1, 0}) == v(0, 0, 1) and v():lerp(at, 2) == 2 * at)\n"
        "assert(tostring(-v(0, 0.1, 2)) == 'vec3(0, -0.1, -2)' and select('#', at:unpack()) == 3)\n"
        "local quarter = cir.rotation.from_axis({0, 5, 0}, math.pi / 2)\n"
        "assert((quarter * {1, 0, 0}):distance({0, 0, -1}) < 1e-6)\n"
        "local pitch = cir.rotation.from_angles(math.pi / 2)\n"
        "assert((quarter * pitch * {0, 1, 0}):distance({1, 0, 0}) < 1e-6)\n"
        "local half = cir.rotation.slerp(cir.rotation.from_angles(), quarter, 0.5)\n"
        "assert(math.abs(cir.rotation.angles(half).y - math.pi / 4) < 1e-6)\n"
        "cir.entity.set_position(crate, {x = 4, y = 5, z = 6})\n"
        "assert(cir.entity.position(crate) == v(4, 5, 6) and at.x == 1)");
}

CIR_TEST(handles_compare_serve_as_keys_and_are_nil_when_null)
{
    expect_init_to_pass(
        "local child = cir.entity.create('child', crate)\n"
        "local seen = { [crate] = 1, [child] = 2 }\n"
        "assert(seen[cir.entity.parent(child)] == 1 and seen[cir.entity.children(crate)[1]] == 2)\n"
        "assert(cir.entity.find('nobody') == nil and cir.entity.parent(crate) == nil)\n"
        "assert(not cir.entity.exists(nil) and cir.world.current() == cir.world.current())\n"
        "cir.entity.destroy(child)\n"
        "assert(not cir.entity.exists(child) and cir.entity.create() ~= child)");
}

CIR_TEST(fields_of_every_type_go_both_ways)
{
    expect_init_to_pass("cir.entity.add(crate, 'mesh')\n"
                        "local values = { ['light.type'] = 'spot', ['light.intensity'] = 2.5, "
                        "['light.range'] = 4,\n"
                        "    ['light.shadows'] = true, ['light.color'] = cir.vec3(1, 0.5, 0),\n"
                        "    ['mesh.tint'] = cir.vec4(1, 0, 0, 1), ['mesh.material'] = '' }\n"
                        "for field, value in pairs(values) do\n"
                        "    cir.entity.set(crate, field, value)\n"
                        "    assert(cir.entity.get(crate, field) == value, field)\n"
                        "end\n"
                        "assert(cir.entity.all_with('mesh')[1] == crate)");
}

CIR_TEST(tables_are_gone_through_in_order)
{
    expect_init_to_pass(
        "local t = { zebra = 1, [2] = 1, ant = 1, [-1] = 1, [1.5] = 1, [true] = 1, an = 1,\n"
        "            [crate] = 1, [false] = 1, [1] = 1 }\n"
        "local function keys(...)\n"
        "    local list = {}\n"
        "    for key in ... do list[#list + 1] = key == crate and 'crate' or tostring(key) end\n"
        "    return table.concat(list, ' ')\n"
        "end\n"
        "assert(keys(pairs(t)) == '-1 1 1.5 2 an ant zebra false true crate')\n"
        "assert(keys(next, t) == keys(pairs(t)) and next(t, 2) == 'an' and next({}) == nil)\n"
        "local count = 0\n"
        "for key in next, t do t[key] = nil; t.zebra = nil; next({1}); count = count + 1 end\n"
        "assert(count == 9 and next(t) == nil)\n"
        "assert(keys(pairs(setmetatable({}, { __pairs = function() return next, {7} end }))) == "
        "'1')");
}

CIR_TEST(sorting_is_stable_and_survives_a_bad_comparison)
{
    expect_init_to_pass("local list = {}\n"
                        "for i = 1, 500 do list[i] = { rank = math.random(5), place = i } end\n"
                        "table.sort(list, function(a, b) return a.rank < b.rank end)\n"
                        "for i = 2, 500 do\n"
                        "    local a, b = list[i - 1], list[i]\n"
                        "    assert(a.rank < b.rank or a.rank == b.rank and a.place < b.place)\n"
                        "end\n"
                        "local digits = { 3, 1, 4, 1, 5, 9, 2, 6 }\n"
                        "table.sort(digits, function() return true end)\n"
                        "table.sort(digits)\n"
                        "assert(table.concat(digits) == '11234569')");
}

CIR_TEST(nothing_outside_the_game_can_be_reached_or_seen)
{
    expect_init_to_pass(
        "assert(not (os or io or debug or package or dofile or loadfile or collectgarbage))\n"
        "assert(string.dump == nil and load('\\27Lua', 'x', 'b') == nil and load('return 1')() == "
        "1)\n"
        "assert(tostring({}) == 'table' and tostring(print) == 'function')\n"
        "assert(('%s 100%%p'):format({}) == 'table 100%p' and not pcall(string.format, '%5p', "
        "{}))\n"
        "assert(tostring(setmetatable({}, { __tostring = function() return 'x' end })) == 'x')\n"
        "assert(not pcall(setmetatable, {}, { __gc = print }))\n"
        "assert(not pcall(setmetatable, {}, { __mode = 'k' }))\n"
        "assert(not getmetatable(crate) and not getmetatable(cir.vec3()))");
}

CIR_TEST(protected_calls_and_coroutines_work_within_a_call)
{
    expect_init_to_pass(
        "assert(select('#', pcall(math.modf, 1.5)) == 3 and select(2, pcall(error, 'x')) == 'x')\n"
        "assert(select(2, xpcall(math.max, print, 1, 2)) == 2)\n"
        "assert(select(2, xpcall(error, function(e) return e .. '!' end, 'x')) == 'x!')\n"
        "local sum = 0\n"
        "for n in coroutine.wrap(function() for i = 1, 3 do pcall(coroutine.yield, i) end end) do\n"
        "    sum = sum + n\n"
        "end\n"
        "assert(sum == 6 and select(2, coroutine.resume(coroutine.create(math.abs), -1)) == 1)");
}

CIR_TEST(print_is_an_effect_that_a_repeated_tick_drops)
{
    CirTestGame *game = start_script(
        "return { update = function() print(cir.time.tick(), 'a', {}, cir.vec2(1, 2)) end }");

    FILE *capture = tmpfile();
    fflush(stdout);
    const int original = dup(STDOUT_FILENO);
    dup2(fileno(capture), STDOUT_FILENO);
    game->context->phase = CIR_PHASE_TICK_AGAIN;
    cir_test_game_step(game, 1);
    game->context->phase = CIR_PHASE_OUTSIDE;
    cir_test_game_step(game, 1);
    dup2(original, STDOUT_FILENO);
    close(original);

    char text[64] = "";
    rewind(capture);
    assert_true(fread(text, 1, sizeof text - 1, capture) > 0);
    fclose(capture);
    assert_string_equal(text, "2\ta\ttable\tvec2(1, 2)\n");
    cir_test_game_destroy(game);
}

CIR_TEST(a_steady_script_that_makes_garbage_allocates_nothing)
{
    CirTestGame *game = start_script(
        "return { update = function(state, dt)\n"
        "    local crate = cir.entity.find('crate')\n"
        "    for _, step in pairs({ a = 1, b = 2, c = -3 }) do\n"
        "        cir.entity.set_position(crate, cir.entity.position(crate) + cir.vec3(step) * dt)\n"
        "    end\n"
        "    state.label = 'tick ' .. cir.time.tick()\n"
        "end }");
    cir_test_game_step(game, 1000);

    const size_t allocation_count = game->heap.allocation_count;
    cir_test_game_step(game, 3000);
    expect_no_errors(game);
    assert_int_equal(game->heap.allocation_count, allocation_count);
    cir_test_game_destroy(game);
}

int binding_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_smallest_game_moves_its_crate_a_metre_each_second),
        cmocka_unit_test(vectors_and_rotations_are_values),
        cmocka_unit_test(handles_compare_serve_as_keys_and_are_nil_when_null),
        cmocka_unit_test(fields_of_every_type_go_both_ways),
        cmocka_unit_test(tables_are_gone_through_in_order),
        cmocka_unit_test(sorting_is_stable_and_survives_a_bad_comparison),
        cmocka_unit_test(nothing_outside_the_game_can_be_reached_or_seen),
        cmocka_unit_test(protected_calls_and_coroutines_work_within_a_call),
        cmocka_unit_test(print_is_an_effect_that_a_repeated_tick_drops),
        cmocka_unit_test(a_steady_script_that_makes_garbage_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
