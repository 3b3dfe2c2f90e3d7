#include "fixture.h"

#include "cirrate/lua.h"
#include "cirrate/transform.h"

#include <stdio.h>
#include <string.h>

CirTestGame *start_script(const char *source)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){.has_project = true});
    cir_test_project_write(game->project, "main.lua", source);
    cir_test_project_write(game->project, "a.level",
                           "entities = [{ name = \"crate\" position = [1 2 3] light = {} }]");
    assert_true(cir_world_load_level(game->world, cir_name("a.level")));

    cir_lua_game_set_limits(game->context, (CirLuaLimits){2000000, 8 << 20});
    cir_lua_game_load(game->context, cir_name("main.lua"));
    return game;
}

void expect_init_to_pass(const char *body)
{
    char source[4096];
    const int length = snprintf(source, sizeof source,
                                "local function init(state) local crate = cir.entity.find('crate') "
                                "%s\ncir.entity.create('finished') end return { init = init }",
                                body);
    assert_in_range(length, 1, sizeof source - 1);

    CirTestGame *game = start_script(source);
    expect_no_errors(game);
    assert_false(cir_entity_is_null(cir_entity_find(game->context, "finished")));
    cir_test_game_destroy(game);
}

void expect_no_errors(const CirTestGame *game)
{
    if (game->diagnostics->kept_count > 0) {
        const CirError *error = &game->diagnostics->kept[0];
        fail_msg("%s:%u: %s", error->path, error->place.line, error->message);
    }
}

const CirError *expect_one_error(const CirTestGame *game, const char *file, uint32_t line,
                                 const char *part)
{
    const CirError *error = &game->diagnostics->kept[0];
    assert_contains(error->message, part);
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_string_equal(cir_path_file_name(error->path), file);
    assert_int_equal(error->place.line, line);
    return error;
}

float crate_x(CirTestGame *game)
{
    return cir_entity_position(game->context, cir_entity_find(game->context, "crate")).x;
}

CirTestGame *start_project(const char *const *files)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){.has_project = true});
    bool has_script = false;
    for (; *files != NULL; files += 2) {
        cir_test_project_write(game->project, files[0], files[1]);
        has_script = has_script || strcmp(files[0], "main.lua") == 0;
    }
    assert_true(cir_world_load_level(game->world, cir_name("a.level")));

    cir_lua_game_set_limits(game->context, (CirLuaLimits){2000000, 8 << 20});
    if (has_script) {
        cir_lua_game_load(game->context, cir_name("main.lua"));
    }
    cir_lua_game_reload(game->context);
    return game;
}

const CirNode *run_lua(CirTestGame *game, const char *code)
{
    CirError error;
    const CirNode *result = cir_lua_eval(game->context, code);
    if (cir_call_take_error(game->context, &error)) {
        fail_msg("%s: %s", code, error.message);
    }
    return result;
}

void expect_lua_at(CirTestGame *game, const char *expression, int line)
{
    const CirNode *result = run_lua(game, expression);
    if (result == NULL || !result->boolean) {
        expect_no_errors(game);
        fail_msg("line %d: not true: %s", line, expression);
    }
}

void expect_to_repeat(CirTestGame *game, const char *script, uint32_t ticks)
{
    CirSnapshot snapshot = {0};
    const uint64_t before = cir_test_game_hash(game);
    assert_true(cir_world_snapshot(game->world, &snapshot, NULL));
    cir_test_game_step(game, ticks);
    const uint64_t after = cir_test_game_hash(game);

    for (int is_fresh = 0; is_fresh < (script != NULL ? 2 : 1); is_fresh++) {
        if (is_fresh) {
            cir_lua_game_load(game->context, cir_name(script));
        }
        assert_true(cir_world_restore(game->world, &snapshot, NULL));
        assert_int_equal(cir_test_game_hash(game), before);
        cir_test_game_step(game, ticks);
        expect_no_errors(game);
        assert_int_equal(cir_test_game_hash(game), after);
    }
    cir_snapshot_free(&snapshot);
}
