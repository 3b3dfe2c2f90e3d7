#include "compile/map/source/parse.h"

#include "compile/map/source/parser.h"
#include "compile/map/words.h"
#include "platform/encoding.h"

static bool parse_pair(CirMapParser *parser)
{
    CirMapKey *pair = CIR_ARRAY_PUSH(parser->job->heap, parser->keys);
    if (pair == NULL) {
        return cir_report_memory(parser->job->diagnostics);
    }

    pair->place = cir_map_scan_place(&parser->scanner);
    return cir_map_scan_quoted(&parser->scanner, true, &pair->key) &&
           cir_map_scan_quoted(&parser->scanner, false, &pair->value);
}

static bool parse_entity_body(CirMapParser *parser, CirPlace place)
{
    CirMapScanner *scanner = &parser->scanner;
    bool is_good = true;
    while (is_good && !cir_map_scan_accept(scanner, '}')) {
        cir_map_parse_enter(parser, "an entity", place);
        const char next = cir_map_scan_peek(scanner);
        if (next == '"') {
            is_good = parse_pair(parser);
        } else if (next == '{' && !scanner->is_lump) {
            is_good = cir_map_parse_shape(parser);
        } else {
            is_good = cir_map_scan_fail(scanner, "a key in quotes, a brush or `}`");
        }
    }
    return is_good;
}

static bool parse_entity(CirMapParser *parser)
{
    CirWrittenMap *written = parser->written;
    const CirPlace place = cir_map_scan_place(&parser->scanner);
    const uint32_t first_brush = written->brushes.count;
    const uint32_t first_patch = written->patches.count;
    parser->keys.count = 0;
    cir_map_parse_enter(parser, NULL, place);

    if (cir_map_scan_accept_word(&parser->scanner, "Version")) {
        return cir_map_parse_fail_later_format(parser, place);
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
        return cir_report_memory(parser->job->diagnostics);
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
    CirMapParser parser = {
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
