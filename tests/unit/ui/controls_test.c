// Check boxes, sliders, drop-downs and tabs, as a player works them.
#include <stdio.h>

#include "desk.h"
#include "ui/menu/navigation/focus.h"
#include "ui/menu/widgets/items.h"

#define QUALITY                                                                                    \
    "<drop_down id='d' value='medium'><option text='Low' value='low'/>"                            \
    "<option text='Hidden' visible='false'/><option text='Medium' value='medium'/>"                \
    "<option text='High'/></drop_down><button id='b' text='b' height='200'/>"

static float number_of(const char *id)
{
    return desk_widget(id)->value.as.number;
}

static bool is_open(const char *id)
{
    return (desk_widget(id)->states & CIR_WIDGET_OPEN) != 0;
}

CIR_TEST(a_check_box_toggles_and_only_the_player_makes_events)
{
    desk_open("<check_box id='c' text='Subtitles' value='true'/>");
    assert_true(desk_widget("c")->states & CIR_WIDGET_CHECKED);
    desk_click("c");
    assert_false(desk_widget("c")->states & CIR_WIDGET_CHECKED);
    desk_tap(CIR_PAD_A);
    assert_true(desk_widget("c")->value.as.boolean);
    desk_set("c", "value", FLAG(false));
    assert_false(desk_widget("c")->states & CIR_WIDGET_CHECKED);
    assert_events("change c, change c");
}

CIR_TEST(a_slider_steps_through_round_numbers_to_its_ends)
{
    desk_open("<slider id='s' min='-0.2' max='0.75' step='0.1' value='-0.13'/>");
    const float stops[] = {-0.1f, 0, 0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f, 0.7f, 0.75f, 0.75f};
    for (uint32_t i = 0; i < CIR_COUNT(stops); i++) {
        desk_key(CIR_KEY_RIGHT);
        assert_near(number_of("s"), stops[i], 0);
    }

    desk_key(CIR_KEY_LEFT);
    assert_near(number_of("s"), 0.7f, 0);
    desk_key(CIR_KEY_HOME);
    assert_near(number_of("s"), -0.2f, 0);
}

CIR_TEST(a_slider_follows_a_drag_anywhere_and_submits_at_its_end)
{
    desk_open("<slider id='s' max='100'/>");
    desk_button(desk_point("s", 0.5f, 0.5f), true);
    assert_near(number_of("s"), 50, 0.01);
    desk_move((CirVec2){{9000, 9000}});
    assert_near(number_of("s"), 100, 0);
    desk_button((CirVec2){{9000, 9000}}, false);
    assert_events("change s, change s, submit s");

    // Taking hold of the thumb by its edge does not nudge it.
    desk_set("s", "value", WHOLE(50));
    desk_click_at(desk_point("s", 0.515f, 0.5f));
    assert_events("submit s");
}

CIR_TEST(a_slider_with_no_range_stays_put)
{
    desk_open("<slider id='s' min='3' max='3' value='3' readout='number'/>");
    desk_key(CIR_KEY_RIGHT);
    desk_key(CIR_KEY_END);
    desk_click("s");
    assert_near(number_of("s"), 3, 0);
}

CIR_TEST(a_drop_down_changes_only_when_an_option_is_chosen)
{
    desk_open(QUALITY);
    desk_tap(CIR_PAD_A);
    desk_tap(CIR_PAD_UP);
    desk_tap(CIR_PAD_B);
    assert_false(is_open("d"));
    assert_events("");

    desk_key(CIR_KEY_ENTER);
    desk_key(CIR_KEY_DOWN);
    desk_key(CIR_KEY_DOWN);
    desk_key(CIR_KEY_ENTER);
    assert_string_equal(desk_widget("d")->value.as.text, "High");
    assert_events("change d, submit d");
    assert_focus("d");

    desk_key(CIR_KEY_ENTER);
    desk_key(CIR_KEY_TAB);
    assert_false(is_open("d"));
    assert_focus("b");
}

CIR_TEST(an_open_drop_down_covers_what_is_under_it)
{
    desk_open(QUALITY);
    desk_click("d");
    desk_click_at(desk_point("b", 0.5f, 0.08f));
    assert_string_equal(desk_widget("d")->value.as.text, "low");
    assert_events("change d, submit d");

    desk_click("d");
    desk_click_at(desk_point("b", 0.5f, 0.95f));
    assert_false(is_open("d"));
    desk_click("d");
    desk_click("d");
    assert_false(is_open("d"));
    assert_events("");
}

CIR_TEST(a_long_drop_down_opens_upwards_at_its_value_of_any_type)
{
    CirMenu *menu = desk_open("<panel height='420'/><drop_down id='d'/>");
    CirItems *items = cir_widget_replace_items(desk_widget("d"));
    for (int i = 0; i < 300; i++) {
        char text[16];
        snprintf(text, sizeof text, "%d", 10 * i);
        assert_true(cir_items_add(items, "Some", text));
    }

    desk_set("d", "value", (CirAny){&cir_type_float, {.number = 2000}});
    desk_key(CIR_KEY_ENTER);
    const CirWidget *popup = cir_pointer_scope(menu);
    assert_true(popup->box.y >= 0 && popup->box.y + popup->box.height <= 428);
    for (const CirWidget *row = popup->first_child; row != NULL; row = row->next) {
        assert_in_range(row->row, 190, 210);
    }

    desk_key(CIR_KEY_DOWN);
    desk_key(CIR_KEY_ENTER);
    assert_int_equal(desk_widget("d")->value.as.integer, 2010);
}

CIR_TEST(tabs_turn_by_header_arrow_and_shoulder_and_keep_their_size)
{
    desk_open("<tabs id='t'><tab text='One'><button id='a'/></tab>"
              "<tab text='Off' enabled='false'/>"
              "<tab text='Three'><button id='c' height='120'/></tab></tabs><button id='z'/>");
    const float below = desk_widget("z")->box.y;
    desk_key(CIR_KEY_RIGHT);
    assert_int_equal(desk_widget("t")->value.as.integer, 2);
    assert_near(desk_widget("z")->box.y, below, 0);
    desk_key(CIR_KEY_DOWN);
    assert_focus("c");

    desk_tap(CIR_PAD_RIGHT_SHOULDER);
    assert_focus("a");
    desk_key(CIR_KEY_DOWN);
    desk_chord(CIR_MODIFIER_CONTROL, CIR_KEY_TAB);
    assert_focus("z");
    assert_int_equal(desk_widget("t")->value.as.integer, 2);

    desk_click_at((CirVec2){{90, 15}});
    assert_int_equal(desk_widget("t")->value.as.integer, 2);
    desk_click_at((CirVec2){{15, 15}});
    assert_int_equal(desk_widget("t")->value.as.integer, 0);
    assert_events("change t, change t, change t, change t");
}

CIR_TEST(a_page_that_scrolls_gives_way_to_what_is_below_its_tabs)
{
    desk_open("<tabs><tab text='Long'><scroll id='s'><panel height='2000'/></scroll></tab></tabs>"
              "<button id='z' text='z'/>");
    assert_near(desk_point("z", 0, 1).y, 480, 0.5);
    assert_near(desk_point("s", 0, 1).y, desk_point("z", 0, 0).y - 8, 0.5);
}

CIR_TEST(a_mirrored_slider_and_tabs_start_on_the_right)
{
    CirMenu *menu =
        desk_open_in("pseudo_rtl", "<slider id='s' step='0.25'/>"
                                   "<tabs id='t'><tab text='One'/><tab text='Two'/></tabs>");
    assert_true(menu->is_mirrored);
    desk_key(CIR_KEY_LEFT);
    assert_near(number_of("s"), 0.25, 0);
    desk_click_at(desk_point("s", 0.02f, 0.5f));
    assert_near(number_of("s"), 1, 0);

    desk_key(CIR_KEY_DOWN);
    desk_key(CIR_KEY_LEFT);
    assert_int_equal(desk_widget("t")->value.as.integer, 1);
    desk_click_at(desk_point("t", 0.97f, 0.3f));
    assert_int_equal(desk_widget("t")->value.as.integer, 0);
}

int controls_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_check_box_toggles_and_only_the_player_makes_events),
        cmocka_unit_test(a_slider_steps_through_round_numbers_to_its_ends),
        cmocka_unit_test(a_slider_follows_a_drag_anywhere_and_submits_at_its_end),
        cmocka_unit_test(a_slider_with_no_range_stays_put),
        cmocka_unit_test(a_drop_down_changes_only_when_an_option_is_chosen),
        cmocka_unit_test(an_open_drop_down_covers_what_is_under_it),
        cmocka_unit_test(a_long_drop_down_opens_upwards_at_its_value_of_any_type),
        cmocka_unit_test(tabs_turn_by_header_arrow_and_shoulder_and_keep_their_size),
        cmocka_unit_test(a_page_that_scrolls_gives_way_to_what_is_below_its_tabs),
        cmocka_unit_test(a_mirrored_slider_and_tabs_start_on_the_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
