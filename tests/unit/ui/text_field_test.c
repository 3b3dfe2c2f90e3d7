// Typing in a text field: keys, the mouse, the clipboard and input methods.
#include "desk.h"

#include <math.h>

#define FIELD(attributes) "<text_field id='f' " attributes "/><button id='z'/>"
#define CONTROL CIR_MODIFIER_CONTROL
#define SHIFT CIR_MODIFIER_SHIFT
#define assert_text(expected) assert_string_equal(desk_widget("f")->value.as.text, expected)

static CirVec2 caret_point(void)
{
    CirBox caret;
    assert_true(cir_menu_text_caret(desk_widget("f")->menu, &caret));
    return (CirVec2){{caret.x, caret.y + caret.height / 2}};
}

static void compose(const char *text, uint32_t caret)
{
    desk_send((CirEvent){CIR_EVENT_COMPOSITION, .text = text, .caret = caret});
}

CIR_TEST(typing_replaces_what_was_there_and_enter_submits)
{
    CirMenu *menu = desk_open(FIELD("value='Player' max_length='5'"));
    desk_type("Zoë");
    desk_key(CIR_KEY_SPACE);
    desk_type(" ");
    desk_type("Kim");
    desk_key(CIR_KEY_ENTER);
    assert_text("Zoë K");
    assert_events("change f, change f, change f, submit f");

    desk_key(CIR_KEY_DOWN);
    desk_type("x");
    assert_text("Zoë K");
    assert_false(cir_menu_text_caret(menu, &(CirBox){0}));
}

CIR_TEST(keys_move_and_erase_by_characters_and_words)
{
    desk_open(FIELD("value='one two thre\u0301e'"));
    desk_key(CIR_KEY_RIGHT);
    desk_key(CIR_KEY_LEFT);
    desk_key(CIR_KEY_BACKSPACE);
    assert_text("one two thre");
    desk_chord(CONTROL, CIR_KEY_LEFT);
    desk_chord(CONTROL, CIR_KEY_BACKSPACE);
    assert_text("one thre");
    desk_chord(SHIFT, CIR_KEY_HOME);
    desk_key(CIR_KEY_DELETE);
    desk_key(CIR_KEY_DELETE);
    assert_text("hre");

    desk_chord(CONTROL, CIR_KEY_Z);
    assert_text("thre");
    desk_chord(CONTROL | SHIFT, CIR_KEY_Z);
    assert_text("hre");
}

CIR_TEST(arrows_go_the_way_that_they_point_in_arabic)
{
    desk_open(FIELD("value='سلام'"));
    desk_key(CIR_KEY_HOME);
    const float start = caret_point().x;
    desk_key(CIR_KEY_LEFT);
    assert_true(caret_point().x < start);
    desk_key(CIR_KEY_BACKSPACE);
    assert_text("لام");
}

CIR_TEST(the_clipboard_works_by_any_layout_but_takes_no_secret)
{
    desk_open(FIELD("value='ab'") "<text_field id='s' secret='true' value='sesame'/>");
    desk_chord(CONTROL, CIR_KEY_X);
    assert_text("");

    // V as it is on a Russian keyboard, and on a Dvorak one.
    CirEvent key = {CIR_EVENT_KEY, .key = CIR_KEY_V, .character = 0x43C, .is_down = true};
    key.modifiers = CONTROL;
    desk_send(key);
    key.key = CIR_KEY_PERIOD;
    key.character = 'v';
    desk_send(key);
    assert_text("abab");

    desk_click("s");
    desk_chord(CONTROL, CIR_KEY_A);
    desk_chord(CONTROL, CIR_KEY_X);
    assert_string_equal(cir_clipboard_get(desk_context()), "ab");
    assert_string_equal(desk_widget("s")->value.as.text, "sesame");
}

CIR_TEST(the_mouse_places_drags_and_selects_words)
{
    desk_open(FIELD("value='alpha beta gamma'"));
    CirVec2 places[17];
    desk_key(CIR_KEY_HOME);
    for (uint32_t i = 0; i < CIR_COUNT(places); i++) {
        places[i] = caret_point();
        desk_key(CIR_KEY_RIGHT);
    }

    desk_button(places[8], true);
    desk_move(places[2]);
    desk_button(places[2], false);
    desk_chord(CONTROL, CIR_KEY_C);
    assert_string_equal(cir_clipboard_get(desk_context()), "pha be");

    desk_click_at(places[7]);
    desk_button(places[7], true);
    desk_move(places[13]);
    desk_button(places[13], false);
    desk_type("^a");
    assert_text("alpha ^a");
}

CIR_TEST(a_composition_shows_at_the_caret_and_counts_only_once_it_ends)
{
    desk_open(FIELD("value='ab'"));
    desk_key(CIR_KEY_HOME);
    desk_key(CIR_KEY_RIGHT);
    const float before = caret_point().x;

    compose("éé", 1);
    const float within = caret_point().x;
    compose("éé", 2);
    assert_true(before < within && within < caret_point().x);
    desk_key(CIR_KEY_ENTER);
    desk_key(CIR_KEY_BACKSPACE);
    assert_events("");

    compose("", 0);
    assert_near(caret_point().x, before, 0);
    compose("é", 1);
    desk_type("ü");
    assert_text("aüb");
}

// How many quads lie under the text from `left` to `right`, as thin as a rule.
static uint32_t count_underlines(const CirMenu *menu, float left, float right)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < menu->list.quads.count; i++) {
        const CirVec4 area = menu->list.quads.items[i].extent;
        count += fabsf(area.x - left) <= 1 && fabsf(area.z - right) <= 1 &&
                 area.y > caret_point().y && area.w - area.y <= 2;
    }
    return count;
}

CIR_TEST(a_composition_is_underlined_until_it_ends)
{
    const CirMenu *menu = desk_open(FIELD("value='ab'"));
    desk_key(CIR_KEY_HOME);
    desk_key(CIR_KEY_RIGHT);
    const float left = caret_point().x;

    compose("éé", 2);
    const float right = caret_point().x;
    assert_int_equal(count_underlines(menu, left, right), 1);

    desk_type("éé");
    assert_int_equal(count_underlines(menu, left, right), 0);
}

CIR_TEST(long_text_scrolls_to_keep_the_caret_in_view)
{
    desk_open(FIELD(""));
    for (int i = 0; i < 10; i++) {
        desk_type("wide words ");
    }

    const CirBox content = cir_widget_content(desk_widget("f"));
    assert_near(caret_point().x, content.x + content.width, 1);
    desk_key(CIR_KEY_HOME);
    assert_near(caret_point().x, content.x, 1);
}

CIR_TEST(an_edit_of_the_file_keeps_the_caret_and_the_history)
{
    desk_open(FIELD(""));
    desk_type("ac");
    desk_key(CIR_KEY_LEFT);
    desk_edit("<label text='Name'/>" FIELD(""));
    desk_type("b");
    assert_text("abc");
    desk_chord(CONTROL, CIR_KEY_Z);
    desk_chord(CONTROL, CIR_KEY_Z);
    assert_text("");

    // A script's value is a fresh start.
    desk_set("f", "value", WORDS("given"));
    desk_chord(CONTROL, CIR_KEY_Y);
    desk_type("!");
    assert_text("given!");
}

CIR_TEST(the_caret_stops_blinking_when_it_is_left_alone)
{
    const CirMenu *menu = desk_open(FIELD(""));
    uint64_t paints = menu->counts.paints;
    desk_wait(2);
    assert_in_range(menu->counts.paints - paints, 3, 5);

    desk_wait(9);
    paints = menu->counts.paints;
    desk_wait(2);
    assert_int_equal(menu->counts.paints, paints);
}

CIR_TEST(a_field_takes_no_more_than_its_choice_can_carry)
{
    desk_open(FIELD("choice='name'"));
    desk_type("あいうえおかきくけこさしすせそ");
    assert_text("あいうえおかきくけこさしす");

    desk_open(FIELD("max_bytes='4'"));
    desk_type("abe\u0301");
    assert_text("ab");
}

int text_field_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typing_replaces_what_was_there_and_enter_submits),
        cmocka_unit_test(keys_move_and_erase_by_characters_and_words),
        cmocka_unit_test(arrows_go_the_way_that_they_point_in_arabic),
        cmocka_unit_test(the_clipboard_works_by_any_layout_but_takes_no_secret),
        cmocka_unit_test(the_mouse_places_drags_and_selects_words),
        cmocka_unit_test(a_composition_shows_at_the_caret_and_counts_only_once_it_ends),
        cmocka_unit_test(a_composition_is_underlined_until_it_ends),
        cmocka_unit_test(long_text_scrolls_to_keep_the_caret_in_view),
        cmocka_unit_test(an_edit_of_the_file_keeps_the_caret_and_the_history),
        cmocka_unit_test(the_caret_stops_blinking_when_it_is_left_alone),
        cmocka_unit_test(a_field_takes_no_more_than_its_choice_can_carry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
