// Sprites and kept lists, in an engine on the null device: how many draws and uploads they take.
#include "cirrate/sprites.h"

#include "asset/assets.h"
#include "cirrate/engine.h"
#include "cirrate/menu.h"
#include "images.h"
#include "ui/canvas_service.h"
#include "ui/paint.h"
#include "ui/text/paint.h"

enum {
    ICON_COUNT = 24,
    WIDGET_COUNT = 1000,
};

static const char config[] =
    "layer_configs = { default = [ { name = \"back\" resource_generator = \"back\" } ] }\n"
    "resource_generators = { back = { modifiers = [\n"
    "  { type = \"canvas\" layer = \"back\" output = \"back_buffer\" } ] } }\n"
    "viewports = { default = { layer_config = \"default\" } }";

typedef struct Fixture {
    CirTestProject *project;
    CirEngine *engine;
    CirContext *context;
    uint32_t report_count;
    CirError last_report;
} Fixture;

static void note_report(void *data, const CirError *error)
{
    Fixture *fixture = data;
    fixture->report_count++;
    fixture->last_report = *error;
}

static CirPath icon_path(uint32_t index)
{
    return cir_path_format("icon%u.tga", index % ICON_COUNT);
}

static int set_up(void **state)
{
    static Fixture fixture;
    CirTestProject *project = cir_test_project_create(NULL);
    cir_test_project_write(project, "project.sjson", "render_config = \"frame.render_config\"");
    cir_test_project_write(project, "frame.render_config", config);
    cir_test_project_write(project, "panel.view_texture", "width = 16 height = 8");
    cir_test_project_write(project, "a.atlas", "sprites = { run = \"icon1.tga\" }");
    cir_test_write_image(project, "long0.tga", 1100, 2, 0);
    cir_test_write_image(project, "long1.tga", 1100, 2, 1);
    for (uint32_t i = 0; i < ICON_COUNT; i++) {
        cir_test_write_image(project, icon_path(i).text, 1 + i, 30 - i, 0);
    }

    const CirEngineDesc desc = {
        .project = project->folder.text,
        .mode = CIR_ENGINE_NULL_GPU,
        .worker_count = 1,
        .report = note_report,
        .game = {.data = &fixture},
        .heap = &project->heap,
    };
    fixture = (Fixture){project};
    fixture.engine = cir_engine_create(&desc, NULL);
    assert_non_null(fixture.engine);
    fixture.context = cir_engine_context(fixture.engine);
    *state = &fixture;
    return 0;
}

static int tear_down(void **state)
{
    const Fixture *fixture = *state;
    cir_engine_destroy(fixture->engine);
    cir_test_project_destroy(fixture->project);
    return 0;
}

static CirEngineStats step(const Fixture *fixture)
{
    assert_true(cir_engine_step(fixture->engine, NULL));
    const CirEngineStats stats = cir_engine_stats(fixture->engine);
    assert_int_equal(stats.validation_errors, 0);
    return stats;
}

static void draw(const Fixture *fixture, const char *name)
{
    cir_canvas_sprite(fixture->context, name, (CirVec2){{0}}, NULL);
}

// A box, two glyphs and an image.
static void paint_widget(CirContext *context, CirCanvasList *list, uint32_t index)
{
    const CirVec4 area = {{0, (float)index, 40, (float)index + 20}};
    const CirVec4 white = CIR_CANVAS_WHITE;
    assert_true(cir_paint_box(list, &(CirBoxPaint){area, white, 4}, CIR_CANVAS_NO_CLIP));

    CirTypesetter *typesetter = cir_typesetter(context);
    const CirTextLayout *layout = cir_text_lay_out(typesetter, &(CirTextDesc){"OK"});
    const CirTextPaint text = {{{0, area.y}}, white, CIR_CANVAS_NO_CLIP};
    assert_true(cir_text_paint(typesetter, layout, &text, &list->quads));

    CirSprite icon;
    const CirPath name = index == 500 ? (CirPath){"long0.tga"} : icon_path(index);
    assert_true(cir_sprite_find(context, cir_name(name.text), 0, &icon));
    assert_true(cir_paint_sprite(list, &icon, &(CirSpritePaint){area, white}, CIR_CANVAS_NO_CLIP));
}

static CirEngineStats show(const Fixture *fixture, CirCanvasList *list, CirCanvasTarget target)
{
    cir_canvas_show_list(fixture->context, list, target);
    return step(fixture);
}

static void a_thousand_mixed_widgets_are_one_draw_and_are_not_read_again(void **state)
{
    const Fixture *fixture = *state;
    CirCanvasList list = {&fixture->project->heap};
    for (uint32_t i = 0; i < WIDGET_COUNT; i++) {
        paint_widget(fixture->context, &list, i);
    }
    for (int frame = 0; frame < 4; frame++) {
        const CirEngineStats stats = show(fixture, &list, (CirCanvasTarget){0});
        assert_int_equal(stats.draw_calls, 1);
        assert_int_equal(stats.triangles, 2 * 4 * WIDGET_COUNT);
    }

    // Behind its version's back, so only an upload would notice.
    list.quads.count = 1;
    const CirEngineStats steady = show(fixture, &list, (CirCanvasTarget){0});
    assert_int_equal(steady.triangles, 2 * 4 * WIDGET_COUNT);
    assert_int_equal(steady.heap_allocations, 0);

    cir_canvas_list_clear(&list);
    paint_widget(fixture->context, &list, 0);
    assert_int_equal(show(fixture, &list, (CirCanvasTarget){0}).triangles, 2 * 4);
    assert_int_equal(step(fixture).draw_calls, 0);
    cir_canvas_list_free(&list);
}

static void only_going_from_one_large_image_to_another_takes_a_draw(void **state)
{
    static const char *const names[] = {"long0.tga", "icon2.tga", "long0.tga", "a.atlas|run",
                                        "long1.tga", "icon3.tga", "long0.tga"};
    const Fixture *fixture = *state;
    CirEngineStats stats;
    for (int frame = 0; frame < 5; frame++) {
        for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
            draw(fixture, names[i]);
        }
        stats = step(fixture);
        assert_int_equal(stats.draw_calls, 3);
    }
    assert_int_equal(stats.heap_allocations, 0);
}

// The first four are each a quarter of the page, so the last two find no room.
static void a_full_page_makes_room_for_what_is_shown_now(void **state)
{
    const Fixture *fixture = *state;
    for (uint32_t i = 0; i < 6; i++) {
        const CirPath path = cir_path_format("wide%u.tga", i);
        cir_test_write_image(fixture->project, path.text, i < 4 ? 1024 : 8, 1024, 0);
        cir_test_project_write(fixture->project, cir_path_format("%s.import", path.text).text,
                               "mipmaps = false");
        draw(fixture, path.text);
    }
    step(fixture);

    uint32_t draws[130];
    for (uint32_t frame = 0; frame < CIR_COUNT(draws); frame++) {
        draw(fixture, "wide4.tga");
        draw(fixture, "wide5.tga");
        draws[frame] = step(fixture).draw_calls;
    }
    assert_int_equal(draws[0], 2);
    assert_int_equal(draws[CIR_COUNT(draws) - 1], 1);
}

static uint32_t draws_with_surface(const Fixture *fixture, float width)
{
    cir_canvas_set_surface(fixture->context, "panel.view_texture");
    cir_canvas_rectangle(fixture->context, (CirVec2){{0}}, (CirVec2){{width, 1}}, CIR_CANVAS_WHITE,
                         0);
    return step(fixture).draw_calls;
}

static void a_surface_is_drawn_only_when_it_changes(void **state)
{
    const Fixture *fixture = *state;
    assert_int_equal(draws_with_surface(fixture, 1), 1);
    draws_with_surface(fixture, 1); // The loader's news of the texture replaces it once.
    assert_int_equal(draws_with_surface(fixture, 1), 0);
    assert_int_equal(draws_with_surface(fixture, 2), 1);
    assert_int_equal(draws_with_surface(fixture, 2), 0);
    step(fixture);
    assert_int_equal(draws_with_surface(fixture, 2), 1);
}

static void an_edit_changes_the_version_and_a_broken_one_does_not(void **state)
{
    Fixture *fixture = *state;
    CirSprite sprite;
    assert_true(cir_sprite_find(fixture->context, cir_name("a.atlas|run"), 0, &sprite));
    const uint32_t version = cir_sprites_version(fixture->context);

    cir_test_project_write(fixture->project, "a.atlas", "sprites = { run = }");
    cir_engine_refresh(fixture->engine);
    step(fixture);
    assert_int_equal(cir_sprites_version(fixture->context), version);

    cir_test_project_write(fixture->project, "a.atlas", "sprites = { run = \"icon4.tga\" }");
    cir_engine_refresh(fixture->engine);
    step(fixture);
    assert_int_not_equal(cir_sprites_version(fixture->context), version);
    assert_true(cir_sprite_find(fixture->context, cir_name("a.atlas|run"), 0, &sprite));
    assert_int_equal(sprite.size[0], 5);
}

static void assert_refused(const Fixture *fixture, const char *cause)
{
    CirError error;
    assert_true(cir_call_take_error(fixture->context, &error));
    assert_contains(error.message, cause);
}

static void what_is_missing_is_reported_once_and_slips_are_refused(void **state)
{
    Fixture *fixture = *state;
    fixture->report_count = 0;
    for (int frame = 0; frame < 3; frame++) {
        draw(fixture, "a.atlas|rum");
        assert_int_equal(step(fixture).triangles, 2);
    }
    assert_int_equal(fixture->report_count, 1);
    assert_contains(fixture->last_report.message, "rum");

    draw(fixture, "a.atlas");
    assert_refused(fixture, "name one");
    draw(fixture, "../icon1.tga");
    assert_refused(fixture, "outside the project");
    cir_canvas_set_surface(fixture->context, "icon1.tga");
    assert_refused(fixture, ".view_texture");
    cir_canvas_pop(fixture->context);
    assert_refused(fixture, "push one first");
    for (int i = 0; i <= CIR_CANVAS_MAX_PUSHES; i++) {
        cir_canvas_push(fixture->context);
    }
    assert_refused(fixture, "32 times");
    step(fixture);
}

static void assert_extent(const CirCanvasList *list, uint32_t index, CirVec4 expected)
{
    assert_memory_equal(&list->quads.items[index].extent, &expected, sizeof expected);
}

static void a_nine_slice_keeps_its_corners(void **state)
{
    const Fixture *fixture = *state;
    CirCanvasList list = {&fixture->project->heap};
    CirSprite sprite = {.texel = {100, 200}, .size = {10, 10}, .border = {2, 3, 4, 1}};
    CirSpritePaint paint = {{{10, 10, 62, 30}}, CIR_CANVAS_WHITE, .border_scale = 2};
    cir_paint_sprite(&list, &sprite, &paint, CIR_CANVAS_NO_CLIP);
    assert_int_equal(list.quads.count, 9);
    assert_extent(&list, 0, (CirVec4){{10, 10, 14, 16}});
    assert_extent(&list, 4, (CirVec4){{14, 16, 54, 28}});
    assert_int_equal(list.quads.items[8].texel[0], 106);
    assert_int_equal(list.quads.items[8].texel[1], 209);

    // The middle is 40 by 12 pixels, and one repeat of it 8 by 12.
    cir_canvas_list_clear(&list);
    sprite.is_tiled = true;
    cir_paint_sprite(&list, &sprite, &paint, CIR_CANVAS_NO_CLIP);
    assert_int_equal(list.quads.count, 3 * (2 + 5));

    // Flipped, and too narrow for its borders, which shrink together.
    cir_canvas_list_clear(&list);
    paint.area = (CirVec4){{13, 10, 10, 30}};
    cir_paint_sprite(&list, &sprite, &paint, CIR_CANVAS_NO_CLIP);
    assert_int_equal(list.quads.count, 6);
    assert_extent(&list, 0, (CirVec4){{13, 10, 12, 16}});
    assert_extent(&list, 1, (CirVec4){{12, 10, 10, 16}});
    cir_canvas_list_free(&list);
}

// The layers of the lists in the next picture, from the bottom up.
static CirPath layers_shown(const Fixture *fixture)
{
    step(fixture);
    const CirCanvasPicture *picture = &cir_canvas_service(fixture->context)->painter.picture;
    CirPath layers = {0};
    for (uint32_t i = 0; i < picture->runs.count; i++) {
        const CirName layer = picture->runs.items[i].target.layer;
        layers = cir_path_format("%s<%s>", layers.text, layer == 0 ? "" : cir_name_text(layer));
    }
    return layers;
}

static void a_menu_draws_in_its_layer_and_hides_what_it_covers(void **state)
{
    const Fixture *fixture = *state;
    cir_test_project_write(fixture->project, "hud.menu", "<menu layer='back' background='#f00'/>");
    cir_test_project_write(fixture->project, "plain.menu", "<menu background='#0f0'/>");
    cir_test_project_write(fixture->project, "cover.menu",
                           "<menu covers='true' background='#00f'/>");

    cir_menu_open(fixture->context, "plain.menu");
    cir_menu_show(fixture->context, "hud.menu");
    assert_string_equal(layers_shown(fixture).text, "<back><>");
    assert_int_equal(step(fixture).draw_calls, 2);

    cir_menu_open(fixture->context, "cover.menu");
    assert_string_equal(layers_shown(fixture).text, "<>");
    cir_menu_close(fixture->context, "");
    assert_string_equal(layers_shown(fixture).text, "<back><>");

    cir_menu_close(fixture->context, "");
    cir_menu_hide(fixture->context, "hud.menu");
    assert_string_equal(layers_shown(fixture).text, "");
}

static bool is_loaded(const Fixture *fixture, const char *name)
{
    cir_assets_drop_spares(fixture->context->assets);
    step(fixture);
    step(fixture);
    return cir_assets_find(fixture->context->assets, cir_name(name)) != NULL;
}

static void many_new_texels_drive_out_the_images_that_nothing_shows(void **state)
{
    const Fixture *fixture = *state;
    cir_test_write_image(fixture->project, "once.tga", 3, 5, 0);
    cir_test_write_image(fixture->project, "kept.tga", 3, 5, 1);
    cir_test_project_write(fixture->project, "vast.view_texture", "width = 4096 height = 4096");
    cir_test_project_write(fixture->project, "kept.menu",
                           "<menu><image source='kept.tga'/></menu>");

    cir_menu_show(fixture->context, "kept.menu");
    draw(fixture, "once.tga");
    step(fixture);
    assert_true(is_loaded(fixture, "once.tga"));

    draw(fixture, "vast.view_texture");
    step(fixture);
    step(fixture);
    CirSpriteLibrary *library = &cir_canvas_service(fixture->context)->painter.sprites;
    for (int i = 0; i < CIR_SPRITE_CENSUS_PICTURES; i++) {
        cir_sprite_library_end_picture(library);
    }
    assert_false(is_loaded(fixture, "once.tga"));

    // The menu's file holds its own images, so only the library can tell of this one.
    const CirMapValue *kept = cir_map_find(&library->indices, cir_name("kept.tga"));
    assert_non_null(library->held.items[kept->number].resource);

    const uint32_t report_count = fixture->report_count;
    assert_int_equal((int)cir_canvas_sprite_size(fixture->context, "once.tga").y, 5);
    draw(fixture, "once.tga");
    assert_int_equal(step(fixture).triangles, 4);
    assert_int_equal(fixture->report_count, report_count);
    cir_menu_hide(fixture->context, "kept.menu");
}

int sprites_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_mixed_widgets_are_one_draw_and_are_not_read_again),
        cmocka_unit_test(only_going_from_one_large_image_to_another_takes_a_draw),
        cmocka_unit_test(a_full_page_makes_room_for_what_is_shown_now),
        cmocka_unit_test(a_surface_is_drawn_only_when_it_changes),
        cmocka_unit_test(an_edit_changes_the_version_and_a_broken_one_does_not),
        cmocka_unit_test(what_is_missing_is_reported_once_and_slips_are_refused),
        cmocka_unit_test(a_nine_slice_keeps_its_corners),
        cmocka_unit_test(a_menu_draws_in_its_layer_and_hides_what_it_covers),
        cmocka_unit_test(many_new_texels_drive_out_the_images_that_nothing_shows),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
