#include "support/level.h"

#include "script/lua/game.h"
#include "world/save/portable.h"
#include "world/state_stream.h"

#include <math.h>
#include <string.h>

static void write_files(CirTestProject *project, const char *const *texts)
{
    cir_test_project_write(project, CIR_TEST_LEVEL_PATH, texts[0]);
    for (texts++; texts[0] != NULL; texts += 2) {
        cir_test_project_write(project, texts[0], texts[1]);
    }
}

CirTestGame *cir_test_level(const char *const *texts)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){.has_project = true});
    write_files(game->project, texts);
    cir_assets_refresh(game->context->assets);
    cir_world_load_level(game->world, cir_name(CIR_TEST_LEVEL_PATH));

    for (texts++; texts[0] != NULL; texts += 2) {
        if (strcmp(texts[0], "main.lua") == 0) {
            cir_lua_game_load(game->context, cir_name("main.lua"));
        }
    }
    cir_test_assert_quiet(game);
    return game;
}

CirError cir_test_level_error(const char *const *texts)
{
    CirTestProject *project = cir_test_project_create(NULL);
    write_files(project, texts);
    assert_null(cir_test_project_compile(project, CIR_TEST_LEVEL_PATH));
    assert_true(project->diagnostics.kept_count > 0);

    const CirError error = project->diagnostics.kept[0];
    cir_test_project_destroy(project);
    return error;
}

CirEntity cir_test_entity(CirTestGame *game, const char *name)
{
    const CirEntity entity = cir_entity_find(game->context, name);
    if (cir_entity_is_null(entity)) {
        fail_msg("there is no entity \"%s\"", name);
    }
    return entity;
}

CirVec3 cir_test_position(CirTestGame *game, const char *name)
{
    return cir_entity_position(game->context, cir_test_entity(game, name));
}

void cir_test_assert_quiet(const CirTestGame *game)
{
    if (game->diagnostics->kept_count > 0) {
        const CirError *error = &game->diagnostics->kept[0];
        fail_msg("%s:%u: %s", error->path, error->place.line, error->message);
    }
}

void cir_test_assert_rewinds(CirTestGame *game, uint32_t ticks)
{
    CirError error;
    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game->world, &snapshot, &error));

    CirHeap heap = {0};
    uint64_t *hashes = cir_heap_allocate(&heap, (ticks + 1) * sizeof *hashes);
    for (uint32_t tick = 0; tick <= ticks; tick++) {
        cir_test_game_step(game, tick > 0);
        hashes[tick] = cir_test_game_hash(game);
    }

    assert_true(cir_world_restore(game->world, &snapshot, &error));
    for (uint32_t tick = 0; tick <= ticks; tick++) {
        cir_test_game_step(game, tick > 0);
        if (cir_test_game_hash(game) != hashes[tick]) {
            fail_msg("the state differs %u ticks after a restore", tick);
        }
    }
    cir_heap_free(&heap, hashes);
    cir_snapshot_free(&snapshot);
}

void cir_test_carry_state(CirTestGame *from, CirTestGame *to)
{
    CirBuffer bytes = {.heap = &from->heap};
    CirStateWriter writer = {.buffer = &bytes, .is_portable = true};
    CirError error;
    assert_true(cir_world_write_portable(from->world, &writer, &error));

    CirStateReader reader = cir_state_reader_of(&bytes);
    if (!cir_world_read_portable(to->world, &reader, &error)) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(cir_test_game_hash(to), cir_test_game_hash(from));
    cir_buffer_free(&bytes);
}

void cir_test_assert_near(double actual, double expected, double tolerance, const char *file,
                          int line)
{
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%g is not within %g of %g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}
