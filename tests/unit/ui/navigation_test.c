// Where the focus goes, by keyboard, controller and mouse.
#include <string.h>

#include "desk.h"
#include "ui/menu/navigation/focus.h"

#define BUTTON(id) "<button id='" id "' text='" id "' grow='1'/>"
#define THREE BUTTON("a") BUTTON("b") BUTTON("c")

// Presses a key for each of <, >, ^ and v, and gives the first letter of each id that it comes to.
static const char *walk(const char *arrows)
{
    static const CirKey keys[] = {['<'] = CIR_KEY_LEFT,
                                  ['>'] = CIR_KEY_RIGHT,
                                  ['^'] = CIR_KEY_UP,
                                  ['v'] = CIR_KEY_DOWN,
                                  ['t'] = CIR_KEY_TAB};
    static char visited[32];
    memset(visited, 0, sizeof visited);
    for (size_t i = 0; arrows[i] != '\0'; i++) {
        desk_key(keys[(int)arrows[i]]);
        visited[i] = desk_focus()[0];
    }
    return visited;
}

static bool shows(const char *id)
{
    const CirWidget *widget = desk_widget(id);
    return cir_widget_seen_box(widget).height > widget->box.height - 1;
}

CIR_TEST(arrows_follow_a_grid_and_wrap_up_and_down)
{
    desk_open("<row gap='8'>" THREE "</row><row gap='8'>" BUTTON("d") BUTTON("e")
                  BUTTON("f") "</row>");
    assert_focus("a");
    assert_string_equal(walk(">>>v<^^v<<"), "bccfebebaa");
}

CIR_TEST(down_skips_no_row_of_a_ragged_form)
{
    desk_open("<row><button id='a' text='a'/></row>"
              "<row justify='end'><button id='b' text='b'/></row>"
              "<row><button id='c' text='c'/></row>");
    assert_string_equal(walk("vv^^"), "bcba");
}

CIR_TEST(tab_goes_in_the_order_written_past_what_cannot_be_used)
{
    desk_open(BUTTON("a") "<button id='x' enabled='false'/><label text='y'/>"
                          "<column visible='false'>" BUTTON(
                              "z") "</column>"
                                   "<panel id='b' height='20' on_click='close'/>"
                                   "<check_box id='c' autofocus='true'/>");
    assert_focus("c");
    assert_string_equal(walk("tttt"), "abca");
    desk_chord(CIR_MODIFIER_SHIFT, CIR_KEY_TAB);
    desk_chord(CIR_MODIFIER_SHIFT, CIR_KEY_TAB);
    desk_key(CIR_KEY_SPACE);
    desk_click("x");
    assert_events("click b");
}

CIR_TEST(the_focus_leaves_a_widget_that_is_disabled_for_its_neighbour)
{
    CirMenu *menu = desk_open(THREE);
    assert_true(cir_menu_focus(menu, desk_widget("c")));
    desk_set("c", "enabled", FLAG(false));
    assert_focus("b");
    assert_false(cir_menu_focus(menu, desk_widget("c")));
    assert_false(cir_menu_activate(menu, desk_widget("c")));

    assert_true(cir_menu_focus(menu, NULL));
    desk_wait(0.1f);
    assert_focus("");
    desk_key(CIR_KEY_DOWN);
    assert_focus("b");
}

CIR_TEST(a_held_stick_repeats_after_a_pause_and_stops_at_the_end)
{
    CirMenu *menu = desk_open(THREE BUTTON("d"));
    desk_push(CIR_PAD_LEFT_STICK_DOWN, 0.3f);
    assert_focus("a");

    // Trembling about the threshold is one press.
    desk_push(CIR_PAD_LEFT_STICK_DOWN, 0.55f);
    desk_push(CIR_PAD_LEFT_STICK_DOWN, 0.45f);
    desk_push(CIR_PAD_LEFT_STICK_DOWN, 0.55f);
    desk_wait(0.3f);
    assert_focus("b");
    desk_push(CIR_PAD_LEFT_STICK_RIGHT, 0.6f);
    desk_wait(1);
    assert_focus("d");

    cir_menu_let_go(menu);
    desk_tap(CIR_PAD_DOWN);
    desk_wait(1);
    desk_tap(CIR_PAD_A);
    desk_tap(CIR_PAD_B);
    assert_events("click a, back menu");
}

CIR_TEST(a_held_enter_presses_once)
{
    desk_open(THREE);
    desk_key(CIR_KEY_ENTER);
    assert_true(desk_widget("a")->states & CIR_WIDGET_PRESSED);
    desk_repeat(CIR_KEY_ENTER);
    desk_repeat(CIR_KEY_ESCAPE);
    desk_wait(0.2f);
    assert_false(desk_widget("a")->states & CIR_WIDGET_PRESSED);
    assert_events("click a");
}

CIR_TEST(a_click_needs_its_press_and_release_on_one_widget)
{
    desk_open(BUTTON("a") "<button id='b'><label id='inner' text='b'/></button>");
    desk_move(desk_point("inner", 0.5f, 0.5f));
    assert_true(desk_widget("b")->states & CIR_WIDGET_HOVER);

    desk_button(desk_point("b", 0.5f, 0.5f), true);
    desk_button(desk_point("a", 0.5f, 0.5f), false);
    desk_button(desk_point("a", 0.5f, 0.5f), false);
    assert_focus("b");
    assert_events("");
    assert_false(desk_widget("b")->states & (CIR_WIDGET_HOVER | CIR_WIDGET_PRESSED));

    desk_click("inner");
    assert_events("click b");
}

CIR_TEST(an_area_is_walked_to_its_end_and_follows_the_focus)
{
    desk_open("<scroll id='s' height='90'>" THREE BUTTON("d") BUTTON("e") "</scroll>" BUTTON("z"));
    assert_false(shows("e"));
    assert_string_equal(walk("vvvv"), "bcde");
    desk_wait(0.5f);
    assert_true(shows("e"));
    assert_string_equal(walk("v^vv"), "zeza");
    desk_wait(0.5f);
    assert_true(shows("a"));

    // What is scrolled away cannot be clicked.
    desk_click("c");
    desk_wheel(desk_point("s", 0.5f, 0.5f), -9);
    assert_true(shows("e"));
    assert_null(strstr(desk_events(), "click c"));
}

CIR_TEST(an_area_of_text_takes_the_focus_to_scroll)
{
    desk_open("<scroll id='s' height='100'><panel height='190'/></scroll>"
              "<scroll id='fits'><panel height='10'/></scroll>" BUTTON("z"));
    assert_string_equal(walk("vvv"), "ssz");
    desk_wait(0.5f);
    assert_near(desk_widget("s")->scroll.y, 94, 0.01);

    desk_push(CIR_PAD_RIGHT_STICK_UP, 1);
    desk_wait(0.7f);
    assert_near(desk_widget("s")->scroll.y, 0, 0.01);
}

CIR_TEST(a_row_scrolls_sideways_by_its_bar)
{
    desk_open("<side_scroll id='s'><panel id='wide' width='1000' height='50'/></side_scroll>");
    desk_button(desk_point("s", 0.1f, 0.88f), true);
    assert_near(desk_widget("s")->scroll.x, 0, 0);
    desk_move((CirVec2){{5000, 0}});
    assert_near(desk_point("wide", 1, 0).x, 398, 0.5);
}

CIR_TEST(a_dialog_keeps_all_input_and_gives_the_focus_back)
{
    desk_open(BUTTON(
        "a") "<button id='b' opens='first'/>"
             "<dialog id='first' text='Sure?'><button id='c' opens='second'/>"
             "<button id='d' closes='true' autofocus='true'/></dialog>"
             "<dialog id='second' dismissible='false'><button id='e' closes='true'/></dialog>");
    desk_click("b");
    assert_events("click b, change first");
    assert_focus("d");
    assert_string_equal(walk("ttv"), "cdc");

    desk_key(CIR_KEY_ENTER);
    desk_key(CIR_KEY_ESCAPE);
    desk_click("a");
    assert_events("click c, change second");
    assert_focus("e");
    desk_key(CIR_KEY_ENTER);
    assert_focus("c");
    desk_events();

    desk_key(CIR_KEY_ESCAPE);
    assert_focus("b");
    desk_set("first", "value", FLAG(true));
    desk_click("a");
    desk_key(CIR_KEY_ESCAPE);
    assert_events("change first, change first, back menu");
}

CIR_TEST(a_button_that_is_set_to_close_no_dialog_is_reported_with_its_line)
{
    desk_open("\n<button id='a'/>");
    desk_set("a", "closes", FLAG(true));
    desk_click("a");
    const CirError error = desk_take_error();
    assert_int_equal(error.code, CIR_ERROR_VALUE);
    assert_int_equal(error.place.line, 3);
}

static uint32_t random_below(uint32_t *seed, uint32_t limit)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % limit;
}

static CirEvent random_event(uint32_t *seed)
{
    static const char *const texts[] = {"", "a", "^a|100 ", "سلام", "\xff", "e\u0301"};
    static const CirKey letters[] = {CIR_KEY_A, CIR_KEY_V, CIR_KEY_X, CIR_KEY_Z};

    CirEvent event = {.kind = random_below(seed, CIR_EVENT_PAD + 1)};
    event.key = CIR_KEY_INSERT + random_below(seed, CIR_KEY_NUM_LOCK - CIR_KEY_INSERT);
    event.key = random_below(seed, 2) ? event.key : CIR_KEY_ENTER + random_below(seed, 5);
    event.key = random_below(seed, 5) ? event.key : letters[random_below(seed, CIR_COUNT(letters))];
    event.modifiers = random_below(seed, 4);
    event.is_down = random_below(seed, 3) > 0;
    event.text = texts[random_below(seed, CIR_COUNT(texts))];
    event.caret = random_below(seed, 9);
    event.position.x = (float)random_below(seed, 450) - 10;
    event.position.y = (float)random_below(seed, 400) - 10;
    event.delta.y = (float)random_below(seed, 7) - 3;
    event.pad = random_below(seed, CIR_PAD_CONTROL_COUNT);
    event.value = (float)random_below(seed, 2);
    return event;
}

CIR_TEST(no_input_leaves_the_focus_on_what_cannot_be_used)
{
    CirMenu *menu = desk_open(
        "<text_field id='a'/><drop_down id='b'><option text='1'/><option text='2'/></drop_down>"
        "<tabs id='c' height='200'><tab text='one'><list id='d' rows='500' grow='1'/></tab>"
        "<tab text='two'><scroll id='e' grow='1'><slider id='f' step='0.3'/><check_box id='g'/>"
        "<panel height='300'/><button id='h' opens='i'/></scroll></tab></tabs>"
        "<button id='k' opens='i'/><dialog id='i'><button id='j' closes='true'/></dialog>");
    static const char *const ids[] = {"a", "b", "c", "d", "f", "h", "i"};

    uint32_t seed = 7;
    for (int i = 0; i < 1500; i++) {
        if (random_below(&seed, 20) == 0) {
            const char *id = ids[random_below(&seed, CIR_COUNT(ids))];
            const char *attribute = id[0] == 'i' || random_below(&seed, 2) ? "visible" : "enabled";
            desk_set(id, attribute, FLAG(random_below(&seed, 4) > 0));
        }
        desk_send(random_event(&seed));
        desk_events();
        assert_non_null(menu->focused);
        assert_true(cir_widget_can_focus(menu->focused));
    }
}

int navigation_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrows_follow_a_grid_and_wrap_up_and_down),
        cmocka_unit_test(down_skips_no_row_of_a_ragged_form),
        cmocka_unit_test(tab_goes_in_the_order_written_past_what_cannot_be_used),
        cmocka_unit_test(the_focus_leaves_a_widget_that_is_disabled_for_its_neighbour),
        cmocka_unit_test(a_held_stick_repeats_after_a_pause_and_stops_at_the_end),
        cmocka_unit_test(a_held_enter_presses_once),
        cmocka_unit_test(a_click_needs_its_press_and_release_on_one_widget),
        cmocka_unit_test(an_area_is_walked_to_its_end_and_follows_the_focus),
        cmocka_unit_test(an_area_of_text_takes_the_focus_to_scroll),
        cmocka_unit_test(a_row_scrolls_sideways_by_its_bar),
        cmocka_unit_test(a_dialog_keeps_all_input_and_gives_the_focus_back),
        cmocka_unit_test(a_button_that_is_set_to_close_no_dialog_is_reported_with_its_line),
        cmocka_unit_test(no_input_leaves_the_focus_on_what_cannot_be_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
