// Finding a .map file's textures.
#include <string.h>

#include "base/name.h"
#include "compile/map/textures/indexed.h"
#include "fixture.h"

enum {
    SIDE = 8,
    LEVELS_SIZE = 64 + 16 + 4 + 1,
};

static void save(Fixture *fixture, const char *path)
{
    cir_test_project_write_bytes(fixture->project, path, fixture->file.bytes, fixture->file.size);
    cir_buffer_clear(&fixture->file);
}

// A TGA whose left and right halves are two colours, as 0xRRGGBB.
static void save_image(Fixture *fixture, const char *path, uint32_t width, uint32_t height,
                       uint32_t left, uint32_t right)
{
    CirBuffer *file = &fixture->file;
    put(file, 0x020000, 8);
    put(file, 0, 4);
    put(file, width | height << 16, 4);
    put(file, 0x2018, 2);
    for (uint32_t i = 0; i < width * height; i++) {
        put(file, i % width < width / 2 ? left : right, 3);
    }
    save(fixture, path);
}

// Colour N is (N, 1, blue).
static void put_palette(CirBuffer *file, uint32_t blue)
{
    for (uint32_t i = 0; i < 256; i++) {
        put(file, i | 1 << 8 | blue << 16, 3);
    }
}

static void put_name(CirBuffer *file, const char *name, size_t size)
{
    cir_buffer_write_text(file, name);
    cir_buffer_extend(file, size - strlen(name));
}

static void put_level_offsets(CirBuffer *file, uint32_t first)
{
    const uint32_t words[] = {SIDE, SIDE, first, first + 64, first + 80, first + 84};
    cir_buffer_write(file, words, sizeof words);
}

// The top row starts with the colours 7, 230 and 255, and the rest is 7.
static void put_levels(CirBuffer *file)
{
    for (uint32_t i = 0; i < LEVELS_SIZE; i++) {
        put(file, i == 1 ? 230 : i == 2 ? 255 : 7, 1);
    }
}

static void write_wad(CirBuffer *file, const char *name, bool is_half_life)
{
    const uint32_t size = 40 + LEVELS_SIZE + (is_half_life ? 2 + CIR_PALETTE_SIZE : 0);
    cir_buffer_write_text(file, is_half_life ? "WAD3" : "WAD2");
    put(file, 1, 4);
    put(file, 12 + size, 4);

    put_name(file, name, 16);
    put_level_offsets(file, 40);
    put_levels(file);
    if (is_half_life) {
        put(file, 256, 2);
        put_palette(file, 3);
    }

    const uint32_t entry[] = {12, size, size, is_half_life ? 0x43 : 0x44};
    cir_buffer_write(file, entry, sizeof entry);
    put_name(file, name, 16);
}

static void write_wal(CirBuffer *file, uint32_t surface, uint32_t contents)
{
    put_name(file, "", 32);
    put_level_offsets(file, 100);
    put_name(file, "", 32);
    cir_buffer_write(file, (uint32_t[]){surface, contents, 0}, 12);
    put_levels(file);
}

static void expect_image(Fixture *fixture, const char *name, const char *slot, const char *path)
{
    const CirMaterialTexture *use =
        cir_material_find_texture(compiled_material(fixture, name), cir_name(slot));
    assert_non_null(use);
    assert_string_equal(cir_name_text(use->texture), path);
}

static const CirTexture *image_of(Fixture *fixture, const char *name, const char *slot)
{
    return texture_in_slot(fixture, compiled_material(fixture, name), slot);
}

static void an_image_is_found_by_any_spelling_and_stays_its_own_resource(void **state)
{
    Fixture *fixture = *state;
    static const char *const rows[][2] = {
        {"STONE", "textures/Stone.tga"},         {"castle\\wall", "maps/textures/castle/wall.tga"},
        {"deep", "textures/set/walls/deep.tga"}, {"*water", "textures/star_water.tga"},
        {"*slime", "textures/#slime.tga"},       {"+0lone", "textures/plus_0lone_fbr.tga"},
        {"shown", "art/walls/shown.tga"},
    };
    save_image(fixture, "textures/a/stone.tga", 2, 2, 0, 0);
    save_image(fixture, "textures/stone_norm.tga", 2, 2, 0, 0);
    for (uint32_t i = 0; i < CIR_COUNT(rows); i++) {
        save_image(fixture, rows[i][1], 16, 4, 0, 0);
    }

    write_boxes(fixture, "\"_tb_textures\" \"none;art/walls\"", rows[0][0], rows[1][0], rows[2][0],
                rows[3][0], rows[4][0], rows[5][0], rows[6][0], NULL);
    read_map(fixture);
    assert_int_equal(fixture->project->diagnostics.kept_count, 0);
    for (uint32_t i = 0; i < CIR_COUNT(rows); i++) {
        expect_image(fixture, rows[i][0], "base_color_texture", rows[i][1]);
        assert_int_equal(material_named(fixture, rows[i][0])->width, 16);
    }

    expect_image(fixture, "STONE", "normal_texture", "textures/stone_norm.tga?normal");
    assert_true(fixture->sets[0].brushes[0].sides[0].v_axis[2] == -0.25);

    const CirMaterial *water = compiled_material(fixture, "*water");
    assert_true(parameter_of(water, "alpha")->word == cir_name("blend"));
    assert_true(parameter_of(water, "double_sided")->numbers.x == 1);
    assert_true(parameter_of(water, "warp")->numbers.x > 0);
}

static void a_material_replaces_an_image_and_keeps_its_size(void **state)
{
    Fixture *fixture = *state;
    save_image(fixture, "art/fine.tga", 32, 32, 0, 0);
    save_image(fixture, "textures/stone.tga", 8, 4, 0, 0);
    const char *text = "base_color_texture = { image = \"art/fine.tga\" }\nalpha = \"mask\"";
    cir_test_project_write(fixture->project, "textures/stone.material", text);
    cir_test_project_write(fixture->project, "materials/Bars.material", text);
    cir_test_project_write(fixture->project, "materials/broken.material", "= {");

    write_boxes(fixture, "", "stone", "bars", "broken", "core/materials/bricks", NULL);
    const CirMapMaterial *materials = read_map(fixture)->materials;
    assert_int_equal(fixture->project->diagnostics.kept_count, 0);
    assert_string_equal(cir_name_text(materials[0].resource), "textures/stone.material");
    assert_string_equal(cir_name_text(materials[3].resource), "core/materials/bricks.material");
    assert_true(materials[0].width == 8 && materials[1].width == 32 && materials[2].width == 64);
    assert_true(materials[1].is_see_through && !materials[2].is_see_through);
}

static void the_settings_add_places_and_choose_the_filter(void **state)
{
    Fixture *fixture = *state;
    save_image(fixture, "textures/stone.tga", 2, 2, 0, 0);
    save_image(fixture, "art/stone.tga", 2, 2, 0, 0);
    write_wad(&fixture->file, "crate", true);
    save(fixture, "packs/a.wad");
    fixture->settings = "textures = [\"art\" \"typo\" \"packs/a.wad\"]\nfilter = \"nearest\"";
    write_boxes(fixture, "", "stone", "crate", NULL);
    read_map(fixture);

    assert_int_equal(fixture->project->diagnostics.kept_count, 1);
    assert_contains(fixture->project->diagnostics.kept[0].message, "\"typo\"");
    expect_image(fixture, "stone", "base_color_texture", "art/stone.tga");

    const CirMaterialTexture *use = CIR_ITEMS(compiled_material(fixture, "crate")->textures);
    assert_true(use->sets_filter && use->sampler.filter == CIR_FILTER_NEAREST);
}

static void a_missing_texture_is_one_warning_at_its_first_use(void **state)
{
    Fixture *fixture = *state;
    write_boxes(fixture, "\"wad\" \"/home/me/lost.wad\"", "clip", "Gone", "gone", "sky1", NULL);
    read_map(fixture);

    const CirTestDiagnostics *diagnostics = &fixture->project->diagnostics;
    assert_int_equal(diagnostics->kept_count, 1);
    assert_int_equal(diagnostics->kept[0].place.line, 13);
    assert_contains(diagnostics->kept[0].message, "\"Gone\"");
    assert_contains(diagnostics->kept[0].message, "\"lost.wad\"");
}

static void a_wad_from_another_machine_is_found_and_asks_for_its_palette(void **state)
{
    Fixture *fixture = *state;
    const char *keys = "\"wad\" \"C:\\Quake\\id1\\Base.wad;\"";
    write_wad(&fixture->file, "{LAMP", false);
    save(fixture, "base.wad");

    write_boxes(fixture, keys, "{lamp", NULL);
    assert_int_equal(read_map(fixture)->materials[0].width, SIDE);
    assert_int_equal(fixture->project->diagnostics.kept_count, 1);
    assert_contains(fixture->project->diagnostics.kept[0].message, "palette.lmp");

    put_palette(&fixture->file, 2);
    save(fixture, "gfx/palette.lmp");
    write_boxes(fixture, keys, "{lamp", NULL);
    read_map(fixture);
    assert_int_equal(fixture->project->diagnostics.kept_count, 0);

    const CirTexture *color = image_of(fixture, "{lamp", "base_color_texture");
    const CirTexture *glow = image_of(fixture, "{lamp", "emissive_texture");
    assert_int_equal(texel_at(color, 0, 0), 0x070102ff);
    assert_int_equal(texel_at(color, 2, 0) & 0xff, 0);
    assert_int_equal(texel_at(glow, 0, 0), 0x000000ff);
    assert_int_equal(texel_at(glow, 1, 0), 0xe60102ff);
    assert_int_equal(texel_at(glow, 2, 0), 0x000000ff);
}

static void half_life_textures_have_their_own_palette_and_no_glow(void **state)
{
    Fixture *fixture = *state;
    write_wad(&fixture->file, "crate", true);
    save(fixture, "textures/unnamed.wad");
    write_boxes(fixture, "", "crate", NULL);
    read_map(fixture);

    assert_int_equal(texel_at(image_of(fixture, "crate", "base_color_texture"), 2, 0), 0xff0103ff);
    assert_int_equal(compiled_material(fixture, "crate")->textures.count, 1);
}

static void a_wal_gives_its_flags_to_faces_that_have_none(void **state)
{
    Fixture *fixture = *state;
    write_wal(&fixture->file, 0x8 | 0x10, 0x20);
    save(fixture, "textures/e1u1/pool.wal");
    put_name(&fixture->file, "\n", 200);
    put_palette(&fixture->file, 4);
    save(fixture, "pics/colormap.pcx");

    cir_buffer_write_text(&fixture->file, "// Format: Quake2\n");
    write_boxes(fixture, "", "e1u1/pool", NULL);
    read_map(fixture);
    assert_int_equal(fixture->sets[0].brushes[0].contents, CIR_CONTENTS_WATER);
    assert_int_equal(texel_at(image_of(fixture, "e1u1/pool", "base_color_texture"), 0, 0),
                     0x070104ff);
}

static void frames_are_stacked_and_a_sky_is_split(void **state)
{
    Fixture *fixture = *state;
    save_image(fixture, "textures/+0fan.tga", 2, 2, 0x110000, 0x110000);
    save_image(fixture, "textures/+1fan.tga", 2, 2, 0x002200, 0x002200);
    save_image(fixture, "textures/sky1.tga", 4, 2, 0x000000, 0x000033);
    write_boxes(fixture, "", "+1fan", "sky1", NULL);
    read_map(fixture);

    const CirTexture *frames = image_of(fixture, "+1fan", "base_color_texture");
    assert_true(parameter_of(compiled_material(fixture, "+1fan"), "frames")->numbers.x == 2);
    assert_true(texel_at(frames, 0, 1) == 0x110000ff && texel_at(frames, 0, 2) == 0x002200ff);

    assert_true(material_named(fixture, "sky1")->is_sky);
    assert_int_equal(texel_at(image_of(fixture, "sky1", "base_color_texture"), 0, 0), 0x000033ff);
    assert_int_equal(texel_at(image_of(fixture, "sky1", "second_texture"), 0, 0) & 0xff, 0);
}

static void a_quake3_map_asks_the_scripts_first(void **state)
{
    Fixture *fixture = *state;
    save_image(fixture, "textures/set/shown.tga", 16, 16, 0, 0);
    cir_test_project_write(fixture->project, "scripts/set.shader",
                           "textures/set/goo\n{\nqer_editorimage textures/set/shown.tga\n"
                           "surfaceparm slime\n{\nmap textures/set/shown.tga\n}\n}\n");
    cir_buffer_write_text(&fixture->file, "// Format: Quake3\n");
    write_boxes(fixture, "", "set/goo", "textures/set/goo", NULL);

    assert_int_equal(read_map(fixture)->materials[0].width, 16);
    assert_int_equal(fixture->project->diagnostics.kept_count, 0);
    assert_true((fixture->sets[0].brushes[1].contents & CIR_CONTENTS_SLIME) != 0);
}

static void a_named_wad_that_is_cut_off_is_an_error(void **state)
{
    Fixture *fixture = *state;
    write_wad(&fixture->file, "a", false);
    fixture->file.size -= 5;
    save(fixture, "maps/cut.wad");
    write_boxes(fixture, "\"wad\" \"cut.wad\"", "a", NULL);
    assert_string_equal(read_error(fixture, "cut off")->path, "maps/cut.wad");
}

// What is read must lie within the first `size` bytes.
static bool read_within(const CirBuffer *file, size_t size, bool is_wal)
{
    uint8_t *copy = test_malloc(size + 1);
    memcpy(copy, file->bytes, size);
    const CirSource source = {"a", (const char *)copy, size};
    CirWad wad;
    CirIndexedImage image = {0};
    CirError error = {0};
    const bool is_read =
        is_wal ? cir_wal_read(source, &image, &(CirWalFlags){0}, &error)
               : cir_wad_open(source, &wad, &error) && cir_wad_find(&wad, "a", &image, &error);

    assert_int_equal(error.code, is_read ? CIR_OK : CIR_ERROR_FORMAT);
    if (is_read && image.indices != NULL) {
        assert_true(image.indices + (size_t)image.width * image.height <= copy + size);
        assert_true(image.palette == NULL || image.palette + CIR_PALETTE_SIZE <= copy + size);
    }
    test_free(copy);
    return is_read;
}

static void damaged_indexed_images_stay_within_their_files(void **state)
{
    CirBuffer *file = &((Fixture *)*state)->file;
    uint32_t random = 1;
    for (uint32_t round = 0; round < round_count(3000); round++) {
        const bool is_wal = round % 3 == 2;
        cir_buffer_clear(file);
        if (is_wal) {
            write_wal(file, 0, 0);
        } else {
            write_wad(file, "a", round % 3 == 1);
        }

        const size_t needed = is_wal ? 100 + SIDE * SIDE : file->size;
        assert_false(read_within(file, next_random(&random) % needed, is_wal));

        // The headers and the directory are at the ends.
        const size_t at = (file->size - 32 + next_random(&random) % 96) % file->size;
        file->bytes[at] = (uint8_t)next_random(&random);
        read_within(file, file->size, is_wal);
    }
}

int textures_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(an_image_is_found_by_any_spelling_and_stays_its_own_resource),
        FIXTURE_TEST(a_material_replaces_an_image_and_keeps_its_size),
        FIXTURE_TEST(the_settings_add_places_and_choose_the_filter),
        FIXTURE_TEST(a_missing_texture_is_one_warning_at_its_first_use),
        FIXTURE_TEST(a_wad_from_another_machine_is_found_and_asks_for_its_palette),
        FIXTURE_TEST(half_life_textures_have_their_own_palette_and_no_glow),
        FIXTURE_TEST(a_wal_gives_its_flags_to_faces_that_have_none),
        FIXTURE_TEST(frames_are_stacked_and_a_sky_is_split),
        FIXTURE_TEST(a_quake3_map_asks_the_scripts_first),
        FIXTURE_TEST(a_named_wad_that_is_cut_off_is_an_error),
        FIXTURE_TEST(damaged_indexed_images_stay_within_their_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
