#include "compile/map/source/parse.h"

#include <math.h>
#include <string.h>

#include "base/name.h"
#include "compile/map/source/projection.h"
#include "compile/map/words.h"
#include "platform/encoding.h"

enum {
    LONGEST_NAME = 255,
    MOST_PATCH_SIDE = 255,
    FLAG_COUNT = 3, // Contents, surface flags and a value.
};

typedef struct Parser {
    CirCompileJob *job;
    CirMapScanner scanner;
    CirWrittenMap *written;
    CirMap name_indices;
    CIR_ARRAY(CirMapKey) keys; // Of the entity in hand.
} Parser;

static bool fail_at(Parser *parser, CirErrorCode code, CirPlace place, const char *message)
{
    const CirPosition position = {parser->job->path, place};
    return cir_report(parser->job->diagnostics, code, position, "%s", message);
}

static bool fail_memory(Parser *parser)
{
    return cir_report_memory(parser->job->diagnostics);
}

static void enter(Parser *parser, const char *what, CirPlace place)
{
    parser->scanner.inside = what;
    parser->scanner.inside_line = place.line;
}

static bool parse_name(Parser *parser, uint32_t *index)
{
    const CirPlace place = cir_map_scan_place(&parser->scanner);
    CirMapSpan name;
    if (!cir_map_scan_name(&parser->scanner, &name)) {
        return false;
    }
    if (name.length > LONGEST_NAME) {
        return fail_at(parser, CIR_ERROR_LIMIT, place,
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
        return fail_memory(parser);
    }

    *added = copy;
    return cir_map_put(&parser->name_indices, key, (CirMapValue){.number = *index}) ||
           fail_memory(parser);
}

// Some editors write the top bit as a sign, and some do not.
static uint32_t as_bits(double number)
{
    return fabs(number) <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
}

// Hexen II has one number here, which means nothing, and Daikatana a colour after the three.
static bool parse_flags(Parser *parser, CirMapFaceFlags *flags)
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

static bool parse_valve_placement(Parser *parser, CirWrittenSide *face)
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

static bool parse_standard_placement(Parser *parser, const CirMapFacePoints *points,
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

static bool parse_primitive_placement(Parser *parser, CirWrittenSide *face)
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

static bool parse_face(Parser *parser, bool is_primitive)
{
    CirMapScanner *scanner = &parser->scanner;
    CirWrittenSide *face = CIR_ARRAY_PUSH(parser->job->heap, parser->written->sides);
    if (face == NULL) {
        return fail_memory(parser);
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
static bool skip_pairs(Parser *parser)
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
static bool parse_faces(Parser *parser, CirPlace place, bool is_primitive)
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
        return fail_memory(parser);
    }
    *brush = (CirWrittenBrush){{first, written->sides.count - first}, place};
    return true;
}

static bool parse_control(Parser *parser, CirMapVertex *control)
{
    const CirPlace place = cir_map_scan_place(&parser->scanner);
    double numbers[5];
    if (!cir_map_scan_tuple(&parser->scanner, numbers, 5)) {
        return false;
    }

    for (uint32_t i = 0; i < 3; i++) {
        if (!(fabs(numbers[i]) <= CIR_MAP_FARTHEST)) {
            return fail_at(parser, CIR_ERROR_VALUE, place,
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

static bool parse_controls(Parser *parser, CirMapPatch *patch)
{
    CirMapScanner *scanner = &parser->scanner;
    patch->controls = CIR_ARENA_NEW(parser->job->arena, CirMapVertex, patch->rows * patch->columns);
    if (patch->controls == NULL) {
        return fail_memory(parser);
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
static bool parse_patch(Parser *parser, CirPlace place, uint32_t header_count)
{
    CirMapScanner *scanner = &parser->scanner;
    CirMapPatch patch = {.place = place};
    enter(parser, "a patch", place);
    if (!cir_map_scan_expect(scanner, '{') || !parse_name(parser, &patch.material)) {
        return false;
    }

    const CirPlace header_place = cir_map_scan_place(scanner);
    double header[7];
    if (!cir_map_scan_tuple(scanner, header, header_count)) {
        return false;
    }
    if (!is_patch_side(header[0]) || !is_patch_side(header[1])) {
        return fail_at(parser, CIR_ERROR_VALUE, header_place,
                       "a patch must have an odd number of points each way, from 3 to 255");
    }

    patch.rows = (uint32_t)header[0];
    patch.columns = (uint32_t)header[1];
    if (!parse_controls(parser, &patch) || !skip_pairs(parser)) {
        return false;
    }

    CirMapPatch *added = CIR_ARRAY_PUSH(parser->job->heap, parser->written->patches);
    if (added == NULL) {
        return fail_memory(parser);
    }
    *added = patch;
    return cir_map_scan_expect(scanner, '}');
}

static bool fail_later_format(Parser *parser, CirPlace place)
{
    return fail_at(parser, CIR_ERROR_UNSUPPORTED, place,
                   "this is a map for Doom 3 or a later game; save it in the Standard, Valve 220, "
                   "Quake 2 or Quake 3 format");
}

static bool parse_brush_or_patch(Parser *parser)
{
    CirMapScanner *scanner = &parser->scanner;
    const CirPlace place = cir_map_scan_place(scanner);
    enter(parser, "a brush", place);
    cir_map_scan_accept(scanner, '{');

    if (cir_map_scan_accept_word(scanner, "patchDef2")) {
        return parse_patch(parser, place, 5) && cir_map_scan_expect(scanner, '}');
    }
    if (cir_map_scan_accept_word(scanner, "patchDef3")) {
        return parse_patch(parser, place, 7) && cir_map_scan_expect(scanner, '}');
    }
    if (cir_map_scan_accept_word(scanner, "brushDef3")) {
        return fail_later_format(parser, place);
    }
    if (cir_map_scan_accept_word(scanner, "brushDef")) {
        parser->written->has_primitives = true;
        return cir_map_scan_expect(scanner, '{') && parse_faces(parser, place, true) &&
               cir_map_scan_expect(scanner, '}');
    }
    return parse_faces(parser, place, false);
}

static bool parse_pair(Parser *parser)
{
    CirMapKey *pair = CIR_ARRAY_PUSH(parser->job->heap, parser->keys);
    if (pair == NULL) {
        return fail_memory(parser);
    }

    pair->place = cir_map_scan_place(&parser->scanner);
    return cir_map_scan_quoted(&parser->scanner, true, &pair->key) &&
           cir_map_scan_quoted(&parser->scanner, false, &pair->value);
}

static bool parse_entity_body(Parser *parser, CirPlace place)
{
    CirMapScanner *scanner = &parser->scanner;
    bool is_good = true;
    while (is_good && !cir_map_scan_accept(scanner, '}')) {
        enter(parser, "an entity", place);
        const char next = cir_map_scan_peek(scanner);
        if (next == '"') {
            is_good = parse_pair(parser);
        } else if (next == '{' && !scanner->is_lump) {
            is_good = parse_brush_or_patch(parser);
        } else {
            is_good = cir_map_scan_fail(scanner, "a key in quotes, a brush or `}`");
        }
    }
    return is_good;
}

static bool parse_entity(Parser *parser)
{
    CirWrittenMap *written = parser->written;
    const CirPlace place = cir_map_scan_place(&parser->scanner);
    const uint32_t first_brush = written->brushes.count;
    const uint32_t first_patch = written->patches.count;
    parser->keys.count = 0;
    enter(parser, NULL, place);

    if (cir_map_scan_accept_word(&parser->scanner, "Version")) {
        return fail_later_format(parser, place);
    }
    if (!cir_map_scan_accept(&parser->scanner, '{')) {
        return cir_map_scan_fail(&parser->scanner, "the `{` that starts an entity of a map");
    }
    if (!parse_entity_body(parser, place)) {
        return false;
    }

    CirMapKey *keys = CIR_ARENA_NEW(parser->job->arena, CirMapKey, parser->keys.count);
    CirWrittenEntity *entity = CIR_ARRAY_PUSH(parser->job->heap, written->entities);
    if (keys == NULL || entity == NULL) {
        return fail_memory(parser);
    }

    for (uint32_t i = 0; i < parser->keys.count; i++) {
        keys[i] = parser->keys.items[i];
    }
    *entity = (CirWrittenEntity){
        .entity = {keys, parser->keys.count, CIR_BSP_NONE, place},
        .brushes = {first_brush, written->brushes.count - first_brush},
        .patches = {first_patch, written->patches.count - first_patch},
    };
    return true;
}

bool cir_map_parse(CirCompileJob *job, CirSource file, bool is_lump, CirWrittenMap *written)
{
    CirError error;
    if (!cir_encoding_to_utf8(job->arena, &file, &error) ||
        (!is_lump && !cir_source_open_text(&file, &error))) {
        cir_diagnostics_add(job->diagnostics, &error);
        return false;
    }

    written->text = file.bytes;
    Parser parser = {
        .job = job,
        .scanner = cir_map_scanner(job, file, is_lump),
        .written = written,
        .name_indices = {.heap = job->heap},
    };

    bool is_good = true;
    while (is_good && cir_map_scan_peek(&parser.scanner) != '\0') {
        is_good = parse_entity(&parser);
    }

    cir_map_free(&parser.name_indices);
    CIR_ARRAY_FREE(job->heap, parser.keys);
    return is_good;
}

void cir_written_map_free(CirHeap *heap, CirWrittenMap *written)
{
    CIR_ARRAY_FREE(heap, written->entities);
    CIR_ARRAY_FREE(heap, written->brushes);
    CIR_ARRAY_FREE(heap, written->sides);
    CIR_ARRAY_FREE(heap, written->patches);
    CIR_ARRAY_FREE(heap, written->names);
}

bool cir_written_entity_is(const CirWrittenEntity *entity, const char *class_name)
{
    const char *written = cir_map_entity_value(&entity->entity, "classname");
    return written != NULL && cir_words_match(written, class_name);
}
