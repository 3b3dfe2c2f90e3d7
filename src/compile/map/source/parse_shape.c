// Reads a brush or a patch, in any of the ways that editors write them.
#include <math.h>

#include "base/name.h"
#include "compile/map/source/parser.h"
#include "compile/map/source/projection.h"

enum {
    LONGEST_NAME = 255,
    MOST_PATCH_SIDE = 255,
    FLAG_COUNT = 3, // Contents, surface flags and a value.
};

static bool parse_name(CirMapParser *parser, uint32_t *index)
{
    const CirPlace place = cir_map_scan_place(&parser->scanner);
    CirMapSpan name;
    if (!cir_map_scan_name(&parser->scanner, &name)) {
        return false;
    }
    if (name.length > LONGEST_NAME) {
        return cir_map_parse_fail(parser, CIR_ERROR_LIMIT, place,
                                  "a texture's name may have at most 255 bytes; rename it");
    }

    const uint64_t key = cir_hash(name.text, name.length) | 1;
    const CirMapValue *known = cir_map_find(&parser->name_indices, key);
    if (known != NULL) {
        *index = (uint32_t)known->number;
        return true;
    }

    *index = parser->written->names.count;
    const char *copy = cir_arena_copy(parser->job->arena, name.text, name.length);
    const char **added = CIR_ARRAY_PUSH(parser->job->heap, parser->written->names);
    if (copy == NULL || added == NULL) {
        return cir_report_memory(parser->job->diagnostics);
    }

    *added = copy;
    return cir_map_put(&parser->name_indices, key, (CirMapValue){.number = *index}) ||
           cir_report_memory(parser->job->diagnostics);
}

// Some editors write the top bit as a sign, and some do not.
static uint32_t as_bits(double number)
{
    return fabs(number) <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
}

// Hexen II has one number here, which means nothing, and Daikatana a colour after the three.
static bool parse_flags(CirMapParser *parser, CirMapFaceFlags *flags)
{
    double numbers[FLAG_COUNT + 1] = {0};
    uint32_t count = 0;
    for (; cir_map_scan_line_has_number(&parser->scanner); count++) {
        if (!cir_map_scan_numbers(&parser->scanner, &numbers[CIR_MIN(count, FLAG_COUNT)], 1)) {
            return false;
        }
    }

    if (count >= FLAG_COUNT) {
        *flags = (CirMapFaceFlags){
            .are_given = true,
            .contents = as_bits(numbers[0]),
            .surface = as_bits(numbers[1]),
            .value = as_bits(numbers[2]),
        };
    }
    return true;
}

static bool parse_valve_axis(CirMapScanner *scanner, double axis[4])
{
    return cir_map_scan_expect(scanner, '[') && cir_map_scan_numbers(scanner, axis, 4) &&
           cir_map_scan_expect(scanner, ']');
}

static bool parse_valve_placement(CirMapParser *parser, CirWrittenSide *face)
{
    CirMapScanner *scanner = &parser->scanner;
    double turn_and_scales[3];
    if (!parse_valve_axis(scanner, face->side.u_axis) ||
        !parse_valve_axis(scanner, face->side.v_axis) ||
        !cir_map_scan_numbers(scanner, turn_and_scales, 3)) {
        return false;
    }

    // The axes are turned already.
    cir_map_project_valve(&face->side, &turn_and_scales[1]);
    parser->written->has_valve_axes = true;
    return parse_flags(parser, &face->flags);
}

static bool parse_standard_placement(CirMapParser *parser, const CirMapFacePoints *points,
                                     CirWrittenSide *face)
{
    double numbers[5];
    if (!cir_map_scan_numbers(&parser->scanner, numbers, 5) || !parse_flags(parser, &face->flags)) {
        return false;
    }

    const uint32_t mark = cir_map_scan_texture_mark(&parser->scanner);
    if (mark != 0) {
        cir_map_project_quark(&face->side, points, mark);
    } else {
        cir_map_project_standard(&face->side, numbers);
    }
    return true;
}

static bool parse_primitive_placement(CirMapParser *parser, CirWrittenSide *face)
{
    CirMapScanner *scanner = &parser->scanner;
    double u_row[3];
    double v_row[3];
    if (!cir_map_scan_expect(scanner, '(') || !cir_map_scan_tuple(scanner, u_row, 3) ||
        !cir_map_scan_tuple(scanner, v_row, 3) || !cir_map_scan_expect(scanner, ')')) {
        return false;
    }

    cir_map_project_primitive(&face->side, u_row, v_row);
    return parse_name(parser, &face->side.material) && parse_flags(parser, &face->flags);
}

static bool parse_face(CirMapParser *parser, bool is_primitive)
{
    CirMapScanner *scanner = &parser->scanner;
    CirWrittenSide *face = CIR_ARRAY_PUSH(parser->job->heap, parser->written->sides);
    if (face == NULL) {
        return cir_report_memory(parser->job->diagnostics);
    }

    face->side.place = cir_map_scan_place(scanner);
    CirMapFacePoints points;
    for (uint32_t i = 0; i < 3; i++) {
        if (!cir_map_scan_tuple(scanner, points.points[i], 3)) {
            return false;
        }
    }
    face->side.plane = cir_map_plane_through(&points);

    if (is_primitive) {
        return parse_primitive_placement(parser, face);
    }

    face->is_in_texels = true;
    if (!parse_name(parser, &face->side.material)) {
        return false;
    }
    return cir_map_scan_peek(scanner) == '[' ? parse_valve_placement(parser, face)
                                             : parse_standard_placement(parser, &points, face);
}

// Radiant may keep keys of its own in a brush or a patch.
static bool skip_pairs(CirMapParser *parser)
{
    const char *text;
    while (cir_map_scan_peek(&parser->scanner) == '"') {
        if (!cir_map_scan_quoted(&parser->scanner, true, &text) ||
            !cir_map_scan_quoted(&parser->scanner, false, &text)) {
            return false;
        }
    }
    return true;
}

// Up to and with the closing brace.
static bool parse_faces(CirMapParser *parser, CirPlace place, bool is_primitive)
{
    CirWrittenMap *written = parser->written;
    const uint32_t first = written->sides.count;
    if (!skip_pairs(parser)) {
        return false;
    }

    while (!cir_map_scan_accept(&parser->scanner, '}')) {
        if (cir_map_scan_peek(&parser->scanner) != '(') {
            return cir_map_scan_fail(&parser->scanner, "a face or `}`");
        }
        if (!parse_face(parser, is_primitive)) {
            return false;
        }
    }

    CirWrittenBrush *brush = CIR_ARRAY_PUSH(parser->job->heap, written->brushes);
    if (brush == NULL) {
        return cir_report_memory(parser->job->diagnostics);
    }
    *brush = (CirWrittenBrush){{first, written->sides.count - first}, place};
    return true;
}

static bool parse_control(CirMapParser *parser, CirMapVertex *control)
{
    const CirPlace place = cir_map_scan_place(&parser->scanner);
    double numbers[5];
    if (!cir_map_scan_tuple(&parser->scanner, numbers, 5)) {
        return false;
    }

    for (uint32_t i = 0; i < 3; i++) {
        if (!(fabs(numbers[i]) <= CIR_MAP_FARTHEST)) {
            return cir_map_parse_fail(
                parser, CIR_ERROR_VALUE, place,
                "this point of a patch is nowhere in the map; delete the patch");
        }
        control->position.raw[i] = (float)numbers[i];
    }
    for (uint32_t i = 0; i < 2; i++) {
        control->uv.raw[i] = fabs(numbers[3 + i]) <= CIR_MAP_FARTHEST ? (float)numbers[3 + i] : 0;
    }
    control->color = (CirVec4){{1, 1, 1, 1}};
    return true;
}

static bool parse_controls(CirMapParser *parser, CirMapPatch *patch)
{
    CirMapScanner *scanner = &parser->scanner;
    patch->controls = CIR_ARENA_NEW(parser->job->arena, CirMapVertex, patch->rows * patch->columns);
    if (patch->controls == NULL) {
        return cir_report_memory(parser->job->diagnostics);
    }

    bool is_good = cir_map_scan_expect(scanner, '(');
    for (uint32_t row = 0; is_good && row < patch->rows; row++) {
        is_good = cir_map_scan_expect(scanner, '(');
        for (uint32_t column = 0; is_good && column < patch->columns; column++) {
            is_good = parse_control(parser, &patch->controls[row * patch->columns + column]);
        }
        is_good = is_good && cir_map_scan_expect(scanner, ')');
    }
    return is_good && cir_map_scan_expect(scanner, ')');
}

static bool is_patch_side(double count)
{
    return count >= 3 && count <= MOST_PATCH_SIDE && fmod(count, 2) == 1;
}

// `header_count` is 5; or 7 in a patchDef3, which adds how finely to cut it.
static bool parse_patch(CirMapParser *parser, CirPlace place, uint32_t header_count)
{
    CirMapScanner *scanner = &parser->scanner;
    CirMapPatch patch = {.place = place};
    cir_map_parse_enter(parser, "a patch", place);
    if (!cir_map_scan_expect(scanner, '{') || !parse_name(parser, &patch.material)) {
        return false;
    }

    const CirPlace header_place = cir_map_scan_place(scanner);
    double header[7];
    if (!cir_map_scan_tuple(scanner, header, header_count)) {
        return false;
    }
    if (!is_patch_side(header[0]) || !is_patch_side(header[1])) {
        return cir_map_parse_fail(
            parser, CIR_ERROR_VALUE, header_place,
            "a patch must have an odd number of points each way, from 3 to 255");
    }

    patch.rows = (uint32_t)header[0];
    patch.columns = (uint32_t)header[1];
    if (!parse_controls(parser, &patch) || !skip_pairs(parser)) {
        return false;
    }

    CirMapPatch *added = CIR_ARRAY_PUSH(parser->job->heap, parser->written->patches);
    if (added == NULL) {
        return cir_report_memory(parser->job->diagnostics);
    }
    *added = patch;
    return cir_map_scan_expect(scanner, '}');
}

bool cir_map_parse_shape(CirMapParser *parser)
{
    CirMapScanner *scanner = &parser->scanner;
    const CirPlace place = cir_map_scan_place(scanner);
    cir_map_parse_enter(parser, "a brush", place);
    cir_map_scan_accept(scanner, '{');

    if (cir_map_scan_accept_word(scanner, "patchDef2")) {
        return parse_patch(parser, place, 5) && cir_map_scan_expect(scanner, '}');
    }
    if (cir_map_scan_accept_word(scanner, "patchDef3")) {
        return parse_patch(parser, place, 7) && cir_map_scan_expect(scanner, '}');
    }
    if (cir_map_scan_accept_word(scanner, "brushDef3")) {
        return cir_map_parse_fail_later_format(parser, place);
    }
    if (cir_map_scan_accept_word(scanner, "brushDef")) {
        parser->written->has_primitives = true;
        return cir_map_scan_expect(scanner, '{') && parse_faces(parser, place, true) &&
               cir_map_scan_expect(scanner, '}');
    }
    return parse_faces(parser, place, false);
}
