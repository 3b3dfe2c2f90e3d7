#include "support/game.h"

#include "app/modules.h"
#include "script/cplus/game/game.h"
#include "script/lua/game.h"

#include <math.h>
#include <stdlib.h>

CirTestGame *cir_test_game_create(const CirTestGameDesc *desc)
{
    CirTestGame *game = calloc(1, sizeof *game);
    if (game == NULL) {
        abort();
    }

    CirContext *context = &game->own_context;
    game->context = context;
    context->heap = &game->heap;
    context->registry = desc->registry != NULL ? desc->registry : &cir_builtin_registry;
    context->variables = &game->variables;
    context->jobs = cir_jobs_create(&game->heap, CIR_MAX(desc->worker_count, 1), NULL);
    assert_non_null(context->jobs);
    assert_true(cir_variables_init(&game->variables, &game->heap, context->registry, NULL));

    game->diagnostics = &game->own_diagnostics;
    if (desc->has_project) {
        game->project = cir_test_project_create(&(CirTestProjectDesc){context->registry});
        game->diagnostics = &game->project->diagnostics;
        context->assets = cir_test_project_assets(game->project);
    }
    context->diagnostics = cir_test_diagnostics(game->diagnostics);

    game->world = cir_world_open(context, &(CirWorldDesc){.seed = desc->seed}, NULL);
    assert_non_null(game->world);
    context->world = game->world;
    return game;
}

void cir_test_game_destroy(CirTestGame *game)
{
    if (game->context->call_error.code != CIR_OK) {
        fail_msg("an API call failed: %s", game->context->call_error.message);
    }

    cir_world_close(game->world);
    cir_jobs_destroy(game->context->jobs);
    cir_variables_free(&game->variables);
    if (game->project != NULL) {
        cir_test_project_destroy(game->project);
    }

    assert_int_equal(game->heap.live_bytes, 0);
    free(game);
}

void cir_test_game_edit(CirTestGame *game, const char *path, const char *text)
{
    cir_test_diagnostics(game->diagnostics);
    cir_test_project_write(game->project, path, text);
    cir_assets_refresh(game->context->assets);
    cir_assets_update(game->context->assets);

    cir_world_reload_level(game->world);
    cir_lua_game_reload(game->context);
    cir_cplus_game_reload(game->context);
}

void cir_test_game_step(CirTestGame *game, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        cir_world_step(game->world, NULL, 0);
    }
}

uint64_t cir_test_game_hash(CirTestGame *game)
{
    CirError error;
    uint64_t hash = 0;
    if (!cir_world_hash(game->world, &hash, &error)) {
        fail_msg("cannot hash the world: %s", error.message);
    }
    return hash;
}

CirError cir_test_game_take_error(CirTestGame *game, CirErrorCode code)
{
    CirError error = {0};
    assert_true(cir_call_take_error(game->context, &error));
    assert_int_equal(error.code, code);
    return error;
}

void cir_test_assert_vec3_near(CirVec3 actual, CirVec3 expected, const char *file, int line)
{
    for (int i = 0; i < 3; i++) {
        if (!(fabsf(actual.raw[i] - expected.raw[i]) <= 1e-4f)) {
            print_error("(%g, %g, %g) is not (%g, %g, %g)\n", actual.x, actual.y, actual.z,
                        expected.x, expected.y, expected.z);
            _fail(file, line);
        }
    }
}
