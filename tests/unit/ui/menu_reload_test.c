// What a menu keeps from frame to frame, and from one version of its file to the next.
#include "menu_fixture.h"

#include "base/context.h"
#include "ui/menu/painter.h"

static void edit_widgets(MenuFixture *fixture, const char *widgets)
{
    menu_fixture_edit(fixture, "test.menu", menu_fixture_document(widgets));
    menu_fixture_frame(fixture, 0);
}

static void an_unchanged_menu_does_no_work(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "", "<label id='a' text='Gold: {gold}' gold='{state.gold}'/><progress id='bar'/>");
    CirMenu *menu = fixture->menu;

    CirMenuCounts counts = {0};
    size_t allocations = 0;
    for (uint32_t frame = 0; frame < 3; frame++) {
        counts = menu->counts;
        allocations = cir_heap_usage(&fixture->heap).allocation_count;
        menu->list.version = 7;

        menu_fixture_set(fixture, "a", "gold", ANY_NUMBER(5));
        menu_fixture_set(fixture, "a", "color", ANY_TEXT("#f00"));
        menu_fixture_set(fixture, "a", "visible", ANY_BOOL(true));
        menu_fixture_set(fixture, "bar", "text", ANY_NUMBER(12));
        menu_fixture_set(fixture, "bar", "value", ANY_NUMBER(0.5F));
        menu_fixture_frame(fixture, 0.1F);
    }

    assert_memory_equal(&menu->counts, &counts, sizeof counts);
    assert_int_equal(cir_heap_usage(&fixture->heap).allocation_count, allocations);
    assert_int_equal(menu->list.version, 7);
}

static void a_change_costs_only_what_it_touches(void **state)
{
    CirHeap heap = {0};
    CirBuffer widgets = {.heap = &heap};
    for (uint32_t i = 0; i < 100; i++) {
        cir_buffer_format(&widgets,
                          "<row><label id='label%u' text='x'/><progress id='bar%u'/></row>", i, i);
    }
    MenuFixture *fixture = menu_fixture_open_styled(state, "", cir_buffer_text(&widgets));
    cir_buffer_free(&widgets);

    const CirMenuCounts *counts = &fixture->menu->counts;
    const CirMenuCounts before = *counts;
    menu_fixture_set(fixture, "bar3", "value", ANY_NUMBER(1));
    menu_fixture_frame(fixture, 0);
    assert_int_equal(counts->paints, before.paints + 1);
    assert_int_equal(counts->layouts, before.layouts);

    menu_fixture_set(fixture, "label3", "text", ANY_TEXT("longer"));
    menu_fixture_frame(fixture, 0);
    assert_box(fixture, "bar3", 72, 72, 160, 24);
    assert_in_range(counts->measures - before.measures, 1, 6);
    assert_int_equal(counts->styles, before.styles);
}

static void an_edit_keeps_the_focus_the_values_and_what_was_set(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "",
        "<progress id='kept' value='0.1'/><progress id='edited' value='0.1'/><label id='name'/>"
        "<label text='Play'/><label text='Quit'/>");
    CirMenu *menu = fixture->menu;
    menu->focused = menu->root->last_child;
    menu->hovered = menu->root->last_child;
    cir_widget_emit(menu->focused, CIR_MENU_CLICK);
    menu_fixture_set(fixture, "kept", "value", ANY_NUMBER(0.7F));
    menu_fixture_set(fixture, "edited", "value", ANY_NUMBER(0.7F));
    menu_fixture_set(fixture, "name", "text", ANY_TEXT("^Ann"));

    edit_widgets(
        fixture,
        "<label text='New'/><panel><label text='Quit'/></panel><label text='Play'/>"
        "<label id='name'/><progress id='edited' value='0.2'/><progress id='kept' value='0.1'/>");
    assert_string_equal(cir_widget_text(menu->focused), "Quit");
    assert_true((menu->focused->states & CIR_WIDGET_FOCUS) != 0);
    assert_float_equal(menu_fixture_find(fixture, "kept")->value.as.number, 0.7F, 0);
    assert_float_equal(menu_fixture_find(fixture, "edited")->value.as.number, 0.2F, 0);
    assert_string_equal(cir_widget_text(menu_fixture_find(fixture, "name")), "^^Ann");

    CirMenuEvent event;
    assert_null(menu->hovered);
    assert_false(cir_menu_tree_next_event(menu, &event));

    // With its text edited, it is the one label that is left over.
    edit_widgets(fixture, "<label text='New'/><label text='Play'/><label text='Leave'/>");
    assert_string_equal(cir_widget_text(menu->focused), "Leave");
    edit_widgets(fixture, "<row/>");
    assert_null(menu->focused);
}

static void a_broken_or_refused_edit_leaves_the_last_good_menu(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(state, "", "<label id='a' text='Good'/>");
    CirWidget *label = menu_fixture_find(fixture, "a");

    edit_widgets(fixture, "\n<lable/>");
    assert_int_equal(fixture->diagnostics.kept_count, 1);
    assert_int_equal(fixture->diagnostics.kept[0].place.line, 2);
    assert_ptr_equal(menu_fixture_find(fixture, "a"), label);

    // By the second, the loader has freed the version that the widgets were made from.
    for (uint32_t i = 0; i < 2; i++) {
        menu_fixture_edit(fixture, "test.menu",
                          menu_fixture_document(i == 0 ? "<row/>" : "<label id='a' text='Next'/>"));
        assert_non_null(cir_menu_tree_pending(fixture->menu));
        cir_menu_tree_refuse(fixture->menu);
        fixture->view.size.x++;
        menu_fixture_frame(fixture, 0);
        assert_string_equal(cir_widget_text(label), "Good");
    }

    cir_menu_tree_reload(fixture->menu);
    assert_string_equal(cir_widget_text(menu_fixture_find(fixture, "a")), "Next");
}

static void a_menu_that_starts_broken_appears_when_it_is_mended(void **state)
{
    MenuFixture *fixture = *state;
    menu_fixture_edit(fixture, "late.menu", "<menu>");
    cir_menu_tree_destroy(fixture->menu);
    fixture->menu = cir_menu_tree_create(fixture->context, cir_name("late.menu"));
    menu_fixture_frame(fixture, 0);
    assert_false(cir_menu_tree_is_seen(fixture->menu));
    assert_null(cir_menu_tree_hit(fixture->menu, (CirVec2){{1, 1}}));

    menu_fixture_edit(fixture, "late.menu", "<menu background='#000'/>");
    menu_fixture_frame(fixture, 0);
    assert_int_equal(fixture->menu->list.quads.count, 1);
}

static void overlays_lie_on_top_in_the_order_in_which_they_appeared(void **state)
{
    MenuFixture *fixture =
        menu_fixture_open_styled(state, "\".over\" = { width = 100 height = 100 }",
                                 "<panel clip='true' height='5'><panel id='late' class='over' "
                                 "background='#f00' visible='false'/>"
                                 "<panel id='early' class='over' background='#0f0'/></panel><panel "
                                 "anchor='fill' background='#00f'/>");
    CirWidget *late = menu_fixture_find(fixture, "late");
    CirWidget *early = menu_fixture_find(fixture, "early");
    late->is_overlay = true;
    early->is_overlay = true;
    cir_widget_invalidate(early, CIR_CHANGED_SIZE);
    menu_fixture_frame(fixture, 0);
    cir_widget_set_visible(late, true);
    menu_fixture_frame(fixture, 0);

    const CirCanvasQuad *quads = fixture->menu->list.quads.items;
    assert_true(quads[0].color.z == 1 && quads[1].color.y == 1 && quads[2].color.x == 1);
    assert_int_equal(quads[2].clip.bottom, 300);
    assert_box(fixture, "late", 150, 100, 100, 100);
    assert_ptr_equal(cir_menu_tree_hit(fixture->menu, (CirVec2){{200, 150}}), late);

    cir_widget_remove(late);
    assert_ptr_equal(cir_menu_tree_hit(fixture->menu, (CirVec2){{200, 150}}), early);
}

static void each_failed_allocation_is_reported_and_leaks_nothing(void **state)
{
    MenuFixture *fixture = menu_fixture_open_styled(
        state, "\".a\" = { transition = 1 } \".a:hidden\" = { radius = 3 }",
        "<row class='a b'><progress id='bar' value='{state.x}' background='#fff'/></row>");

    // The engine's other threads share its heap, so the menu gets one of its own.
    CirHeap heap = {0};
    CirContext context = *fixture->context;
    context.heap = &heap;
    context.diagnostics = &fixture->diagnostics.sink;

    uint32_t failures = 0;
    for (bool has_failed = true; has_failed; failures++) {
        heap = (CirHeap){.fail_at = failures + 1};
        cir_test_diagnostics(&fixture->diagnostics);

        CirMenu *menu = cir_menu_tree_create(&context, cir_name("test.menu"));
        bool is_set = true;
        if (menu != NULL && menu->root != NULL) {
            CirWidget *bar = cir_widget_find(menu->root, cir_name("bar"));
            is_set = cir_widget_set(bar, cir_name("class"), ANY_TEXT("c"), NULL) &&
                     cir_widget_set(bar, cir_name("width"), ANY_TEXT("50%"), NULL);
            cir_widget_change(bar, ANY_NUMBER(1));
            cir_menu_tree_update(menu, &fixture->view, 0);
        }

        has_failed = heap.allocation_count >= heap.fail_at;
        assert_int_equal(has_failed,
                         menu == NULL || !is_set || fixture->diagnostics.kept_count > 0);
        cir_menu_tree_destroy(menu);
        assert_int_equal(heap.live_bytes, 0);
    }
    assert_true(failures > 10);
}

int menu_reload_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unchanged_menu_does_no_work),
        cmocka_unit_test(a_change_costs_only_what_it_touches),
        cmocka_unit_test(an_edit_keeps_the_focus_the_values_and_what_was_set),
        cmocka_unit_test(a_broken_or_refused_edit_leaves_the_last_good_menu),
        cmocka_unit_test(a_menu_that_starts_broken_appears_when_it_is_mended),
        cmocka_unit_test(overlays_lie_on_top_in_the_order_in_which_they_appeared),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, menu_fixture_set_up, menu_fixture_tear_down);
}
