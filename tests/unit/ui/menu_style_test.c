#include "menu_fixture.h"

#include "ui/menu/painter.h"

static float radius_of(const MenuFixture *fixture, const char *id)
{
    return menu_fixture_find(fixture, id)->style.look.radius;
}

static void the_most_particular_rule_wins(void **state)
{
    const MenuFixture *fixture = menu_fixture_open_styled(
        state,
        "\"#named\" = { radius = 5 }  \".a.b\" = { radius = 4 }  \".a, .c\" = { radius = 3 }"
        "\"row label\" = { radius = 2 }  \"label\" = { radius = 9 }  \" label \" = { radius = 1 }",
        "<label id='plain'/><row><column><label id='inside'/></column><label id='a' class='a'/>"
        "<label id='both' class=' b  a'/><label id='named' class='a b'/><label id='c' class='c'/>"
        "<label id='own' class='a' radius='6'/></row>");

    static const char *const ids[] = {"plain", "inside", "a", "both", "named", "own"};
    for (uint32_t i = 0; i < CIR_COUNT(ids); i++) {
        assert_float_equal(radius_of(fixture, ids[i]), i + 1, 0);
    }
    assert_float_equal(radius_of(fixture, "c"), 3, 0);
}

static void a_file_wins_over_what_it_imports_and_follows_its_edits(void **state)
{
    menu_fixture_edit(*state, "base.style", "\"#a\" = { radius = 1 gap = 2 }");
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "import = [\"base.style\"] \"*\" = { radius = 3 }", "<row id='a'/>");
    const CirWidget *widget = menu_fixture_find(fixture, "a");
    assert_float_equal(widget->style.look.radius, 3, 0);
    assert_float_equal(widget->style.layout.gap, 2, 0);

    menu_fixture_edit(fixture, "base.style", "\"#a\" = { gap = 7 }");
    menu_fixture_frame(fixture, 0);
    assert_float_equal(widget->style.layout.gap, 7, 0);
}

static void states_classes_and_colours_reach_what_is_inside(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(
        state,
        "\"row:hover label\" = { radius = 1 }  \"label:disabled\" = { radius = 2 }"
        "\".warm\" = { color = \"#ff8000c0\" padding = 3 }",
        "<row id='row'><label id='label'/></row>");
    const CirWidget *label = menu_fixture_find(fixture, "label");

    cir_widget_set_state(menu_fixture_find(fixture, "row"), CIR_WIDGET_HOVER, true);
    menu_fixture_frame(fixture, 0);
    assert_float_equal(label->style.look.radius, 1, 0);

    cir_widget_set_state(menu_fixture_find(fixture, "row"), CIR_WIDGET_HOVER, false);
    menu_fixture_set(fixture, "row", "enabled", ANY_BOOL(false));
    menu_fixture_set(fixture, "row", "class", ANY_TEXT("warm"));
    menu_fixture_frame(fixture, 0);
    assert_float_equal(label->style.look.radius, 2, 0);
    assert_float_equal(label->style.look.color.y, 0.2159, 1e-3); // sRGB 128, in linear light.
    assert_float_equal(label->style.look.color.w, 192 / 255.0, 1e-6);
    assert_float_equal(label->style.layout.padding.top, 0, 0);
}

static void a_part_has_states_of_its_own(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "\"progress::fill:hover\" = { radius = 1 }  \"progress:hover::fill\" = { gap = 2 }",
        "<progress id='bar'/>");
    CirWidget *bar = menu_fixture_find(fixture, "bar");

    CirStyle fill = cir_widget_part_style(bar, "fill", CIR_WIDGET_HOVER);
    assert_true(fill.look.radius == 1 && fill.layout.gap == 0);

    cir_widget_set_state(bar, CIR_WIDGET_HOVER, true);
    fill = cir_widget_part_style(bar, "fill", 0);
    assert_true(fill.look.radius == 0 && fill.layout.gap == 2);
}

static void a_widget_fades_in_and_keeps_its_room_until_it_has_faded_out(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "\"#a\" = { transition = 1 }  \"#a:hidden\" = { opacity = 0 shift = [0 40] }",
        "<panel id='a' height='20' background='#fff'/><panel id='b' height='20'/>");
    const CirMenu *menu = fixture->menu;
    assert_int_equal(menu->list.quads.count, 0);

    // Half the time takes it three quarters of the way.
    const uint64_t layouts = menu->counts.layouts;
    menu_fixture_frame(fixture, 0.5F);
    assert_float_equal(menu->list.quads.items[0].color.w, 0.75, 1e-6);
    assert_float_equal(menu->list.quads.items[0].extent.y, 10, 0);
    menu_fixture_frame(fixture, 0.5F);
    assert_float_equal(menu->list.quads.items[0].color.w, 1, 0);
    assert_int_equal(menu->counts.layouts, layouts);

    menu_fixture_set(fixture, "a", "visible", ANY_BOOL(false));
    menu_fixture_frame(fixture, 0);
    menu_fixture_frame(fixture, 0.5F);
    assert_float_equal(menu->list.quads.items[0].color.w, 0.25, 1e-6);
    assert_box(fixture, "b", 0, 20, 400, 20);
    assert_null(cir_menu_tree_hit(menu, (CirVec2){{5, 5}}));

    menu_fixture_frame(fixture, 0.5F);
    assert_int_equal(menu->list.quads.count, 0);
    assert_box(fixture, "b", 0, 0, 400, 20);
}

static void a_menu_is_seen_until_it_has_left(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "\"menu:hidden\" = { opacity = 0 transition = 1 }", "<label text='Bye'/>");

    cir_widget_set_visible(fixture->menu->root, false);
    assert_true(cir_menu_tree_is_seen(fixture->menu));
    menu_fixture_frame(fixture, 0);
    menu_fixture_frame(fixture, 0.9F);
    assert_true(cir_menu_tree_is_seen(fixture->menu));
    menu_fixture_frame(fixture, 0.2F);
    assert_false(cir_menu_tree_is_seen(fixture->menu));
}

static void written_text_is_markup_and_set_text_never_is(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "",
        "<label id='a' text='^gHi {who}' who='{state.name}'/><label id='b' text='{state.name}'/>"
        "<label id='keys' text='{count} key' plural='{count} keys' count='1'/>"
        "<label id='version' text='{number}' number='1.10'/>"
        "<progress id='bar' text='{value} left' max='9' value='4'/>");

    menu_fixture_set(fixture, "a", "who", ANY_TEXT("^aBob"));
    assert_string_equal(cir_widget_text(menu_fixture_find(fixture, "a")),
                        "^gHi \u2068^^aBob\u2069");
    menu_fixture_set(fixture, "b", "text", ANY_TEXT("^a{value}"));
    assert_string_equal(cir_widget_text(menu_fixture_find(fixture, "b")), "^^a{value}");

    assert_contains(cir_widget_text(menu_fixture_find(fixture, "version")), "1.10");

    CirWidget *keys = menu_fixture_find(fixture, "keys");
    assert_string_equal(cir_widget_text(keys), "1 key");
    menu_fixture_set(fixture, "keys", "count", ANY_NUMBER(3));
    assert_string_equal(cir_widget_text(keys), "3 keys");

    CirWidget *bar = menu_fixture_find(fixture, "bar");
    assert_string_equal(cir_widget_text(bar), "4 left");
    menu_fixture_set(fixture, "bar", "value", ANY_NUMBER(2));
    assert_string_equal(cir_widget_text(bar), "2 left");
}

static void a_change_of_language_translates_and_measures_again(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "",
        "<row><label id='a' text='Quit'/><label id='b' text='Quit' translate='false'/></row>");

    menu_fixture_speak(fixture, "pseudo");
    assert_true(menu_fixture_find(fixture, "a")->box.width > 48);
    assert_float_equal(menu_fixture_find(fixture, "b")->box.width, 48, 0);
    menu_fixture_speak(fixture, "en");
    assert_box(fixture, "a", 0, 0, 48, 24);
}

static void a_value_that_does_not_fit_is_refused_and_changes_nothing(void **state)
{
    const struct {
        const char *attribute;
        CirAny value;
        const char *message;
    } cases[] = {
        {"colour", ANY_TEXT("#fff"), "did you mean \"color\""},
        {"color", ANY_TEXT("red"), "must be a colour"},
        {"width", ANY_NUMBER(-1), "must be points"},
        {"padding", ANY_NUMBER(__builtin_nanf("")), "must be one number"},
        {"opacity", ANY_NUMBER(2), "at most 1"},
        {"value", ANY_NUMBER(__builtin_inff()), "finite"},
        {"value", ANY_TEXT("full"), "float"},
        {"visible", {0}, "needs a value"},
        {"id", ANY_TEXT("other"), "only be written"},
    };

    MenuFixture *fixture = menu_fixture_open_styled(state, "", "<progress id='bar'/>");
    const uint64_t paints = fixture->menu->counts.paints;
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        CirError error = {0};
        CirWidget *bar = menu_fixture_find(fixture, "bar");
        assert_false(cir_widget_set(bar, cir_name(cases[i].attribute), cases[i].value, &error));
        assert_contains(error.message, cases[i].message);
    }

    menu_fixture_frame(fixture, 0);
    assert_int_equal(fixture->menu->counts.paints, paints);
}

static void set_text_is_markup_or_a_phrase_where_the_menu_says_so(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "", "<label id='a' text_is='markup'/><label id='b' text_is='phrase'/>");
    menu_fixture_set(fixture, "a", "text", ANY_TEXT("^gQuit ^^{{"));
    menu_fixture_set(fixture, "b", "text", ANY_TEXT("Quit"));

    menu_fixture_speak(fixture, "pseudo");
    assert_string_equal(cir_widget_text(menu_fixture_find(fixture, "a")), "^gQuit ^^{{");
    assert_contains(cir_widget_text(menu_fixture_find(fixture, "b")), "[Qûîţ");
    menu_fixture_speak(fixture, "en");
    assert_string_equal(cir_widget_text(menu_fixture_find(fixture, "b")), "Quit");
}

static void a_number_is_shown_and_counted_by_its_format(void **state)
{
    static const struct {
        const char *id;
        float number;
        const char *shown;
    } cases[] = {
        {"tenths", 28.6667F, "28.7"}, {"tenths", -0.01F, "0.0"},    {"clock", 5.9F, "0:05"},
        {"clock", 123, "0:123"},      {"plural", 1.2F, "1 second"}, {"plural", 1.5F, "2 seconds"},
        {"exact", 1, "1.00 metres"},
    };
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "",
        "<label id='tenths' text='{count:.1f}' count='0'/>"
        "<label id='clock' text='0:{count:02d}' count='0'/>"
        "<label id='plural' text='{count:.0f} second' plural='{count:.0f} seconds' count='0'/>"
        "<label id='exact' text='{count:.2f} metre' plural='{count:.2f} metres' count='0'/>");

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        menu_fixture_set(fixture, cases[i].id, "count", ANY_NUMBER(cases[i].number));
        assert_string_equal(cir_widget_text(menu_fixture_find(fixture, cases[i].id)),
                            cases[i].shown);
    }
}

static void shades_of_the_accent_follow_it(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "\"progress::fill\" = { background = \"accent\" }",
        "<row id='row' accent='1 0 0'><progress id='bar' color='accent -50%' tint='accent +50%'/>"
        "</row>");
    const CirWidget *bar = menu_fixture_find(fixture, "bar");
    assert_float_equal(bar->style.look.color.x, 0.25, 1e-6);
    assert_float_equal(bar->style.look.color.w, 1, 0);
    assert_float_equal(bar->style.look.tint.y, 0.25, 1e-6);

    menu_fixture_set(fixture, "row", "accent", ANY_TEXT("#0f0"));
    menu_fixture_frame(fixture, 0);
    const CirVec4 fill = cir_widget_part_style(bar, "fill", 0).look.background;
    assert_float_equal(fill.x, 0, 1e-6);
    assert_float_equal(fill.y, 1, 1e-6);
}

static void a_text_shadow_lies_under_its_text_in_one_colour(void **state)
{
    const MenuFixture *fixture =
        menu_fixture_open_styled(state, "", "<row text_shadow='#00f'><label text='^aH'/></row>");
    const CirCanvasQuads *quads = &fixture->menu->list.quads;
    assert_int_equal(quads->count, 2);
    assert_float_equal(quads->items[0].color.z, 1, 1e-6);
    assert_true(quads->items[1].color.z < 0.5);
}

int menu_style_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_most_particular_rule_wins),
        cmocka_unit_test(a_file_wins_over_what_it_imports_and_follows_its_edits),
        cmocka_unit_test(states_classes_and_colours_reach_what_is_inside),
        cmocka_unit_test(a_part_has_states_of_its_own),
        cmocka_unit_test(a_widget_fades_in_and_keeps_its_room_until_it_has_faded_out),
        cmocka_unit_test(a_menu_is_seen_until_it_has_left),
        cmocka_unit_test(written_text_is_markup_and_set_text_never_is),
        cmocka_unit_test(a_change_of_language_translates_and_measures_again),
        cmocka_unit_test(a_value_that_does_not_fit_is_refused_and_changes_nothing),
        cmocka_unit_test(set_text_is_markup_or_a_phrase_where_the_menu_says_so),
        cmocka_unit_test(a_number_is_shown_and_counted_by_its_format),
        cmocka_unit_test(shades_of_the_accent_follow_it),
        cmocka_unit_test(a_text_shadow_lies_under_its_text_in_one_colour),
    };
    return cmocka_run_group_tests(tests, menu_fixture_set_up, menu_fixture_tear_down);
}
