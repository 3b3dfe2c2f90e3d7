// Props: which are live, what they keep while dormant, and what a swap costs.
#include "cirrate/draw.h"
#include "cirrate/level.h"
#include "cirrate/player.h"
#include "cirrate/prop.h"
#include "cirrate/worlds.h"
#include "support/level.h"
#include "support/test.h"

#include <cglm/struct.h>

#define PLAYER "{ name = \"player\" player = {} }"
#define TREE(name, x, more)                                                                        \
    "{ name = \"" name "\" position = [" #x " 0 0] prop = { kind = \"tree.prop\" " more " } }"
#define ROW TREE("a", 10, "") TREE("b", 20, "") TREE("c", 30, "") TREE("d", 40, "")

#define PLAIN_UNIT "tree.unit", "name = \"trunk\""
#define KIND(settings) "tree.prop", "unit = \"tree.unit\" " settings

#define SCRIPTED_UNIT                                                                              \
    "tree.unit", "name = \"trunk\" script = { class = \"tree.lua\" }", "tree.lua",                 \
        "local Tree = cir.class('Tree')\n"                                                         \
        "Tree.properties = { health = 3, naps = 0, age = 0.0, friend = cir.NO_ENTITY,\n"           \
        "                    mood = 'calm', lean = cir.rotation.from_angles(0, 0, 0) }\n"          \
        "function Tree:update() self.age = self.age + 1 end\n"                                     \
        "function Tree:on_dormant() self.naps = self.naps + 1 end\n"                               \
        "return Tree"

static void walk_to(CirTestGame *game, float x, float z)
{
    cir_entity_set_position(game->context, cir_test_entity(game, "player"), (CirVec3){{x, 0, z}});
    cir_test_game_step(game, 1);
}

static CirEntity instance_of(CirTestGame *game, const char *name)
{
    return cir_prop_instance(game->context, cir_test_entity(game, name));
}

// The letters of those that are live.
static const char *live_names(CirTestGame *game)
{
    static char names[8];
    char *next = names;
    for (const char *letter = "abcd"; *letter != '\0'; letter++) {
        const CirEntity prop = cir_entity_find(game->context, (char[]){*letter, '\0'});
        if (!cir_entity_is_null(prop) &&
            !cir_entity_is_null(cir_prop_instance(game->context, prop))) {
            *next++ = *letter;
        }
    }
    *next = '\0';
    return names;
}

static int whole_property(CirTestGame *game, const char *prop, const char *name)
{
    const CirAny value = cir_prop_get(game->context, cir_test_entity(game, prop), name);
    assert_ptr_equal(value.type, &cir_type_int);
    return value.as.integer;
}

static void set_whole(CirTestGame *game, const char *prop, const char *name, int value)
{
    const CirAny any = {&cir_type_int, {.integer = value}};
    cir_prop_set(game->context, cir_test_entity(game, prop), name, any);
}

static void finish(CirTestGame *game)
{
    cir_test_assert_quiet(game);
    cir_test_game_destroy(game);
}

CIR_TEST(the_nearest_props_are_live_and_a_camera_counts_for_nothing)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [" PLAYER ROW "{ position = [40 0 0] camera = {} }]",
                       KIND("live = 2 range = 100"), PLAIN_UNIT);
    walk_to(game, 0, 0);
    assert_string_equal(live_names(game), "ab");
    assert_vec3_near(cir_entity_position(game->context, instance_of(game, "b")), 20, 0, 0);

    walk_to(game, 27, 0);
    assert_string_equal(live_names(game), "bc");
    walk_to(game, 135, 0);
    assert_string_equal(live_names(game), "d");
    walk_to(game, 143, 0);
    assert_string_equal(live_names(game), "");
    assert_int_equal(cir_entity_count(game->context), 6);
    finish(game);
}

CIR_TEST(players_share_one_pool)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [" PLAYER ROW "{ position = [41 0 0] player = { index = 1 } }]",
                       KIND("live = 2"), PLAIN_UNIT);
    walk_to(game, 9, 0);
    assert_string_equal(live_names(game), "ad");
    finish(game);
}

// Half way is 15. With a margin of 2, a stays until b is 2 nearer, at 16.
CIR_TEST(a_player_who_hovers_at_the_edge_causes_no_swaps)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" PLAYER ROW "]", KIND("live = 1"), PLAIN_UNIT);
    walk_to(game, 14, 0);
    const CirEntity first = instance_of(game, "a");
    for (int i = 0; i < 20; i++) {
        walk_to(game, i % 2 == 0 ? 15.9f : 14.1f, 0);
        assert_true(cir_entity_equals(instance_of(game, "a"), first));
    }

    walk_to(game, 16.1f, 0);
    assert_string_equal(live_names(game), "b");
    walk_to(game, 14.1f, 0);
    assert_string_equal(live_names(game), "b");
    finish(game);
}

CIR_TEST(a_stand_in_shows_only_while_its_prop_is_dormant)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" PLAYER "{ name = \"a\" prop = \"tree.prop\" mesh = \"core/models/cube\""
        "  children = [{ name = \"crown\" mesh = \"core/models/cube\" }] }]",
        KIND("range = 10"), "tree.unit", "mesh = \"core/models/cube\"");
    CirContext *context = game->context;

    for (int i = 0; i < 4; i++) {
        const bool is_near = i % 2 == 0;
        walk_to(game, is_near ? 0 : 50, 0);
        const CirEntity parts[] = {cir_test_entity(game, "a"), cir_test_entity(game, "crown")};
        assert_int_equal(cir_entity_get(context, parts[0], "mesh.hidden").as.boolean, is_near);
        assert_int_equal(cir_entity_get(context, parts[1], "mesh.hidden").as.boolean, is_near);
        if (is_near) {
            assert_false(cir_entity_get(context, instance_of(game, "a"), "mesh.hidden").as.boolean);
        }
    }
    finish(game);
}

CIR_TEST(each_prop_keeps_its_own_properties_through_sleep)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [" PLAYER TREE("a", 10, "health = 7") TREE("b", 20, "") "]",
                       KIND("live = 1"), SCRIPTED_UNIT);
    assert_int_equal(whole_property(game, "a", "health"), 7);

    // A script starts in the tick after its prop wakes.
    for (int i = 0; i < 4; i++) {
        walk_to(game, 10, 0);
    }
    assert_int_equal(whole_property(game, "a", "age"), 3);
    set_whole(game, "a", "health", 6);
    assert_int_equal(whole_property(game, "a", "health"), 6);

    walk_to(game, 20, 0);
    walk_to(game, 20, 0);
    assert_string_equal(live_names(game), "b");
    assert_int_equal(whole_property(game, "a", "age"), 4);
    assert_int_equal(whole_property(game, "a", "naps"), 1);
    assert_int_equal(whole_property(game, "b", "age"), 1);
    assert_null(cir_prop_get(game->context, cir_test_entity(game, "b"), "health").type);

    set_whole(game, "a", "age", 100);
    walk_to(game, 10, 0);
    walk_to(game, 10, 0);
    assert_int_equal(whole_property(game, "a", "age"), 101);
    assert_int_equal(whole_property(game, "a", "health"), 6);
    finish(game);
}

CIR_TEST(every_kind_of_value_comes_back_as_it_was)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" PLAYER ROW "]", KIND("live = 1"), SCRIPTED_UNIT, "main.lua",
        "local lean = cir.rotation.from_angles(0.1, 0.2, 0.3)\n"
        "return { update = function(state)\n"
        "    local player = cir.entity.find('player')\n"
        "    local tree = cir.entity.find('a'):prop_instance()\n"
        "    tree = tree and tree:script()\n"
        "    if tree and tree.naps == 0 then\n"
        "        tree.friend, tree.mood, tree.lean, tree.health = player, 'grüff', lean, 0.1\n"
        "    elseif tree then\n"
        "        assert(tree.friend == player and tree.mood == 'grüff' and tree.lean == lean)\n"
        "        assert(tree.health == 0.1 and math.type(tree.naps) == 'integer')\n"
        "        tree.entity:prop_set('naps', 50)\n"
        "    end\n"
        "end }");
    const float places[] = {10, 10, 10, 40, 40, 10, 10, 10};
    for (uint32_t i = 0; i < CIR_COUNT(places); i++) {
        walk_to(game, places[i], 0);
    }
    assert_int_equal(whole_property(game, "a", "naps"), 50);
    finish(game);
}

CIR_TEST(a_prop_stays_where_its_instance_was_pushed)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [" PLAYER
                       "{ name = \"a\" rotation = [0 30 0] scale = 2 prop = \"tree.prop\" }]",
                       KIND("range = 10"), "tree.unit", "position = [0 1 0] rotation = [10 0 0]");
    CirContext *context = game->context;
    const CirQuat toppled = glms_quatv(1.5f, (CirVec3){{0, 0, 1}});
    walk_to(game, 0, 0);
    cir_entity_set_position(context, instance_of(game, "a"), (CirVec3){{100, 0.5f, 0}});
    cir_entity_set_rotation(context, instance_of(game, "a"), toppled);

    walk_to(game, 0, 0);
    walk_to(game, 0, 0);
    assert_string_equal(live_names(game), "");
    walk_to(game, 100, 0);
    assert_vec3_near(cir_entity_position(context, instance_of(game, "a")), 100, 0.5f, 0);
    assert_near(glms_quat_dot(cir_entity_rotation(context, instance_of(game, "a")), toppled), 1,
                1e-5);
    finish(game);
}

CIR_TEST(an_instance_that_is_destroyed_or_carried_off_ends_its_prop)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" PLAYER ROW "]", KIND("live = 3"), PLAIN_UNIT);
    CirContext *context = game->context;
    walk_to(game, 0, 0);
    const CirEntity carried = instance_of(game, "b");
    const CirEntity abandoned = instance_of(game, "c");
    cir_entity_destroy(context, instance_of(game, "a"));
    cir_entity_set_parent(context, carried, cir_test_entity(game, "player"), false);
    cir_entity_remove(context, cir_test_entity(game, "c"), "prop");

    walk_to(game, 0, 0);
    assert_true(cir_entity_is_null(cir_entity_find(context, "a")));
    assert_true(cir_entity_is_null(cir_entity_find(context, "b")));
    assert_true(cir_entity_exists(context, carried));
    assert_false(cir_entity_exists(context, abandoned));
    assert_false(cir_entity_is_null(instance_of(game, "d")));
    finish(game);
}

CIR_TEST(edits_reach_live_and_dormant_props)
{
    CirTestGame *game = CIR_TEST_LEVEL(
        "entities = [" PLAYER TREE("a", 10, "health = 1") TREE("b", 20, "health = 1") "]",
        KIND("live = 1"), SCRIPTED_UNIT, "stump.unit", "name = \"stump\"");
    cir_test_game_step(game, 2);
    cir_test_game_edit(game, CIR_TEST_LEVEL_PATH,
                       "entities = [" PLAYER TREE("a", 10, "health = 8")
                           TREE("b", 20, "health = 9") "]");
    cir_test_game_step(game, 2);
    assert_int_equal(whole_property(game, "a", "health"), 8);
    assert_int_equal(whole_property(game, "b", "health"), 9);

    cir_test_game_edit(game, "tree.prop", "unit = \"stump.unit\" live = 2");
    cir_test_game_step(game, 2);
    assert_string_equal(cir_entity_name(game->context, instance_of(game, "a")), "stump");
    assert_string_equal(live_names(game), "ab");
    assert_int_equal(whole_property(game, "a", "health"), 8);
    finish(game);
}

CIR_TEST(a_misspelt_property_is_an_error_at_its_line)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" PLAYER "\n\n" TREE("a", 10, "helth = 1") "]",
                                       KIND(""), SCRIPTED_UNIT);
    cir_test_game_step(game, 2);
    assert_int_equal(game->diagnostics->kept_count, 1);
    assert_int_equal(game->diagnostics->kept[0].place.line, 3);
    assert_contains(game->diagnostics->kept[0].message, "did you mean \"health\"");
    cir_test_game_destroy(game);
}

// Clumps, a line, and a few that are very far off.
static CirVec3 awkward_place(CirTestGame *game, uint32_t index)
{
    const float spread = index % 500 == 0 ? 1e6f : index % 3 == 0 ? 3 : 200;
    const float z = index % 7 == 0 ? 0 : cir_random_range(game->context, -spread, spread);
    return (CirVec3){{cir_random_range(game->context, -spread, spread),
                      cir_random_range(game->context, 0, 20), z}};
}

static CirEntity plant(CirTestGame *game, CirVec3 position)
{
    const CirEntity prop = cir_entity_create(game->context, "", CIR_NO_ENTITY);
    cir_entity_set_position(game->context, prop, position);
    cir_component_set(game->context, &cir_prop_component, prop, &(CirProp){cir_name("tree.prop")});
    return prop;
}

static void assert_nearest_are_live(CirTestGame *game, uint32_t room, float range)
{
    CirContext *context = game->context;
    const CirComponentArray all = cir_component_array(context, &cir_prop_component);
    float farthest_live = 0;
    float nearest_dormant = INFINITY;
    uint32_t live_count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const CirVec3 position = cir_entity_position(context, all.entities[i]);
        const float distance =
            fminf(glms_vec3_distance(position, cir_test_position(game, "player")),
                  glms_vec3_distance(position, cir_test_position(game, "other")));
        if (cir_entity_is_null(cir_prop_instance(context, all.entities[i]))) {
            nearest_dormant = fminf(nearest_dormant, distance);
        } else {
            farthest_live = fmaxf(farthest_live, distance);
            live_count++;
        }
    }

    assert_true(live_count <= room && farthest_live <= range);
    assert_true(live_count == room ? farthest_live <= nearest_dormant : nearest_dormant > range);
}

CIR_TEST(the_search_agrees_with_looking_at_every_prop)
{
    CirTestGame *game =
        CIR_TEST_LEVEL("entities = [" PLAYER "{ name = \"other\" player = { index = 1 } }]",
                       KIND("live = 20 range = 60 margin = 0"), PLAIN_UNIT);
    CirEntity planted[1500];
    for (uint32_t step = 0; step < 150; step++) {
        for (uint32_t i = 10 * step; i < 10 * step + 10; i++) {
            planted[i] = plant(game, awkward_place(game, i));
        }
        const uint32_t replanted = (uint32_t)cir_random_range(game->context, 0, 10 * step + 9);
        cir_entity_destroy(game->context, planted[replanted]);
        planted[replanted] = plant(game, awkward_place(game, 1));
        cir_entity_set_position(game->context, planted[step], awkward_place(game, 2));
        cir_entity_set_position(game->context, cir_test_entity(game, "other"),
                                awkward_place(game, step));

        walk_to(game, cir_random_range(game->context, -300, 300),
                cir_random_range(game->context, -300, 300));
        assert_nearest_are_live(game, 20, 60);
    }
    finish(game);
}

#define WALKER                                                                                     \
    "main.lua", "return { update = function()\n"                                                   \
                "    local along = cir.time.tick() % 800 * 0.5\n"                                  \
                "    cir.entity.find('player'):set_position({ along, 0, 0 })\n"                    \
                "end }"

static CirTestGame *walk_through_a_forest(const char *unit)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" PLAYER "]", KIND("live = 10"), SCRIPTED_UNIT,
                                       "tree.unit", unit, WALKER);
    for (int i = 0; i < 1000; i++) {
        const int column = i / 5;
        plant(game, (CirVec3){{2.0f * column, 0, 2.0f * (i % 5 - 2)}});
    }
    return game;
}

#define WHOLE_TREE                                                                                 \
    "mesh = \"core/models/cube\" collider = {} body = {} script = { class = \"tree.lua\" }"

CIR_TEST(a_swap_allocates_nothing)
{
    CirTestGame *game = walk_through_a_forest(WHOLE_TREE);

    // Lua's pool reaches its size only once the collector has been round. A walk is 800 ticks.
    cir_test_game_step(game, 3 * 800);
    const size_t allocation_count = game->heap.allocation_count;
    cir_test_game_step(game, 3 * 800);
    assert_int_equal(game->heap.allocation_count, allocation_count);

    const CirComponentArray all = cir_component_array(game->context, &cir_prop_component);
    assert_int_equal(cir_prop_get(game->context, all.entities[802], "naps").as.integer, 6);
    finish(game);
}

CIR_TEST(a_forest_rewinds_and_loads_exactly)
{
    CirTestGame *game = walk_through_a_forest(WHOLE_TREE);
    cir_test_assert_rewinds(game, 30);
    cir_test_assert_rewinds(game, 30);

    CirTestGame *other = walk_through_a_forest(WHOLE_TREE);
    cir_test_carry_state(game, other);
    cir_test_game_step(game, 30);
    cir_test_game_step(other, 30);
    assert_int_equal(cir_test_game_hash(game), cir_test_game_hash(other));
    finish(other);
    finish(game);
}

CIR_TEST(each_world_has_a_pool_of_its_own)
{
    CirTestGame *game = CIR_TEST_LEVEL("entities = [" PLAYER ROW "]", KIND("live = 1"), PLAIN_UNIT);
    CirContext *context = game->context;
    const CirWorldId second = cir_world_create(context);
    cir_entity_set_world(context, cir_test_entity(game, "a"), second);
    walk_to(game, 0, 0);
    assert_string_equal(live_names(game), "b");

    const CirWorldId first = cir_world_use(context, second);
    cir_entity_add(context, cir_entity_create(context, "", CIR_NO_ENTITY), "player");
    cir_test_game_step(game, 1);
    assert_string_equal(live_names(game), "a");

    cir_world_use(context, first);
    cir_world_destroy(context, second);
    cir_test_game_step(game, 1);
    assert_string_equal(live_names(game), "b");
    finish(game);
}

int props_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_props_are_live_and_a_camera_counts_for_nothing),
        cmocka_unit_test(players_share_one_pool),
        cmocka_unit_test(a_player_who_hovers_at_the_edge_causes_no_swaps),
        cmocka_unit_test(a_stand_in_shows_only_while_its_prop_is_dormant),
        cmocka_unit_test(each_prop_keeps_its_own_properties_through_sleep),
        cmocka_unit_test(every_kind_of_value_comes_back_as_it_was),
        cmocka_unit_test(a_prop_stays_where_its_instance_was_pushed),
        cmocka_unit_test(an_instance_that_is_destroyed_or_carried_off_ends_its_prop),
        cmocka_unit_test(edits_reach_live_and_dormant_props),
        cmocka_unit_test(a_misspelt_property_is_an_error_at_its_line),
        cmocka_unit_test(the_search_agrees_with_looking_at_every_prop),
        cmocka_unit_test(a_swap_allocates_nothing),
        cmocka_unit_test(a_forest_rewinds_and_loads_exactly),
        cmocka_unit_test(each_world_has_a_pool_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
