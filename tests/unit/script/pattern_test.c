// The engine's matcher against the one in Lua's own library.
#include "fixture.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

// Each program gives lines of text. Errors are worded differently, so only the failure is compared.
static const char prelude[] =
    "local lines = {}\n"
    "local function note(call, ...)\n"
    "    local given, results = table.pack(...), table.pack(pcall(call, ...))\n"
    "    local line = ('%q %q ->'):format(given[1], given[2])\n"
    "    for i = 1, results[1] and results.n or 1 do\n"
    "        line = line .. (' %q'):format(results[i])\n"
    "    end\n"
    "    lines[#lines + 1] = line\n"
    "end\n";

static const char random_cases[] =
    "local seed = 20\n"
    "local function below(count)\n"
    "    seed = seed * 6364136223846793005 + 1442695040888963407\n"
    "    return (seed >> 33) % count\n"
    "end\n"
    "local function join(parts, most)\n"
    "    local text = ''\n"
    "    for _ = 1, below(most + 1) do text = text .. parts[below(#parts) + 1] end\n"
    "    return text\n"
    "end\n"
    "local letters = { 'a', 'a', 'a', 'b', 'b', 'B', '1', ' ', '(', ')', '-', ']', '^', '$', '%',\n"
    "                  '\\0', '\\xe9' }\n"
    "local items = { 'a', 'a', 'b', '.', '.', '*', '+', '-', '?', 'a*', '.-', '.*', '%a+', 'b?',\n"
    "    '(', ')', '()', '(a*)', '(.-)', '(.)', '((a?)b*)', '%1', '%2', '%0', '%b()', '%baa', "
    "'%b',\n"
    "    '%f[%w]', '%f[^a]', '%f', '[ab]', '[^a]', '[a-c]', '[]]', '[^]]', '[a-]', '[%d%-]', '[',\n"
    "    '[^', ']', '^', '$', '%', '%%', '%W', '%s', '\\0', '\\xe9' }\n"
    "local function all(...)\n"
    "    local found = ''\n"
    "    for a, b in string.gmatch(...) do found = found .. ('<%q %q>'):format(a, b) end\n"
    "    return found\n"
    "end\n"
    "local answers = { a = 'A', b = false, [''] = 7, [1] = 'first', B = {} }\n"
    "local function answer(a, b) return b or a ~= 'a' and a .. a end\n"
    "for _ = 1, 3000 do\n"
    "    local text, pattern = join(letters, 10), join({ '^' }, below(2)) .. join(items, 4)\n"
    "    local start = below(2) == 0 and below(27) - 13 or nil\n"
    "    note(string.find, text, pattern, start, below(8) == 0)\n"
    "    note(string.match, text, pattern, start)\n"
    "    note(all, text, pattern, start)\n"
    "    note(string.gsub, text, pattern, join({ 'x', '%0', '%1', '%2', '%%', '%' }, 2), start)\n"
    "    note(string.gsub, text, pattern, below(2) == 0 and answers or answer)\n"
    "end\n";

static const char edge_cases[] =
    "local bytes = ''\n"
    "for byte = 0, 255 do bytes = bytes .. string.char(byte) end\n"
    "for byte = 0, 255 do note(string.gsub, bytes, '%' .. string.char(byte), '') end\n"
    "note(string.match, ('a'):rep(40), ('(a)'):rep(32))\n"
    "note(string.match, ('a'):rep(40), ('(a)'):rep(33))\n"
    "note(string.match, ('a'):rep(300), ('a?'):rep(190))\n"
    "note(string.match, ('a'):rep(300), ('a?'):rep(300))\n"
    "note(string.match, 'b', ('a?a*a-'):rep(300))\n"
    "note(string.gsub, 12345, 3, 4.5)\n"
    "note(string.gsub, 'a', 'a', true)\n"
    "for _, start in ipairs({ math.mininteger, math.maxinteger }) do\n"
    "    note(string.find, 'abc', 'b', start)\n"
    "    note(string.match, 'abc', '.*', start)\n"
    "end\n";

static void expect_same_as_stock(const char *cases)
{
    char program[4096];
    snprintf(program, sizeof program, "%s%sreturn table.concat(lines, '\\n')", prelude, cases);

    lua_State *stock = luaL_newstate();
    luaL_openlibs(stock);
    if (luaL_dostring(stock, program) != LUA_OK) {
        fail_msg("%s", lua_tostring(stock, -1));
    }

    CirTestGame *game = start_script("return {}");
    cir_lua_game_set_limits(game->context, (CirLuaLimits){0});
    const char *expected = lua_tostring(stock, -1);
    const char *actual = run_lua(game, program)->text;

    size_t line = 0;
    for (size_t i = 0; expected[i] != '\0' || actual[i] != '\0'; i++) {
        if (expected[i] != actual[i]) {
            fail_msg("Lua gives\n%.200s\nbut the engine\n%.200s", expected + line, actual + line);
        }
        line = expected[i] == '\n' ? i + 1 : line;
    }
    assert_true(line > 0);

    cir_test_game_destroy(game);
    lua_close(stock);
}

CIR_TEST(random_patterns_match_as_in_stock_lua)
{
    expect_same_as_stock(random_cases);
}

CIR_TEST(classes_and_limits_are_those_of_stock_lua)
{
    expect_same_as_stock(edge_cases);
}

int pattern_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_patterns_match_as_in_stock_lua),
        cmocka_unit_test(classes_and_limits_are_those_of_stock_lua),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
