#include "fixture.h"

#include <stdio.h>

// `draw` is line 2.
static CirTestGame *start_drawing(const char *draw)
{
    char source[2048];
    snprintf(source, sizeof source,
             "local kind, Hero, Lazy = {}, cir.class('Hero'), cir.class('Lazy') "
             "function Hero:get() return self.n end function Hero:set() self.n = 0 end "
             "function Lazy:__index() self.n = 0 end return { draw = function(state)\n%s\n"
             "end, init = function(state)\n"
             "    state.list, state.rows, state.n = { 3, 1, 2 }, { { 1 }, { 2 } }, 5\n"
             "    state.same, state.self, state.kind = state.list, state, kind\n"
             "end, update = function(state)\n"
             "    state.hero = setmetatable({ n = 7 }, Hero)\n"
             "    state.lazy = setmetatable({}, Lazy)\n"
             "end }",
             draw);
    return start_script(source);
}

CIR_TEST(draw_reads_state_as_usual_and_allocates_nothing)
{
    CirTestGame *game = start_drawing(
        "local list = state.list\n"
        "assert(type(list) == 'table' and #list == 3 and rawlen(list) == 3 and not state.none)\n"
        "assert(rawequal(list, state.same) and state.self == state and list ~= state.rows)\n"
        "assert(state.kind == kind and rawget(state, 'list') == list and next(state.kind) == nil)\n"
        "assert(table.concat(list) == '312' and select(3, table.unpack(list)) == 2)\n"
        "assert(cir.vec3(list) == cir.vec3(3, 1, 2) and table.move(list, 1, 3, 1, {})[3] == 2)\n"
        "local sum = 0\n"
        "for _, row in ipairs(state.rows) do sum = sum + row[1] end\n"
        "for _, row in pairs(state.rows) do sum = sum + row[1] end\n"
        "for _, row in next, state.rows do sum = sum + row[1] end\n"
        "for key, value in pairs(state) do assert(rawequal(state[key], value)) sum = sum + 1 end\n"
        "assert(sum == 15)");
    for (int i = 0; i < 500; i++) {
        cir_lua_game_draw(game->context);
    }

    const size_t allocation_count = game->heap.allocation_count;
    for (int i = 0; i < 500; i++) {
        cir_lua_game_draw(game->context);
    }
    expect_no_errors(game);
    assert_int_equal(game->heap.allocation_count, allocation_count);
    cir_test_game_destroy(game);
}

CIR_TEST(no_way_of_writing_state_works_in_draw)
{
    static const char *const writes[] = {
        "state.n = 6",
        "state.rows[1][1] = nil",
        "rawset(state, 'n', 6)",
        "rawget(state, 'list')[1] = 0",
        "table.insert(state.list, 4)",
        "table.remove(state.list)",
        "table.sort(state.list)",
        "table.move({ 0 }, 1, 1, 1, state.list)",
        "table.unpack(state.rows)[1] = 0",
        "for _, row in pairs(state.rows) do row[1] = 0 end",
        "select(2, pairs(state)).n = 0",
        "select(2, next(state.rows))[1] = 0",
        "select(2, next(state.rows, 1))[1] = 0",
    };
    for (uint32_t i = 0; i < CIR_COUNT(writes); i++) {
        CirTestGame *game = start_drawing(writes[i]);
        const uint64_t hash = cir_test_game_hash(game);
        cir_lua_game_draw(game->context);
        expect_one_error(game, "main.lua", 2, "do it in update");
        assert_int_equal(cir_test_game_hash(game), hash);
        cir_test_game_destroy(game);
    }
}

CIR_TEST(a_method_gets_the_view_as_its_self)
{
    CirTestGame *game =
        start_drawing("assert(not pcall(function() state.hero:set() end))\n"
                      "assert(not pcall(function() return state.lazy.missing end))\n"
                      "assert(not pcall(setmetatable, state, nil) and state.hero:get() == 7)");
    cir_test_game_step(game, 1);
    cir_lua_game_draw(game->context);
    expect_no_errors(game);
    cir_test_game_destroy(game);
}

int view_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draw_reads_state_as_usual_and_allocates_nothing),
        cmocka_unit_test(no_way_of_writing_state_works_in_draw),
        cmocka_unit_test(a_method_gets_the_view_as_its_self),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
