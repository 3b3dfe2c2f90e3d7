// A menu paints only what has changed, and the rest is copied.
#include "desk.h"
#include "ui/menu/cache.h"

#define ALL_KINDS                                                                                  \
    "<row id='row' transition='0.1'><label id='label' text='Name'/><text_field id='field'/></row>" \
    "<tabs height='120'><tab id='tab' text='One'><check_box text='Tick'/><slider/></tab>"          \
    "<tab text='Two'><drop_down><option text='A'/><option text='B'/></drop_down></tab></tabs>"     \
    "<scroll height='70'><button text='Ask' opens='dialog'/><progress id='bar' max='9'/>"          \
    "<panel clip='true'><button id='button' text='Go'/></panel></scroll>"                          \
    "<list id='list' height='90' rows='50'><item><label text='Row'/></item></list>"                \
    "<dialog id='dialog' text='Sure?'><button text='No' closes='true'/></dialog>"

static uint32_t pick(uint32_t *seed, uint32_t count)
{
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % count;
}

static void change_something(uint32_t *seed)
{
    static const char *const ids[] = {"row", "label", "field", "tab", "bar", "button", "list"};
    static const CirKey keys[] = {CIR_KEY_DOWN, CIR_KEY_RIGHT, CIR_KEY_ENTER, CIR_KEY_TAB};
    const char *id = ids[pick(seed, CIR_COUNT(ids))];
    const int32_t number = (int32_t)pick(seed, 9);
    CirVec2 point = {{(float)pick(seed, 400), 0}};
    point.y = (float)pick(seed, 360);

    switch (pick(seed, 8)) {
    case 0:
        desk_click_at(point);
        break;
    case 1:
        desk_move(point);
        desk_send((CirEvent){CIR_EVENT_WHEEL, .delta = {{0, number < 6 ? -1.0f : 1.0f}}});
        break;
    case 2:
        desk_key(keys[number % CIR_COUNT(keys)]);
        break;
    case 3:
        desk_set(id, "visible", FLAG(number > 1));
        break;
    case 4:
        desk_set(id, "opacity", (CirAny){&cir_type_float, {.number = (float)(number % 3) / 2}});
        break;
    case 5:
        desk_set(id, "text", WORDS(&"Some longer words"[number]));
        break;
    case 6:
        desk_set("bar", "value", WHOLE(number));
        break;
    default:
        desk_type("a");
    }
}

static void assert_as_if_painted_whole(CirMenu *menu)
{
    cir_widget_invalidate(menu->root, CIR_CHANGED_LOOK);
    cir_menu_paint(menu);

    const CirCanvasQuads *copied = &menu->cache->earlier_quads;
    assert_int_equal(copied->count, menu->list.quads.count);
    assert_memory_equal(copied->items, menu->list.quads.items,
                        copied->count * sizeof *copied->items);
}

CIR_TEST(whatever_changes_the_quads_are_those_of_a_whole_painting)
{
    CirMenu *menu = desk_open(ALL_KINDS);
    uint32_t seed = 1;
    for (int i = 0; i < 600; i++) {
        change_something(&seed);

        // Not after each, so that copies are made of copies.
        if (i % 3 == 0) {
            assert_as_if_painted_whole(menu);
        }
    }
}

CIR_TEST(a_change_paints_only_its_widget_and_those_around_it)
{
    const CirMenu *menu = desk_open(ALL_KINDS);
    desk_key(CIR_KEY_TAB);
    desk_wait(0.5f);

    // The menu, its column, the scroll and the bar.
    const uint64_t before = menu->counts.painted_widgets;
    desk_set("bar", "value", WHOLE(3));
    assert_int_equal(menu->counts.painted_widgets - before, 4);
}

int menu_repaint_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_changes_the_quads_are_those_of_a_whole_painting),
        cmocka_unit_test(a_change_paints_only_its_widget_and_those_around_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
