// A menu's errors and edits, and its pause. tests/games/menus has how one behaves in a game.
#include "app/engine.h"
#include "app/menus/service.h"
#include "cirrate/canvas.h"
#include "cirrate/inject.h"
#include "cirrate/menu.h"
#include "cirrate/variables.h"
#include "script/lua/machine.h"
#include "support/project.h"
#include "world/world.h"

#include <string.h>

typedef struct Game {
    CirTestProject *project;
    CirEngine *engine;
    CirContext *context;
    CirError report; // The latest.
    uint32_t report_count;
} Game;

static void keep_report(void *data, const CirError *error)
{
    Game *game = data;
    game->report = *error;
    game->report_count++;
}

static int set_up(void **state)
{
    Game *game = test_calloc(1, sizeof *game);
    game->project = cir_test_project_create(NULL);
    cir_test_project_write(game->project, "project.sjson", "script = \"main.lua\"");
    cir_test_project_write(game->project, "main.lua",
                           "return { init = function(state) state.gold = 5 end }");

    const CirEngineDesc desc = {
        .project = game->project->folder.text,
        .game.data = game,
        .mode = CIR_ENGINE_NO_RENDER,
        .report = keep_report,
        .heap = &game->project->heap,
    };
    game->engine = cir_engine_create(&desc, NULL);
    assert_non_null(game->engine);
    game->context = cir_engine_context(game->engine);
    *state = game;
    return 0;
}

static int tear_down(void **state)
{
    Game *game = *state;
    cir_engine_destroy(game->engine);
    cir_test_project_destroy(game->project);
    test_free(game);
    return 0;
}

static void step(Game *game)
{
    CirError error = {0};
    cir_call_take_error(game->context, &error);
    assert_string_equal(error.message, "");
    assert_true(cir_engine_step(game->engine, NULL));
}

static void edit(Game *game, const char *path, const char *text)
{
    cir_test_project_write(game->project, path, text);
    cir_engine_refresh(game->engine);
    step(game);
}

static void assert_quiet(const Game *game)
{
    assert_string_equal(game->report.message, "");
}

// Also that it is said only once, however long the game goes on.
static void assert_reported(Game *game, const char *file, uint32_t line, const char *part)
{
    step(game);
    step(game);
    assert_contains(game->report.message, part);
    assert_string_equal(cir_path_file_name(game->report.path), file);
    assert_int_equal(game->report.place.line, line);
    assert_int_equal(game->report_count, 1);
    game->report = (CirError){0};
    game->report_count = 0;
}

static const char *text_of(Game *game, const char *widget)
{
    const CirAny value = cir_menu_get(game->context, widget);
    assert_ptr_equal(value.type, &cir_type_text);
    return value.as.text;
}

#define FORM(script, handler)                                                                      \
    "<menu script='" script "'>\n"                                                                 \
    "<text_field id='name' bind='script.name'/><label id='said' text='{script.said}'/>\n"          \
    "<button id='go' text='" handler "' on_click='" handler "'/></menu>"

#define LUA_FORM(handler)                                                                          \
    "local m = { name = '' }\n"                                                                    \
    "function m." handler "() m.said = '" handler " ' .. m.name end\n"                             \
    "return m"

#define CPLUS_FORM(handler)                                                                        \
    "string name; string said;\nvoid " handler "() { said = \"" handler " \" + name; }"

typedef struct Language {
    const char *file;
    const char *menus[3]; // With the handlers greet, greeet and hail.
    const char *scripts[3];
} Language;

static void assert_click_says(Game *game, const char *said)
{
    cir_menu_click(game->context, "go", 0);
    assert_string_equal(text_of(game, "said.text"), said);
}

static void rename_a_handler(Game *game, const Language *language)
{
    cir_test_project_write(game->project, language->file, language->scripts[0]);
    cir_test_project_write(game->project, "a.menu", language->menus[0]);
    cir_menu_open(game->context, "a.menu");
    cir_menu_submit(game->context, "name", (CirAny){&cir_type_text, {.text = "Ann"}}, 0);
    assert_click_says(game, "greet Ann");
    assert_quiet(game);

    // First in the menu,
    edit(game, "a.menu", language->menus[1]);
    assert_reported(game, "a.menu", 3, "did you mean \"greet\"");
    assert_string_equal(text_of(game, "go.text"), "greet");
    edit(game, language->file, language->scripts[1]);
    assert_string_equal(cir_menu_focused(game->context), "go");
    assert_click_says(game, "greeet Ann");

    // and then first in the script.
    edit(game, language->file, language->scripts[2]);
    assert_reported(game, "a.menu", 3, "no function \"greeet\"");
    assert_click_says(game, "greeet Ann");
    edit(game, "a.menu", language->menus[2]);
    assert_click_says(game, "hail Ann");
    assert_quiet(game);

    edit(game, language->file, "\nnot a script");
    assert_int_equal(game->report.place.line, 2);
    assert_click_says(game, "hail Ann");
}

static void the_last_good_pair_of_a_menu_and_its_lua_stays(void **state)
{
    rename_a_handler(*state,
                     &(Language){
                         "a.lua",
                         {FORM("a.lua", "greet"), FORM("a.lua", "greeet"), FORM("a.lua", "hail")},
                         {LUA_FORM("greet"), LUA_FORM("greeet"), LUA_FORM("hail")},
                     });
}

static void the_last_good_pair_of_a_menu_and_its_cplus_stays(void **state)
{
    rename_a_handler(
        *state, &(Language){
                    "a.cplus",
                    {FORM("a.cplus", "greet"), FORM("a.cplus", "greeet"), FORM("a.cplus", "hail")},
                    {CPLUS_FORM("greet"), CPLUS_FORM("greeet"), CPLUS_FORM("hail")},
                });
}

static void an_edit_of_a_required_module_reaches_the_menu(void **state)
{
    Game *game = *state;
    cir_test_project_write(game->project, "words.lua", "return { word = 'old' }");
    cir_test_project_write(game->project, "a.lua", "return { word = require('words').word }");
    cir_test_project_write(game->project, "a.menu",
                           "<menu script='a.lua'><label id='a' text='{script.word}'/></menu>");
    cir_menu_show(game->context, "a.menu");
    assert_string_equal(text_of(game, "a.text"), "old");

    edit(game, "words.lua", "return { word = 'new' }");
    assert_string_equal(text_of(game, "a.text"), "new");
    assert_quiet(game);
}

static void each_slip_is_one_error_at_its_line(void **state)
{
    static const struct {
        const char *settings;
        const char *widget;
        const char *file; // NULL: the menu.
        const char *message;
    } slips[] = {
        {"", "<button on_click='buy'/>", NULL, "give <menu> a `script`"},
        {"", "<button on_click='open:shop'/>", NULL, "must name a .menu file"},
        {"", "<button choice='buy it'/>", NULL, "cannot name a choice"},
        {"", "<label text='{stat.gold}'/>", NULL, "did you mean \"state\""},
        {"", "<label text='{state.golds}'/>", NULL, "did you mean \"gold\""},
        {"", "<label text='{state.gold.x}'/>", NULL, "looks inside the number 5"},
        {"", "<label text='{state.gold+1}'/>", NULL, "only names and indices"},
        {"", "<label text='{state.a[row]}'/>", NULL, "only what is in a list"},
        {"", "<label text='{item.name}'/>", NULL, "needs a list"},
        {"", "<label text='{script.name}'/>", NULL, "has no `script`"},
        {"", "<slider bind='var.menu.zom'/>", NULL, "menu.zoom"},
        {"", "<slider bind='state.gold'/>", NULL, "add a `choice`"},
        {"\nscript='gone.lua'", "", NULL, "gone.lua"},
        {"\nscript='a.py'", "", NULL, "must be a .lua or a .cplus"},
        {"script='bare.lua'", "", "bare.lua", "must return a table"},
        {"script='a.lua' on_update='cheat'", "", "a.lua", "call cir.menu.choose"},
        {"script='a.lua' on_update='spawn'", "", "a.lua", "changes the game"},
        {"script='a.lua'", "<label id='a' text='{script.meddle}'/>", "a.lua", "may only read"},
        {"script='a.cplus' on_update='spawn'", "", "a.cplus", "changes the game"},
        {"script='a.cplus' on_update='spin'", "", "a.cplus", "loop"},
        {"script='a.cplus'", "<button on_click='take'/>", NULL, "must be an int, a float"},
        {"script='a.cplus'", "<label text='{script.totl}'/>", NULL, "did you mean \"total\""},
        {"script='event.cplus'", "", "event.cplus", "call menu.choose"},
    };

    Game *game = *state;
    cir_test_project_write(game->project, "bare.lua", "function buy() end");
    cir_test_project_write(game->project, "a.lua",
                           "return {\ncheat = function(state) state.gold = 9 end, "
                           "spawn = function() cir.entity.create('a') end, "
                           "meddle = function() cir.menu.set('a.visible', false) end }");
    cir_test_project_write(game->project, "a.cplus",
                           "int total;\nvoid spawn() { entity.create(\"a\"); } "
                           "void spin() { while (total == 0) {} } void take(entity who) {}");
    cir_test_project_write(game->project, "event.cplus", "\nvoid go() { door::open(); }");
    cir_variable_set_state(game->context, "cplus.budget",
                           (CirAny){&cir_type_uint, {.natural = 99}});

    for (uint32_t i = 0; i < CIR_COUNT(slips); i++) {
        const CirPath name = cir_path_format("%u.menu", i);
        const CirPath text =
            cir_path_format("<menu %s>\n%s</menu>", slips[i].settings, slips[i].widget);
        cir_test_project_write(game->project, name.text, text.text);
        cir_menu_open(game->context, name.text);

        const char *file = slips[i].file == NULL ? name.text : slips[i].file;
        assert_reported(game, file, strcmp(file, "bare.lua") == 0 ? 1 : 2, slips[i].message);
        cir_menu_close(game->context, "");
    }
}

static void a_menu_that_is_missing_can_be_left_and_appears_once_written(void **state)
{
    Game *game = *state;
    CirError error;
    cir_menu_open(game->context, "menus/a");
    assert_true(cir_call_take_error(game->context, &error));
    assert_contains(error.message, "did you mean \"menus/a.menu\"");

    cir_menu_open(game->context, "a.menu");
    step(game);
    assert_contains(game->report.path, "a.menu");
    cir_inject_key(game->context, CIR_KEY_ESCAPE, true, 0);
    assert_string_equal(cir_menu_top(game->context), "");

    cir_menu_open(game->context, "a.menu");
    step(game);
    edit(game, "a.menu", "<menu><label id='a' text='{state.gold}'/></menu>");
    assert_string_equal(text_of(game, "a.text"), "5");
}

static void menus_that_open_each_other_for_ever_are_stopped(void **state)
{
    Game *game = *state;
    cir_test_project_write(game->project, "a.menu", "<menu script='a.lua' on_open='again'/>");
    cir_test_project_write(game->project, "a.lua",
                           "return { again = function() cir.menu.close() cir.menu.open('a.menu') "
                           "end }");
    cir_menu_open(game->context, "a.menu");
    step(game);
    assert_contains(game->report.message, "menus are shown or closing already");
    assert_string_equal(cir_menu_top(game->context), "");
}

static uint64_t ticks_in_frames(Game *game, uint32_t count)
{
    const uint64_t before = cir_world_tick(game->context->world);
    for (uint32_t i = 0; i < count; i++) {
        cir_engine_advance(game->engine, &(CirTickPlan){.may_pause = true});
    }
    return cir_world_tick(game->context->world) - before;
}

static void a_game_that_a_menu_has_paused_ticks_once_for_each_choice(void **state)
{
    Game *game = *state;
    CirContext *context = game->context;
    cir_test_project_write(game->project, "a.menu",
                           "<menu pause='true'><button id='a' choice='eat'/></menu>");
    cir_menu_open(context, "a.menu");
    assert_int_equal(ticks_in_frames(game, 5), 0);

    cir_menu_click(context, "a", 0);
    cir_menu_click(context, "a", 0);
    assert_int_equal(ticks_in_frames(game, 5), 2);
    assert_string_equal(cir_input_choice(context, 0), "eat");

    cir_menu_close(context, "");
    assert_int_equal(ticks_in_frames(game, 5), 5);

    // A tool's pause is firmer, and outlasts the menu.
    cir_menu_open(context, "a.menu");
    cir_menu_click(context, "a", 0);
    cir_engine_pause(context);
    assert_int_equal(ticks_in_frames(game, 5), 0);
    cir_menu_close(context, "");
    assert_int_equal(ticks_in_frames(game, 5), 0);
    assert_quiet(game);
}

static void a_steady_frame_with_bindings_allocates_nothing(void **state)
{
    Game *game = *state;
    cir_test_project_write(game->project, "a.lua", "return { a = 'x', each = function() end }");
    cir_test_project_write(game->project, "a.menu",
                           "<menu script='a.lua' on_update='each'><slider bind='var.menu.zoom'/>"
                           "<label text='{script.a}' visible='{state.gold}'/></menu>");
    cir_menu_open(game->context, "a.menu");
    for (int i = 0; i < 4; i++) {
        step(game);
    }
    assert_int_equal(game->engine->frame_allocations, 0);
    assert_quiet(game);
}

// How many calls into Lua it takes to read every binding once.
static uintptr_t calls_to_refresh(Game *game)
{
    const CirLua *lua = cir_lua_game_machine_if_any(game->context);
    const uintptr_t before = lua->call_count;
    cir_menu_get(game->context, "a");
    return lua->call_count - before;
}

static void plain_values_are_followed_with_no_call_into_lua(void **state)
{
    Game *game = *state;
    cir_test_project_write(game->project, "a.lua",
                           "local m = { bag = { { name = 'axe' } }, stock = {} }\n"
                           "function m.swap()\n"
                           "  m.bag = { { name = function() return 'bow' end }, {} }\n"
                           "  setmetatable(m.stock, { __index = { name = 'rope' } })\n"
                           "end return m");
    cir_test_project_write(game->project, "a.menu",
                           "<menu script='a.lua'><button id='a' on_click='swap'/>"
                           "<label id='b' text='{name}/{count}/{spare}/{gold}' translate='false' "
                           "name='{script.bag[1].name}' count='{script.bag}' "
                           "spare='{script.stock.name}' gold='{state.gold}'/></menu>");
    cir_menu_open(game->context, "a.menu");
    assert_string_equal(text_of(game, "b.text"), "axe/1//5");
    const uintptr_t plain_calls = calls_to_refresh(game);
    assert_in_range(plain_calls, 0, 1); // To look for an edit.

    cir_menu_click(game->context, "a", 0);
    assert_string_equal(text_of(game, "b.text"), "bow/2/rope/5");
    assert_int_equal(calls_to_refresh(game), plain_calls + 2);
    assert_quiet(game);
}

#define SHELVES(source)                                                                            \
    "<menu script='a.lua'><list rows='{script.shelves}' height='400'><item>"                       \
    "<list rows='{item.books}' height='100' grow='1'><item>"                                       \
    "<label id='book' text='{" source "}'/></item></list></item></list></menu>"

static void assert_books(Game *game, const char *expected)
{
    CirBuffer texts = {.heap = game->context->heap};
    CirWidget *root = cir_menus_find_root(cir_menu_service(game->context), "");
    for (CirWidget *at = root; at != NULL; at = cir_widget_following(at, root, true)) {
        if (at->common.id == cir_name("book")) {
            cir_widget_write_plain_text(at, &texts);
        }
    }
    assert_string_equal(cir_buffer_text(&texts), expected);
    cir_buffer_free(&texts);
}

static void rows_share_one_parsed_source_which_an_edit_replaces(void **state)
{
    Game *game = *state;
    cir_test_project_write(game->project, "a.lua",
                           "local function book(name) return { a = name, b = name:upper() } end\n"
                           "return { shelves = { { books = { book('p'), book('q') } },\n"
                           "                     { books = { book('r'), book('s') } } } }");
    cir_test_project_write(game->project, "a.menu", SHELVES("item.a"));
    cir_menu_open(game->context, "a.menu");
    assert_books(game, "pqrs");
    assert_books(game, "pqrs");

    edit(game, "a.menu", SHELVES("item.b"));
    assert_books(game, "PQRS");
    assert_int_equal(cir_menus_top(cir_menu_service(game->context))->sources.count, 3);
    assert_quiet(game);
}

static void a_number_reads_the_same_by_every_way_to_a_label(void **state)
{
    Game *game = *state;
    static const struct {
        float number;
        const char *text;
    } cases[] = {
        {1234567.5f, "1234567.5"}, {0.1f, "0.1"},      {-1 / 3.0f, "-0.333333"},
        {1e-5f, "0.00001"},        {-1e-20f, "0"},     {0, "0"},
        {1e10f, "10000000000"},    {9.9999995f, "10"}, {1e30f, "1e+30"},
    };
    cir_test_project_write(game->project, "a.menu",
                           "<menu><label id='set'/><label id='argument' text='{n} ' n='0'/>"
                           "<text_field id='field'/></menu>");
    cir_menu_open(game->context, "a.menu");
    CirMenuTarget field;
    assert_true(cir_menus_find_widget(game->context, "field", &field));

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        const CirAny number = {&cir_type_float, {.number = cases[i].number}};
        cir_menu_set(game->context, "set.text", number);
        cir_menu_set(game->context, "argument.n", number);
        assert_true(cir_widget_set(field.widget, field.attribute, number, NULL));

        assert_string_equal(text_of(game, "set.text"), cases[i].text);
        assert_string_equal(text_of(game, "field"), cases[i].text);
        assert_string_equal(text_of(game, "argument.text"),
                            cir_path_format("%s ", cases[i].text).text);
    }
    assert_quiet(game);
}

static const char *font_of(Game *game, const char *widget)
{
    CirMenuTarget target;
    assert_true(cir_menus_find_widget(game->context, widget, &target));
    return cir_name_text(target.widget->style.layout.font);
}

static void the_built_in_fonts_go_by_their_short_names(void **state)
{
    Game *game = *state;
    cir_test_project_write(game->project, "a.style", "\"#styled\" = { font = \"mono\" }");
    cir_test_project_write(game->project, "a.menu",
                           "<menu style='a.style'><label id='styled' text='a'/>"
                           "<label id='own' text='b' font='sans'/></menu>");
    cir_menu_open(game->context, "a.menu");
    assert_string_equal(font_of(game, "styled"), CIR_FONT_MONO);
    assert_string_equal(font_of(game, "own"), CIR_FONT_SANS);

    cir_menu_set(game->context, "own.font", (CirAny){&cir_type_text, {.text = "mono"}});
    assert_string_equal(font_of(game, "own"), CIR_FONT_MONO);
    step(game);
    assert_quiet(game);
}

static void a_damaged_choice_is_no_choice(void **state)
{
    (void)state;
    CirChoice good;
    assert_true(cir_choice_make("say", (CirAny){&cir_type_text, {.text = "é"}}, &good, NULL));
    assert_string_equal(cir_choice_value(&good).as.text, "é");

    CirChoice damaged[] = {good, good, good, good, good};
    memset(damaged[0].name, 'a', sizeof good.name);
    memset(damaged[1].as.text, 'a', sizeof good.as.text);
    damaged[2].as.text[1] = '\0';
    damaged[3].kind = CIR_CHOICE_TEXT + 1;
    damaged[4].kind = CIR_CHOICE_FLOAT;
    damaged[4].as.integer = -1; // The bits of no number.
    for (uint32_t i = 0; i < CIR_COUNT(damaged); i++) {
        assert_null(cir_choice_value(&damaged[i]).type);
    }
}

#define GAME_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int menu_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_last_good_pair_of_a_menu_and_its_lua_stays),
        GAME_TEST(the_last_good_pair_of_a_menu_and_its_cplus_stays),
        GAME_TEST(an_edit_of_a_required_module_reaches_the_menu),
        GAME_TEST(each_slip_is_one_error_at_its_line),
        GAME_TEST(a_menu_that_is_missing_can_be_left_and_appears_once_written),
        GAME_TEST(menus_that_open_each_other_for_ever_are_stopped),
        GAME_TEST(a_game_that_a_menu_has_paused_ticks_once_for_each_choice),
        GAME_TEST(a_steady_frame_with_bindings_allocates_nothing),
        GAME_TEST(plain_values_are_followed_with_no_call_into_lua),
        GAME_TEST(rows_share_one_parsed_source_which_an_edit_replaces),
        GAME_TEST(a_number_reads_the_same_by_every_way_to_a_label),
        GAME_TEST(the_built_in_fonts_go_by_their_short_names),
        cmocka_unit_test(a_damaged_choice_is_no_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
