// Reading .map files. Expected texture coordinates are worked out by hand from each format.
#include <math.h>
#include <string.h>

#include "base/name.h"
#include "fixture.h"
#include "support/map_text.h"

#define WORLD "{\n\"classname\" \"worldspawn\"\n"
#define FLOOR "( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 ) "
#define WALL "( 16 0 0 ) ( 16 0 1 ) ( 16 1 0 ) "
#define PATCH                                                                                      \
    "{\npatchDef2\n{\nbase/curve\n( 3 5 0 0 0 )\n(\n"                                              \
    "( ( 0 0 0 0 0 ) ( 0 1 0 0 1 ) ( 0 2 0 0 2 ) ( 0 3 0 0 3 ) ( 0 4 0 0 4 ) )\n"                  \
    "( ( 1 0 0 1 0 ) ( 1 1 9 1 1 ) ( 1 2 7 1 2.5 ) ( 1 3 0 1 3 ) ( 1 4 0 1 4 ) )\n"                \
    "( ( 2 0 0 2 0 ) ( 2 1 0 2 1 ) ( 2 2 0 2 2 ) ( 2 3 0 2 3 ) ( 2 4 0 2 4 ) )\n)\n}\n}\n"

#define BOX CIR_TEST_BOX(0, 0, 0, 64, 64, 64)

static const CirMapSide *read_face(Fixture *fixture, const char *heading, const char *face)
{
    cir_buffer_format(&fixture->file, "%s" WORLD "{\n%s\n}\n}\n", heading, face);
    read_map(fixture);
    assert_int_equal(fixture->sets[0].brush_count, 1);
    return fixture->sets[0].brushes[0].sides;
}

// In texels of an image that is 64 across, as a missing one is taken to be.
static void expect_texel(const CirMapSide *side, CirVec3 point, double u, double v)
{
    const double *axes[] = {side->u_axis, side->v_axis};
    for (uint32_t i = 0; i < 2; i++) {
        const double *axis = axes[i];
        const double got = axis[0] * point.x + axis[1] * point.y + axis[2] * point.z + axis[3];
        assert_float_equal(got * 64, i == 0 ? u : v, 1e-4);
    }
}

static void a_plane_faces_the_side_from_which_its_points_are_clockwise(void **state)
{
    const CirMapSide *side = read_face(*state, "", FLOOR "a 0 0 0 1 1");
    assert_true(side->plane.normal[2] == 1 && side->plane.distance == 8);
    assert_int_equal(side->place.line, 4);

    side = read_face(*state, "", "( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a 0 0 0 1 1");
    assert_true(side->plane.normal[0] == 0 && side->plane.normal[2] == 0);
}

static void each_flavour_places_its_texture(void **state)
{
    const CirVec3 on_floor = {{32, 16, 8}};
    const CirVec3 on_wall = {{16, 32, 8}};
    expect_texel(read_face(*state, "", FLOOR "a 3 5 0 2 0.5"), on_floor, 16 + 3, -32 + 5);
    expect_texel(read_face(*state, "", FLOOR "a 0 0 90 1 1"), on_floor, 16, 32);
    expect_texel(read_face(*state, "", WALL "a 0 0 0 0 0"), on_wall, 32, -8);
    expect_texel(read_face(*state, "", FLOOR "a [ 0 1 0 3 ] [ 1 0 0 5 ] 45 2 4"), on_floor, 11, 13);

    // Halfway between two walls, it is projected along X.
    const char *slant = "( 0 0 0 ) ( 0 0 1 ) ( -1 1 0 ) a 0 0 0 1 1";
    expect_texel(read_face(*state, "", slant), (CirVec3){{-4, 4, 2}}, 4, -2);

    const char *quark = "( 0 0 8 ) ( 0 64 8 ) ( 256 0 8 ) a 9 9 9 9 9 ";
    expect_texel(read_face(*state, "", cir_path_format("%s//TX1", quark).text), on_floor, 16, -32);
    expect_texel(read_face(*state, "", cir_path_format("%s;TX2", quark).text), on_floor, 32, -16);

    const char *rows = "( ( 0.015625 0 0.5 ) ( 0 0.03125 0 ) ) a 0 0 0\n}";
    const CirPath floor = cir_path_format("brushDef\n{\n" FLOOR "%s", rows);
    const CirPath wall = cir_path_format("brushDef\n{\n" WALL "%s", rows);
    expect_texel(read_face(*state, "", floor.text), on_floor, 16 + 32, 64);
    expect_texel(read_face(*state, "", wall.text), on_wall, 32 + 32, -16);
}

static void faces_are_read_as_editors_write_them(void **state)
{
    Fixture *fixture = *state;
    static const char *const rows[][2] = {
        {"(0 0 8)(0 1 8)(1 0 8) tight 0 0 0 1 1", "tight"},
        {FLOOR "old brick 0 0 0 1 1", "old brick"},
        {FLOOR "hexen 0 0 0 1 1 -1", "hexen"},
        {FLOOR "daikatana 0 0 0 1 1 0 0 0 255 128 0", "daikatana"},
        {FLOOR "flat -1.#IND nan 0 inf 1", "flat"},
        {FLOOR " [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1", ""},
        {FLOOR "{blue [1 0 0 0] [0 1 0 0] 0 1 1 /* a\nnote */", "{blue"},
        {FLOOR "}odd\t0\t0\t0\t1\t1", "}odd"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(rows); i++) {
        const CirMapSide *side = read_face(fixture, "", rows[i][0]);
        assert_string_equal(fixture->map.materials[side->material].name, rows[i][1]);
        assert_true(side->plane.distance == 8 && isfinite(side->u_axis[0] + side->u_axis[3]));
    }
}

static void the_flavour_is_told_from_faces_headings_and_names(void **state)
{
    Fixture *fixture = *state;
    static const char *const rows[][3] = {
        {"", FLOOR "folder/a 0 0 0 1 1", "standard"},
        {"", FLOOR "a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1", "valve220"},
        {"// Format: Quake2\n", FLOOR "a 0 0 0 1 1", "quake2"},
        {"", FLOOR "a 0 0 0 0.5 0.5 1 1 300", "quake2"},
        {"", FLOOR "e1u1/a 0 0 0 0.5 0.5 0 0 0", "quake2"},
        {"", FLOOR "a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 1 1 300", "quake2_valve220"},
        {"// Format: Quake3 (legacy)\n", FLOOR "a 0 0 0 1 1", "quake3"},
        {"", FLOOR "common/caulk 0 0 0 1 1 0 4 0", "quake3"},
        {"", FLOOR "a 0 0 0 0.5 0.5 134217728 0 0", "quake3"},
        {"", "brushDef { " FLOOR "( ( 1 0 0 ) ( 0 1 0 ) ) a }", "quake3_brushdef"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(rows); i++) {
        read_face(fixture, rows[i][0], rows[i][1]);
        assert_string_equal(cir_name_text(fixture->map.summary.flavour), rows[i][2]);
    }
}

static void values_keep_their_quotes_and_backslashes(void **state)
{
    Fixture *fixture = *state;
    static const char *const rows[][2] = {
        {"\"a \\\"b\\\" \\\"c\\\"\"", "a \"b\" \"c\""},
        {"\"art\\walls\\\" \r", "art\\walls\\"},
        {"\"art\\\" // a comment", "art\\"},
        {"\"say \"hi\" now\"", "say \"hi\" now"},
        {"\"two\r\nlines\"", "two\nlines"},
        {"\"\" \"other\" \"pair\"", ""},
        {"\"caf\xE9 \x80\"", "caf\xC3\xA9 \xE2\x82\xAC"},
    };

    for (uint32_t i = 0; i < CIR_COUNT(rows); i++) {
        cir_buffer_format(&fixture->file, WORLD "\"key\" %s\n\"last\" \"1\"\n}\n\x1A", rows[i][0]);
        const CirMapEntity *world = read_map(fixture)->entities;
        assert_string_equal(cir_map_entity_value(world, "key"), rows[i][1]);
        assert_string_equal(cir_map_entity_value(world, "last"), "1");
    }
}

static void utf16_with_lone_returns_reads_as_plain_text(void **state)
{
    Fixture *fixture = *state;
    put(&fixture->file, 0xFEFF, 2);
    for (const char *at = "// x\r{\r\"classname\" \"worldspawn\"\r}"; *at != '\0'; at++) {
        put(&fixture->file, (uint8_t)*at, 2);
    }
    assert_int_equal(read_map(fixture)->entities[0].keys[0].place.line, 3);
}

static void a_patch_keeps_each_line_as_a_row(void **state)
{
    Fixture *fixture = *state;
    cir_buffer_write_text(&fixture->file, WORLD PATCH "}\n");
    const CirMapImport *map = read_map(fixture);
    const CirMapPatch *patch = fixture->sets[0].patches;

    assert_true(map->summary.patches == 1 && map->summary.brushes == 0);
    assert_true(patch->rows == 3 && patch->columns == 5);
    assert_true(patch->controls[7].position.z == 7 && patch->controls[7].uv.y == 2.5f);
    assert_string_equal(map->materials[patch->material].name, "base/curve");
}

static void names_and_flags_give_a_brush_its_contents(void **state)
{
    Fixture *fixture = *state;
    const uint32_t clips = CIR_CONTENTS_PLAYER_CLIP | CIR_CONTENTS_AGENT_CLIP;
    const uint32_t detail = CIR_CONTENTS_SOLID | CIR_CONTENTS_DETAIL;
    const struct {
        const char *face;
        uint32_t contents;
        bool is_drawn;
        bool is_opaque;
    } rows[] = {
        {"stone 0 0 0 1 1", CIR_CONTENTS_SOLID, true, true},
        {"CLIP 0 0 0 1 1", clips},
        {"common/playerclip 0 0 0 1 1", CIR_CONTENTS_PLAYER_CLIP},
        {"common/caulk 0 0 0 1 1", CIR_CONTENTS_SOLID, false, true},
        {"common/weapclip 0 0 0 1 1", detail},
        {"origin 0 0 0 1 1", CIR_CONTENTS_ORIGIN},
        {"{bars 0 0 0 1 1", detail, true},
        {"*lava1 0 0 0 1 1", CIR_CONTENTS_LAVA, true},
        {"!slime 0 0 0 1 1", CIR_CONTENTS_SLIME, true},
        {"*waterskip 0 0 0 1 1", CIR_CONTENTS_WATER},
        {"sky1 0 0 0 1 1", CIR_CONTENTS_SOLID, true, true},
        {"e1u1/a 0 0 0 1 1 32 24 0", CIR_CONTENTS_WATER, true},
        {"e1u1/a 0 0 0 1 1 2 32 0", detail, true},
        {"e1u1/a 0 0 0 1 1 64 0 0", CIR_CONTENTS_DETAIL, true},
        {"e1u1/a 0 0 0 1 1 0 256 0", CIR_CONTENTS_HINT},
        {"e1u1/a 0 0 0 1 1 196608 0 0", clips},
        {"base_wall/a 0 0 0 1 1 134217728 0 0", detail, true, true},
    };

    for (uint32_t i = 0; i < CIR_COUNT(rows); i++) {
        const CirMapSide *side =
            read_face(fixture, "", cir_path_format(FLOOR "%s", rows[i].face).text);
        const CirMapBrush *brush = fixture->sets[0].brushes;
        const bool is_drawn = fixture->map.materials[side->material].resource != 0;
        if (brush->contents != rows[i].contents || is_drawn != rows[i].is_drawn ||
            brush->is_opaque != rows[i].is_opaque) {
            fail_msg("%s: %x, %d, %d", rows[i].face, brush->contents, is_drawn, brush->is_opaque);
        }
    }

    read_face(fixture, "", FLOOR "skip 0 0 0 1 1\n" WALL "hint 0 0 0 1 1");
    assert_int_equal(fixture->sets[0].brushes->contents, CIR_CONTENTS_HINT);
    read_face(fixture, "", FLOOR "caulk 0 0 0 1 1\n" WALL "*water 0 0 0 1 1");
    assert_int_equal(fixture->sets[0].brushes->contents, CIR_CONTENTS_WATER);
}

static void add_brush_entity(Fixture *fixture, const char *class_name, const char *key,
                             const char *value)
{
    cir_test_map_begin(&fixture->file, class_name, key, value, NULL);
    cir_test_map_box(&fixture->file, BOX, "stone");
    cir_test_map_end(&fixture->file);
}

static void groups_and_detail_join_the_world_and_other_classes_stay(void **state)
{
    Fixture *fixture = *state;
    static const char *const classes[] = {
        "func_illusionary", "func_group",      "func_detail", "func_detail_illusionary",
        "trigger_once",     "func_areaportal", "worldspawn",
    };
    for (uint32_t i = 0; i < CIR_COUNT(classes); i++) {
        add_brush_entity(fixture, classes[i], "_phong", i == 1 ? "1" : "0");
    }

    const CirMapImport *map = read_map(fixture);
    const CirMapBrush *world = fixture->sets[0].brushes;
    assert_true(map->summary.entities == 7 && map->entity_count == 3 && map->model_count == 3);
    assert_string_equal(cir_map_entity_value(&map->entities[0], "classname"), "worldspawn");
    assert_int_equal(fixture->sets[0].brush_count, 5);
    assert_true(world[0].smooth_angle == 89 && world[1].smooth_angle == 0);
    assert_int_equal(world[1].contents, CIR_CONTENTS_SOLID | CIR_CONTENTS_DETAIL);
    assert_int_equal(world[2].contents, CIR_CONTENTS_DETAIL);
    assert_int_equal(world[3].contents, CIR_CONTENTS_AREA_PORTAL);

    const CirMapBrush *trigger = fixture->sets[map->entities[2].model].brushes;
    assert_int_equal(trigger->contents, CIR_CONTENTS_TRIGGER);
    assert_int_equal(map->materials[trigger->sides[0].material].resource, 0);
}

static void a_layer_that_is_not_exported_takes_its_groups_with_it(void **state)
{
    Fixture *fixture = *state;
    CirBuffer *file = &fixture->file;
    write_boxes(fixture, "", "kept", NULL);
    cir_test_map_point(file, "light", (CirVec3){{0, 0, 0}}, "_tb_group", "3", NULL);
    cir_test_map_point(file, "info_null", (CirVec3){{0, 0, 0}}, "_tb_group", "4", NULL);
    cir_test_map_begin(file, "func_group", "_tb_type", "_tb_layer", "_tb_id", "1",
                       "_tb_layer_omit_from_export", "1", NULL);
    cir_test_map_box(file, BOX, "sketch");
    cir_test_map_end(file);

    // The last holds itself.
    static const char *const groups[][3] = {
        {"2", "_tb_layer", "1"}, {"3", "_tb_group", "2"}, {"4", "_tb_group", "4"}};
    for (uint32_t i = 0; i < CIR_COUNT(groups); i++) {
        cir_test_map_begin(file, "func_group", "_tb_type", "_tb_group", "_tb_id", groups[i][0],
                           groups[i][1], groups[i][2], NULL);
        cir_test_map_box(file, BOX, "kept");
        cir_test_map_end(file);
    }

    const CirMapImport *map = read_map(fixture);
    assert_true(map->summary.brushes == 5 && fixture->sets[0].brush_count == 2);
    assert_int_equal(map->entity_count, 2);
    assert_string_equal(cir_map_entity_value(&map->entities[1], "classname"), "info_null");
    assert_int_equal(map->material_count, 1);
}

static void a_map_with_no_worldspawn_gets_one_and_a_warning(void **state)
{
    Fixture *fixture = *state;
    cir_test_map_point(&fixture->file, "light", (CirVec3){{0, 0, 0}}, NULL);
    const CirMapImport *map = read_map(fixture);
    assert_true(map->entity_count == 2 && map->summary.entities == 1);
    assert_contains(fixture->project->diagnostics.kept[0].message, "worldspawn");
}

static void each_fault_is_named_at_its_line(void **state)
{
    Fixture *fixture = *state;
    static const struct {
        const char *text;
        const char *mentions;
        uint32_t line;
    } rows[] = {
        {"// nothing\n", "empty", 0},
        {"Archive member included\n", "starts an entity", 1},
        {"Version 2\n{\n}\n", "Doom 3", 1},
        {WORLD "\"message\" \"open\n\"wad\" \"a\"\n}\n", "closing quote", 3},
        {WORLD "{\n" FLOOR "a 0 0 0 1,5 1\n}\n}\n", "`1,5`", 4},
        {WORLD "{\n" FLOOR "a 0 0 0 1 1\n}\n", "ends inside an entity", 5},
        {WORLD "{\npatchDef2\n{\na\n( 4 3 0 0 0 )\n}\n}\n}\n", "odd number", 7},
        {WORLD "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n}\n", "merge", 3},
    };

    for (uint32_t i = 0; i < CIR_COUNT(rows); i++) {
        cir_buffer_write_text(&fixture->file, rows[i].text);
        assert_int_equal(read_error(fixture, rows[i].mentions)->place.line, rows[i].line);
    }
}

static const char every_syntax[] = WORLD
    "{\n" FLOOR "a 0 0 0 1 1 //TX1\n" WALL "\"b c\" [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1e0 -1 1 0 0\n}\n"
    "{\nbrushDef\n{\n" FLOOR "( ( 1 0 0 ) ( 0 1 0 ) ) d 0 0 0\n}\n}\n" PATCH "}";

static void a_file_cut_anywhere_is_said_to_end_on_its_last_line(void **state)
{
    Fixture *fixture = *state;
    cir_buffer_write_text(&fixture->file, every_syntax);
    uint32_t line = 1;
    for (size_t size = 1; size < strlen(every_syntax); size++) {
        assert_false(try_prefix(fixture, size));
        const CirError *error = &fixture->project->diagnostics.kept[0];
        if (strstr(error->message, "cut off") == NULL || error->place.line != line) {
            fail_msg("after %zu bytes, on line %u: %s", size, error->place.line, error->message);
        }
        line += every_syntax[size - 1] == '\n';
    }
    read_map(fixture);
}

static void damaged_text_reads_or_gives_one_error(void **state)
{
    Fixture *fixture = *state;
    static const char marks[] = "\"\\{}()[]/*;\n\r 9-.e\xFF";
    uint32_t random = 1;
    for (uint32_t round = 0; round < round_count(200); round++) {
        cir_buffer_clear(&fixture->file);
        cir_buffer_write_text(&fixture->file, every_syntax);
        for (uint32_t i = 0; i <= round % 3; i++) {
            const size_t at = next_random(&random) % fixture->file.size;
            fixture->file.bytes[at] = (uint8_t)marks[next_random(&random) % sizeof marks];
        }
        try_prefix(fixture, fixture->file.size);
    }
}

int source_tests(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_plane_faces_the_side_from_which_its_points_are_clockwise),
        FIXTURE_TEST(each_flavour_places_its_texture),
        FIXTURE_TEST(faces_are_read_as_editors_write_them),
        FIXTURE_TEST(the_flavour_is_told_from_faces_headings_and_names),
        FIXTURE_TEST(values_keep_their_quotes_and_backslashes),
        FIXTURE_TEST(utf16_with_lone_returns_reads_as_plain_text),
        FIXTURE_TEST(a_patch_keeps_each_line_as_a_row),
        FIXTURE_TEST(names_and_flags_give_a_brush_its_contents),
        FIXTURE_TEST(groups_and_detail_join_the_world_and_other_classes_stay),
        FIXTURE_TEST(a_layer_that_is_not_exported_takes_its_groups_with_it),
        FIXTURE_TEST(a_map_with_no_worldspawn_gets_one_and_a_warning),
        FIXTURE_TEST(each_fault_is_named_at_its_line),
        FIXTURE_TEST(a_file_cut_anywhere_is_said_to_end_on_its_last_line),
        FIXTURE_TEST(damaged_text_reads_or_gives_one_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
