// The engine as a game in C sees it, with the real cirrate-compile as its child.
#include "cirrate/engine.h"

#include "cirrate/draw.h"
#include "cirrate/system.h"
#include "cirrate/transform.h"
#include "cirrate/world.h"
#include "support/project.h"

static const char level[] =
    "entities = [\n"
    "  { position = [0 0 9] camera = {} }\n"
    "  { rotation = [-40 20 0] light = { type = \"directional\" } }\n"
    "  { name = \"lamp\" position = [0 0 2] light = { type = \"point\" range = 9 } }\n"
    "  { position = [0 0 4] light = { type = \"spot\" } }\n"
    "  { name = \"cube\" mesh = { model = \"core/models/cube\" material = \"red.material\" } }\n"
    "  { position = [1 0 1] mesh = { model = \"core/models/sphere\"\n"
    "                                material = \"glass.material\" } }\n"
    "]";

static const char busy_script[] =
    "local game = {}\n"
    "function game.init(state)\n"
    "    state.all = { cir.entity.find('lamp') }\n"
    "    for i = 2, 200 do\n"
    "        state.all[i] = cir.entity.create('', state.all[i // 4])\n"
    "        cir.entity.add(state.all[i], 'mesh')\n"
    "        cir.entity.set(state.all[i], 'mesh.model', 'core/models/cube')\n"
    "    end\n"
    "end\n"
    "function game.update(state, dt)\n"
    "    for _, entity in ipairs(state.all) do\n"
    "        local at = cir.entity.position(entity)\n"
    "        local drift = math.random() - 0.5\n"
    "        cir.entity.set_position(entity, { at.x + dt * drift, at.y, at.z })\n"
    "    end\n"
    "end\n"
    "return game";

typedef struct Game {
    struct {
        CirEntity cube;
        uint32_t jumps;
    } state;
    uint32_t init_count;
    uint32_t draw_count;
    uint32_t report_count;
    CirError last_report;

    CirTestProject *project;
    CirEngine *engine;
} Game;

static void init(CirContext *context, void *data)
{
    Game *game = data;
    game->init_count++;
    game->state.cube = cir_entity_find(context, "cube");
}

static void update(CirContext *context, void *data, float seconds)
{
    Game *game = data;
    game->state.jumps += cir_input_pressed(context, CIR_KEY_SPACE, 0);
    if (cir_input_pressed(context, CIR_KEY_Q, 0)) {
        cir_engine_quit(context);
    }

    CirVec3 position = cir_entity_position(context, game->state.cube);
    position.x += seconds;
    position.y = cir_random_range(context, 0, 0.01f);
    cir_entity_set_position(context, game->state.cube, position);
}

static void draw(CirContext *context, void *data)
{
    (void)context;
    ((Game *)data)->draw_count++;
}

static void keep_report(void *data, const CirError *error)
{
    Game *game = data;
    game->report_count++;
    game->last_report = *error;
}

static int set_up(void **state)
{
    Game *game = test_calloc(1, sizeof *game);
    game->project = cir_test_project_create(NULL);
    cir_test_project_write(game->project, "project.sjson",
                           "level = \"a.level\" script = \"a.lua\"");
    cir_test_project_write(game->project, "a.level", level);
    cir_test_project_write(game->project, "a.lua", "return {}");
    cir_test_project_write(game->project, "red.material", "base_color = [1 0 0 1]");
    cir_test_project_write(game->project, "glass.material",
                           "base_color = [1 1 1 0.3] alpha = \"blend\"");
    *state = game;
    return 0;
}

static int tear_down(void **state)
{
    Game *game = *state;
    cir_engine_destroy(game->engine);
    cir_test_project_destroy(game->project); // Which checks that the engine's heap is empty.
    test_free(game);
    return 0;
}

static CirEngineDesc describe(Game *game, CirEngineMode mode)
{
    return (CirEngineDesc){
        .project = game->project->folder.text,
        .game = {game, sizeof game->state, init, update, draw},
        .mode = mode,
        .width = 64,
        .height = 48,
        .report = keep_report,
        .heap = &game->project->heap,
    };
}

static void start_as(Game *game, CirEngineDesc desc)
{
    CirError error = {0};
    game->engine = cir_engine_create(&desc, &error);
    assert_string_equal(error.message, "");
    assert_non_null(game->engine);
}

static void step(Game *game, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        assert_true(cir_engine_step(game->engine, NULL));
    }
}

static void edit(Game *game, const char *path, const char *text)
{
    cir_test_project_write(game->project, path, text);
    cir_engine_refresh(game->engine);
    step(game, 1);
}

static uint64_t hash_of(Game *game)
{
    uint64_t hash = 0;
    assert_true(cir_engine_hash(game->engine, &hash, NULL));
    return hash;
}

static float cube_x(Game *game)
{
    return cir_entity_position(cir_engine_context(game->engine), game->state.cube).x;
}

static void a_step_is_one_tick_and_one_draw(void **state)
{
    Game *game = *state;
    start_as(game, describe(game, CIR_ENGINE_NO_RENDER));

    cir_input_set_key(cir_engine_input(game->engine), CIR_KEY_SPACE, true);
    step(game, 30);

    assert_int_equal(game->init_count, 1);
    assert_int_equal(game->draw_count, 30);
    assert_int_equal(game->state.jumps, 1);
    assert_float_equal(cube_x(game), 0.5f, 1e-5f);
    assert_int_equal(cir_engine_stats(game->engine).tick, 30);
    assert_int_equal(game->report_count, 0);
}

static void a_run_ends_at_its_limit_or_when_the_game_quits(void **state)
{
    Game *game = *state;
    const CirRunDesc five = {.has_frame_limit = true, .frame_limit = 5};
    start_as(game, describe(game, CIR_ENGINE_NO_RENDER));

    assert_true(cir_engine_run(game->engine, &five, NULL));
    assert_int_equal(cir_engine_stats(game->engine).frames, 5);

    cir_input_set_key(cir_engine_input(game->engine), CIR_KEY_Q, true);
    assert_true(cir_engine_run(game->engine, &(CirRunDesc){0}, NULL));
    assert_int_equal(cir_engine_stats(game->engine).frames, 6);

    assert_true(cir_engine_run(game->engine, &five, NULL));
    assert_int_equal(cir_engine_stats(game->engine).frames, 11);
}

static void a_restored_game_goes_the_same_way_again(void **state)
{
    Game *game = *state;
    cir_test_project_write(game->project, "a.lua", busy_script);
    start_as(game, describe(game, CIR_ENGINE_NULL_GPU));
    step(game, 3);

    CirSnapshot *snapshot = cir_engine_snapshot(game->engine, NULL);
    assert_non_null(snapshot);
    step(game, 5);
    const uint64_t later = hash_of(game);

    game->state.jumps = 9;
    assert_int_not_equal(hash_of(game), later);

    assert_true(cir_engine_restore(game->engine, snapshot, NULL));
    assert_int_equal(game->state.jumps, 0);
    step(game, 5);
    assert_int_equal(hash_of(game), later);
    cir_engine_free_snapshot(game->engine, snapshot);
}

static void a_picture_shows_the_present_state_without_a_tick(void **state)
{
    Game *game = *state;
    CirEngineDesc desc = describe(game, CIR_ENGINE_HEADLESS);
    desc.render_config = "core/pipelines/unlit.render_config";
    start_as(game, desc);

    CirPicture picture;
    assert_true(cir_engine_picture(game->engine, &picture, NULL));
    assert_int_equal(picture.width, 64);
    assert_int_equal(picture.height, 48);
    assert_memory_equal(&picture.pixels[4 * (24 * 64 + 31)], "\xff\0\0\xff", 4);
    assert_int_equal(cir_engine_stats(game->engine).tick, 0);
}

static void a_run_that_does_not_draw_has_no_picture(void **state)
{
    Game *game = *state;
    start_as(game, describe(game, CIR_ENGINE_NO_RENDER));

    CirPicture picture;
    CirError error;
    assert_false(cir_engine_picture(game->engine, &picture, &error));
    assert_int_equal(error.code, CIR_ERROR_UNSUPPORTED);
}

static void write_while_drawing(CirContext *context, void *data)
{
    cir_entity_destroy(context, ((Game *)data)->state.cube);
}

static void a_refused_call_is_reported_once(void **state)
{
    Game *game = *state;
    CirEngineDesc desc = describe(game, CIR_ENGINE_NO_RENDER);
    desc.game.draw = write_while_drawing;
    start_as(game, desc);
    step(game, 3);

    assert_int_equal(game->report_count, 1);
    assert_int_equal(game->last_report.code, CIR_ERROR_ACCESS);
    assert_int_equal(cir_engine_stats(game->engine).errors, 1);
}

static void count_tick(CirContext *context, void *data, float seconds)
{
    (void)context;
    (void)seconds;
    *(uint32_t *)data += 1;
}

static const CirSystem counter = {
    .name = "counter", .size = sizeof(uint32_t), .is_plain = true, .tick = count_tick};

static void a_game_can_add_systems_of_its_own(void **state)
{
    Game *game = *state;
    const CirModule module = {.name = "mine", .systems = CIR_ALL(CirSystem, &counter)};
    CirEngineDesc desc = describe(game, CIR_ENGINE_NO_RENDER);
    desc.modules = CIR_ALL(CirModule, &module);
    start_as(game, desc);
    step(game, 4);

    assert_int_equal(*(uint32_t *)cir_system_data(cir_engine_context(game->engine), &counter), 4);
    cir_engine_destroy(game->engine);
    game->engine = NULL;
}

static void fail_each_tick(CirContext *context, void *data, float seconds)
{
    (void)data;
    (void)seconds;
    cir_entity_destroy(context, (CirEntity){1000 + cir_time_tick(context), 1});
}

static void a_system_that_fails_each_tick_is_reported_once(void **state)
{
    static const CirSystem failing = {.name = "failing", .tick = fail_each_tick};
    const CirModule module = {.name = "mine", .systems = CIR_ALL(CirSystem, &failing)};

    Game *game = *state;
    CirEngineDesc desc = describe(game, CIR_ENGINE_NO_RENDER);
    desc.modules = CIR_ALL(CirModule, &module);
    start_as(game, desc);
    step(game, 5);

    assert_int_equal(game->report_count, 1);
    cir_engine_destroy(game->engine);
    game->engine = NULL;
}

static void a_picture_applies_no_edit_to_the_game(void **state)
{
    Game *game = *state;
    start_as(game, describe(game, CIR_ENGINE_HEADLESS));
    const uint64_t before = hash_of(game);

    cir_test_project_write(game->project, "b.level",
                           "entities = [{ name = \"cube\" position = [7 0 0] camera = {} }]");
    cir_test_project_write(game->project, "project.sjson", "level = \"b.level\"");
    cir_engine_refresh(game->engine);

    CirPicture picture;
    assert_true(cir_engine_picture(game->engine, &picture, NULL));
    assert_int_equal(hash_of(game), before);

    step(game, 1);
    assert_float_equal(cube_x(game), 7 + 1.0f / 60, 1e-5f);
}

static const char gun_script[] =
    "local game = {}\n"
    "function game.update(state)\n"
    "    local tick = cir.time.tick()\n"
    "    if state.shot then cir.entity.destroy(state.shot) end\n"
    "    state.shot = cir.entity.create('shot' .. tick)\n"
    "    cir.entity.add(state.shot, 'mesh')\n"
    "    if tick % 8 < 4 then\n"
    "        cir.entity.set(state.shot, 'mesh.model', 'core/models/plane')\n"
    "        cir.entity.set(state.shot, 'mesh.material', 'shot.material')\n"
    "    end\n"
    "end\n"
    "return game";

static void names_and_resources_that_come_and_go_allocate_nothing(void **state)
{
    Game *game = *state;
    cir_test_project_write(game->project, "a.lua", gun_script);
    cir_test_project_write(game->project, "shot.material", "alpha = \"mask\"");
    start_as(game, describe(game, CIR_ENGINE_NULL_GPU));

    step(game, 3000);
    const size_t before = cir_heap_usage(&game->project->heap).allocation_count;
    step(game, 101);
    assert_int_equal(cir_heap_usage(&game->project->heap).allocation_count, before);

    // The material is out of use at this tick, and stays so through the next.
    edit(game, "shot.material", "alpha = {");
    assert_int_equal(game->report_count, 0);
    step(game, 2);
    assert_int_equal(game->report_count, 1);
}

static void init_waits_for_a_broken_level_to_be_mended(void **state)
{
    Game *game = *state;
    cir_test_project_write(game->project, "a.level", "entities = [ {");
    start_as(game, describe(game, CIR_ENGINE_NO_RENDER));
    step(game, 2);
    assert_int_equal(game->init_count, 0);
    assert_int_equal(game->last_report.code, CIR_ERROR_SYNTAX);

    edit(game, "a.level", level);
    assert_int_equal(game->init_count, 1);
    assert_float_equal(cube_x(game), 1.0f / 60, 1e-6f);
}

static void another_level_restarts_the_game_once_it_can_load(void **state)
{
    Game *game = *state;
    start_as(game, describe(game, CIR_ENGINE_NULL_GPU));

    edit(game, "project.sjson", "level = \"a.level\" script = \"a.lua\" name = \"Renamed\"");
    cir_test_project_write(game->project, "b.level", "entities = 3");
    edit(game, "project.sjson", "level = \"b.level\" script = \"a.lua\"");
    assert_int_equal(game->init_count, 1);
    assert_int_equal(cir_engine_stats(game->engine).tick, 2);

    edit(game, "b.level", "entities = [{ name = \"cube\" position = [7 0 0] camera = {} }]");
    assert_int_equal(game->init_count, 2);
    assert_int_equal(cir_engine_stats(game->engine).tick, 1);
    assert_float_equal(cube_x(game), 7 + 1.0f / 60, 1e-5f);
}

static void check_steady_frames(Game *game, CirEngineMode mode)
{
    cir_test_project_write(game->project, "a.lua", busy_script);
    start_as(game, describe(game, mode));

    // Pools reach their size only once Lua's collector has been round a few times.
    step(game, 200);
    const size_t before = cir_heap_usage(&game->project->heap).allocation_count;
    step(game, 50);
    const CirRunDesc fifty = {.has_frame_limit = true, .frame_limit = 50};
    assert_true(cir_engine_run(game->engine, &fifty, NULL));

    assert_int_equal(cir_heap_usage(&game->project->heap).allocation_count, before);
    assert_true(cir_engine_stats(game->engine).triangles > 100 * 12);
    assert_int_equal(cir_engine_stats(game->engine).validation_errors, 0);
    assert_int_equal(game->report_count, 0);
}

static void a_steady_frame_allocates_nothing_on_the_null_device(void **state)
{
    check_steady_frames(*state, CIR_ENGINE_NULL_GPU);
}

static void a_steady_frame_allocates_nothing_on_vulkan(void **state)
{
    check_steady_frames(*state, CIR_ENGINE_HEADLESS);
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int engine_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_step_is_one_tick_and_one_draw),
        GAME_TEST(a_run_ends_at_its_limit_or_when_the_game_quits),
        GAME_TEST(a_restored_game_goes_the_same_way_again),
        GAME_TEST(a_picture_shows_the_present_state_without_a_tick),
        GAME_TEST(a_run_that_does_not_draw_has_no_picture),
        GAME_TEST(a_refused_call_is_reported_once),
        GAME_TEST(a_game_can_add_systems_of_its_own),
        GAME_TEST(a_system_that_fails_each_tick_is_reported_once),
        GAME_TEST(a_picture_applies_no_edit_to_the_game),
        GAME_TEST(names_and_resources_that_come_and_go_allocate_nothing),
        GAME_TEST(init_waits_for_a_broken_level_to_be_mended),
        GAME_TEST(another_level_restarts_the_game_once_it_can_load),
        GAME_TEST(a_steady_frame_allocates_nothing_on_the_null_device),
        GAME_TEST(a_steady_frame_allocates_nothing_on_vulkan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
