#include "base/sjson.h"

#include "base/map.h"
#include "base/name.h"
#include "base/sjson_scan.h"

#include <ctype.h>
#include <string.h>

enum {
    // Repeats among an object's first keys are found by comparing, and among the rest by hashing.
    KEYS_COMPARED = 16,
    LARGEST_FILE = 1 << 30,
};

typedef struct Parser {
    CirScanner scanner;
    CirMap later_keys;
    uint32_t depth;
    CirDiagnostics *diagnostics; // The caller's. The scanner's pass through relay().
    const CirNode *bracket_key;  // The first bare key that starts with { or [.
} Parser;

static bool parse_value(Parser *parser, CirNode *node);

// A key may start with a bracket, but in a text that then fails, that is the likely cause.
static void relay(void *context, const CirError *error)
{
    const Parser *parser = context;
    const CirNode *key = parser->bracket_key;

    CirError told = *error;
    if (key != NULL && error->code == CIR_ERROR_SYNTAX && !error->is_warning) {
        cir_error_set(&told, error->code, ((CirPosition){error->path, error->place}),
                      "%s; line %u has the key `%.60s`, so a closing } above that is probably "
                      "missing",
                      error->message, key->place.line, key->text);
    }
    cir_diagnostics_add(parser->diagnostics, &told);
}

static CirNode *new_node(Parser *parser)
{
    CirNode *node = CIR_ARENA_NEW(parser->scanner.arena, CirNode, 1);
    if (node == NULL) {
        (void)cir_report_memory(parser->scanner.diagnostics);
    }
    return node;
}

static void append(CirNode *parent, CirNode **last, CirNode *child)
{
    if (*last == NULL) {
        parent->first_child = child;
    } else {
        (*last)->next = child;
    }
    *last = child;
    parent->child_count++;
}

static bool skip_separators(CirScanner *scanner)
{
    if (!cir_scanner_skip_blanks(scanner)) {
        return false;
    }
    if (cir_scanner_peek(scanner, 0) == ',') {
        cir_scanner_advance(scanner, 1);
    }
    return cir_scanner_skip_blanks(scanner);
}

static bool parse_array(Parser *parser, CirNode *array)
{
    CirScanner *scanner = &parser->scanner;
    array->kind = CIR_NODE_ARRAY;
    cir_scanner_advance(scanner, 1);
    if (!cir_scanner_skip_blanks(scanner)) {
        return false;
    }

    CirNode *last = NULL;
    while (cir_scanner_peek(scanner, 0) != ']') {
        const char next = cir_scanner_peek(scanner, 0);
        if (next == '\0' || next == '}') {
            return cir_scanner_fail(scanner, scanner->place,
                                    "the list from line %u does not end; close it with ]",
                                    array->place.line);
        }

        CirNode *item = new_node(parser);
        if (item == NULL || !parse_value(parser, item) || !skip_separators(scanner)) {
            return false;
        }
        append(array, &last, item);
    }
    cir_scanner_advance(scanner, 1);
    return true;
}

static bool same_text(const CirNode *left, const CirNode *right)
{
    return left->length == right->length && memcmp(left->text, right->text, left->length) == 0;
}

static uint64_t member_hash(const CirNode *object, const CirNode *key)
{
    return cir_hash_more((uintptr_t)object, key->text, key->length) | 1;
}

static CirNode *find_member(const Parser *parser, const CirNode *object, const CirNode *key)
{
    const CirNode *member = object->first_child;
    for (uint32_t i = 0; member != NULL && i < KEYS_COMPARED; i++, member = member->next) {
        if (same_text(member->key, key)) {
            return (CirNode *)member;
        }
    }
    if (member == NULL) {
        return NULL;
    }

    CirNode *found = cir_map_pointer(&parser->later_keys, member_hash(object, key));
    return found != NULL && same_text(found->key, key) ? found : NULL;
}

static bool add_member(Parser *parser, CirNode *object, CirNode **last, CirNode *member)
{
    CirScanner *scanner = &parser->scanner;
    CirNode *earlier = find_member(parser, object, member->key);
    if (earlier != NULL) {
        cir_warn(scanner->diagnostics, CIR_ERROR_VALUE,
                 (CirPosition){scanner->source.path, member->key->place},
                 "the key \"%s\" is also on line %u; this later value is the one used",
                 member->key->text, earlier->key->place.line);
        member->next = earlier->next;
        *earlier = *member;
        return true;
    }

    append(object, last, member);
    if (object->child_count > KEYS_COMPARED &&
        !cir_map_put(&parser->later_keys, member_hash(object, member->key),
                     (CirMapValue){.pointer = member})) {
        return cir_report_memory(scanner->diagnostics);
    }
    return true;
}

// A key with no `=` after it is nearly always a sign of some other slip.
static bool fail_lone_key(CirScanner *scanner, const CirNode *key, const CirNode *previous)
{
    const char first = key->text[0];
    const char *advice = "a key that holds spaces needs quotes";
    if (isdigit((unsigned char)first) && previous != NULL && previous->kind == CIR_NODE_NUMBER) {
        advice = "write 1.5 with a point, not a decimal comma, and several numbers in [ ]";
    } else if (first == '#' || first == ';' || first == '-') {
        advice = "a comment starts with //, and nothing ends a line";
    } else if (first == '[' && previous == NULL) {
        advice = "here the text must hold keys and values, not a bare list";
    } else if (first == '{' && previous != NULL) {
        advice = "a closing } above it is probably missing";
    } else if (first == '[' || first == ']' || first == '{' || first == '}') {
        advice = "check that the brackets above it pair up";
    }
    return cir_scanner_fail(scanner, key->place, "expected = after the key `%.60s`; %s", key->text,
                            advice);
}

static CirNode *parse_member(Parser *parser, const CirNode *previous)
{
    CirScanner *scanner = &parser->scanner;
    const char first = cir_scanner_peek(scanner, 0);
    CirNode *key = new_node(parser);
    CirNode *member = key == NULL ? NULL : new_node(parser);
    if (member == NULL || !cir_scanner_key(scanner, key) || !cir_scanner_skip_blanks(scanner)) {
        return NULL;
    }

    const char separator = cir_scanner_peek(scanner, 0);
    if (separator != '=' && separator != ':') {
        fail_lone_key(scanner, key, previous);
        return NULL;
    }
    cir_scanner_advance(scanner, 1);

    if (parser->bracket_key == NULL && (first == '{' || first == '[')) {
        parser->bracket_key = key;
    }

    member->key = key;
    return cir_scanner_skip_blanks(scanner) && parse_value(parser, member) ? member : NULL;
}

// `closer` is the brace that ends the members, or 0 for a root that has no braces.
static bool parse_members(Parser *parser, CirNode *object, char closer)
{
    CirScanner *scanner = &parser->scanner;
    object->kind = CIR_NODE_OBJECT;
    if (!cir_scanner_skip_blanks(scanner)) {
        return false;
    }

    CirNode *last = NULL;
    while (cir_scanner_peek(scanner, 0) != closer) {
        const char next = cir_scanner_peek(scanner, 0);
        if (closer == '}' && (next == '\0' || next == ']')) {
            return cir_scanner_fail(scanner, scanner->place,
                                    "the object from line %u does not end; close it with }",
                                    object->place.line);
        }

        CirNode *member = parse_member(parser, last);
        if (member == NULL || !add_member(parser, object, &last, member) ||
            !skip_separators(scanner)) {
            return false;
        }
    }
    return true;
}

static bool parse_object(Parser *parser, CirNode *object)
{
    cir_scanner_advance(&parser->scanner, 1);
    if (!parse_members(parser, object, '}')) {
        return false;
    }
    cir_scanner_advance(&parser->scanner, 1);
    return true;
}

static bool parse_value(Parser *parser, CirNode *node)
{
    CirScanner *scanner = &parser->scanner;
    node->place = scanner->place;

    const char first = cir_scanner_peek(scanner, 0);
    if (first != '[' && first != '{') {
        return cir_scanner_scalar(scanner, node);
    }
    if (parser->depth == CIR_SJSON_MAX_DEPTH) {
        return cir_report(scanner->diagnostics, CIR_ERROR_LIMIT,
                          ((CirPosition){scanner->source.path, node->place}),
                          "lists and objects nest more than %d deep", CIR_SJSON_MAX_DEPTH);
    }

    parser->depth++;
    const bool parsed = first == '[' ? parse_array(parser, node) : parse_object(parser, node);
    parser->depth--;
    return parsed;
}

static bool parse_root(Parser *parser, CirNode *root, bool is_document)
{
    CirScanner *scanner = &parser->scanner;
    if (!cir_scanner_skip_blanks(scanner)) {
        return false;
    }
    if (is_document && cir_scanner_peek(scanner, 0) != '{') {
        root->place = (CirPlace){.line = 1, .column = 1};
        return parse_members(parser, root, '\0');
    }

    if (!parse_value(parser, root) || !cir_scanner_skip_blanks(scanner)) {
        return false;
    }
    if (cir_scanner_peek(scanner, 0) != '\0') {
        return cir_scanner_fail(scanner, scanner->place,
                                "more follows the end of the value from line %u", root->place.line);
    }
    return true;
}

static const CirNode *parse(CirArena *arena, CirSource source, CirDiagnostics *diagnostics,
                            bool is_document)
{
    CirError error;
    const bool is_readable =
        source.size <= LARGEST_FILE
            ? cir_source_open_text(&source, &error)
            : cir_fail(&error, CIR_ERROR_LIMIT, CIR_IN_FILE(source.path), "the file is over 1 GiB");
    if (!is_readable) {
        cir_diagnostics_add(diagnostics, &error);
        return NULL;
    }

    CirDiagnostics relayed = {relay};
    Parser parser = {
        .scanner = {arena, &relayed, source, .place = {.line = 1, .column = 1}},
        .later_keys = {.heap = arena->heap},
        .diagnostics = diagnostics,
    };
    relayed.context = &parser;

    CirNode *root = new_node(&parser);
    const bool parsed = root != NULL && parse_root(&parser, root, is_document);
    cir_map_free(&parser.later_keys);
    return parsed ? root : NULL;
}

const CirNode *cir_sjson_parse(CirArena *arena, CirSource source, CirDiagnostics *diagnostics)
{
    return parse(arena, source, diagnostics, true);
}

const CirNode *cir_sjson_parse_value(CirArena *arena, CirSource source, CirDiagnostics *diagnostics)
{
    return parse(arena, source, diagnostics, false);
}

const CirNode *cir_node_find(const CirNode *object, const char *key)
{
    if (object == NULL || object->kind != CIR_NODE_OBJECT) {
        return NULL;
    }

    const CirNode wanted = {.text = key, .length = (uint32_t)strlen(key)};
    for (const CirNode *member = object->first_child; member != NULL; member = member->next) {
        if (same_text(member->key, &wanted)) {
            return member;
        }
    }
    return NULL;
}

const char *cir_node_describe(const CirNode *node)
{
    static const char *const descriptions[] = {
        [CIR_NODE_NULL] = "null",       [CIR_NODE_BOOL] = "true or false",
        [CIR_NODE_NUMBER] = "a number", [CIR_NODE_STRING] = "text",
        [CIR_NODE_ARRAY] = "a list",    [CIR_NODE_OBJECT] = "an object",
    };
    return descriptions[node->kind];
}
