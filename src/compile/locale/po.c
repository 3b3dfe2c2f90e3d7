#include "compile/locale/po.h"

#include "base/buffer.h"
#include "platform/encoding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\f\v"
#define KEYWORD_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

enum {
    MOST_QUOTED_BYTES = 30
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// The header is ASCII in every character set but UTF-16, which has a mark. A mark overrules the
// header, since an editor that saves as UTF-8 does not change that line.
static bool decode(CirArena *arena, CirSource *source, CirError *error)
{
    if (starts_with(source->bytes, "\xFF\xFE") || starts_with(source->bytes, "\xFE\xFF")) {
        return cir_encoding_to_utf8(arena, source, error);
    }

    const char *header = strstr(source->bytes, "\"Content-Type:");
    const char *key = header == NULL ? NULL : strstr(header, "charset=");
    char charset[32] = "UTF-8";
    if (key != NULL && !starts_with(source->bytes, "\xEF\xBB\xBF")) {
        const char *name = key + strlen("charset=");
        snprintf(charset, sizeof charset, "%.*s", (int)strcspn(name, "\\\"; \r\n"), name);
    }

    // A new template says "CHARSET".
    const bool is_utf8 = charset[0] == '\0' || strcmp(charset, "UTF-8") == 0 ||
                         strcmp(charset, "utf-8") == 0 || strcmp(charset, "CHARSET") == 0;
    return is_utf8 || cir_encoding_convert(arena, source, charset, error);
}

bool cir_po_open(CirPoReader *reader, CirArena *arena, CirSource source, CirError *error)
{
    if (!decode(arena, &source, error) || !cir_source_open_text(&source, error)) {
        return false;
    }
    if (strlen(source.bytes) < source.size) {
        return cir_fail(error, CIR_ERROR_FORMAT, cir_source_position(&source, strlen(source.bytes)),
                        "the text holds a zero byte; save it again as UTF-8");
    }

    char *text = cir_arena_copy(arena, source.bytes, source.size);
    if (text == NULL) {
        return cir_fail_memory(error);
    }

    // With only carriage returns between its lines, a file would be one long comment.
    for (char *end = strchr(text, '\r'); end != NULL; end = strchr(end + 1, '\r')) {
        *end = end[1] == '\n' ? ' ' : '\n';
    }

    *reader = (CirPoReader){arena, source.path, text, text, 1};
    return true;
}

static CirPosition here(const CirPoReader *reader)
{
    uint32_t column = 1;
    for (const char *byte = reader->line_start; byte < reader->at; byte++) {
        column += cir_byte_starts_character(*byte);
    }
    return (CirPosition){reader->path, {reader->line, column}};
}

static void skip_space(CirPoReader *reader)
{
    for (;;) {
        reader->at += strspn(reader->at, BLANKS);
        if (*reader->at != '\n') {
            return;
        }
        reader->line_start = ++reader->at;
        reader->line++;
    }
}

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && starts_with(text, word);
}

static void read_flags(const char *flags, CirPoEntry *entry)
{
    for (size_t length = 1; length > 0; flags += length) {
        flags += strspn(flags, "," BLANKS);
        length = strcspn(flags, ",\n" BLANKS);

        entry->is_fuzzy |= is_word(flags, length, "fuzzy");
        entry->has_no_braces |= is_word(flags, length, "no-python-brace-format");
        entry->is_printf |= is_word(flags, length, "c-format") ||
                            is_word(flags, length, "lua-format") ||
                            is_word(flags, length, "python-format");
    }
}

static void read_comments(CirPoReader *reader, CirPoEntry *entry)
{
    for (skip_space(reader); *reader->at == '#'; skip_space(reader)) {
        if (reader->at[1] == ',') {
            read_flags(reader->at + 2, entry);
        } else if (reader->at[1] == '~') {
            *entry = (CirPoEntry){0}; // The flags so far were those of an obsolete entry.
        }
        reader->at += strcspn(reader->at, "\n");
    }
}

// Reads up to `most` digits of a base. Gives 0 if there are none.
static uint32_t read_digits(CirPoReader *reader, int base, size_t most)
{
    const size_t length = strspn(reader->at, base == 8 ? "01234567" : "0123456789abcdefABCDEF");
    char digits[4] = "";
    memcpy(digits, reader->at, CIR_MIN(length, most));
    reader->at += CIR_MIN(length, most);
    return (uint32_t)strtoul(digits, NULL, base);
}

static bool read_escape(CirPoReader *reader, CirBuffer *text, CirError *error)
{
    static const char letters[] = "ntrabfv\\\"'?";
    static const char meanings[] = "\n\t\r\a\b\f\v\\\"'?";

    CirPoReader start = *reader;
    const char letter = *++reader->at;
    const char *known = letter == '\0' ? NULL : strchr(letters, letter);
    reader->at += known != NULL || letter == 'x';

    uint32_t byte = 0;
    if (known != NULL) {
        byte = (uint8_t)meanings[known - letters];
    } else {
        byte = letter == 'x' ? read_digits(reader, 16, 2) : read_digits(reader, 8, 3);
    }
    if (byte == 0 || byte > UINT8_MAX) {
        return cir_fail(error, CIR_ERROR_SYNTAX, here(&start),
                        "this backslash starts no escape; write \\\\ for a backslash");
    }

    cir_buffer_write(text, &(uint8_t){(uint8_t)byte}, 1);
    return true;
}

static bool read_string(CirPoReader *reader, CirBuffer *text, CirError *error)
{
    const CirPoReader start = *reader;
    reader->at++;

    for (;;) {
        const size_t length = strcspn(reader->at, "\"\\\n");
        cir_buffer_write(text, reader->at, length);
        reader->at += length;

        if (*reader->at == '"') {
            reader->at++;
            return true;
        }
        if (*reader->at != '\\') {
            return cir_fail(error, CIR_ERROR_SYNTAX, here(&start),
                            "this string does not end on its line; close it with \"");
        }
        if (!read_escape(reader, text, error)) {
            return false;
        }
    }
}

// Strings that follow one another are one text.
static bool read_strings(CirPoReader *reader, CirPoText *result, CirError *error)
{
    skip_space(reader);
    if (*reader->at != '"') {
        return cir_fail(error, CIR_ERROR_SYNTAX, ((CirPosition){reader->path, result->place}),
                        "expected text in straight double quotes after this");
    }

    CirBuffer text = {.heap = reader->arena->heap};
    bool is_read = true;
    while (is_read && *reader->at == '"') {
        is_read = read_string(reader, &text, error);
        skip_space(reader);
    }

    result->text =
        text.failed ? NULL : cir_arena_copy_string(reader->arena, cir_buffer_text(&text));
    cir_buffer_free(&text);
    return is_read && (result->text != NULL || cir_fail_memory(error));
}

static bool is_at(const CirPoReader *reader, const char *keyword)
{
    return starts_with(reader->at, keyword) &&
           strspn(reader->at + strlen(keyword), KEYWORD_BYTES "[") == 0;
}

static bool fail_expecting(const CirPoReader *reader, const char *keyword, CirError *error)
{
    if (*reader->at == '\0') {
        return cir_fail(error, CIR_ERROR_SYNTAX, here(reader), "the file ends before a `%s`",
                        keyword);
    }

    int length = (int)CIR_MIN(strcspn(reader->at, "\n" BLANKS), MOST_QUOTED_BYTES);
    while (!cir_byte_starts_character(reader->at[length])) {
        length++;
    }
    const bool follows_string =
        reader->at > reader->line_start + strspn(reader->line_start, BLANKS);
    return cir_fail(error, CIR_ERROR_SYNTAX, here(reader), "expected `%s`, not `%.*s`%s", keyword,
                    length, reader->at, follows_string ? "; write \\\" for a quote in a text" : "");
}

static bool read_field(CirPoReader *reader, const char *keyword, CirPoText *result, CirError *error)
{
    read_comments(reader, &(CirPoEntry){0});
    if (!is_at(reader, keyword)) {
        return fail_expecting(reader, keyword, error);
    }

    result->place = here(reader).place;
    reader->at += strlen(keyword);
    return read_strings(reader, result, error);
}

static bool read_plural_forms(CirPoReader *reader, CirPoEntry *entry, CirError *error)
{
    do {
        if (entry->form_count == CIR_MOST_PLURAL_FORMS) {
            return cir_fail(error, CIR_ERROR_LIMIT, here(reader),
                            "an entry has at most %d plural forms", CIR_MOST_PLURAL_FORMS);
        }

        char keyword[24];
        snprintf(keyword, sizeof keyword, "msgstr[%u]", entry->form_count);
        if (!read_field(reader, keyword, &entry->forms[entry->form_count++], error)) {
            return false;
        }
    } while (starts_with(reader->at, "msgstr"));
    return true;
}

bool cir_po_read(CirPoReader *reader, CirPoEntry *entry, CirError *error)
{
    *entry = (CirPoEntry){0};
    read_comments(reader, entry);
    if (*reader->at == '\0') {
        return true;
    }

    if ((is_at(reader, "msgctxt") && !read_field(reader, "msgctxt", &entry->context, error)) ||
        !read_field(reader, "msgid", &entry->source, error)) {
        return false;
    }
    if (is_at(reader, "msgid_plural")) {
        return read_field(reader, "msgid_plural", &entry->plural, error) &&
               read_plural_forms(reader, entry, error);
    }

    entry->form_count = 1;
    return read_field(reader, "msgstr", &entry->forms[0], error);
}
