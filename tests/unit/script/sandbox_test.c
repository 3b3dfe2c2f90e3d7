#include "fixture.h"

#include <stdio.h>

// Makes `line` the second line of the script's top level.
static void expect_line_to_fail(CirTestGame *game, const char *line, const char *part)
{
    char source[512];
    snprintf(source, sizeof source,
             "local huge = setmetatable({}, { __len = function() return 1 << 40 end }) "
             "local text = ('a'):rep(100000)\n%s\nreturn {}",
             line);
    cir_test_game_edit(game, "main.lua", source);
    expect_one_error(game, "main.lua", 2, part);
}

CIR_TEST(work_in_the_standard_library_counts_against_the_budget)
{
    // The budget is 2 million, and a hundred passes over `text` cost 2.5 million.
    static const char *const lines[] = {
        "pcall(table.move, {}, 1, 1 << 40, 2)",
        "table.move({}, math.mininteger, math.maxinteger, 2)",
        "table.insert(huge, 1, 0)",
        "table.remove(huge, 1)",
        "table.concat(huge)",
        "table.unpack(huge)",
        "string.rep('', 1 << 40)",
        "load(function() return ' ' end)",
        "for _ = 1, 100 do load(text) end",
        "for _ = 1, 100 do table.concat({ text }) end",
        "for _ = 1, 100 do text:rep(1) end",
        "for _ = 1, 100 do text:upper() end",
        "for _ = 1, 100 do text:byte(1, -1) end",
        "for _ = 1, 100 do text:find('b') end",
        "for _ = 1, 100 do text:match('.*') end",
        "for _ = 1, 100 do text:gsub('.+', '') end",
        "for _ = 1, 100 do string.format('%s', text) end",
        "for _ = 1, 100 do utf8.len(text) end",
        "pcall(string.find, ('a'):rep(40), ('a*'):rep(20) .. 'b')",
        "string.match(('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40) .. 'b')",
        "for _ in text:gmatch('.-.-.-b') do end",
        "text:gsub('(a*)%1b', '')",
        "text:find('%bab')",
        "text:find('[' .. ('b'):rep(100000) .. ']')",
        "text:find(('a'):rep(50000) .. 'b', 1, true)",
        "text:gsub('', ('%0'):rep(50000))",
    };
    CirTestGame *game = start_script("return {}");
    for (uint32_t i = 0; i < CIR_COUNT(lines); i++) {
        expect_line_to_fail(game, lines[i], "instructions without returning");
    }
    cir_test_game_destroy(game);
}

CIR_TEST(a_parser_pays_only_for_the_text_that_it_reads)
{
    expect_init_to_pass("local text, at, count = ('key=value\\n'):rep(5000), 1, 0\n"
                        "while at <= #text do\n"
                        "    assert(not text:find('^#', at) and text:sub(at, at) == 'k')\n"
                        "    assert(text:match('%a+', at) == 'key')\n"
                        "    at, count = text:find('\\n', at) + 1, count + 1\n"
                        "end\n"
                        "for _ in text:gmatch('(.-)=(.-)\\n') do count = count + 1 end\n"
                        "assert(count == 10000 and tonumber('ff', 16) == 255)");
}

CIR_TEST(the_list_functions_follow_the_manual)
{
    expect_init_to_pass(
        "local t = {}\n"
        "assert(table.remove(t) == nil and table.concat(t) == '' and not table.unpack(t))\n"
        "table.insert(t, 'b') table.insert(t, 1, 'a') table.insert(t, 3, 4) table.insert(t, 3, 3)\n"
        "assert(table.concat(t, ', ') == 'a, b, 3, 4' and table.concat(t, '', 2, 3) == 'b3')\n"
        "assert(not pcall(table.insert, t, 6, 0) and not pcall(table.insert, t, 0, 0))\n"
        "assert(not pcall(table.remove, t, 6) and not pcall(table.concat, { {} }))\n"
        "assert(table.remove(t, 5) == nil and table.remove(t, 1) == 'a' and table.remove(t) == 4)\n"
        "assert(table.concat(t) == 'b3' and select('#', table.unpack(t, 0, 3)) == 4)");
}

CIR_TEST(the_short_cuts_of_next_and_pairs_keep_their_order)
{
    expect_init_to_pass("local t, seen = { c = 1, b = 1, [3] = 1, [true] = 1 }, ''\n"
                        "while next(t) do seen = seen .. tostring((next(t))) t[next(t)] = nil end\n"
                        "assert(seen == '3bctrue')\n"
                        "t = { a = 1, b = 1, d = 1 }\n"
                        "assert(next(t, 'a') == 'b')\n"
                        "t.a, t.c = nil, 1\n"
                        "assert(next(t) == 'b' and next(t, 'b') == 'c')\n"
                        "t, seen = { [4] = 1, [3] = 1, [2] = 1, [1] = 1 }, ''\n"
                        "for i in pairs(t) do seen = seen .. i t[2] = nil end\n"
                        "for i in pairs(t) do seen = seen .. i end\n"
                        "assert(seen == '134134')\n"
                        // Sorting at each step would cost 25 million.
                        "for i = 1, 5000 do t[i] = {} end\n"
                        "for _, inner in next, t do assert(next(inner) == nil) end");
}

CIR_TEST(a_metatable_cannot_gain_weakness_or_a_finalizer_later)
{
    CirTestGame *game = start_script("return {}");
    expect_line_to_fail(game, "mt = {} setmetatable({}, mt)\nmt.__mode = 'v'", "\"__mode\"");
    expect_line_to_fail(game, "mt = {} setmetatable({}, mt) rawset(mt, '__gc', print)", "\"__gc\"");

    cir_test_game_edit(game, "main.lua",
                       "local mt = {}\nlocal t = setmetatable({ {} }, mt)\n"
                       "return { update = function()\n"
                       "    if cir.time.tick() == 1 then mt.__mode = 'v' return end\n"
                       "    for _ = 1, 50000 do local garbage = {} end\n"
                       "    assert(t[1])\n"
                       "end }");
    cir_test_game_step(game, 2);
    expect_one_error(game, "main.lua", 2, "added after setmetatable");
    cir_test_game_destroy(game);
}

CIR_TEST(a_nan_shows_no_sign)
{
    expect_init_to_pass("for _, nan in ipairs({ 0 / 0, -(0 / 0) }) do\n"
                        "    assert(tostring(nan) == 'nan' and table.concat({ nan }) == 'nan')\n"
                        "    assert(('%s %.1f %g'):format(nan, nan, nan) == 'nan nan nan')\n"
                        "    assert(tostring(cir.vec2(nan)) == 'vec2(nan, nan)')\n"
                        "    assert(string.pack('d', nan) == string.pack('d', -nan))\n"
                        "end");
}

CIR_TEST(the_top_level_cannot_depend_on_the_machine)
{
    CirTestGame *game = start_script("return {}");
    expect_line_to_fail(game, "local size = cir.window.picture_size()", "call it from draw");
    expect_line_to_fail(game, "local on = cir.variable.get('window.vsync')", "reads the game");
    cir_test_game_destroy(game);
}

int sandbox_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_in_the_standard_library_counts_against_the_budget),
        cmocka_unit_test(a_parser_pays_only_for_the_text_that_it_reads),
        cmocka_unit_test(the_list_functions_follow_the_manual),
        cmocka_unit_test(the_short_cuts_of_next_and_pairs_keep_their_order),
        cmocka_unit_test(a_metatable_cannot_gain_weakness_or_a_finalizer_later),
        cmocka_unit_test(a_nan_shows_no_sign),
        cmocka_unit_test(the_top_level_cannot_depend_on_the_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
