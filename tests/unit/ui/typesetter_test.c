// Fonts and their fallbacks, glyphs, and the caches that keep them.
#include "cirrate/canvas.h"
#include "typesetting.h"
#include "ui/text/paint.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void copy_font(Typesetting *fixture, const char *built_in, const char *path)
{
    const CirFont *font = cir_test_project_compile(fixture->game->project, built_in);
    cir_test_project_write_bytes(fixture->game->project, path, CIR_ITEMS(font->bytes),
                                 font->bytes.count);
}

static void start_next_frame(Typesetting *fixture)
{
    cir_assets_refresh(fixture->game->context->assets);
    cir_assets_update(fixture->game->context->assets);
    cir_typesetter_refresh(&fixture->typesetter, "");
}

static const char *family_of(void **state, const char *font, const char *text)
{
    const Typesetting *fixture = *state;
    const CirTextLayout *layout = lay_out(state, (CirTextDesc){text, cir_name(font)});
    assert_int_not_equal(layout->glyphs[0].index, 0);
    const CirFace *face = cir_fonts_face_by_id(&fixture->typesetter.fonts, layout->glyphs[0].face);
    return face->outlines->family_name;
}

// The text must have one glyph with ink.
static CirCanvasQuad paint_one(void **state, CirTextDesc desc, CirVec2 position)
{
    Typesetting *fixture = *state;
    const CirTextPaint paint = {position, CIR_CANVAS_WHITE, .is_unbounded = true};
    CirCanvasQuads quads = {0};
    assert_true(cir_text_paint(&fixture->typesetter, lay_out(state, desc), &paint, &quads));
    assert_int_equal(quads.count, 1);

    const CirCanvasQuad quad = quads.items[0];
    CIR_ARRAY_FREE(&fixture->game->heap, quads);
    return quad;
}

static void a_font_loads_when_a_character_first_needs_it(void **state)
{
    const Typesetting *fixture = *state;
    assert_false(fixture->typesetter.fonts.has_tried_libraries);

    lay_out(state, (CirTextDesc){"Zażółć gęślą jaźń, \xe2\x81\xa8съешь\xe2\x81\xa9\t!\r\n"});
    assert_int_equal(fixture->typesetter.fonts.all.count, 1);

    assert_contains(family_of(state, CIR_FONT_SANS, "語"), "Motoya");
    assert_contains(family_of(state, CIR_FONT_SANS, "\u0628"), "Noto Sans Arabic");
    assert_string_equal(family_of(state, CIR_FONT_MONO, "\u05d0"), "DejaVu Sans");
}

static void a_chain_is_searched_in_order_and_follows_edits(void **state)
{
    Typesetting *fixture = *state;
    CirTestProject *project = fixture->game->project;
    copy_font(fixture, "core/fonts/arabic.ttf", "fonts/first.ttf");
    cir_test_project_write(project, "fonts/body.font",
                           "fonts = [\"fonts/first.ttf\" \"core/fonts/mono.ttf\"]");
    start_next_frame(fixture);
    assert_contains(family_of(state, "fonts/body.font", "\u0628"), "Noto");
    assert_contains(family_of(state, "fonts/body.font", "ż"), "Mono");
    assert_contains(family_of(state, "fonts/body.font", "語"), "Motoya");

    const uint32_t version = cir_typesetter_version(&fixture->typesetter);
    start_next_frame(fixture);
    assert_int_equal(cir_typesetter_version(&fixture->typesetter), version);

    copy_font(fixture, CIR_FONT_MONO, "fonts/first.ttf");
    start_next_frame(fixture);
    assert_int_not_equal(cir_typesetter_version(&fixture->typesetter), version);
    assert_contains(family_of(state, "fonts/body.font", "\u0628"), "Mono");

    CirVariables *variables = &fixture->game->variables;
    assert_true(
        cir_variables_set_text(variables, "text.fallback_font", "\"fonts/body.font\"", NULL));
    start_next_frame(fixture);
    assert_contains(family_of(state, CIR_FONT_SANS, "\u0628"), "Mono");
    assert_string_equal(family_of(state, CIR_FONT_SANS, "a"), "DejaVu Sans");
}

static void a_chain_that_is_empty_or_names_a_chain_is_refused(void **state)
{
    CirTestProject *project = ((Typesetting *)*state)->game->project;
    static const char *const cases[][2] = {
        {"fonts = []", "from 1 to 16"},
        {"fonts = [\"bad.font\"]", "is a chain itself"},
        {"font = []", "fonts"},
    };
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        cir_test_project_write(project, "bad.font", cases[i][0]);
        assert_null(cir_test_project_compile(project, "bad.font"));
        assert_contains(project->diagnostics.kept[0].message, cases[i][1]);
    }
}

// In Serbian, this letter has a form of its own.
static void the_language_chooses_among_a_letters_forms(void **state)
{
    CirTypesetter *typesetter = &((Typesetting *)*state)->typesetter;
    cir_typesetter_refresh(typesetter, "ru");
    const uint16_t russian = lay_out(state, (CirTextDesc){"б"})->glyphs[0].index;
    cir_typesetter_refresh(typesetter, "sr_RS");
    assert_int_not_equal(lay_out(state, (CirTextDesc){"б"})->glyphs[0].index, russian);
}

static void small_text_lies_texel_for_pixel(void **state)
{
    const CirCanvasQuad quad =
        paint_one(state, (CirTextDesc){" g", .size = 13.4f}, (CirVec2){{0.3f, 7.6f}});
    assert_int_equal(quad.flags, CIR_QUAD_GLYPH);
    assert_true(quad.extent.x == roundf(quad.extent.x) && quad.extent.y == roundf(quad.extent.y));
    assert_true(quad.extent.z - quad.extent.x == quad.texel_size[0]);
}

static int texel_of(void **state, const CirCanvasQuad *quad, uint32_t x, uint32_t y)
{
    const CirGlyphImage *image = cir_typesetter_image(&((Typesetting *)*state)->typesetter);
    return image->texels[(quad->texel[1] + y) * image->width + quad->texel[0] + x];
}

// DejaVu Sans's "I" is a bar from 201 to 403 of the em's 2048, and a field has 64 texels to an em.
static void a_distance_field_holds_true_distances_for_many_sizes(void **state)
{
    const CirCanvasQuad quad = paint_one(state, (CirTextDesc){"I", .size = 64}, (CirVec2){{0}});
    assert_int_equal(quad.flags, CIR_QUAD_DISTANCE_FIELD);
    for (uint32_t x = 0; x < quad.texel_size[0]; x++) {
        const float place = quad.extent.x + (float)x + 0.5f;
        const float depth = fminf(place - 201 / 32.0f, 403 / 32.0f - place);
        const int stored = texel_of(state, &quad, x, quad.texel_size[1] / 2);
        assert_float_equal(stored, fmaxf(128 + 16 * depth, 0), 1);
    }

    const CirTextDesc small = {"I", .size = 8, .is_scalable = true};
    const CirCanvasQuad other = paint_one(state, small, (CirVec2){{0}});
    assert_memory_equal(other.texel, quad.texel, sizeof quad.texel);
    assert_float_equal(other.extent.z * 8, quad.extent.z, 0.001f);
}

static void text_that_is_shown_again_is_not_laid_out_again(void **state)
{
    Typesetting *fixture = *state;
    CirTypesetter *typesetter = &fixture->typesetter;
    char counter[128];
    size_t allocations = 0;
    uint64_t layouts = 0;

    // The counters come to several times what the cache holds.
    for (int frame = 0; frame < 400; frame++) {
        cir_typesetter_refresh(typesetter, "");
        (void)snprintf(counter, sizeof counter, "%0100d", frame);
        assert_int_equal(lay_out(state, (CirTextDesc){counter})->glyph_count, 100);
        assert_int_equal(lay_out(state, (CirTextDesc){"steady"})->clusters[5].end, 6);
        if (frame == 0) {
            allocations = fixture->game->heap.allocation_count;
            layouts = typesetter->layout_count;
        }
    }
    assert_int_equal(typesetter->layout_count - layouts, 399);
    assert_int_equal(fixture->game->heap.allocation_count, allocations);
}

static void the_cache_grows_to_hold_all_that_a_frame_shows(void **state)
{
    CirTypesetter *typesetter = &((Typesetting *)*state)->typesetter;
    uint64_t layouts = 0;
    for (int frame = 0; frame < 4; frame++) {
        cir_typesetter_refresh(typesetter, "");
        layouts = typesetter->layout_count;
        for (int row = 0; row < 300; row++) {
            char text[128];
            (void)snprintf(text, sizeof text, "row %096d", row);
            lay_out(state, (CirTextDesc){text});
        }
    }
    assert_int_equal(typesetter->layout_count, layouts);
}

static void a_crowded_atlas_starts_again_between_frames(void **state)
{
    CirTypesetter *typesetter = &((Typesetting *)*state)->typesetter;
    paint_one(state, (CirTextDesc){"a"}, (CirVec2){{0}});
    cir_typesetter_refresh(typesetter, "");

    uint16_t texel[2];
    while (!cir_glyph_atlas_is_crowded(&typesetter->glyphs.atlas)) {
        assert_non_null(cir_glyph_atlas_add(&typesetter->glyphs.atlas, 500, 500, texel));
    }
    const uint32_t version = cir_typesetter_version(typesetter);
    assert_true(paint_one(state, (CirTextDesc){"W", .size = 200}, (CirVec2){{0}}).texel[1] > 3000);

    cir_typesetter_refresh(typesetter, "");
    assert_int_not_equal(cir_typesetter_version(typesetter), version);
    assert_int_equal(paint_one(state, (CirTextDesc){"W", .size = 200}, (CirVec2){{0}}).texel[1], 0);
}

static void each_failed_allocation_gives_an_empty_layout_or_the_whole(void **state)
{
    Typesetting *fixture = *state;
    CirHeap *heap = &fixture->game->heap;
    CirTypesetter *typesetter = cir_heap_allocate(heap, sizeof *typesetter);
    const CirTextDesc desc = {"ab \u05d0\u05d1", .width = 20};

    uint32_t failures = 0;
    for (bool has_failed = true; has_failed; failures++) {
        cir_typesetter_init(typesetter, fixture->game->context);
        cir_fonts_begin_choice(&typesetter->fonts, 0);
        cir_test_diagnostics(fixture->game->diagnostics);

        heap->fail_at = heap->allocation_count + failures + 1;
        const uint32_t glyph_count = cir_text_lay_out(typesetter, &desc)->glyph_count;
        assert_int_equal(glyph_count, fixture->game->diagnostics->kept_count == 0 ? 4 : 0);
        has_failed = heap->allocation_count >= heap->fail_at;
        heap->fail_at = 0;
        cir_typesetter_free(typesetter);
    }
    assert_true(failures > 5);
    cir_heap_free(heap, typesetter);
}

// Whatever of it still opens must be drawn, or left blank, without harm.
static void a_damaged_font_does_no_harm(void **state)
{
    Typesetting *fixture = *state;
    CirHeap *heap = &fixture->game->heap;
    const CirFont *good = cir_test_project_compile(fixture->game->project, "core/fonts/arabic.ttf");
    const uint32_t size = good->bytes.count;
    uint8_t *bytes = cir_heap_allocate(heap, size);
    const CirTextPaint paint = {.color = CIR_CANVAS_WHITE, .is_unbounded = true};
    CirCanvasQuads quads = {0};

    uint32_t seed = 7;
    const int round_count = getenv("CIRRATE_TEST_LONG") != NULL ? 400 : 6;
    for (int round = 0; round < round_count; round++) {
        memcpy(bytes, CIR_ITEMS(good->bytes), size);
        for (int i = 0; i < 2000; i++) {
            // A few go to the start, where the tables of sizes are.
            seed = seed * 1664525 + 1013904223;
            bytes[(seed >> 8) % (i < 4 ? 600 : size)] = (uint8_t)(seed >> 24);
        }
        cir_test_project_write_bytes(fixture->game->project, "damaged.ttf", bytes, size);
        start_next_frame(fixture);

        const CirTextDesc desc = {"\u0628\u064e\u0644\u0627 \u0633\u0645\u0643\t12",
                                  cir_name("damaged.ttf"), round % 2 == 0 ? 14 : 60, .width = 99};
        assert_true(cir_text_paint(&fixture->typesetter, lay_out(state, desc), &paint, &quads));
    }

    assert_true(quads.count > 0);
    CIR_ARRAY_FREE(heap, quads);
    cir_heap_free(heap, bytes);
}

int typesetter_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_font_loads_when_a_character_first_needs_it),
        cmocka_unit_test(a_chain_is_searched_in_order_and_follows_edits),
        cmocka_unit_test(a_chain_that_is_empty_or_names_a_chain_is_refused),
        cmocka_unit_test(the_language_chooses_among_a_letters_forms),
        cmocka_unit_test(small_text_lies_texel_for_pixel),
        cmocka_unit_test(a_distance_field_holds_true_distances_for_many_sizes),
        cmocka_unit_test(text_that_is_shown_again_is_not_laid_out_again),
        cmocka_unit_test(the_cache_grows_to_hold_all_that_a_frame_shows),
        cmocka_unit_test(a_crowded_atlas_starts_again_between_frames),
        cmocka_unit_test(each_failed_allocation_gives_an_empty_layout_or_the_whole),
        cmocka_unit_test(a_damaged_font_does_no_harm),
    };
    return cmocka_run_group_tests(tests, typesetting_set_up, typesetting_tear_down);
}
