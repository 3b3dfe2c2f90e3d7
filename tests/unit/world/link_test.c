// Component fields that name another entity.
#include "cirrate/level.h"
#include "fixture.h"

#define PAIR(pal)                                                                                  \
    ("name = \"pair\" children = [{ name = \"a\" brain = { pal = \"" pal "\" } }\n"                \
     "{ name = \"b\" } { name = \"c\" }]")

static CirEntity pal_of(CirTestGame *game, CirEntity entity)
{
    return cir_entity_get(game->context, entity, "brain.pal").as.entity;
}

static CirEntity find(CirTestGame *game, const char *name)
{
    const CirEntity entity = cir_entity_find(game->context, name);
    assert_false(cir_entity_is_null(entity));
    return entity;
}

static CirEntity child(CirTestGame *game, CirEntity parent, const char *name)
{
    const CirEntity entity = cir_entity_find_child(game->context, parent, name);
    assert_false(cir_entity_is_null(entity));
    return entity;
}

static void set_pal(CirTestGame *game, CirEntity entity, CirEntity pal)
{
    cir_entity_set(game->context, entity, "brain.pal", (CirAny){&cir_type_entity, {.entity = pal}});
}

CIR_TEST(a_name_means_the_nearest_entity_and_each_copy_of_a_unit_has_its_own)
{
    CirTestGame *game =
        GAME_OF("pair.unit", PAIR("b"), "a.level",
                "entities = [{ name = \"early\" brain = { pal = \"b\" } }"
                "{ name = \"path\" brain = { pal = \"two/b\" } }"
                "{ name = \"one\" unit = \"pair.unit\" } { name = \"two\" unit = \"pair.unit\" }"
                "{ name = \"out\" unit = \"pair.unit\""
                "  children = [{ name = \"a\" brain = { pal = \"early\" } }] }"
                "{ name = \"none\" unit = \"pair.unit\""
                "  children = [{ name = \"a\" brain = { pal = \"\" } }] }"
                "{ name = \"b\" }]");
    assert_true(cir_world_load_level(game->world, cir_name("a.level")));

    const CirEntity one = find(game, "one");
    const CirEntity two = find(game, "two");
    assert_same_entity(pal_of(game, child(game, one, "a")), child(game, one, "b"));
    assert_same_entity(pal_of(game, child(game, two, "a")), child(game, two, "b"));
    assert_same_entity(pal_of(game, find(game, "path")), child(game, two, "b"));
    assert_same_entity(pal_of(game, child(game, find(game, "out"), "a")), find(game, "early"));
    assert_same_entity(pal_of(game, child(game, find(game, "none"), "a")), CIR_NO_ENTITY);

    // The highest "b" is the one that the level itself lists, last of all.
    const CirEntity highest = pal_of(game, find(game, "early"));
    assert_string_equal(cir_entity_name(game->context, highest), "b");
    assert_true(cir_entity_is_null(cir_entity_parent(game->context, highest)));

    const CirEntity spawned = spawn(game, "pair.unit", "brain = { pal = \"c\" }");
    assert_same_entity(pal_of(game, spawned), child(game, spawned, "c"));
    assert_same_entity(pal_of(game, child(game, spawned, "a")), child(game, spawned, "b"));
    cir_test_game_destroy(game);
}

CIR_TEST(a_name_that_fits_no_entity_or_several_is_an_error_at_its_line)
{
    static const struct {
        const char *text;
        const char *path;
        uint32_t line;
        const char *part;
    } cases[] = {
        {"entities = [{ name = \"frame\" }\n{ brain = { pal = \"frme\" } }]", "a.level", 2,
         "did you mean \"frame\""},
        {"entities = [{ name = \"x\" } { name = \"x\" }\n\n{ brain = { pal = \"x\" } }]", "a.level",
         3, "several"},
        {"entities = [{ name = \"x\" children = [{}] }\n{ brain = { pal = \"x/\" } }]", "a.level",
         2, "no entity"},
        {"entities = [\n{ brain = { pal = 3 } }]", "a.level", 2, "name in quotes"},
        {"entities = [\n{ unit = \"pair.unit\" children = [{ name = \"b\" remove = true }] }]",
         "pair.unit", 1, "an override has removed"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        CirTestGame *game = GAME_OF("pair.unit", PAIR("b"), "a.level", cases[i].text);
        assert_null(cir_test_project_compile(game->project, "a.level"));

        const CirError *error = &game->diagnostics->kept[0];
        assert_int_equal(game->diagnostics->kept_count, 1);
        assert_string_equal(error->path, cases[i].path);
        assert_int_equal(error->place.line, cases[i].line);
        assert_contains(error->message, cases[i].part);
        cir_test_game_destroy(game);
    }
}

CIR_TEST(a_link_follows_edits_to_its_level_and_otherwise_keeps_the_games_value)
{
#define OWNER(pal) "{ name = \"owner\" brain = { pal = \"" pal "\" } }"
    CirTestGame *game = GAME_OF("a.level", "entities = [" OWNER("x") "{ name = \"x\" }]");
    assert_true(cir_world_load_level(game->world, cir_name("a.level")));
    const CirEntity owner = find(game, "owner");

    edit(game, "a.level", "entities = [" OWNER("y") "{ name = \"x\" } { name = \"y\" }]");
    assert_same_entity(pal_of(game, owner), find(game, "y"));

    // Under another parent it is another entity.
    edit(game, "a.level",
         "entities = [" OWNER("y") "{ name = \"x\" children = [{ name = \"y\" }] }]");
    assert_same_entity(pal_of(game, owner), find(game, "y"));

    set_pal(game, owner, owner);
    edit(game, "a.level",
         "entities = [{ name = \"new\" brain = { pal = \"owner\" } }" OWNER(
             "y") "{ name = \"x\" children = [{ name = \"y\" }] }]");
    assert_same_entity(pal_of(game, owner), owner);
    assert_same_entity(pal_of(game, find(game, "new")), owner);

    cir_entity_destroy(game->context, find(game, "x"));
    edit(game, "a.level", "entities = [" OWNER("x") "{ name = \"x\" }]");
    assert_false(cir_entity_is_null(pal_of(game, owner)));
    assert_false(cir_entity_exists(game->context, pal_of(game, owner)));

    edit(game, "a.level", "entities = [{ name = \"owner\" brain = {} }]");
    assert_same_entity(pal_of(game, owner), CIR_NO_ENTITY);
    cir_test_game_destroy(game);
#undef OWNER
}

CIR_TEST(an_edit_to_a_unit_relinks_saved_copies_but_not_overrides_or_the_games_changes)
{
    CirTestGame *old = GAME_OF("pair.unit", PAIR("b"));
    const CirEntity plain = spawn(old, "pair.unit", "");
    const CirEntity changed = spawn(old, "pair.unit", "");
    const CirEntity pinned =
        spawn(old, "pair.unit", "children = [{ name = \"a\" brain = { pal = \"b\" } }]");
    set_pal(old, child(old, changed, "a"), plain);

    CirTestGame *game = GAME_OF("pair.unit", PAIR("b"));
    carry_state(old, game);
    edit(game, "pair.unit", PAIR("c"));
    assert_same_entity(pal_of(game, child(game, plain, "a")), child(game, plain, "c"));
    assert_same_entity(pal_of(game, child(game, changed, "a")), plain);
    assert_same_entity(pal_of(game, child(game, pinned, "a")), child(game, pinned, "b"));
    cir_test_game_destroy(old);
    cir_test_game_destroy(game);
}

int link_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_means_the_nearest_entity_and_each_copy_of_a_unit_has_its_own),
        cmocka_unit_test(a_name_that_fits_no_entity_or_several_is_an_error_at_its_line),
        cmocka_unit_test(a_link_follows_edits_to_its_level_and_otherwise_keeps_the_games_value),
        cmocka_unit_test(
            an_edit_to_a_unit_relinks_saved_copies_but_not_overrides_or_the_games_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
