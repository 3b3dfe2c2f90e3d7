// Actions, rebinding, the focus stack, and controllers, which are SDL's virtual ones.
#define _GNU_SOURCE
#define SDL_MAIN_HANDLED
#include <SDL2/SDL.h>
#include <stdlib.h>

#include "cirrate/engine.h"
#include "cirrate/focus.h"
#include "cirrate/inject.h"
#include "cirrate/look.h"
#include "cirrate/menu.h"
#include "cirrate/node.h"
#include "platform/library.h"
#include "support/project.h"

#define SDL(name)                                                                                  \
    ((__typeof__(SDL_##name) *)cir_library_function(cir_library_open("SDL2-2.0", 0, NULL),         \
                                                    "SDL_" #name))

static const char bindings[] =
    "actions = { jump = \"space w pad_a\" fire = \"pad_right_trigger\" next = \"wheel_up\" }\n"
    "axes = {\n"
    "  move = { left = \"a pad_left_stick_left\" right = \"d pad_left_stick_right\"\n"
    "           up = \"w pad_left_stick_up\" down = \"s pad_left_stick_down\" }\n"
    "  turn = { negative = \"motion_left\" positive = \"motion_right\" mouse_scale = 0.5 }\n"
    "}\n"
    "cursor_axis = \"move\" cursor_speed = 3";

typedef struct Game {
    CirTestProject *project;
    CirEngine *engine;
    CirContext *context;
    CirError last_report;
} Game;

static void keep_report(void *data, const CirError *error)
{
    ((Game *)data)->last_report = *error;
}

static void start(Game *game, const char *setting)
{
    const CirEngineDesc desc = {
        .project = game->project->folder.text,
        .game.data = game,
        .mode = CIR_ENGINE_NO_RENDER,
        .width = 200,
        .height = 100,
        .settings = &setting,
        .setting_count = setting != NULL,
        .report = keep_report,
        .heap = &game->project->heap,
    };
    cir_engine_destroy(game->engine);
    game->engine = cir_engine_create(&desc, NULL);
    assert_non_null(game->engine);
    assert_string_equal(game->last_report.message, "");
    game->context = cir_engine_context(game->engine);
}

static int set_up(void **state)
{
    Game *game = test_calloc(1, sizeof *game);
    game->project = cir_test_project_create(NULL);
    cir_test_project_write(game->project, "project.sjson", "input = \"game.input\"");
    cir_test_project_write(game->project, "game.input", bindings);
    start(game, NULL);
    *state = game;
    return 0;
}

static int tear_down(void **state)
{
    Game *game = *state;
    CirError error = {0};
    cir_call_take_error(game->context, &error);
    assert_string_equal(error.message, "");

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

static void tap(Game *game, CirKey key)
{
    cir_inject_key(game->context, key, true, 0);
    cir_inject_key(game->context, key, false, 0);
    step(game);
}

static bool jumps_with(Game *game, CirKey key)
{
    tap(game, key);
    return cir_action_pressed(game->context, "jump", 0);
}

static void assert_fails(Game *game, const char *part)
{
    CirError error = {0};
    assert_true(cir_call_take_error(game->context, &error));
    assert_contains(error.message, part);
}

static void assert_vector(CirVec2 vector, float x, float y)
{
    assert_float_equal(vector.x, x, 1e-3);
    assert_float_equal(vector.y, y, 1e-3);
}

static void edit(Game *game, const char *text)
{
    cir_test_project_write(game->project, "game.input", text);
    cir_engine_refresh(game->engine);
    step(game);
}

static void the_stock_bindings_fill_in_what_the_file_lacks(void **state)
{
    Game *game = *state;
    CirContext *context = game->context;
    edit(game, "actions = { jump = \"j\" sprint = [] }");
    assert_int_equal(cir_bindings_list(context)->child_count, 2);
    assert_false(jumps_with(game, CIR_KEY_SPACE));
    assert_true(jumps_with(game, CIR_KEY_J));

    tap(game, CIR_KEY_LEFT_SHIFT);
    assert_false(cir_action_pressed(context, "sprint", 0));
    tap(game, CIR_KEY_C);
    assert_true(cir_action_pressed(context, "crouch", 0));
    tap(game, CIR_KEY_UP);
    assert_vector(cir_action_vector(context, "move", 0), 0, 1);

    // Now that the game has read them, a menu would offer them: 4 actions and 2 axes of 4 ways.
    assert_int_equal(cir_bindings_list(context)->child_count, 12);
}

static void an_action_is_down_while_any_of_its_controls_is(void **state)
{
    Game *game = *state;
    CirContext *context = game->context;
    cir_inject_key(context, CIR_KEY_SPACE, true, 0);
    step(game);
    assert_true(cir_action_pressed(context, "jump", 0));
    assert_false(cir_action_pressed(context, "jump", 1));

    assert_false(jumps_with(game, CIR_KEY_W));
    assert_true(cir_action_held(context, "jump", 0));

    cir_inject_key(context, CIR_KEY_SPACE, false, 0);
    cir_inject_mouse_wheel(context, (CirVec2){{0, 1}}, 0);
    step(game);
    assert_true(cir_action_released(context, "jump", 0));
    assert_true(cir_action_pressed(context, "next", 0));
    assert_false(cir_action_held(context, "next", 0));

    cir_action_held(context, "jmup", 0);
    assert_fails(game, "did you mean \"jump\"?");
    cir_action_axis(context, "move", 0);
    assert_fails(game, "action.vector");
}

static void keys_are_limited_to_length_one_and_the_mouse_is_not(void **state)
{
    Game *game = *state;
    CirContext *context = game->context;
    cir_inject_key(context, CIR_KEY_A, true, 0);
    cir_inject_key(context, CIR_KEY_W, true, 0);
    cir_inject_mouse_motion(context, (CirVec2){{-30, 4}}, 0);
    cir_inject_axis(context, "move", 0.25f, -1, 3);
    assert_vector(cir_look_motion(context, 0), -30, 4);
    step(game);

    assert_vector(cir_action_vector(context, "move", 0), -0.7071f, 0.7071f);
    assert_vector(cir_action_vector(context, "move", 3), 0.25f, -1);
    assert_float_equal(cir_action_axis(context, "turn", 0), -15, 0);
    assert_vector(cir_look_motion(context, 0), 0, 0);

    cir_inject_reset(context);
    step(game);
    const CirInput idle = {.flags = CIR_INPUT_IS_PRESENT};
    assert_memory_equal(cir_input_record(context, 0), &idle, sizeof idle);
}

static void a_record_does_not_depend_on_the_bindings(void **state)
{
    Game *game = *state;
    edit(game, "actions = { jump = \"space\" fire = \"f\" }");
    tap(game, CIR_KEY_F);
    const CirButtons before = cir_input_record(game->context, 0)->pressed;

    edit(game, "actions = { fire = \"g\" jump = \"j\" }");
    tap(game, CIR_KEY_G);
    const CirButtons after = cir_input_record(game->context, 0)->pressed;
    assert_int_not_equal(before.actions[0], 0);
    assert_memory_equal(before.actions, after.actions, sizeof after.actions);
}

static void a_broken_edit_keeps_the_last_good_bindings(void **state)
{
    static const char *const faults[][2] = {
        {"actions = {\n jump = \"spcae\" }", "did you mean \"space\"?"},
        {"axes = {\n move = { left = \"a\" positive = \"d\" } }", "two axes"},
        {"actions = {\n jump = \"a b c d e f g h i\" }", "the most is 8"},
        {"actions = {\n a.b = \"a\" }", "no dot"},
        {"axes = { aim = { left = \"a\" } }\n cursor_axis = \"ami\"", "\"aim\""},
    };

    Game *game = *state;
    for (uint32_t i = 0; i < CIR_COUNT(faults); i++) {
        edit(game, faults[i][0]);
        assert_contains(game->last_report.message, faults[i][1]);
        assert_true(jumps_with(game, CIR_KEY_SPACE));
    }
}

static void rebinding_outlasts_an_edit_until_it_is_reset(void **state)
{
    Game *game = *state;
    CirContext *context = game->context;
    cir_bindings_listen(context, "jump");
    assert_false(jumps_with(game, CIR_KEY_ESCAPE));
    assert_true(jumps_with(game, CIR_KEY_SPACE));

    cir_bindings_listen(context, "jump");
    cir_focus_send(context, &(CirEvent){CIR_EVENT_PAD, .pad = CIR_PAD_START, .value = 1});
    cir_focus_send(context, &(CirEvent){CIR_EVENT_PAD, .pad = CIR_PAD_START});
    assert_string_equal(cir_bindings_listening(context), "");
    assert_false(cir_node_find(cir_bindings_list(context)->first_child->next, "changed")->boolean);

    cir_bindings_listen(context, "jump");
    assert_string_equal(cir_bindings_listening(context), "jump");
    assert_false(jumps_with(game, CIR_KEY_J));
    assert_true(jumps_with(game, CIR_KEY_J));
    assert_false(jumps_with(game, CIR_KEY_SPACE));

    // The list is in the order of names: fire, jump. The controller's button has stayed.
    const CirNode *jump = cir_bindings_list(context)->first_child->next;
    assert_true(cir_node_find(jump, "changed")->boolean);
    assert_string_equal(cir_node_find(jump, "controls")->first_child->next->text, "pad_a");

    edit(game, "actions = { jump = \"k\" }");
    assert_true(jumps_with(game, CIR_KEY_J));
    cir_bindings_reset(context, "");
    assert_true(jumps_with(game, CIR_KEY_K));

    CirNode name = {CIR_NODE_STRING, .text = "tab"};
    const CirNode list = {CIR_NODE_ARRAY, .child_count = 1, .first_child = &name};
    cir_bindings_set(context, "jump", &list);
    name.text = "tba";
    cir_bindings_set(context, "jump", &list);
    assert_fails(game, "\"tba\"");
    assert_true(jumps_with(game, CIR_KEY_TAB));
}

static bool take_as_a_console(CirContext *context, void *data, const CirEvent *event)
{
    CirFocusLayer *layer = data;
    if (event->key == CIR_KEY_GRAVE && event->is_down) {
        cir_focus_set(context, layer, !layer->has_focus);
        return true;
    }
    return layer->has_focus;
}

static void the_console_is_over_a_menu_which_is_over_the_game(void **state)
{
    Game *game = *state;
    CirContext *context = game->context;
    CirFocusLayer console = {CIR_FOCUS_CONSOLE, &console, .take = take_as_a_console};
    cir_focus_add(context, &console);
    cir_inject_key(context, CIR_KEY_W, true, 0);
    step(game);

    cir_menu_open(context, "pause");
    assert_false(jumps_with(game, CIR_KEY_SPACE));
    assert_true(cir_action_released(context, "jump", 0));
    assert_true(cir_menu_pressed(context, "jump", 0));

    tap(game, CIR_KEY_GRAVE);
    assert_false(jumps_with(game, CIR_KEY_SPACE));
    assert_false(cir_menu_pressed(context, "jump", 0));

    // A real key also types, and the one that closes the console must not.
    cir_focus_send(context, &(CirEvent){CIR_EVENT_KEY, .key = CIR_KEY_GRAVE, .is_down = true});
    cir_focus_send(context, &(CirEvent){CIR_EVENT_TEXT, .text = "`"});
    cir_focus_send(context, &(CirEvent){CIR_EVENT_KEY, .key = CIR_KEY_GRAVE});
    cir_inject_text(context, "é", 0);
    step(game);
    assert_string_equal(cir_menu_text(context, 0), "é");
    assert_string_equal(cir_input_text(context, 0), "");

    cir_menu_close(context, "");
    assert_true(jumps_with(game, CIR_KEY_SPACE));
    cir_focus_remove(context, &console);
}

static void long_text_is_split_between_characters(void **state)
{
    Game *game = *state;
    cir_focus_send(game->context, &(CirEvent){CIR_EVENT_COMPOSITION, .text = "にほ"});
    cir_window_accept_text(game->context, true);
    assert_string_equal(cir_window_composition(game->context), "にほ");

    // 13 bytes, then a character of 3, in a record with room for 15.
    cir_inject_text(game->context, "a日本語のテキスト", 0);
    assert_string_equal(cir_window_composition(game->context), "");
    const char *const parts[] = {"a日本語の", "テキスト", ""};
    for (uint32_t i = 0; i < CIR_COUNT(parts); i++) {
        step(game);
        assert_string_equal(cir_input_text(game->context, 0), parts[i]);
    }

    cir_inject_text(game->context, "\xff", 0);
    assert_fails(game, "UTF-8");
}

// Controllers

typedef struct Pad {
    const char *name;
    uint16_t product;
    SDL_Joystick *joystick;
    uint16_t low;
    uint16_t high;
} Pad;

static int note_rumble(void *data, uint16_t low, uint16_t high)
{
    Pad *pad = data;
    pad->low = low;
    pad->high = high;
    return 0;
}

static void start_with_controllers(Game *game)
{
    // Keeps SDL away from the devices and the desktop of whoever runs the tests.
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x1234/0x0001,0x1234/0x0002,0x1234/0x0003",
           1);
    setenv("SDL_JOYSTICK_HIDAPI", "0", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    start(game, "input.controllers=on");
    step(game);
}

static void plug(Game *game, Pad *pad)
{
    const SDL_VirtualJoystickDesc desc = {
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .vendor_id = 0x1234,
        .product_id = pad->product,
        .name = pad->name,
        .userdata = pad,
        .Rumble = note_rumble,
    };
    pad->joystick = SDL(JoystickOpen)(SDL(JoystickAttachVirtualEx)(&desc));
    assert_non_null(pad->joystick);
    step(game);
}

static void unplug(Game *game, Pad *pad)
{
    const SDL_JoystickID instance = SDL(JoystickInstanceID)(pad->joystick);
    for (int i = 0; i < SDL(NumJoysticks)(); i++) {
        if (SDL(JoystickGetDeviceInstanceID)(i) == instance) {
            assert_int_equal(SDL(JoystickDetachVirtual)(i), 0);
        }
    }
    SDL(JoystickClose)(pad->joystick);
    step(game);
}

static void tilt(Game *game, const Pad *pad, SDL_GameControllerAxis axis, float value)
{
    SDL(JoystickSetVirtualAxis)(pad->joystick, axis, (int16_t)(value * INT16_MAX));
    step(game);
}

static void a_controller_keeps_its_player_when_it_is_plugged_in_again(void **state)
{
    Game *game = *state;
    start_with_controllers(game);
    CirContext *context = game->context;
    Pad red = {.name = "Red", .product = 1};
    Pad green = {.name = "Green", .product = 2};
    Pad blue = {.name = "Blue", .product = 3};
    plug(game, &red);
    plug(game, &green);

    SDL(JoystickSetVirtualButton)(green.joystick, SDL_CONTROLLER_BUTTON_A, 1);
    step(game);
    assert_true(cir_action_pressed(context, "jump", 1));
    assert_false(cir_action_held(context, "jump", 0));

    unplug(game, &green);
    assert_true(cir_action_released(context, "jump", 1));
    assert_false(cir_input_has_controller(context, 1));
    unplug(game, &red);

    plug(game, &blue);
    plug(game, &green);
    plug(game, &red);
    assert_string_equal(cir_controller_name(context, 0), "Red");
    assert_string_equal(cir_controller_name(context, 1), "Green");
    assert_string_equal(cir_controller_name(context, 2), "Blue");
    assert_true(cir_input_has_controller(context, 1));

    cir_controller_swap(context, 1, 2);
    cir_controller_rumble(context, 1, 0.5f, 10, 1);
    assert_int_equal(blue.low, 65535);
    assert_int_equal(blue.high, 32767);
    assert_int_equal(green.low, 0);

    unplug(game, &red);
    unplug(game, &green);
    unplug(game, &blue);
}

static void the_latest_press_says_which_device_is_in_use(void **state)
{
    Game *game = *state;
    start_with_controllers(game);
    Pad pad = {.name = "Red", .product = 1};
    plug(game, &pad);

    tilt(game, &pad, SDL_CONTROLLER_AXIS_LEFTX, 0.3f);
    assert_false(cir_controller_is_in_use(game->context, 0));

    tilt(game, &pad, SDL_CONTROLLER_AXIS_LEFTX, 0.9f);
    tilt(game, &pad, SDL_CONTROLLER_AXIS_LEFTX, 0);
    assert_true(cir_controller_is_in_use(game->context, 0));
    assert_false(cir_controller_is_in_use(game->context, 1));

    tap(game, CIR_KEY_SPACE);
    assert_false(cir_controller_is_in_use(game->context, 0));
    unplug(game, &pad);
}

static void a_stick_has_a_dead_zone_and_steers_a_cursor(void **state)
{
    Game *game = *state;
    start_with_controllers(game);
    CirContext *context = game->context;
    Pad pad = {.name = "Red", .product = 1};
    plug(game, &pad);

    tilt(game, &pad, SDL_CONTROLLER_AXIS_LEFTX, 0.19f);
    assert_vector(cir_action_vector(context, "move", 0), 0, 0);
    assert_false(cir_input_has_cursor(context, 0));

    // Half way from 0.2 to 1. The cursor starts in the middle, and goes 0.5 * 3 * 100 / 60 a tick.
    tilt(game, &pad, SDL_CONTROLLER_AXIS_LEFTX, 0.6f);
    assert_vector(cir_action_vector(context, "move", 0), 0.5f, 0);
    assert_vector(cir_input_mouse_position(context, 0), 102.5f, 50);

    tilt(game, &pad, SDL_CONTROLLER_AXIS_LEFTY, -0.8f);
    assert_vector(cir_action_vector(context, "move", 0), 0.6f, 0.8f);

    // A joystick's trigger goes from -1 to 1, so these are 0.55, 0.45 and 0.35 of the way.
    tilt(game, &pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0.1f);
    assert_true(cir_action_pressed(context, "fire", 0));
    tilt(game, &pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -0.1f);
    assert_true(cir_action_held(context, "fire", 0));
    tilt(game, &pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -0.3f);
    assert_true(cir_action_released(context, "fire", 0));
    unplug(game, &pad);
}

static void a_controller_works_with_the_stock_bindings(void **state)
{
    Game *game = *state;
    start_with_controllers(game);
    edit(game, "");
    CirContext *context = game->context;
    Pad pad = {.name = "Red", .product = 1};
    plug(game, &pad);

    tilt(game, &pad, SDL_CONTROLLER_AXIS_LEFTY, -1);
    tilt(game, &pad, SDL_CONTROLLER_AXIS_RIGHTX, 1);
    assert_vector(cir_action_vector(context, "move", 0), 0, 1);
    assert_vector(cir_action_vector(context, "look", 0), 1, 0);

    const char *const actions[] = {"jump", "brake", "crouch", "sprint"};
    const int buttons[] = {SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_A,
                           SDL_CONTROLLER_BUTTON_B, SDL_CONTROLLER_BUTTON_LEFTSTICK};
    for (uint32_t i = 0; i < CIR_COUNT(actions); i++) {
        SDL(JoystickSetVirtualButton)(pad.joystick, buttons[i], 1);
        step(game);
        assert_true(cir_action_pressed(context, actions[i], 0));
        SDL(JoystickSetVirtualButton)(pad.joystick, buttons[i], 0);
        step(game);
    }
    unplug(game, &pad);
}

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int input_tests(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_action_is_down_while_any_of_its_controls_is),
        GAME_TEST(the_stock_bindings_fill_in_what_the_file_lacks),
        GAME_TEST(keys_are_limited_to_length_one_and_the_mouse_is_not),
        GAME_TEST(a_record_does_not_depend_on_the_bindings),
        GAME_TEST(a_broken_edit_keeps_the_last_good_bindings),
        GAME_TEST(rebinding_outlasts_an_edit_until_it_is_reset),
        GAME_TEST(the_console_is_over_a_menu_which_is_over_the_game),
        GAME_TEST(long_text_is_split_between_characters),
        GAME_TEST(a_controller_keeps_its_player_when_it_is_plugged_in_again),
        GAME_TEST(the_latest_press_says_which_device_is_in_use),
        GAME_TEST(a_stick_has_a_dead_zone_and_steers_a_cursor),
        GAME_TEST(a_controller_works_with_the_stock_bindings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
