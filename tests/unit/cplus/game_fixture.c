#include "game_fixture.h"

#include "app/modules.h"
#include "cirrate/lua.h"
#include "script/cplus/game/game.h"
#include "script/lua/game.h"

static const CirRegistry *registry_with(const CirModule *extra)
{
    static const CirModule *modules[128];
    static const CirRegistry registry = {modules};

    uint32_t count = 0;
    for (; cir_builtin_registry.modules[count] != NULL; count++) {
        modules[count] = cir_builtin_registry.modules[count];
    }
    modules[count] = extra;
    return &registry;
}

CirTestGame *cir_test_cplus_game_start(const CirModule *extra, const char *const *files)
{
    CirTestGame *game =
        cir_test_game_create(&(CirTestGameDesc){registry_with(extra), .has_project = true});
    for (; *files != NULL; files += 2) {
        cir_test_project_write(game->project, files[0], files[1]);
    }

    assert_true(cir_world_load_level(game->world, cir_name("a.level")));
    cir_lua_game_reload(game->context);
    cir_cplus_game_start(game->context);
    return game;
}

static const CirNode *evaluate(CirTestGame *game, const char *start, const char *code)
{
    const CirPath chunk = cir_path_format(
        "local find = cir.entity.find local a, b, c = find('a'), find('b'), find('c') %s %s", start,
        code);
    return cir_lua_eval(game->context, chunk.text);
}

static void expect_no_failure(CirTestGame *game, const char *code)
{
    CirError error;
    if (cir_call_take_error(game->context, &error)) {
        fail_msg("%s: %s", code, error.message);
    }
}

void run_lua(CirTestGame *game, const char *code)
{
    evaluate(game, "", code);
    expect_no_failure(game, code);
}

void expect_lua(CirTestGame *game, const char *condition)
{
    const CirNode *result = evaluate(game, "return", condition);
    expect_no_failure(game, condition);
    if (result == NULL || result->kind != CIR_NODE_BOOL || !result->boolean) {
        fail_msg("not true: %s", condition);
    }
}

void expect_lua_error(CirTestGame *game, const char *code, const char *part)
{
    CirError error = {0};
    evaluate(game, "", code);
    assert_true(cir_call_take_error(game->context, &error));
    assert_contains(error.message, part);
}

void expect_quiet(const CirTestGame *game)
{
    if (game->diagnostics->kept_count > 0) {
        const CirError *error = &game->diagnostics->kept[0];
        fail_msg("%s:%u: %s", error->path, error->place.line, error->message);
    }
}

void expect_one_error(const CirTestGame *game, const char *path, uint32_t line, const char *part)
{
    assert_contains(game->diagnostics->kept[0].message, part);
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_contains(game->diagnostics->kept[0].path, path);
    assert_int_equal(game->diagnostics->kept[0].place.line, line);
}
