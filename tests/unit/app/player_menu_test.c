// Menus that belong to a player: what `player` binds to, and where a HUD goes in a split screen.
#include "app/menus/service.h"

#include "app/engine.h"
#include "cirrate/component.h"
#include "cirrate/menu.h"
#include "play/player/audience.h"
#include "support/project.h"

#define HUD                                                                                        \
    "<menu script='hud.lua'>"                                                                      \
    "<label id='score' text='{who} {index} {score} {gold} {speed}' who='{player.number}'"          \
    " index='{player.index}' score='{state.scores[player]}' gold='{script.purses[player].gold}'"   \
    " speed='{player.character.speed}'/>"                                                          \
    "<list rows='{state.bags[player]}' height='100'>"                                              \
    "<item><label id='thing' text='{item.name}'/></item></list>"                                   \
    "<panel id='corner' anchor='bottom_right' width='128' height='72'/></menu>"

static const char script[] =
    "return { init = function(state)\n"
    "    state.scores = { [0] = 10, [1] = 11, [2] = 12 }\n"
    "    state.bags = { [0] = { { name = 'rope' } }, [2] = { { name = 'lamp' } } }\n"
    "end }";

#define LEVEL(first_camera, second_camera)                                                         \
    "entities = [\n"                                                                               \
    "{ name = \"first\" character = { speed = 3 } player = {} menu = { file = \"first.menu\" }\n"  \
    "  children = [{ camera = {" first_camera "} camera_rig = {} }] }\n"                           \
    "{ position = [5 0 0] character = { speed = 7 } player = { index = 2 } children = [\n"         \
    "  { camera = {" second_camera "} camera_rig = {} menu = { file = \"second.menu\" } }] }\n"    \
    "{ menu = { file = \"shared.menu\" } }]"

typedef struct Game {
    CirTestProject *project;
    CirEngine *engine;
    CirContext *context;
} Game;

static void fail_at_report(void *data, const CirError *error)
{
    (void)data;
    assert_string_equal(error->message, "");
}

static Game start(const char *level)
{
    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_project_write(project, "project.sjson", "script = \"main.lua\" level = \"a.level\"");
    cir_test_project_write(project, "main.lua", script);
    cir_test_project_write(project, "a.level", level);
    cir_test_project_write(project, "hud.lua",
                           "return { purses = { [0] = { gold = 20 }, [2] = { gold = 22 } } }");
    cir_test_project_write(project, "first.menu", HUD);
    cir_test_project_write(project, "second.menu", HUD);
    cir_test_project_write(project, "shared.menu", HUD);

    const CirEngineDesc desc = {
        .project = project->folder.text,
        .mode = CIR_ENGINE_NO_RENDER,
        .report = fail_at_report,
        .heap = &project->heap,
    };
    CirEngine *engine = cir_engine_create(&desc, NULL);
    assert_non_null(engine);
    assert_true(cir_engine_step(engine, NULL));
    return (Game){project, engine, cir_engine_context(engine)};
}

static void stop(Game game)
{
    cir_engine_destroy(game.engine);
    cir_test_project_destroy(game.project);
}

static void assert_text(Game game, const char *widget, const char *text)
{
    const CirAny value = cir_menu_get(game.context, widget);
    assert_ptr_equal(value.type, &cir_type_text);
    assert_string_equal(value.as.text, text);
}

// In pixels, of a picture that is 1280 by 720.
static void assert_corner(Game game, const char *widget, float right, float bottom, float width)
{
    CirMenuTarget target;
    assert_true(cir_menus_find_widget(game.context, widget, &target));
    const CirBox box = target.widget->box;
    const float scale = target.menu->tree->scale;
    assert_float_equal((box.x + box.width) * scale, right, 0.5f);
    assert_float_equal((box.y + box.height) * scale, bottom, 0.5f);
    assert_float_equal(box.width * scale, width, 0.5f);
}

CIR_TEST(player_is_whoever_has_the_entity_or_else_the_first_here)
{
    const Game game = start(LEVEL("", ""));
    assert_text(game, "first.menu#score.text", "1 0 10 20 3");
    assert_text(game, "second.menu#score.text", "3 2 12 22 7");
    assert_text(game, "shared.menu#score.text", "1 0 10 20 3");
    assert_text(game, "first.menu#thing[0].text", "rope");
    assert_text(game, "second.menu#thing[0].text", "lamp");

    cir_entity_set(game.context, cir_entity_find(game.context, "first"), "player.index",
                   (CirAny){&cir_type_int, {.integer = 1}});
    assert_text(game, "first.menu#score.text", "2 1 11  3");
    assert_text(game, "shared.menu#score.text", "1 0 10 20 ");
    stop(game);
}

CIR_TEST(a_players_hud_keeps_to_their_part_of_the_screen)
{
    const Game game = start(LEVEL("", ""));
    assert_corner(game, "first.menu#corner", 640, 720, 64);
    assert_corner(game, "second.menu#corner", 1280, 720, 64);
    assert_corner(game, "shared.menu#corner", 1280, 720, 128);

    cir_audience_set(game.context, (CirAudience){.elsewhere = 1 << 2});
    assert_corner(game, "first.menu#corner", 1280, 720, 128);
    stop(game);
}

CIR_TEST(a_hud_follows_a_split_that_the_game_has_made)
{
    const Game game = start(LEVEL("area = [0 0 1 0.5]", "area = [0 0.5 1 0.5]"));
    assert_corner(game, "first.menu#corner", 1280, 360, 64);
    assert_corner(game, "second.menu#corner", 1280, 720, 64);

    cir_audience_set(game.context, (CirAudience){.elsewhere = 1 << 2});
    assert_corner(game, "first.menu#corner", 1280, 720, 128);
    stop(game);
}

int player_menu_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(player_is_whoever_has_the_entity_or_else_the_first_here),
        cmocka_unit_test(a_players_hud_keeps_to_their_part_of_the_screen),
        cmocka_unit_test(a_hud_follows_a_split_that_the_game_has_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
