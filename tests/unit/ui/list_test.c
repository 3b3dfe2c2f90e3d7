// Lists: which rows have widgets, what scrolling costs, and how rows are chosen.
#include "desk.h"
#include "ui/menu/widgets/items.h"

// Ten rows fit inside its border and padding.
#define LIST(attributes, inside)                                                                   \
    "<list id='l' height='210' row_height='20' " attributes ">" inside "</list><button id='z'/>"

static int32_t row_at_height(float y)
{
    const CirWidget *hit = cir_menu_tree_hit(desk_widget("l")->menu, (CirVec2){{100, y}});
    return hit->row;
}

static int32_t selected(void)
{
    return desk_widget("l")->value.as.integer;
}

typedef struct Cost {
    CirMenuCounts counts;
    size_t allocations;
    uint32_t quads;
} Cost;

static Cost cost_of_scrolling(uint32_t rows)
{
    CirMenu *menu = desk_open(LIST("", "<item><label text='Row'/></item>"));
    desk_set("l", "rows", WHOLE((int32_t)rows));
    desk_wheel(desk_point("l", 0.5f, 0.5f), -5);

    const CirMenuCounts before = menu->counts;
    const size_t allocations = desk_allocation_count();
    desk_wheel(desk_point("l", 0.5f, 0.5f), -5);
    assert_int_equal(row_at_height(6), 32);
    return (Cost){
        .counts.styles = menu->counts.styles - before.styles,
        .counts.measures = menu->counts.measures - before.measures,
        .allocations = desk_allocation_count() - allocations,
        .quads = menu->list.quads.count,
    };
}

CIR_TEST(a_hundred_thousand_rows_scroll_with_the_work_of_a_hundred)
{
    const Cost few = cost_of_scrolling(100);
    const Cost many = cost_of_scrolling(100000);
    assert_int_equal(many.counts.styles, few.counts.styles);
    assert_int_equal(many.counts.measures, few.counts.measures);
    assert_int_equal(many.quads, few.quads);
    assert_int_equal(many.allocations, 0);
}

CIR_TEST(a_list_that_has_stopped_does_no_work)
{
    const CirMenu *menu = desk_open(LIST("rows='100'", ""));
    desk_wheel(desk_point("l", 0.5f, 0.5f), -1);
    const CirMenuCounts before = menu->counts;
    desk_wait(0.5f);
    assert_memory_equal(&menu->counts, &before, sizeof before);
}

CIR_TEST(rows_are_exact_at_the_far_end_of_a_huge_list)
{
    desk_open(LIST("rows='1000000000'", ""));
    desk_key(CIR_KEY_END);
    desk_wait(0.5f);
    assert_int_equal(selected(), 999999999);
    assert_int_equal(row_at_height(204), 999999999);
    assert_int_equal(row_at_height(185.5f), 999999999);
    assert_int_equal(row_at_height(184.5f), 999999998);
}

CIR_TEST(keys_move_the_selection_and_leave_at_the_end)
{
    desk_open(LIST("rows='30' value='-1'", ""));
    desk_key(CIR_KEY_ENTER);
    assert_events("");
    desk_key(CIR_KEY_DOWN);
    desk_key(CIR_KEY_PAGE_DOWN);
    assert_int_equal(selected(), 9);
    desk_key(CIR_KEY_ENTER);
    assert_events("change l, change l, click l, submit l");

    desk_key(CIR_KEY_END);
    desk_repeat(CIR_KEY_DOWN);
    assert_focus("l");
    desk_key(CIR_KEY_DOWN);
    assert_focus("z");
}

CIR_TEST(a_click_selects_a_double_click_submits_and_the_bar_does_neither)
{
    desk_open(LIST("rows='1000'", ""));
    desk_click_at((CirVec2){{100, 70}});
    assert_int_equal(selected(), 3);
    assert_events("change l, click l");
    desk_click_at((CirVec2){{100, 70}});
    assert_events("click l, submit l");

    desk_click_at(desk_point("l", 0.98f, 0.5f));
    assert_int_equal(row_at_height(6), 495);
    assert_events("");
}

CIR_TEST(a_button_in_a_row_is_clicked_but_leaves_the_focus_with_the_list)
{
    CirMenu *menu = desk_open(
        LIST("rows='50'", "<item><button id='b' grow='1' padding='0' height='20'/></item>"));
    desk_click("z");
    desk_events();
    desk_click_at((CirVec2){{100, 55}});
    assert_events("click b");
    assert_int_equal(menu->hovered->row, 2);
    assert_focus("l");
}

CIR_TEST(a_drop_down_in_a_row_takes_the_keys_while_it_is_open)
{
    desk_open(LIST("rows='50'", "<item><drop_down id='d' grow='1' padding='0' height='20'>"
                                "<option text='a'/><option text='b'/></drop_down></item>"));
    desk_click_at((CirVec2){{100, 15}});
    desk_key(CIR_KEY_ESCAPE);
    assert_events("");

    desk_click_at((CirVec2){{200, 15}});
    desk_key(CIR_KEY_DOWN);
    desk_key(CIR_KEY_ENTER);
    assert_string_equal(desk_widget("d")->value.as.text, "b");
    assert_focus("l");
}

CIR_TEST(a_script_can_select_any_row_and_shorten_the_list)
{
    desk_open(LIST("rows='1000' value='500'", ""));
    assert_int_equal(row_at_height(200), 500);
    desk_set("l", "value", WHOLE(40));
    assert_int_equal(row_at_height(6), 40);

    desk_set("l", "rows", WHOLE(3));
    assert_int_equal(row_at_height(6), 0);
    assert_int_equal(row_at_height(70), -1);
    desk_key(CIR_KEY_ENTER);
    assert_events("");
    desk_key(CIR_KEY_UP);
    assert_int_equal(selected(), 2);

    desk_set("l", "rows", WHOLE(0));
    desk_key(CIR_KEY_END);
    assert_null(desk_widget("l")->first_child);
}

CIR_TEST(items_are_plain_text_and_outlast_an_edit_with_the_scrolling)
{
    const CirMenu *menu = desk_open(LIST("", ""));
    CirItems *items = cir_widget_replace_items(desk_widget("l"));
    cir_items_add(items, "xx", NULL);
    desk_wait(0.1f);
    const uint32_t with_two_letters = menu->list.quads.count;

    items = cir_widget_replace_items(desk_widget("l"));
    cir_items_add(items, "^axx", NULL);
    desk_wait(0.1f);
    assert_int_equal(menu->list.quads.count, with_two_letters + 2);

    items = cir_widget_replace_items(desk_widget("l"));
    for (int i = 0; i < 100; i++) {
        cir_items_add(items, "row", NULL);
    }
    desk_wait(0.1f);
    desk_wheel(desk_point("l", 0.5f, 0.5f), -5);
    desk_edit(LIST("class='edited'", ""));
    assert_int_equal(row_at_height(6), 16);
    assert_null(cir_widget_replace_items(desk_widget("z")));
}

int list_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_rows_scroll_with_the_work_of_a_hundred),
        cmocka_unit_test(a_list_that_has_stopped_does_no_work),
        cmocka_unit_test(rows_are_exact_at_the_far_end_of_a_huge_list),
        cmocka_unit_test(keys_move_the_selection_and_leave_at_the_end),
        cmocka_unit_test(a_click_selects_a_double_click_submits_and_the_bar_does_neither),
        cmocka_unit_test(a_button_in_a_row_is_clicked_but_leaves_the_focus_with_the_list),
        cmocka_unit_test(a_drop_down_in_a_row_takes_the_keys_while_it_is_open),
        cmocka_unit_test(a_script_can_select_any_row_and_shorten_the_list),
        cmocka_unit_test(items_are_plain_text_and_outlast_an_edit_with_the_scrolling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
