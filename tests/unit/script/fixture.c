#include "fixture.h"

#include "cirrate/transform.h"

#include <stdio.h>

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
