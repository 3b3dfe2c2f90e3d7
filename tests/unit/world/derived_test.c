// What a system with derived state, such as physics, needs of the world.
#include "app/modules.h"
#include "cirrate/events.h"
#include "cirrate/level.h"
#include "cirrate/resource.h"
#include "cirrate/tags.h"
#include "cirrate/transform.h"
#include "cirrate/worlds.h"
#include "fixture.h"
#include "script/lua/game.h"
#include "world/level.h"
#include "world/save/portable.h"
#include "world/state_stream.h"

typedef struct Body {
    float mass;
} Body;

static const CirField body_fields[] = {{CIR_FIELD(Body, mass, &cir_type_float)}};
static const CirType body_type = {CIR_STRUCT("test_body", Body, body_fields)};
static const CirComponentType body_component = {&body_type, .reports_changes = true,
                                                .reports_moves = true};

typedef struct Physics {
    uint32_t body_count; // Derived.
    uint32_t warmth;     // Exact: the ticks so far.
    CirEntity touching[2];
    bool echoes;
    uint32_t heard_count;
    uint32_t whole_count; // Of the events heard while both entities existed.
} Physics;

static void tick(CirContext *context, void *data, float seconds)
{
    (void)seconds;
    Physics *physics = data;
    physics->warmth++;

    for (int i = 0; i < 2 && !cir_entity_is_null(physics->touching[0]); i++) {
        const CirEntityEvent event = {
            cir_name("contact"), physics->touching[i], physics->touching[1 - i],
            {{1, 2, 3}},         {{0, 1, 0}},          7};
        cir_event_raise(context, &event);
    }
}

static void receive(CirContext *context, void *data, const CirEntityEvent *event)
{
    Physics *physics = data;
    physics->heard_count++;
    physics->whole_count += cir_entity_exists(context, event->other);
    if (physics->echoes) {
        cir_event_raise(context, event);
    }
}

static bool save_exact(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    (void)error;
    cir_state_write(writer, &((Physics *)data)->warmth, sizeof(uint32_t));
    return true;
}

static bool rebuild(CirContext *context, void *data, CirStateReader *exact, CirError *error)
{
    Physics *physics = data;
    *physics = (Physics){.body_count = cir_component_array(context, &body_component).count};
    return exact == NULL || cir_state_read(exact, &physics->warmth, sizeof(uint32_t), error);
}

static const CirSystem physics_system = {
    .name = "test_physics",
    .size = sizeof(Physics),
    .tick = tick,
    .receive = receive,
    .save_exact = save_exact,
    .rebuild = rebuild,
};

static const CirModule physics_module = {
    .name = "test_physics",
    .components = CIR_ALL(CirComponentType, &body_component),
    .systems = CIR_ALL(CirSystem, &physics_system),
};

static CirTestGame *start(const char *level)
{
    static const CirModule *modules[64];
    static const CirRegistry registry = {modules};
    uint32_t count = 0;
    for (; cir_builtin_registry.modules[count] != NULL; count++) {
        modules[count] = cir_builtin_registry.modules[count];
    }
    modules[count] = &physics_module;

    CirTestGame *game = cir_test_game_create(&(CirTestGameDesc){&registry, .has_project = true});
    cir_test_project_write(game->project, "a.level", level);
    assert_true(cir_world_load_level(game->world, cir_name("a.level")));
    return game;
}

static Physics *physics_of(CirTestGame *game)
{
    return cir_system_data(game->context, &physics_system);
}

static void expect_no_change(CirTestGame *game)
{
    CirComponentChange change;
    assert_false(cir_component_take_change(game->context, &body_component, &change));
}

static void expect_only(CirTestGame *game, CirComponentChangeKind kind, CirEntity entity)
{
    CirComponentChange change;
    assert_true(cir_component_take_change(game->context, &body_component, &change));
    assert_int_equal(change.kind, kind);
    assert_same_entity(change.entity, entity);
    expect_no_change(game);
}

CIR_TEST(a_system_is_told_of_every_move_but_its_own)
{
    CirTestGame *game = start("entities = [{ name = \"cart\" }]");
    CirContext *context = game->context;
    const CirEntity cart = cir_entity_find(context, "cart");
    const CirEntity crate = cir_entity_create(context, "crate", cart);
    const CirVec3 there = {{1, 2, 3}};
    const CirQuat turned = {{0, 1, 0, 0}};

    cir_component_set(context, &body_component, crate, NULL);
    cir_entity_set_position(context, crate, there);
    expect_only(game, CIR_COMPONENT_ADDED, crate);

    cir_entity_set_position(context, crate, there);
    cir_entity_set_rotation(context, crate, turned);
    expect_only(game, CIR_COMPONENT_MOVED, crate);
    edit(game, "a.level", "entities = [{ name = \"cart\" position = [0 9 0] }]");
    expect_only(game, CIR_COMPONENT_MOVED, crate);
    cir_entity_set_world(context, cart, cir_world_create(context));
    expect_only(game, CIR_COMPONENT_MOVED, crate);

    cir_component_move(context, &body_component, crate, there, turned);
    assert_vec3_near(cir_entity_position(context, crate), 1, 2, 3);
    expect_no_change(game);
    cir_component_move(context, &body_component, cart, there, turned);
    expect_only(game, CIR_COMPONENT_MOVED, crate);

    // A move that has not been taken is state.
    cir_entity_set_parent(context, crate, CIR_NO_ENTITY, false);
    carry_state(game, game);
    expect_only(game, CIR_COMPONENT_MOVED, crate);
    cir_test_game_destroy(game);
}

static void load(CirTestGame *game, const CirBuffer *bytes)
{
    CirStateReader reader = cir_state_reader_of(bytes);
    assert_true(cir_world_read_portable(game->world, &reader, &(CirError){0}));
}

CIR_TEST(the_exact_part_is_kept_until_the_content_differs)
{
    CirTestGame *game = start("entities = [{ name = \"crate\" }]");
    cir_entity_add(game->context, cir_entity_find(game->context, "crate"), "test_body");
    cir_test_game_step(game, 3);

    CirError error;
    CirSnapshot snapshot = {0};
    CirBuffer bytes = {.heap = &game->heap};
    assert_true(cir_world_snapshot(game->world, &snapshot, &error));
    assert_true(cir_world_write_portable(game->world, &(CirStateWriter){.buffer = &bytes}, &error));

    const uint64_t hash = cir_test_game_hash(game);
    physics_of(game)->warmth++;
    assert_int_not_equal(cir_test_game_hash(game), hash);
    assert_true(cir_world_restore(game->world, &snapshot, &error));
    assert_int_equal(physics_of(game)->warmth, 3);
    assert_int_equal(physics_of(game)->body_count, 1);

    cir_test_game_step(game, 2);
    load(game, &bytes);
    assert_int_equal(physics_of(game)->warmth, 3);

    const uint64_t file =
        cir_resource_hash(game->context, &cir_level_resource, cir_name("a.level"));
    edit(game, "a.level", "entities = [{ name = \"crate\" scale = 2 }]");
    assert_int_not_equal(cir_resource_hash(game->context, &cir_level_resource, cir_name("a.level")),
                         file);
    load(game, &bytes);
    assert_int_equal(physics_of(game)->warmth, 0);
    assert_int_equal(physics_of(game)->body_count, 1);

    cir_buffer_free(&bytes);
    cir_snapshot_free(&snapshot);
    cir_test_game_destroy(game);
}

CIR_TEST(both_sides_hear_of_a_contact_though_a_script_destroys_one)
{
    CirTestGame *game = start("entities = [{ name = \"wall\" }]");
    CirContext *context = game->context;
    cir_test_project_write(game->project, "bolt.lua",
                           "local Bolt = cir.class('Bolt')\n"
                           "function Bolt:init() self:listen('contact', 'note') end\n"
                           "function Bolt:note(other) cir.entity.add_tag(other, 'heard') end\n"
                           "function Bolt:on_contact(other, point, normal, impulse)\n"
                           "    cir.entity.destroy(self.entity)\n"
                           "    cir.entity.destroy(self.entity)\n"
                           "    cir.entity.set_position(other, point + normal * impulse)\n"
                           "end\n"
                           "return Bolt");
    const CirEntity wall = cir_entity_find(context, "wall");
    const CirEntity bolt = spawn(game, "", "script = { class = \"bolt.lua\" }");
    cir_lua_game_reload(context);

    physics_of(game)->touching[0] = bolt;
    physics_of(game)->touching[1] = wall;
    cir_test_game_step(game, 1);
    assert_int_equal(game->diagnostics->kept_count, 0);
    assert_vec3_near(cir_entity_position(context, wall), 1, 9, 3);
    assert_true(cir_entity_has_tag(context, wall, "heard"));
    assert_int_equal(physics_of(game)->whole_count, 2);
    assert_false(cir_entity_exists(context, bolt));

    // Only the wall is left to hear.
    cir_test_game_step(game, 1);
    assert_int_equal(physics_of(game)->heard_count, 3);
    cir_test_game_destroy(game);
}

CIR_TEST(an_event_outside_a_tick_or_without_end_is_an_error)
{
    CirTestGame *game = start("entities = [{ name = \"wall\" }]");
    const CirEntity wall = cir_entity_find(game->context, "wall");
    cir_event_raise(game->context, &(CirEntityEvent){cir_name("contact"), wall});
    assert_call_failed(game, CIR_ERROR_VALUE, "outside a tick");

    *physics_of(game) = (Physics){.touching = {wall, wall}, .echoes = true};
    cir_test_game_step(game, 1);
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_contains(game->diagnostics->kept[0].message, "keep raising");
    cir_test_game_destroy(game);
}

int derived_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_system_is_told_of_every_move_but_its_own),
        cmocka_unit_test(the_exact_part_is_kept_until_the_content_differs),
        cmocka_unit_test(both_sides_hear_of_a_contact_though_a_script_destroys_one),
        cmocka_unit_test(an_event_outside_a_tick_or_without_end_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
