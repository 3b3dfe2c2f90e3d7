// Playing clips, programs of poses and blend shapes; and how they are saved and reloaded.
#include "walker.h"

#include "anim/animator/animators.h"
#include "base/name.h"
#include "cirrate/worlds.h"
#include "script/lua/game.h"
#include "world/state_stream.h"

#include <math.h>
#include <string.h>

#define HERO(keys) WALKER_LEVEL("entities = [{ " WALKER(keys) "}]")

static void play(CirTestGame *game, const char *clip, CirPlayOptions options)
{
    cir_animation_play(game->context, cir_test_entity(game, "hero"), clip, &options);
}

static void finish(CirTestGame *game)
{
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(a_model_plays_its_own_clip_at_its_worlds_pace)
{
    const char *level = "entities = [{ name = \"hero\" position = [10 0 0] "
                        "mesh = { model = \"parts/walker.gltf\" } "
                        "animator = { clip = \"Lift\" } }]";
    CirTestGame *game = WALKER_LEVEL(level);
    CirContext *context = game->context;
    const CirEntity hero = cir_test_entity(game, "hero");
    const CirWorldId world = cir_entity_world(context, hero);
    assert_joint_at(game, "hand", 12, 1, 0);

    cir_test_game_step(game, 75);
    assert_joint_at(game, "hand", 12, 1.25, 0);
    assert_near(cir_animation_time(context, hero), 0.25, 1e-4);

    cir_world_set_time_scale(context, world, 0.5f);
    cir_test_game_step(game, 30);
    assert_joint_at(game, "hand", 12, 1.5, 0);

    cir_world_set_paused(context, world, true);
    cir_test_game_step(game, 30);
    assert_joint_at(game, "hand", 12, 1.5, 0);

    cir_animation_set_time(context, hero, 0.9f);
    cir_test_game_step(game, 1);
    assert_joint_at(game, "hand", 12, 1.9, 0);
    finish(game);
}

CIR_TEST(clips_hold_their_end_reverse_and_start_again)
{
    CirTestGame *game = HERO("clip = \"Lift\" loop = \"once\" speed = 2");
    const CirEntity hero = cir_test_entity(game, "hero");
    cir_test_game_step(game, 100);
    assert_joint_at(game, "hips", 0, 2, 0);
    assert_true(cir_animation_has_ended(game->context, hero));

    cir_animation_set_speed(game->context, hero, -0.5f);
    cir_test_game_step(game, 15);
    assert_joint_at(game, "hips", 0, 1.75, 0);

    play(game, "Lift", (CirPlayOptions){.speed = 0.25f});
    cir_test_game_step(game, 12);
    assert_joint_at(game, "hips", 0, 1.85, 0);

    play(game, "Lift", (CirPlayOptions){.restart = true});
    cir_test_game_step(game, 3);
    assert_joint_at(game, "hips", 0, 1.1, 0);
    finish(game);
}

CIR_TEST(a_fade_is_even_and_no_interruption_makes_a_jump)
{
    CirTestGame *game = HERO("clip = \"Swing\"");
    cir_test_game_step(game, 1);
    play(game, "Still", (CirPlayOptions){.fade = 1});
    cir_test_game_step(game, 15);
    assert_joint_at(game, "hips", 0, 2, 0);

    // Each fade moves the hips by at most 4 metres a second, and at most 8 are kept.
    for (uint32_t i = 0; i < 40; i++) {
        const float before = walker_joint(game, "hips").y;
        play(game, i % 2 == 0 ? "Swing" : "Still", (CirPlayOptions){.fade = 1});
        cir_test_game_step(game, 4);
        assert_near(walker_joint(game, "hips").y, before, 0.6);
    }

    cir_test_game_step(game, 60);
    cir_animation_stop(game->context, cir_test_entity(game, "hero"), 0.5f);
    cir_test_game_step(game, 15);
    assert_joint_at(game, "hips", 0, 3, 0);
    cir_test_game_step(game, 16);
    assert_joint_at(game, "hand", 2, 1, 0);
    finish(game);
}

CIR_TEST(a_program_blends_sets_and_adds_within_weight_sets)
{
    CirTestGame *game = HERO("clip = \"Still\"");
    CirContext *context = game->context;
    const CirEntity hero = cir_test_entity(game, "hero");

    // Half of a half of the way to 5 metres up, with the arm from Swing alone, at 45 degrees.
    cir_poses_rest(context, hero);
    cir_poses_sample(context, hero, "Still", 0, 0);
    cir_poses_blend(context, hero, 0.5f, "half");
    cir_poses_sample(context, hero, "Swing", 0.5f, 0);
    cir_poses_set(context, hero, "arms");
    cir_test_game_step(game, 3);
    assert_joint_at(game, "hand", 1 + sqrt(0.5), 2 + sqrt(0.5), 0);

    // Another 45 degrees, and a quarter of a metre. The mask keeps the last from the hips.
    cir_poses_sample(context, hero, "Swing", 0.5f, 0);
    cir_poses_sample(context, hero, "Bend", 0.5f, 0);
    cir_poses_add(context, hero, 1, "");
    cir_poses_sample(context, hero, "Raise", 0, 1);
    cir_poses_add(context, hero, 0.5f, "");
    cir_poses_sample(context, hero, "Raise", 0.5f, 0);
    cir_poses_add(context, hero, 1, "arms");
    cir_test_game_step(game, 30);
    assert_joint_at(game, "hand", 1, 2.25, 0);

    cir_poses_clear(context, hero);
    cir_test_game_step(game, 1);
    assert_joint_at(game, "hand", 2, 1, 0);
    finish(game);
}

CIR_TEST(a_held_shape_outweighs_the_clip_until_it_is_released)
{
    CirTestGame *game = HERO("clip = \"Grin\"");
    CirContext *context = game->context;
    const CirEntity hero = cir_test_entity(game, "hero");

    cir_animation_set_shape(context, hero, "blink", 0.7f);
    cir_test_game_step(game, 15);
    assert_near(cir_animation_shape(context, hero, "smile"), 0.25, 0.01);
    assert_near(cir_puppet_drawn(game->world, hero.index)->latest.shapes[1], 0.7, 1e-6);

    cir_animation_set_shape(context, hero, "smile", 2);
    cir_animation_release_shape(context, hero, "blink");
    cir_test_game_step(game, 1);
    assert_near(cir_puppet_drawn(game->world, hero.index)->latest.shapes[0], 2, 1e-6);
    assert_near(cir_animation_shape(context, hero, "blink"), 0, 0.01);
    finish(game);
}

static void assert_failed(CirTestGame *game, CirErrorCode code, const char *part)
{
    const CirError error = cir_test_game_take_error(game, code);
    assert_contains(error.message, part);
}

CIR_TEST(mistakes_say_what_was_meant)
{
    CirTestGame *game = WALKER_LEVEL("entities = [{\n" WALKER("\nclip = \"Wlak\"") "}]");
    CirContext *context = game->context;
    const CirEntity hero = cir_test_entity(game, "hero");

    cir_test_game_step(game, 3);
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_int_equal(game->diagnostics->kept[0].place.line, 3);
    assert_contains(game->diagnostics->kept[0].message, "did you mean \"Walk\"");

    cir_animation_play(context, hero, "Rum", NULL);
    assert_failed(game, CIR_ERROR_UNKNOWN, "did you mean \"Run\"");
    cir_animation_joint_position(context, hero, "hamd");
    assert_failed(game, CIR_ERROR_UNKNOWN, "did you mean \"hand\"");
    cir_animation_set_shape(context, hero, "smiel", 1);
    assert_failed(game, CIR_ERROR_UNKNOWN, "did you mean \"smile\"");
    cir_poses_blend(context, hero, 1, "armz");
    assert_failed(game, CIR_ERROR_UNKNOWN, "did you mean \"arms\"");
    cir_poses_blend(context, hero, 1, "");
    assert_failed(game, CIR_ERROR_VALUE, "joins two poses");
    play(game, "Run", (CirPlayOptions){.speed = NAN});
    assert_true(cir_call_take_error(context, NULL));

    for (uint32_t i = 0; i <= CIR_MAX_POSE_DEPTH; i++) {
        cir_poses_rest(context, hero);
    }
    assert_failed(game, CIR_ERROR_LIMIT, "at most");
    cir_test_game_step(game, 1);
    assert_contains(game->diagnostics->kept[1].message, "leave 8 poses");
    cir_test_game_destroy(game);
}

#define WALKER_MESH "mesh = \"parts/walker.gltf\" "
#define WALKER_ANIMATOR "animator = \"" WALKER_FILE "\" "

CIR_TEST(a_slip_in_a_level_is_reported_once_at_its_line)
{
    static const struct {
        const char *keys; // What is to blame is on the second line.
        const char *message;
    } cases[] = {
        {"mesh = \"other.gltf\"\n" WALKER_ANIMATOR, "but the mesh is \"other.gltf\""},
        {WALKER_ANIMATOR "children = [{\n" WALKER_MESH "}]", "move the parent's `animator`"},
        {"animator = {} children = [{\n" WALKER_MESH "}]", "move the parent's `animator`"},
        {"\nanimator = { clip = \"Run\" }", "no model to play it on"},
        {"children = [{\nattachment = \"hand\" }]", "attachment.joint: the parent has no mesh"},
        {WALKER_MESH "ragdoll = {}\n" WALKER_ANIMATOR, "that has a `ragdoll`"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const CirPath level = cir_path_format("entities = [{ %s }]", cases[i].keys);
        CirTestGame *game =
            WALKER_LEVEL(level.text, "other.gltf", walker_text("parts/walker.gltf"));
        cir_test_game_step(game, 3);
        assert_int_equal(game->diagnostics->kept_count, 1);
        assert_contains(game->diagnostics->kept[0].message, cases[i].message);
        assert_int_equal(game->diagnostics->kept[0].place.line, 2);
        cir_test_game_destroy(game);
    }
}

CIR_TEST(extracting_from_a_clip_that_goes_nowhere_is_warned_of)
{
    CirTestGame *game = HERO("");
    cir_test_game_edit(game, WALKER_FILE,
                       "model = \"parts/walker.gltf\" clips = {\n"
                       "Lift = { root_motion = \"extract\" }\n"
                       "Meant = { source = \"Lift\" root_motion = \"extract\" root = \"hips\" } }");
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_true(game->diagnostics->kept[0].is_warning);
    assert_int_equal(game->diagnostics->kept[0].place.line, 2);
    assert_contains(game->diagnostics->kept[0].message, "holds a character still");
    cir_test_game_destroy(game);
}

CIR_TEST(a_flag_for_looping_lists_the_choices)
{
    CirTestGame *game = HERO("");
    cir_test_game_edit(game, "main.lua",
                       "return { init = function()\n"
                       "cir.animation.play(cir.entity.find('hero'), 'Run', { loop = true }) end }");
    cir_lua_game_load(game->context, cir_name("main.lua"));
    cir_test_game_step(game, 1);
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_contains(game->diagnostics->kept[0].message, "once, repeat");
    cir_test_game_destroy(game);
}

static void start_everything(CirTestGame *game)
{
    const CirEntity hero = cir_test_entity(game, "hero");
    cir_poses_sample(game->context, hero, "Walk", 0, 1);
    cir_poses_sample(game->context, hero, "Swing", 0, 0.7f);
    cir_poses_blend(game->context, hero, 0.8f, "half");
    cir_animation_set_shape(game->context, hero, "blink", 0.3f);
    play(game, "Lift", (CirPlayOptions){.fade = 3});
    cir_test_game_step(game, 20);
}

CIR_TEST(a_restore_gives_the_same_pose_before_any_tick_and_none_allocates)
{
    CirTestGame *game = HERO("");
    CirTestGame *other = HERO("clip = \"Run\"");
    start_everything(game);

    // What is asked for after a tick is state, but does not show yet.
    play(game, "Still", (CirPlayOptions){.fade = 2});
    const CirVec3 hand = walker_joint(game, "hand");
    cir_test_carry_state(game, other);
    assert_memory_equal(walker_joint(other, "hand").raw, hand.raw, sizeof hand);

    cir_test_game_step(other, 20);
    cir_test_assert_rewinds(game, 20);
    assert_true(cir_test_game_hash(game) == cir_test_game_hash(other));

    const size_t allocation_count = game->heap.allocation_count;
    cir_test_game_step(game, 200);
    assert_int_equal(game->heap.allocation_count, allocation_count);
    finish(game);
    finish(other);
}

static void raise_hand(void *data, const CirPuppet *puppet, CirLocalPose pose, CirAffine *matrices)
{
    (void)data;
    CirJointPose hand = cir_pose_joint(pose, 2);
    hand.position.y = 3;
    cir_pose_set_joint(pose, 2, &hand);
    cir_pose_matrices(&puppet->set->skeleton, pose, matrices);
}

CIR_TEST(a_modified_pose_is_saved_and_lasts_one_tick)
{
    CirTestGame *game = HERO("");
    CirTestGame *other = HERO("");
    cir_puppets(game->context).items[0]->modifier = (CirPoseModifier){raise_hand};
    cir_test_game_step(game, 1);

    cir_test_carry_state(game, other);
    assert_joint_at(other, "hand", 2, 4, 0);
    cir_test_game_step(other, 1);
    assert_joint_at(other, "hand", 2, 1, 0);
    finish(game);
    finish(other);
}

// The value whose path has `part` in it, or "".
static const char *find_listed(const CirStateLister *lister, const char *part)
{
    const char *entries = (const char *)lister->entries.bytes;
    for (size_t at = 0; at < lister->entries.size; at += strlen(entries + at) + 1) {
        if (strstr(entries + at, part) != NULL) {
            return entries + at + strlen(entries + at) + 1;
        }
    }
    return "";
}

CIR_TEST(saves_are_listed_and_damaged_ones_are_refused_or_play)
{
    CirTestGame *game = HERO("root_motion = false");
    CirContext *context = game->context;
    CirAnimators *animators = cir_animators_of(context);
    start_everything(game);

    CirError error;
    CirBuffer bytes = {.heap = &game->heap};
    assert_true(cir_animators_save(context, animators, &(CirStateWriter){&bytes}, &error));

    CirStateLister lister = {.entries = {.heap = &game->heap}};
    assert_true(cir_animators_list(&(CirStateReader){bytes.bytes, bytes.size}, &lister, &error));
    assert_contains(find_listed(&lister, ".own[1]"), "sample \"Swing\"");
    cir_buffer_free(&lister.entries);

    // The file's name is left alone, since each other name would be compiled.
    const size_t first = sizeof(CirEntity) + sizeof(uint32_t) + sizeof WALKER_FILE;
    for (size_t i = first; i < bytes.size; i++) {
        CirStateReader cut = {bytes.bytes, i};
        assert_false(cir_animators_restore(context, animators, &cut, &error));

        bytes.bytes[i] ^= 0x43;
        CirStateReader whole = cir_state_reader_of(&bytes);
        if (cir_animators_restore(context, animators, &whole, &error)) {
            assert_true(cir_animators_rebuild(context, animators, NULL, &error));
            cir_test_game_step(game, 1);
        }
        bytes.bytes[i] ^= 0x43;
    }

    cir_buffer_free(&bytes);
    cir_test_game_destroy(game);
}

CIR_TEST(an_edit_keeps_what_is_playing_by_name)
{
    CirTestGame *game = HERO("clip = \"Rise\"");
    const CirEntity hero = cir_test_entity(game, "hero");
    const char *const model = "model = \"parts/walker.gltf\" ";
    cir_test_game_edit(game, WALKER_FILE,
                       cir_path_format("%s clips = { Rise = { source = \"Lift\" } }", model).text);
    cir_test_game_step(game, 15);
    assert_joint_at(game, "hips", 0, 1.25, 0);

    const CirPath moved = cir_path_format("%s clips = { First = { source = \"Run\" } "
                                          "Rise = { source = \"Lift\" start = 0.5 } }",
                                          model);
    cir_test_game_edit(game, WALKER_FILE, moved.text);
    assert_joint_at(game, "hips", 0, 1.75, 0);
    cir_test_game_step(game, 6);
    assert_near(cir_animation_time(game->context, hero), 0.35, 1e-4);
    cir_test_assert_quiet(game);

    cir_test_game_edit(game, WALKER_FILE, model);
    cir_test_game_step(game, 2);
    assert_joint_at(game, "hips", 0, 1, 0);
    assert_contains(game->diagnostics->kept[0].message, "no clip \"Rise\"");
    cir_test_game_destroy(game);
}

static uint64_t hash_crowd(uint32_t worker_count)
{
    CirTestGame *game =
        cir_test_game_create(&(CirTestGameDesc){.worker_count = worker_count, .has_project = true});
    CirContext *context = game->context;
    cir_test_game_edit(game, "parts/walker.gltf", walker_text("parts/walker.gltf"));
    cir_test_game_edit(game, WALKER_FILE, walker_text(WALKER_FILE));

    CirAnimator animator = CIR_ANIMATOR_DEFAULTS;
    animator.file = cir_name(WALKER_FILE);
    animator.clip = cir_name("Swing");
    for (uint32_t i = 0; i < 300; i++) {
        animator.speed = 0.01f * (float)i;
        const CirEntity entity = cir_entity_create(context, "", CIR_NO_ENTITY);
        cir_component_set(context, &cir_animator_component, entity, &animator);
    }
    cir_test_game_step(game, 5);

    uint64_t hash = 0;
    const CirPuppets puppets = cir_puppets(context);
    for (uint32_t i = 0; i < puppets.count; i++) {
        const CirPuppet *puppet = puppets.items[i];
        assert_int_equal(puppet->joint_count, 4);
        hash = cir_hash_more(hash, puppet->latest.matrices, 4 * sizeof(CirAffine));
    }
    finish(game);
    return hash;
}

CIR_TEST(poses_have_the_same_bits_with_any_worker_count)
{
    assert_true(hash_crowd(1) == hash_crowd(5));
}

int animator_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_plays_its_own_clip_at_its_worlds_pace),
        cmocka_unit_test(clips_hold_their_end_reverse_and_start_again),
        cmocka_unit_test(a_fade_is_even_and_no_interruption_makes_a_jump),
        cmocka_unit_test(a_program_blends_sets_and_adds_within_weight_sets),
        cmocka_unit_test(a_held_shape_outweighs_the_clip_until_it_is_released),
        cmocka_unit_test(mistakes_say_what_was_meant),
        cmocka_unit_test(a_slip_in_a_level_is_reported_once_at_its_line),
        cmocka_unit_test(extracting_from_a_clip_that_goes_nowhere_is_warned_of),
        cmocka_unit_test(a_flag_for_looping_lists_the_choices),
        cmocka_unit_test(a_restore_gives_the_same_pose_before_any_tick_and_none_allocates),
        cmocka_unit_test(a_modified_pose_is_saved_and_lasts_one_tick),
        cmocka_unit_test(saves_are_listed_and_damaged_ones_are_refused_or_play),
        cmocka_unit_test(an_edit_keeps_what_is_playing_by_name),
        cmocka_unit_test(poses_have_the_same_bits_with_any_worker_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
