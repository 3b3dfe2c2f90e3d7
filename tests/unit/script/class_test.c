// Classes, methods on handles, data files, and the length of lists.
#include "fixture.h"

#include "script/lua/state.h"

#include <string.h>

#define LEVEL "a.level", "entities = [{ name = \"crate\" position = [1 2 3] }]"

#define BAT(speed)                                                                                 \
    "local Animal = cir.class('Animal')\n"                                                         \
    "function Animal:init(name) self.name, self.flown = name, 0 end\n"                             \
    "function Animal:__tostring() return self.name end\n"                                          \
    "local Bat = cir.class('Bat', Animal)\n"                                                       \
    "function Bat:init(name) Bat.super.init(self, name .. '!') end\n"                              \
    "function Bat:fly() self.flown = self.flown + " speed " end\n"

// Only `init` requires the module, so another process must find it from the saved objects.
static const char keeper[] = "return {\n"
                             "    init = function(state) state.bat = require('bat')('Bo') end,\n"
                             "    update = function(state) state.bat:fly() end,\n"
                             "}";

CIR_TEST(objects_inherit_and_come_back_by_the_name_of_their_class)
{
    CirTestGame *game = START_PROJECT(LEVEL, "main.lua", keeper, "bat.lua", BAT("1") "return Bat");
    expect_lua(game, "tostring(state.bat) == 'Bo!' and state.bat:is(require('bat').super)");
    expect_lua(game, "not require('bat').super('x'):is(require('bat'))");

    cir_test_project_write(game->project, "bare.lua",
                           "return { update = function(state) state.bat:fly() end }");
    expect_to_repeat(game, "bare.lua", 3);
    expect_lua(game, "state.bat.flown == 3");
    cir_test_game_destroy(game);
}

CIR_TEST(a_reload_updates_the_methods_of_live_objects_unless_it_fails)
{
    CirTestGame *game = START_PROJECT(LEVEL, "main.lua", keeper, "bat.lua", BAT("1") "return Bat");
    cir_test_game_edit(game, "bat.lua", BAT("10") "return Bat");
    cir_test_game_step(game, 1);
    expect_lua(game, "state.bat.flown == 10");

    cir_test_game_edit(game, "bat.lua", BAT("100") "error('half way')");
    expect_one_error(game, "bat.lua", 7, "half way");
    cir_test_game_step(game, 1);
    expect_lua(game, "state.bat.flown == 20 and tostring(state.bat) == 'Bo!'");

    cir_test_game_edit(game, "bat.lua", BAT("1") "cir.class('Bat')");
    expect_one_error(game, "bat.lua", 7, "already a class \"Bat\"");
    cir_test_game_destroy(game);
}

CIR_TEST(handles_have_methods_and_join_to_text)
{
    expect_init_to_pass("crate:set_position({ 4, 5, 6 })\n"
                        "assert(crate:position() == cir.vec3(4, 5, 6))\n"
                        "assert(crate:time_delta_for() > 0 and not crate:world():is_paused())\n"
                        "assert('at ' .. crate:position() .. 1 == 'at vec3(4, 5, 6)1')\n"
                        "assert('' .. crate == tostring(crate))\n"
                        "crate:destroy()\n"
                        "assert(not crate:exists() and not pcall(crate.position, crate))\n"
                        "assert(not pcall(cir.class, 'Late'))");
}

CIR_TEST(a_data_file_is_read_only_and_reloads)
{
    static const char script[] =
        "local items = cir.data('items.sjson')\n"
        "return { update = function(state) state.damage = items.sword.damage end }";
    CirTestGame *game = START_PROJECT(
        LEVEL, "items.sjson", "\xef\xbb\xbfsword = { damage = 3 at = [1 2 3] weight = 2.0 }\r\n",
        "main.lua", script);
    cir_test_game_step(game, 1);
    expect_lua(game, "state.damage == 3 and math.type(state.damage) == 'integer'");
    expect_lua(game, "cir.vec3(cir.data('items.sjson').sword.at).z == 3");
    expect_lua(game, "not pcall(function() cir.data('items.sjson').sword.damage = 1 end)");

    cir_test_game_edit(game, "items.sjson", "sword = { damage = 4 }");
    cir_test_game_step(game, 1);
    expect_lua(game, "state.damage == 4");

    cir_test_game_edit(game, "items.sjson", "sword = {\n damage = }");
    assert_int_equal(game->diagnostics->kept[0].place.line, 2);
    cir_test_game_step(game, 1);
    expect_lua(game, "state.damage == 4");

    cir_test_game_edit(
        game, "main.lua",
        "return { update = function(s) s.held = cir.data('items.sjson').sword end }");
    cir_test_game_step(game, 1);
    expect_one_error(game, "main.lua", 1, "state.held is part of a data file");
    cir_test_game_destroy(game);
}

CIR_TEST(the_length_of_a_list_depends_only_on_its_keys)
{
    expect_init_to_pass("local built, grown = { 1, nil, 3, 4 }, {}\n"
                        "grown[4], grown[3], grown[1] = 4, 3, 1\n"
                        "assert(#built == #grown and rawlen(built) == #built)\n"
                        "assert(select('#', table.unpack(grown)) == 4)\n"
                        "local list = {}\n"
                        "for n = 1, 600 do list[#list + 1] = n assert(#list == n) end\n"
                        "assert(-#list + 1 == -599 and 2 ^ #'abc' == 8 and '2' ^ 2 == 4)\n"
                        "assert(#'#\\'#' == 3 and #[=[#]]#]=] == 4) --[[ ' ]] assert(#{ 1 } == 1)\n"
                        "assert(#setmetatable({}, { __len = function() return 7 end }) == 7)\n"
                        "assert(select(2, pcall(function() return #state.none end)):find('none'))");
}

CIR_TEST(a_function_put_into_state_is_reported_in_that_tick)
{
    CirTestGame *game = start_script("return { update = function(state)\n"
                                     "    state.list = { { think = function() end } }\n"
                                     "end }");
    cir_test_game_step(game, 1);
    expect_one_error(game, "main.lua", 2, "state.list[1].think is a function");
    cir_test_game_destroy(game);
}

CIR_TEST(cut_or_damaged_bytes_are_refused_and_change_nothing)
{
    CirTestGame *game = START_PROJECT(LEVEL, "main.lua", keeper, "bat.lua", BAT("1") "return Bat");
    run_lua(game, "state.more = { -5, 0.5, cir.vec2(1), cir.world.current(), [true] = state }");
    CirLua *lua = cir_lua_game_machine(game->context, NULL);
    CirBuffer bytes = {.heap = &game->heap};
    assert_true(cir_lua_save_state(lua, &bytes, NULL));
    const uint64_t hash = cir_test_game_hash(game);

    for (size_t size = 1; size < bytes.size; size++) {
        uint8_t *copy = memcpy(cir_heap_allocate(&game->heap, size), bytes.bytes, size);
        assert_false(cir_lua_restore_state(lua, (CirStateReader){copy, size}, NULL));
        cir_heap_free(&game->heap, copy);
    }
    for (size_t i = 0; i < bytes.size; i++) {
        bytes.bytes[i] ^= 0x8b;
        const bool is_taken =
            cir_lua_restore_state(lua, (CirStateReader){bytes.bytes, bytes.size}, NULL);
        bytes.bytes[i] ^= 0x8b;
        if (is_taken) {
            assert_true(
                cir_lua_restore_state(lua, (CirStateReader){bytes.bytes, bytes.size}, NULL));
        }
        assert_int_equal(cir_test_game_hash(game), hash);
    }
    cir_buffer_free(&bytes);
    cir_test_game_destroy(game);
}

int class_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_inherit_and_come_back_by_the_name_of_their_class),
        cmocka_unit_test(a_reload_updates_the_methods_of_live_objects_unless_it_fails),
        cmocka_unit_test(handles_have_methods_and_join_to_text),
        cmocka_unit_test(a_data_file_is_read_only_and_reloads),
        cmocka_unit_test(the_length_of_a_list_depends_only_on_its_keys),
        cmocka_unit_test(a_function_put_into_state_is_reported_in_that_tick),
        cmocka_unit_test(cut_or_damaged_bytes_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
