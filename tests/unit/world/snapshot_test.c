#include "base/name.h"
#include "cirrate/draw.h"
#include "cirrate/rotation.h"
#include "cirrate/system.h"
#include "cirrate/transform.h"
#include "cirrate/variables.h"
#include "draw/scene.h"
#include "support/game.h"
#include "world/random.h"

enum {
    KEPT_COUNT = 64,
    TICK_COUNT = 60,
};

// A game that spawns, moves, reparents and destroys at random, steered by its input.
typedef struct Chaos {
    CirEntity kept[KEPT_COUNT];
} Chaos;

static CirEntity pick(CirContext *context, const Chaos *chaos)
{
    const CirEntity entity = chaos->kept[cir_random_integer(context, 0, KEPT_COUNT - 1)];
    return cir_entity_exists(context, entity) ? entity : CIR_NO_ENTITY;
}

static void spawn(CirContext *context, Chaos *chaos)
{
    static const char *const names[] = {"", "bat", "rat"};
    const char *name = names[cir_random_integer(context, 0, 2)];
    const CirEntity entity = cir_entity_create(context, name, pick(context, chaos));
    chaos->kept[cir_random_integer(context, 0, KEPT_COUNT - 1)] = entity;

    CirMesh mesh = CIR_MESH_DEFAULTS;
    mesh.model = cir_name(name[0] == 'b' ? "bat.glb" : "rat.glb");
    cir_component_set(context, &cir_mesh_component, entity, &mesh);
}

static void disturb(CirContext *context, Chaos *chaos, CirEntity entity)
{
    const CirEntity bat = cir_entity_find(context, "bat");
    switch (cir_random_integer(context, 0, 15)) {
    case 0:
        cir_entity_destroy(context, entity);
        break;
    case 1:
        // This may be a cycle, which is refused.
        cir_entity_set_parent(context, entity, pick(context, chaos), false);
        cir_call_take_error(context, NULL);
        break;
    case 2:
        cir_entity_remove(context, entity, "mesh");
        cir_entity_add(context, entity, "camera");
        break;
    case 3:
        cir_entity_look_at(context, entity,
                           cir_entity_position(context, cir_entity_is_null(bat) ? entity : bat),
                           (CirVec3){{0}});
        break;
    default:
        cir_entity_set_position(context, entity, cir_random_direction(context));
    }
}

static void tick_chaos(CirContext *context, void *data, float seconds)
{
    const int spawn_count = cir_input_held(context, CIR_KEY_W, 0) ? 8 : 2;
    for (int i = 0; i < spawn_count; i++) {
        spawn(context, data);
    }
    for (int i = 0; i < 20; i++) {
        const CirEntity entity = pick(context, data);
        if (!cir_entity_is_null(entity)) {
            disturb(context, data, entity);
        }
    }

    // A crowd that is large enough to be shared among the workers.
    const CirEntity crowd = cir_entity_find(context, "crowd");
    const float yaw = cir_input_mouse_motion(context, 0).x * seconds;
    cir_entity_set_rotation(context, crowd, cir_rotation_from_angles(context, 0, yaw, 0));

    CirAny score = cir_variable_get(context, "chaos.score");
    score.as.integer += cir_random_integer(context, 0, 9);
    cir_variable_set_state(context, "chaos.score", score);
}

static const CirSystem chaos_system = {
    .name = "chaos",
    .size = sizeof(Chaos),
    .is_plain = true,
    .tick = tick_chaos,
};
static const CirVariableDesc score = {"chaos.score", .initial = {&cir_type_int}, .is_state = true};
static const CirModule chaos_module = {
    .name = "chaos",
    .systems = CIR_ALL(CirSystem, &chaos_system),
    .variables = CIR_ALL(CirVariableDesc, &score),
};
static const CirRegistry registry = {
    CIR_ALL(CirModule, &cir_base_module, &cir_world_module, &cir_draw_module, &chaos_module)};

static CirTestGame *create_game(uint32_t worker_count, uint64_t seed, int crowd_size)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){&registry, worker_count, seed});
    const CirEntity crowd = cir_entity_create(game->context, "crowd", CIR_NO_ENTITY);
    for (int i = 0; i < crowd_size; i++) {
        const CirEntity member = cir_entity_create(game->context, "", crowd);
        cir_entity_set_local_position(game->context, member, (CirVec3){{(float)i, 1, 0}});
        cir_component_set(game->context, &cir_mesh_component, member,
                          &(CirMesh){.model = cir_name("rat.glb")});
    }
    return game;
}

// Runs one tick with input that depends only on its number.
static void play_tick(CirTestGame *game)
{
    CirRandom random = {cir_world_tick(game->world)};
    CirInput input = {.mouse_motion = {{(float)cir_random_up_to(&random, 100), 0}}};
    cir_input_set_key(&input, CIR_KEY_W, cir_random_up_to(&random, 1));
    cir_world_step(game->world, &input, 1);
    assert_int_equal(game->diagnostics->kept_count, 0);
}

// The hash of the state leaves out world matrices, so they are compared through the picture.
static uint64_t hash_picture(CirTestGame *game, float fraction)
{
    CirScene scene = {.heap = &game->heap};
    assert_true(cir_scene_extract(&scene, game->world, fraction, NULL));
    const uint64_t hash = cir_hash(scene.meshes.items, scene.meshes.count * sizeof(CirSceneMesh));
    cir_scene_free(&scene);
    return hash;
}

CIR_TEST(the_game_is_the_same_for_any_number_of_workers_and_whether_or_not_it_is_drawn)
{
    CirTestGame *games[] = {create_game(1, 5, 5000), create_game(2, 5, 5000),
                            create_game(7, 5, 5000)};
    for (int tick = 0; tick < TICK_COUNT; tick++) {
        for (uint32_t i = 0; i < CIR_COUNT(games); i++) {
            play_tick(games[i]);
        }

        assert_int_equal(hash_picture(games[1], 0.25f), hash_picture(games[2], 0.25f));
        assert_int_equal(cir_test_game_hash(games[1]), cir_test_game_hash(games[0]));
        assert_int_equal(cir_test_game_hash(games[2]), cir_test_game_hash(games[0]));
    }

    assert_int_equal(hash_picture(games[2], 1), hash_picture(games[0], 1));
    for (uint32_t i = 0; i < CIR_COUNT(games); i++) {
        cir_test_game_destroy(games[i]);
    }
}

static void check_restoring(uint64_t seed)
{
    CirTestGame *game = create_game(1, seed, 10);
    CirTestGame *stranger = create_game(2, seed + 1, 200);

    CirSnapshot snapshot = {0};
    uint64_t hashes[TICK_COUNT + 1];
    const uint64_t saved_tick = 1 + seed * 7 % (TICK_COUNT - 1);
    for (uint64_t tick = 1; tick <= TICK_COUNT; tick++) {
        play_tick(game);
        hashes[tick] = cir_test_game_hash(game);
        if (tick == saved_tick) {
            assert_true(cir_world_snapshot(game->world, &snapshot, NULL));
        }
    }
    const uint64_t picture = hash_picture(game, 0.5f);

    CirTestGame *const targets[] = {game, stranger};
    for (uint32_t i = 0; i < CIR_COUNT(targets); i++) {
        assert_true(cir_world_restore(targets[i]->world, &snapshot, NULL));
        assert_int_equal(cir_test_game_hash(targets[i]), hashes[saved_tick]);
        for (uint64_t tick = saved_tick + 1; tick <= TICK_COUNT; tick++) {
            play_tick(targets[i]);
            assert_int_equal(cir_test_game_hash(targets[i]), hashes[tick]);
        }
        assert_int_equal(hash_picture(targets[i], 0.5f), picture);
    }

    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(stranger);
    cir_test_game_destroy(game);
}

CIR_TEST(a_restored_game_plays_on_as_the_original_did)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        check_restoring(seed);
    }
}

CIR_TEST(the_hash_notices_each_part_of_the_state)
{
    CirTestGame *game = create_game(1, 0, 0);
    CirContext *context = game->context;
    const CirEntity crowd = cir_entity_find(context, "crowd");

    uint64_t hashes[7];
    hashes[0] = cir_test_game_hash(game);
    cir_random_number(context);
    hashes[1] = cir_test_game_hash(game);
    cir_entity_set_scale(context, crowd, (CirVec3){{1, 1, 2}});
    hashes[2] = cir_test_game_hash(game);
    cir_entity_add(context, crowd, "sky");
    hashes[3] = cir_test_game_hash(game);
    cir_entity_set(context, crowd, "sky.hidden", (CirAny){&cir_type_bool, {.boolean = true}});
    hashes[4] = cir_test_game_hash(game);
    cir_variable_set_state(context, "chaos.score", (CirAny){&cir_type_int, {.integer = 1}});
    hashes[5] = cir_test_game_hash(game);
    ((Chaos *)cir_system_data(context, &chaos_system))->kept[3] = crowd;
    hashes[6] = cir_test_game_hash(game);

    for (uint32_t i = 1; i < CIR_COUNT(hashes); i++) {
        assert_int_not_equal(hashes[i], hashes[i - 1]);
    }
    cir_test_game_destroy(game);
}

CIR_TEST(a_snapshot_of_another_kind_of_world_is_refused_and_changes_nothing)
{
    CirTestGame *game = create_game(1, 0, 3);
    CirTestGame *other = cir_test_game_create(&(CirTestGameDesc){0});
    const uint64_t hash = cir_test_game_hash(game);

    CirError error;
    CirSnapshot snapshot = {0};
    assert_false(cir_world_restore(game->world, &snapshot, &error));
    assert_true(cir_world_snapshot(other->world, &snapshot, NULL));
    assert_false(cir_world_restore(game->world, &snapshot, &error));
    assert_int_equal(error.code, CIR_ERROR_FORMAT);
    assert_int_equal(cir_test_game_hash(game), hash);

    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(other);
    cir_test_game_destroy(game);
}

CIR_TEST(a_snapshot_carries_the_names_of_entities)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirTestGame *other = cir_test_game_create(&(CirTestGameDesc){0});
    const CirEntity first = cir_entity_create(game->context, "made just now", CIR_NO_ENTITY);
    const CirEntity second = cir_entity_create(game->context, "made just now", CIR_NO_ENTITY);
    cir_entity_destroy(game->context, first);

    CirSnapshot snapshot = {0};
    assert_true(cir_world_snapshot(game->world, &snapshot, NULL));
    cir_entity_destroy(game->context, second);
    assert_null(cir_name_find(cir_name_hash("made just now")));

    assert_true(cir_world_restore(other->world, &snapshot, NULL));
    assert_string_equal(cir_entity_name(other->context, second), "made just now");

    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(other);
    cir_test_game_destroy(game);
}

CIR_TEST(work_on_a_second_world_leaves_the_context_with_its_own)
{
    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){0});
    CirWorld *second = cir_world_open(game->context, &(CirWorldDesc){0}, NULL);

    uint64_t hash = 0;
    CirSnapshot snapshot = {0};
    cir_world_step(second, NULL, 0);
    assert_true(cir_world_hash(second, &hash, NULL));
    assert_true(cir_world_snapshot(second, &snapshot, NULL));
    assert_true(cir_world_restore(second, &snapshot, NULL));
    cir_snapshot_free(&snapshot);
    cir_world_close(second);

    assert_ptr_equal(game->context->world, game->world);
    cir_test_game_destroy(game);
}

// Gives whether everything succeeded.
static bool build_and_restore(CirContext *context)
{
    CirError error = {0};
    CirWorld *world = cir_world_open(context, &(CirWorldDesc){0}, &error);
    context->world = world;
    CirWorld *copy = NULL;
    CirSnapshot snapshot = {0};

    for (int i = 0; world != NULL && i < 70; i++) {
        const CirEntity entity = cir_entity_create(context, "bat", CIR_NO_ENTITY);
        cir_component_set(context, &cir_mesh_component, entity,
                          &(CirMesh){.model = cir_name("bat.glb")});
    }
    const bool succeeded = world != NULL && !cir_call_take_error(context, &error) &&
                           cir_world_snapshot(world, &snapshot, &error) &&
                           (copy = cir_world_open(context, &(CirWorldDesc){0}, &error)) != NULL &&
                           cir_world_restore(copy, &snapshot, &error);
    assert_int_equal(error.code, succeeded ? CIR_OK : CIR_ERROR_MEMORY);

    cir_snapshot_free(&snapshot);
    cir_world_close(copy);
    cir_world_close(world);
    return succeeded;
}

CIR_TEST(each_failed_allocation_is_an_error_and_leaks_nothing)
{
    CirTestDiagnostics diagnostics;
    CirHeap heap = {0};
    CirContext context = {
        .heap = &heap,
        .registry = &registry,
        .diagnostics = cir_test_diagnostics(&diagnostics),
    };
    assert_true(build_and_restore(&context));

    const size_t allocation_count = heap.allocation_count;
    for (size_t nth = 1; nth <= allocation_count; nth++) {
        heap = (CirHeap){.fail_at = nth};
        assert_false(build_and_restore(&context));
        assert_int_equal(heap.live_bytes, 0);
    }
}

// The first outputs for the seed 1234567, from the algorithm's reference implementation.
CIR_TEST(random_numbers_are_splitmix64)
{
    CirRandom random = {1234567};
    assert_int_equal(cir_random_next(&random), 6457827717110365317u);
    assert_int_equal(cir_random_next(&random), 3203168211198807973u);
}

int snapshot_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_game_is_the_same_for_any_number_of_workers_and_whether_or_not_it_is_drawn),
        cmocka_unit_test(a_restored_game_plays_on_as_the_original_did),
        cmocka_unit_test(a_snapshot_carries_the_names_of_entities),
        cmocka_unit_test(work_on_a_second_world_leaves_the_context_with_its_own),
        cmocka_unit_test(the_hash_notices_each_part_of_the_state),
        cmocka_unit_test(a_snapshot_of_another_kind_of_world_is_refused_and_changes_nothing),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaks_nothing),
        cmocka_unit_test(random_numbers_are_splitmix64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
