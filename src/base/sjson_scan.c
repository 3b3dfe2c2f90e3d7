#include "base/sjson_scan.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define BLANKS " \t\r\n\f\v"
#define RAW_QUOTES "\"\"\""

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    UNICODE_ESCAPE_LENGTH = 6,
};

static bool is_one_of(char character, const char *set)
{
    return character != '\0' && strchr(set, character) != NULL;
}

static bool has_ahead(const CirScanner *scanner, size_t ahead, const char *text)
{
    for (size_t i = 0; text[i] != '\0'; i++) {
        if (cir_scanner_peek(scanner, ahead + i) != text[i]) {
            return false;
        }
    }
    return true;
}

// How far ahead `text` next stands, looking from `ahead` on; SIZE_MAX if nowhere.
static size_t distance_to(const CirScanner *scanner, size_t ahead, const char *text)
{
    for (; cir_scanner_peek(scanner, ahead) != '\0'; ahead++) {
        if (has_ahead(scanner, ahead, text)) {
            return ahead;
        }
    }
    return SIZE_MAX;
}

static size_t length_before(const CirScanner *scanner, const char *delimiters)
{
    size_t length = 0;
    while (cir_scanner_peek(scanner, length) != '\0' &&
           !is_one_of(cir_scanner_peek(scanner, length), delimiters)) {
        length++;
    }
    return length;
}

void cir_scanner_advance(CirScanner *scanner, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char byte = scanner->source.bytes[scanner->at++];
        if (byte == '\n') {
            scanner->place = (CirPlace){.line = scanner->place.line + 1, .column = 1};
        } else if (cir_byte_starts_character(byte)) {
            scanner->place.column++;
        }
    }
}

bool cir_scanner_skip_blanks(CirScanner *scanner)
{
    for (;;) {
        if (is_one_of(cir_scanner_peek(scanner, 0), BLANKS)) {
            cir_scanner_advance(scanner, 1);
        } else if (has_ahead(scanner, 0, "//")) {
            cir_scanner_advance(scanner, length_before(scanner, "\r\n"));
        } else if (has_ahead(scanner, 0, "/*")) {
            const size_t end = distance_to(scanner, 2, "*/");
            if (end == SIZE_MAX) {
                return cir_scanner_fail(scanner, scanner->place,
                                        "this comment never ends; close it with */");
            }
            cir_scanner_advance(scanner, end + 2);
        } else {
            return true;
        }
    }
}

// Makes the next `length` bytes the node's text, and steps over them.
static char *take_text(CirScanner *scanner, size_t length, CirNode *node)
{
    char *text = cir_arena_copy(scanner->arena, scanner->source.bytes + scanner->at, length);
    if (text == NULL) {
        (void)cir_report_memory(scanner->diagnostics);
        return NULL;
    }

    node->text = text;
    node->length = (uint32_t)length;
    cir_scanner_advance(scanner, length);
    return text;
}

static bool scan_raw_string(CirScanner *scanner, CirNode *node)
{
    size_t end = distance_to(scanner, 3, RAW_QUOTES);
    if (end == SIZE_MAX) {
        return cir_scanner_fail(scanner, node->place, "this text never ends; close it with \"\"\"");
    }
    // The last three of a longer run of quotes are the closing ones.
    while (cir_scanner_peek(scanner, end + 3) == '"') {
        end++;
    }

    cir_scanner_advance(scanner, 3);
    char *text = take_text(scanner, end - 3, node);
    if (text == NULL) {
        return false;
    }
    cir_scanner_advance(scanner, 3);

    // A file means the same whichever line endings it was saved with.
    node->length = 0;
    for (const char *from = text; *from != '\0'; from++) {
        if (from[0] != '\r' || from[1] != '\n') {
            text[node->length++] = *from;
        }
    }
    text[node->length] = '\0';
    return true;
}

// The value of `\uXXXX`, or -1 if that is not what stands there.
static int32_t unicode_escape(const char *text)
{
    if (text[0] != '\\' || text[1] != 'u' || strspn(text + 2, "0123456789abcdefABCDEF") < 4) {
        return -1;
    }

    const char digits[] = {text[2], text[3], text[4], text[5], '\0'};
    return (int32_t)strtol(digits, NULL, 16);
}

// Gives the length of the escape at `text`, or 0 if it is none.
static size_t decode_escape(const char *text, int32_t *character)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    if (is_one_of(text[1], letters)) {
        *character = (unsigned char)meanings[strchr(letters, text[1]) - letters];
        return 2;
    }

    *character = unicode_escape(text);
    if (*character < 0) {
        return 0;
    }

    const int32_t low = unicode_escape(text + UNICODE_ESCAPE_LENGTH);
    if ((*character & 0xFC00) == 0xD800 && low >= 0xDC00 && low <= 0xDFFF) {
        *character = 0x10000 + ((*character - 0xD800) << 10) + (low - 0xDC00);
        return 2 * UNICODE_ESCAPE_LENGTH;
    }
    if (!utf8proc_codepoint_valid(*character)) {
        *character = REPLACEMENT_CHARACTER;
    }
    return UNICODE_ESCAPE_LENGTH;
}

// Works in place, since no escape is shorter than what it stands for.
static bool decode_escapes(CirScanner *scanner, char *text, CirNode *node)
{
    char *to = text;
    for (const char *from = text; *from != '\0';) {
        if (*from != '\\') {
            *to++ = *from++;
            continue;
        }

        int32_t character = 0;
        const size_t length = decode_escape(from, &character);
        if (length == 0) {
            return cir_scanner_fail(scanner, node->place,
                                    "\"%.*s\" is not an escape; write paths with /, and a "
                                    "backslash as \\\\",
                                    isprint((unsigned char)from[1]) ? 2 : 1, from);
        }
        from += length;
        to += utf8proc_encode_char(character, (utf8proc_uint8_t *)to);
    }

    *to = '\0';
    node->length = (uint32_t)(to - text);
    return true;
}

static bool scan_string(CirScanner *scanner, CirNode *node)
{
    node->kind = CIR_NODE_STRING;
    if (has_ahead(scanner, 0, RAW_QUOTES)) {
        return scan_raw_string(scanner, node);
    }

    cir_scanner_advance(scanner, 1);
    size_t length = 0;
    while (cir_scanner_peek(scanner, length) != '"') {
        const char byte = cir_scanner_peek(scanner, length);
        if (byte == '\0' || byte == '\n') {
            return cir_scanner_fail(scanner, node->place,
                                    "this text does not end on its line; close it with a straight "
                                    "\", or use \"\"\" for several lines");
        }
        length += byte == '\\' && is_one_of(cir_scanner_peek(scanner, length + 1), "\"\\") ? 2 : 1;
    }

    char *text = take_text(scanner, length, node);
    if (text == NULL) {
        return false;
    }
    cir_scanner_advance(scanner, 1);
    return decode_escapes(scanner, text, node);
}

// Word processors and web pages put in characters that only look like the right ones.
static bool check_look_alikes(CirScanner *scanner, const CirNode *node)
{
    static const struct {
        const char *character;
        const char *advice;
    } look_alikes[] = {
        {"\u201C", "a curly quote; use a straight \""},
        {"\u201D", "a curly quote; use a straight \""},
        {"\u201E", "a curly quote; use a straight \""},
        {"\u2018", "a curly quote; use a straight \""},
        {"\u2019", "a curly quote; use a straight \""},
        {"\u00A0", "a no-break space; use a plain space"},
        {"\u200B", "a zero-width space; delete it"},
        {"\uFEFF", "a byte-order mark; delete it"},
        {"\u2212", "a typographic minus; use -"},
        {"\u2013", "a dash; use -"},
    };

    // None of them is ASCII, as nearly every word is.
    bool is_plain = true;
    for (const char *at = node->text; *at != '\0'; at++) {
        is_plain &= (unsigned char)*at < 0x80;
    }

    for (uint32_t i = 0; !is_plain && i < CIR_COUNT(look_alikes); i++) {
        const char *found = strstr(node->text, look_alikes[i].character);
        const bool is_space = strstr(look_alikes[i].advice, "space") != NULL;
        if (found == node->text || (found != NULL && is_space)) {
            return cir_scanner_fail(scanner, node->place, "`%.60s` holds %s", node->text,
                                    look_alikes[i].advice);
        }
    }
    return true;
}

bool cir_scanner_key(CirScanner *scanner, CirNode *key)
{
    *key = (CirNode){.kind = CIR_NODE_STRING, .place = scanner->place};
    if (cir_scanner_peek(scanner, 0) == '"') {
        return scan_string(scanner, key);
    }

    const size_t length = length_before(scanner, BLANKS "=:");
    if (length == 0) {
        return cir_scanner_fail(scanner, key->place, "expected a key before `%c`",
                                cir_scanner_peek(scanner, 0));
    }
    return take_text(scanner, length, key) != NULL && check_look_alikes(scanner, key);
}

static bool read_number(CirScanner *scanner, CirNode *node)
{
    // strtod also takes hexadecimal, infinity and NaN, which SJSON does not have.
    char *end = NULL;
    node->kind = CIR_NODE_NUMBER;
    node->number = strtod(node->text, &end);
    if (*end != '\0' || strspn(node->text, "0123456789+-.eE") != node->length) {
        return cir_scanner_fail(scanner, node->place,
                                "`%.60s` is not a number; write one as 1.5, and text in quotes",
                                node->text);
    }
    if (!isfinite(node->number)) {
        return cir_scanner_fail(scanner, node->place, "the number `%.60s` is too large",
                                node->text);
    }
    return true;
}

bool cir_scanner_scalar(CirScanner *scanner, CirNode *value)
{
    const char first = cir_scanner_peek(scanner, 0);
    if (first == '"') {
        return scan_string(scanner, value);
    }

    const size_t length = length_before(scanner, BLANKS ",[]{}\"/=:");
    if (length == 0) {
        return first == '\0'
                   ? cir_scanner_fail(scanner, value->place,
                                      "the text ends where a value should be")
                   : cir_scanner_fail(scanner, value->place, "expected a value, not `%c`", first);
    }
    if (take_text(scanner, length, value) == NULL || !check_look_alikes(scanner, value)) {
        return false;
    }

    value->boolean = strcmp(value->text, "true") == 0;
    if (value->boolean || strcmp(value->text, "false") == 0) {
        value->kind = CIR_NODE_BOOL;
        return true;
    }
    if (strcmp(value->text, "null") == 0) {
        value->kind = CIR_NODE_NULL;
        return true;
    }
    if (is_one_of(first, "0123456789+-.")) {
        return read_number(scanner, value);
    }
    return cir_scanner_fail(scanner, value->place,
                            "expected a value, not `%.60s`; text needs double quotes, and true and "
                            "false are lower case",
                            value->text);
}
