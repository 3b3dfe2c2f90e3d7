// Every box here is worked out by hand, in a menu of 400 by 300 points.
#include "menu_fixture.h"

#include <math.h>
#include <stdio.h>

static MenuFixture *lay_out_widgets(void **state, const char *widgets)
{
    return menu_fixture_open_styled(state, "\".box\" = { width = 40 height = 20 }", widgets);
}

static void a_column_stacks_with_gaps_padding_and_margins(void **state)
{
    const MenuFixture *fixture = lay_out_widgets(
        state, "<column id='all' padding='5 10' border_width='1' gap='4'>"
               "<panel id='a' height='20'/><panel class='box' visible='false'/>"
               "<panel id='b' class='box' margin='1 2 3 4'/>"
               "<panel id='c' class='box' align_self='center'/>"
               "<panel id='d' class='box' align_self='end' offset='0 7'/></column>");

    assert_box(fixture, "all", 0, 0, 400, 108);
    assert_box(fixture, "a", 11, 6, 378, 20);
    assert_box(fixture, "b", 15, 31, 40, 20);
    assert_box(fixture, "c", 180, 58, 40, 20);
    assert_box(fixture, "d", 349, 89, 40, 20);
}

static void spare_room_is_shared_within_limits(void **state)
{
    const MenuFixture *fixture = lay_out_widgets(
        state, "<row height='10'><panel id='a' grow='1'/><panel id='b' grow='3'/>"
               "<panel id='c' grow='4' max_width='60'/><panel id='d' width='25%'/></row>"
               "<spacer/><panel id='last' height='50'/>");

    assert_box(fixture, "a", 0, 0, 60, 10);
    assert_box(fixture, "b", 60, 0, 180, 10);
    assert_box(fixture, "c", 240, 0, 60, 10);
    assert_box(fixture, "d", 300, 0, 100, 10);
    assert_box(fixture, "last", 0, 250, 400, 50);
}

static void justify_places_what_does_not_grow(void **state)
{
    static const struct {
        const char *justify;
        float first;
        float second;
    } cases[] = {{"start", 0, 60},
                 {"center", 150, 210},
                 {"end", 300, 360},
                 {"between", 0, 360},
                 {"evenly", 100, 260}};

    MenuFixture *fixture = lay_out_widgets(
        state,
        "<row id='row' gap='20'><panel id='a' class='box'/><panel id='b' class='box'/></row>");
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        menu_fixture_set(fixture, "row", "justify", ANY_TEXT(cases[i].justify));
        menu_fixture_frame(fixture, 0);
        assert_box(fixture, "a", cases[i].first, 0, 40, 20);
        assert_box(fixture, "b", cases[i].second, 0, 40, 20);
    }
}

static void the_longest_gives_way_and_its_text_wraps(void **state)
{
    const MenuFixture *fixture = lay_out_widgets(
        state,
        "<row id='row' width='200' align='start'><label id='long'>aaaa bbbb cccc dddd</label>"
        "<label id='short' text='OK'/><panel id='fixed' class='box'/></row>"
        "<label id='cut' width='60' text_overflow='ellipsis' text='aaaa bbbb'/>");

    assert_box(fixture, "long", 0, 0, 136, 48);
    assert_box(fixture, "short", 136, 0, 24, 24);
    assert_box(fixture, "fixed", 160, 0, 40, 20);
    assert_box(fixture, "cut", 0, 48, 60, 24);
}

static void a_row_wraps_into_lines(void **state)
{
    const MenuFixture *fixture = lay_out_widgets(
        state,
        "<row id='row' wrap='true' width='90' gap='10' align='end'><panel id='a' class='box'/>"
        "<panel id='b' width='40' height='30'/><panel id='c' class='box'/></row>");

    assert_box(fixture, "row", 0, 0, 90, 60);
    assert_box(fixture, "a", 0, 10, 40, 20);
    assert_box(fixture, "b", 50, 0, 40, 30);
    assert_box(fixture, "c", 0, 40, 40, 20);
}

static void anchors_leave_the_flow_and_stacks_overlap(void **state)
{
    const MenuFixture *fixture = lay_out_widgets(
        state,
        "<panel id='corner' class='box' anchor='bottom_right' margin='8'/>"
        "<panel id='fill' anchor='fill' margin='10'/><panel id='top' class='box' anchor='top'/>"
        "<panel id='flowing' class='box'/>"
        "<stack id='stack' anchor='center'><panel width='100' height='60'/>"
        "<panel id='over'/><panel id='badge' class='box' anchor='top_right'/></stack>");

    assert_box(fixture, "corner", 352, 272, 40, 20);
    assert_box(fixture, "fill", 10, 10, 380, 280);
    assert_box(fixture, "top", 180, 0, 40, 20);
    assert_box(fixture, "flowing", 0, 0, 40, 20);
    assert_box(fixture, "stack", 150, 120, 100, 60);
    assert_box(fixture, "over", 150, 120, 100, 60);
    assert_box(fixture, "badge", 210, 120, 40, 20);
}

static void only_what_clips_gets_lower_to_fit(void **state)
{
    const MenuFixture *fixture = lay_out_widgets(
        state, "<panel id='window' anchor='center' margin='10'><label id='title' text='Hi'/>"
               "<column id='long' clip='true'><panel id='inner' width='100' "
               "height='900'/></column></panel>");

    assert_box(fixture, "window", 150, 10, 100, 280);
    assert_box(fixture, "title", 150, 10, 100, 24);
    assert_box(fixture, "long", 150, 34, 100, 256);

    const CirWidget *inner = menu_fixture_find(fixture, "inner");
    assert_float_equal(cir_widget_seen_box(inner).height, 256, 0.01);
    assert_ptr_equal(cir_menu_tree_hit(fixture->menu, (CirVec2){{200, 289}}), inner);
    assert_null(cir_menu_tree_hit(fixture->menu, (CirVec2){{200, 291}}));
}

static void a_right_to_left_language_mirrors_all_but_what_refuses(void **state)
{
    MenuFixture *fixture = lay_out_widgets(
        state,
        "<row padding='0 0 0 10'><panel id='a' class='box' margin='0 5 0 0'/>"
        "<row mirror='never'><panel id='b' class='box'/><panel id='c' class='box'/></row></row>"
        "<panel id='corner' class='box' anchor='bottom_left' offset='3 0'/>");

    menu_fixture_speak(fixture, "pseudo_rtl");
    assert_box(fixture, "a", 350, 0, 40, 20);
    assert_box(fixture, "b", 265, 0, 40, 20);
    assert_box(fixture, "c", 305, 0, 40, 20);
    assert_box(fixture, "corner", 357, 280, 40, 20);

    menu_fixture_speak(fixture, "en");
    assert_box(fixture, "a", 10, 0, 40, 20);
}

static void points_scale_with_the_window_or_the_display(void **state)
{
    static const struct {
        const char *scaling;
        float scale;
    } cases[] = {{"fit", 2.5F}, {"height", 3}, {"display", 1.5F}, {"whole", 2}};

    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        char document[256];
        snprintf(document, sizeof document,
                 BARE_MENU "scaling='%s'><panel id='a' width='40' height='20' "
                           "anchor='bottom_right' background='#fff'/></menu>",
                 cases[i].scaling);
        MenuFixture *fixture = menu_fixture_open(state, document);
        fixture->view = (CirMenuView){.size = {{1000, 900}}, .display_scale = 1.5F};
        menu_fixture_frame(fixture, 0);

        const CirVec4 pixels = fixture->menu->list.quads.items[0].extent;
        assert_float_equal(pixels.x, 1000 - 40 * cases[i].scale, 0);
        assert_float_equal(pixels.w, 900, 0);

        fixture->view.zoom = 2;
        menu_fixture_frame(fixture, 0);
        assert_true(fixture->menu->scale >= 2 * cases[i].scale);
    }
}

static void text_never_wraps_in_the_room_that_it_asked_for(void **state)
{
    MenuFixture *fixture =
        lay_out_widgets(state, "<panel anchor='center' padding='3.3' font=''><row gap='1.7'><label "
                               "id='a' text='Save game'/>"
                               "<label text='or not'/></row></panel>");

    for (uint32_t width = 301; width < 900; width += 53) {
        fixture->view.size = (CirVec2){{(float)width, 1000}};
        menu_fixture_frame(fixture, 0);
        assert_true(menu_fixture_find(fixture, "a")->box.height < 30);
    }
}

static void deep_nesting_is_measured_in_little_work(void **state)
{
    enum {
        DEPTH = 40
    };

    CirHeap heap = {0};
    CirBuffer widgets = {.heap = &heap};
    for (uint32_t i = 0; i < DEPTH; i++) {
        cir_buffer_format(&widgets, "<%s padding='1'><label text='a b c d e f'/>",
                          i % 2 ? "row" : "column");
    }
    for (uint32_t i = DEPTH; i-- > 0;) {
        cir_buffer_format(&widgets, "</%s>", i % 2 ? "row" : "column");
    }

    const MenuFixture *fixture = lay_out_widgets(state, cir_buffer_text(&widgets));
    cir_buffer_free(&widgets);
    assert_in_range(fixture->menu->counts.measures, 2 * DEPTH, 2 * DEPTH * DEPTH);
}

static void an_empty_picture_gives_finite_boxes(void **state)
{
    MenuFixture *fixture = lay_out_widgets(
        state,
        "<row padding='9' justify='between'><label id='a' text='a b' grow='1' width='50%'/></row>");
    fixture->view.size = (CirVec2){{0, 0}};
    menu_fixture_frame(fixture, 0);

    const CirBox box = menu_fixture_find(fixture, "a")->box;
    assert_true(isfinite(box.x + box.y + box.width + box.height));
    assert_int_equal(fixture->menu->list.quads.count, 0);
}

int menu_layout_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_stacks_with_gaps_padding_and_margins),
        cmocka_unit_test(spare_room_is_shared_within_limits),
        cmocka_unit_test(justify_places_what_does_not_grow),
        cmocka_unit_test(the_longest_gives_way_and_its_text_wraps),
        cmocka_unit_test(a_row_wraps_into_lines),
        cmocka_unit_test(anchors_leave_the_flow_and_stacks_overlap),
        cmocka_unit_test(only_what_clips_gets_lower_to_fit),
        cmocka_unit_test(a_right_to_left_language_mirrors_all_but_what_refuses),
        cmocka_unit_test(points_scale_with_the_window_or_the_display),
        cmocka_unit_test(text_never_wraps_in_the_room_that_it_asked_for),
        cmocka_unit_test(deep_nesting_is_measured_in_little_work),
        cmocka_unit_test(an_empty_picture_gives_finite_boxes),
    };
    return cmocka_run_group_tests(tests, menu_fixture_set_up, menu_fixture_tear_down);
}
