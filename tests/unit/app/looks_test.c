// What a client shows while it guesses another player's input, and corrects itself.
#include "app/net/looks/looks.h"

#include "app/engine.h"
#include "base/math.h"
#include "fx/decals/decals.h"
#include "fx/particles/particles.h"
#include "play/player/audience.h"
#include "support/level.h"
#include "support/test.h"
#include "ui/canvas_service.h"

enum {
    NEVER = 1000
};

static const char config[] =
    "layer_configs = { default = [{ name = \"all\" render_targets = \"back_buffer\" }] }\n"
    "viewports = { default = { layer_config = \"default\" } }";

static const char range[] =
    "entities = [{ name = \"target\" mesh = { model = \"core/models/cube\" }"
    "              collider = {} } { camera = {} position = [0 0 5] }]";

static const char script[] = "return { update = function()\n"
                             "    if cir.input.pressed('space', 1) then\n"
                             "        cir.effect.play('core/effects/sparks.effect', { 0, 0, 0 })\n"
                             "        cir.decal.add({ 0, 0.5, 0 }, { 0, 1, 0 })\n"
                             "        cir.canvas.line({ 0, 0, 0 }, { 1, 0, 0 }, nil, 5)\n"
                             "        cir.entity.find('target'):set_position({ 0.25, 0, 0 })\n"
                             "    end\n"
                             "end }";

typedef struct Client {
    CirTestProject *project;
    CirEngine *engine;
    CirContext *context;
    CirPrediction prediction;
    uint64_t shot_tick; // When the other player is believed to fire.
} Client;

static void get_input(void *data, uint64_t tick, CirMatchInput *input)
{
    const Client *client = data;
    *input = (CirMatchInput){0};
    cir_input_set_key(&input->players[1], CIR_KEY_SPACE, tick == client->shot_tick);
}

static bool wants_no_hash(void *data, uint64_t tick)
{
    (void)data;
    (void)tick;
    return false;
}

static void confirm(void *data, uint64_t tick, uint64_t hash)
{
    (void)data;
    (void)tick;
    (void)hash;
}

static void start(Client *client, const char *level)
{
    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_project_write(project, "project.sjson",
                           "script = \"main.lua\" level = \"range.level\" "
                           "render_config = \"bare.render_config\"");
    cir_test_project_write(project, "main.lua", script);
    cir_test_project_write(project, "range.level", level);
    cir_test_project_write(project, "bare.render_config", config);

    const CirEngineDesc desc = {
        .project = project->folder.text,
        .mode = CIR_ENGINE_NULL_GPU,
        .worker_count = 1,
        .heap = &project->heap,
    };
    *client = (Client){project, cir_engine_create(&desc, NULL)};
    assert_non_null(client->engine);
    client->context = cir_engine_context(client->engine);
    assert_true(cir_engine_step(client->engine, NULL));
    client->prediction = (CirPrediction){client->engine, cir_looks_watcher(client->context)};
}

static void finish(Client *client)
{
    cir_prediction_free(&client->prediction);
    cir_engine_destroy(client->engine);
    cir_test_project_destroy(client->project);
}

static void follow(Client *client, uint64_t shot_tick, uint64_t known, uint64_t target)
{
    const CirTickSource source = {client, get_input, wants_no_hash, confirm};
    client->shot_tick = shot_tick;
    assert_true(cir_prediction_follow(&client->prediction, &source, known, target, NULL));
}

static void assert_shown(const Client *client, uint32_t effects, uint32_t marks)
{
    const CirDecals *decals = cir_system_data(client->context, &cir_decal_system);
    assert_int_equal(cir_particles_of(client->context)->swarm.playing.count, effects);
    assert_int_equal(decals->mark_count, marks);
    assert_int_equal(cir_canvas_service(client->context)->canvas.items.count, marks);
}

static float drawn_target(const Client *client)
{
    CirScene scene = {.heap = client->context->heap};
    assert_true(cir_scene_extract(&scene, client->context->world, 0, NULL));
    const float x = cir_affine_column(&scene.meshes.items[0].transform, 3).x;
    cir_scene_free(&scene);
    return x;
}

CIR_TEST(what_another_player_does_is_seen_late_but_once_and_a_wrong_guess_leaves_no_mark)
{
    Client client;
    start(&client, range);
    follow(&client, NEVER, 2, 10);
    assert_shown(&client, 0, 0);

    follow(&client, 6, 2, 10);
    assert_shown(&client, 1, 1);
    assert_near(drawn_target(&client), 0, 1e-5);

    // The same shot, as other corrections move it about: to the latest tick, and past it.
    follow(&client, 4, 2, 10);
    assert_shown(&client, 1, 1);
    follow(&client, 9, 2, 10);
    assert_shown(&client, 1, 1);
    follow(&client, 11, 2, 12);
    assert_shown(&client, 1, 1);

    // Sparks that have flown are not called back.
    follow(&client, NEVER, 14, 14);
    assert_shown(&client, 1, 0);

    follow(&client, 20, 14, 24);
    follow(&client, 20, 80, 80);
    assert_shown(&client, 2, 1);
    assert_near(drawn_target(&client), 0.25, 1e-5);
    finish(&client);
}

// For each camera, the share of the screen's width that it takes.
static void assert_widths(const Client *client, CirAudience audience, CirVec3 widths)
{
    CirScene scene = {.heap = client->context->heap};
    cir_audience_set(client->context, audience);
    assert_true(cir_scene_extract(&scene, client->context->world, 1, NULL));
    cir_rigs_present(client->context, &scene, &(CirRigFrame){1});
    for (uint32_t i = 0; i < 3; i++) {
        const CirSceneCamera *camera = &scene.cameras.items[i];
        assert_near(camera->is_idle ? 0 : camera->values.area.z, widths.raw[i], 1e-6);
    }
    cir_scene_free(&scene);
}

#define PLAYER(index, eye) "{ player = " #index " children = [{ " eye " }] }"
#define RIG "camera = {} camera_rig = {}"

CIR_TEST(a_machine_splits_its_screen_between_its_own_players_only)
{
    Client client;
    start(&client, "entities = [" PLAYER(0, RIG) PLAYER(1, RIG) PLAYER(2, RIG) "]");
    assert_widths(&client, (CirAudience){.elsewhere = 1 | 4}, (CirVec3){{0, 1, 0}});
    assert_widths(&client, (CirAudience){.elsewhere = 2}, (CirVec3){{0.5f, 0, 0.5f}});
    finish(&client);
}

CIR_TEST(a_split_that_the_game_has_made_itself_closes_up)
{
    Client client;
    start(&client,
          "entities = [" PLAYER(0, "camera = { area = [0 0 0.5 1] }") PLAYER(
              1, "camera = { area = [0.5 0 0.5 1] }") "{ camera = { area = [0 0 0.25 0.25] } }]");
    assert_widths(&client, (CirAudience){0}, (CirVec3){{0.5f, 0.5f, 0.25f}});
    assert_widths(&client, (CirAudience){.elsewhere = 1}, (CirVec3){{0, 1, 0.25f}});
    finish(&client);
}

int looks_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            what_another_player_does_is_seen_late_but_once_and_a_wrong_guess_leaves_no_mark),
        cmocka_unit_test(a_machine_splits_its_screen_between_its_own_players_only),
        cmocka_unit_test(a_split_that_the_game_has_made_itself_closes_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
