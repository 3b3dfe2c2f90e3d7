// What a picture shows after a correction. A player's mouse stands for the input that was guessed.
#include "draw/smoothing.h"

#include "base/math.h"
#include "cirrate/variables.h"
#include "play/player/rig.h"
#include "play/player/rig_offsets.h"
#include "support/level.h"
#include "support/test.h"

#include <math.h>

// The share of a correction that is left after six ticks, which is a tenth of a second.
#define LEFT 0.367879

static const char level[] =
    "entities = [{ name = \"hero\" player = {} mesh = \"core/models/cube\" children = ["
    "    { position = [0 0 1] mesh = \"core/models/cube\" }"
    "    { camera = {} camera_rig = { height = 2 } } ] }]";

static const char script[] =
    "return { update = function()\n"
    "    local hero, push = cir.player.entity(), cir.input.mouse_motion()\n"
    "    local wheel = cir.input.mouse_wheel()\n"
    "    hero:set_position(hero:position() + cir.vec3(push.x, 0, 0))\n"
    "    if wheel.x ~= 0 then hero:jump() end\n"
    "    if wheel.y ~= 0 then hero:set('player.yaw', wheel.y) end\n"
    "    if push.y ~= 0 then\n"
    "        hero:set_rotation(cir.rotation.from_angles(0, push.y))\n"
    "    end\n"
    "end }";

typedef struct Client {
    CirTestGame *game;
    CirRigOffsets rigs;
} Client;

typedef struct Picture {
    CirVec3 hero;
    CirVec3 child;
    CirVec3 eye;
    CirVec3 back; // Of the camera.
} Picture;

static const CirInput idle = {0};

static Client start(void)
{
    Client client = {CIR_TEST_LEVEL(level, "main.lua", script)};
    cir_smoothing_prepare(client.game->context);
    cir_test_game_step(client.game, 2);
    return client;
}

static void finish(Client *client)
{
    cir_test_assert_quiet(client->game);
    cir_test_game_destroy(client->game);
}

// Runs a tick with one input, and corrects it to another.
static void misguess(Client *client, CirInput guess, CirInput truth)
{
    CirTestGame *game = client->game;
    CirSnapshot before = {0};
    assert_true(cir_world_snapshot(game->world, &before, NULL));
    cir_world_step(game->world, &guess, 1);

    cir_rig_offsets_begin(&client->rigs, game->context);
    cir_smoothing_begin(game->context);
    assert_true(cir_world_restore(game->world, &before, NULL));
    cir_world_step(game->world, &truth, 1);
    cir_smoothing_end(game->context);
    cir_rig_offsets_end(&client->rigs, game->context);
    cir_snapshot_free(&before);
}

// Ticks on, so that the moment shown is so many ticks after the latest one's start.
static Picture look(Client *client, uint32_t ticks)
{
    CirTestGame *game = client->game;
    cir_test_game_step(game, ticks);
    const uint64_t hash = cir_test_game_hash(game);

    CirScene scene = {.heap = &game->heap};
    assert_true(cir_scene_extract(&scene, game->world, 0, NULL));
    cir_rigs_present(game->context, &scene, &(CirRigFrame){.offsets = &client->rigs});
    const Picture picture = {
        cir_affine_column(&scene.meshes.items[0].transform, 3),
        cir_affine_column(&scene.meshes.items[1].transform, 3),
        cir_affine_column(&scene.cameras.items[0].transform, 3),
        cir_affine_column(&scene.cameras.items[0].transform, 2),
    };
    cir_scene_free(&scene);
    assert_int_equal(cir_test_game_hash(game), hash);
    return picture;
}

static CirInput pushing(float metres)
{
    return (CirInput){.mouse_motion.x = metres};
}

static CirInput teleporting(float metres)
{
    return (CirInput){.mouse_motion.x = metres, .mouse_wheel.x = 1};
}

CIR_TEST(a_correction_fades_for_an_entity_its_children_and_its_camera)
{
    Client client = start();
    misguess(&client, pushing(2), idle);
    assert_vec3_near(cir_test_position(client.game, "hero"), 0, 0, 0);
    assert_vec3_near(look(&client, 0).hero, 2, 0, 0);

    const Picture later = look(&client, 6);
    assert_vec3_near(later.hero, 2 * LEFT, 0, 0);
    assert_vec3_near(later.child, 2 * LEFT, 0, 1);
    assert_vec3_near(later.eye, 2 * LEFT, 2, 0);
    assert_true(look(&client, 60).hero.x == 0);
    finish(&client);
}

CIR_TEST(a_correction_takes_in_what_is_left_of_the_one_before)
{
    Client client = start();
    misguess(&client, pushing(2), idle);
    cir_test_game_step(client.game, 5);
    misguess(&client, pushing(1), idle);
    assert_vec3_near(look(&client, 6).hero, (2 * LEFT + 1) * LEFT, 0, 0);
    finish(&client);
}

CIR_TEST(a_corrected_turn_swings_children_round_and_the_view_takes_the_short_way)
{
    Client client = start();
    misguess(&client, (CirInput){.mouse_motion.y = CIR_PI / 2}, idle);
    assert_vec3_near(look(&client, 0).child, 1, 0, 0);
    const CirVec3 child = look(&client, 6).child;
    assert_near(hypotf(child.x, child.z), 1, 1e-4);
    assert_in_range(child.x * 100, 40, 70);

    misguess(&client, (CirInput){.mouse_wheel.y = 170}, (CirInput){.mouse_wheel.y = -170});
    const float yaw = (float)(-170 - 20 * LEFT) * CIR_DEGREES;
    assert_vec3_near(look(&client, 6).back, sinf(yaw), 0, cosf(yaw));
    finish(&client);
}

CIR_TEST(a_teleport_is_not_smoothed_in_whichever_run_it_comes)
{
    Client client = start();
    misguess(&client, teleporting(2), idle);
    assert_vec3_near(look(&client, 1).hero, 0, 0, 0);

    misguess(&client, idle, teleporting(1));
    assert_vec3_near(look(&client, 1).eye, 1, 2, 0);

    misguess(&client, pushing(2), idle);
    const CirInput away = teleporting(1);
    cir_world_step(client.game->world, &away, 1);
    assert_vec3_near(look(&client, 0).hero, 2, 0, 0);
    finish(&client);
}

CIR_TEST(a_far_correction_or_a_rewind_or_no_smoothing_shows_the_truth_at_once)
{
    Client client = start();
    CirTestGame *game = client.game;
    misguess(&client, pushing(5), idle);
    assert_vec3_near(look(&client, 1).hero, 0, 0, 0);

    CirSnapshot earlier = {0};
    assert_true(cir_world_snapshot(game->world, &earlier, NULL));
    misguess(&client, pushing(2), idle);
    assert_true(cir_world_restore(game->world, &earlier, NULL));
    cir_snapshot_free(&earlier);
    assert_vec3_near(look(&client, 2).hero, 0, 0, 0);

    cir_variable_set(game->context, "net.smoothing", (CirAny){&cir_type_float});
    misguess(&client, pushing(2), idle);
    assert_vec3_near(look(&client, 0).hero, 0, 0, 0);
    finish(&client);
}

int smoothing_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_correction_fades_for_an_entity_its_children_and_its_camera),
        cmocka_unit_test(a_correction_takes_in_what_is_left_of_the_one_before),
        cmocka_unit_test(a_corrected_turn_swings_children_round_and_the_view_takes_the_short_way),
        cmocka_unit_test(a_teleport_is_not_smoothed_in_whichever_run_it_comes),
        cmocka_unit_test(a_far_correction_or_a_rewind_or_no_smoothing_shows_the_truth_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
