// The lexer's numbers, strings and characters, and what only looks like them.
#include "base/name.h"
#include "compile/cplus/syntax/scanner.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    LONGEST_QUOTE = 40, // Of a number, in a message.
    MOST_CHARACTER_BYTES = 4,
};

static bool is_hexadecimal(const char *text)
{
    return text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
}

// As in C, all that could be a part of the number is, so `12abc` is one bad token.
static size_t number_length(const char *text)
{
    size_t length = 1;
    for (;; length++) {
        const char byte = text[length];
        const bool is_after_exponent = text[length - 1] == 'e' || text[length - 1] == 'E';
        const bool is_sign = (byte == '+' || byte == '-') && is_after_exponent;
        if (!cir_cplus_is_word_byte(byte) && byte != '.' && !(is_sign && !is_hexadecimal(text))) {
            return length;
        }
    }
}

static bool is_float(const char *text, size_t length)
{
    for (size_t i = 0; i < length && !is_hexadecimal(text); i++) {
        if (strchr(".eEfF", text[i]) != NULL) {
            return true;
        }
    }
    return false;
}

// Each of these two gives what is wrong, or NULL.

static const char *read_float(const char *text, size_t length, CirCplusSlot *value)
{
    char *end = NULL;
    value->number = strtof(text, &end);
    end += *end == 'f' || *end == 'F';
    if (end != text + length) {
        return "is not a number";
    }
    return isinf(value->number) ? "is too large for a float, whose limit is about 3.4e38" : NULL;
}

static const char *read_int(const char *text, size_t length, bool is_negated, CirCplusSlot *value)
{
    const bool is_binary =
        text[0] == '0' && (text[1] == 'b' || text[1] == 'B') && (text[2] == '0' || text[2] == '1');
    char *end = NULL;
    const uint64_t whole = is_binary ? strtoull(text + 2, &end, 2) : strtoull(text, &end, 0);
    value->bits = (uint32_t)whole;

    if (end != text + length) {
        if (cir_cplus_is_digit(*end) && !is_binary) {
            return "starts with 0, which makes it octal; leave the 0 out";
        }
        return strchr("uUlL", *end) == NULL
                   ? "is not a number"
                   : "has a suffix, but C+ has one kind of int; leave the suffix out";
    }

    if (whole > UINT32_MAX) {
        return "is too large for an int, whose limit is 2147483647";
    }
    if (text[0] != '0' && whole > (uint64_t)INT32_MAX + is_negated) {
        return "is too large for an int, whose limit is 2147483647; write it in hexadecimal to "
               "get its 32 bits";
    }
    return NULL;
}

void cir_cplus_scan_number(CirCplusScanner *scanner, CirCplusToken *token)
{
    const char *text = scanner->at;
    const size_t length = number_length(text);
    cir_cplus_scan_over(scanner, length);

    const bool is_negated = scanner->previous.kind == CIR_TOKEN_OPERATOR &&
                            scanner->previous.operation == CIR_CPLUS_SUBTRACT;
    const bool has_fraction = is_float(text, length);
    const char *fault = has_fraction ? read_float(text, length, &token->value)
                                     : read_int(text, length, is_negated, &token->value);
    if (fault != NULL) {
        cir_cplus_add_error(scanner->report, CIR_ERROR_VALUE, scanner->start, "%.*s%s %s",
                            (int)CIR_MIN(length, LONGEST_QUOTE), text,
                            length > LONGEST_QUOTE ? "..." : "", fault);
        return;
    }

    token->kind = has_fraction ? CIR_TOKEN_FLOAT : CIR_TOKEN_INT;
    token->needs_sign = !has_fraction && text[0] != '0' && token->value.integer == INT32_MIN;
    token->hash = cir_hash(text, length);
}

// The source is valid UTF-8, so this never reads past its end.
static size_t decode(const char *text, int32_t *character)
{
    const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, character);
    return length < 1 ? 1 : (size_t)length;
}

// Gives how many digits there are, up to `most`.
static size_t read_digits(const char *text, int base, size_t most, int32_t *value)
{
    char digits[9] = {0};
    for (size_t i = 0; i < most && isxdigit((unsigned char)text[i]); i++) {
        digits[i] = text[i];
    }

    char *end = NULL;
    *value = (int32_t)strtoul(digits, &end, base);
    return (size_t)(end - digits);
}

// `text` is just after the backslash. Gives the escape's length, or 0 if there is none such.
static size_t read_escape(const char *text, int32_t *character)
{
    static const char letters[] = "ntr\\\"'abfv?";
    static const char meanings[] = "\n\t\r\\\"'\a\b\f\v?";
    const char *letter = text[0] == '\0' ? NULL : strchr(letters, text[0]);
    if (letter != NULL) {
        *character = (unsigned char)meanings[letter - letters];
        return 1;
    }

    if (text[0] == 'u' || text[0] == 'U') {
        const size_t count = text[0] == 'u' ? 4 : 8;
        const bool is_whole = read_digits(text + 1, 16, count, character) == count;
        return is_whole && utf8proc_codepoint_valid(*character) ? count + 1 : 0;
    }

    // A byte beyond ASCII could break the string's UTF-8.
    const bool is_hex = text[0] == 'x';
    const size_t count =
        is_hex ? read_digits(text + 1, 16, 2, character) : read_digits(text, 8, 3, character);
    return count > 0 && *character < 0x80 ? count + is_hex : 0;
}

typedef struct Quoted {
    char bytes[CIR_CPLUS_MAX_STRING_BYTES + 1];
    size_t size; // Goes on counting when `bytes` is full.
    uint32_t character_count;
    int32_t last;
    bool has_zero;
} Quoted;

static void add_character(Quoted *quoted, int32_t character)
{
    uint8_t bytes[MOST_CHARACTER_BYTES];
    const size_t length = (size_t)utf8proc_encode_char(character, bytes);
    if (quoted->size + length < sizeof quoted->bytes) {
        memcpy(quoted->bytes + quoted->size, bytes, length);
    }
    quoted->size += length;
    quoted->character_count++;
    quoted->last = character;
    quoted->has_zero |= character == 0;
}

static bool is_curly_quote(int32_t character)
{
    return (character >= 0x2018 && character <= 0x201F) || character == 0xAB || character == 0xBB;
}

// A path keeps its backslashes, so `has_escapes` is false for it.
static bool read_quoted(CirCplusScanner *scanner, bool has_escapes, Quoted *quoted)
{
    const char quote = scanner->at[0];
    CirCplusPlace bad_escape = {0};
    bool has_curly_quote = false;

    cir_cplus_scan_over(scanner, 1);
    while (scanner->at[0] != quote) {
        if (strchr("\r\n", scanner->at[0]) != NULL) {
            return cir_cplus_reject(scanner->report, CIR_ERROR_SYNTAX, scanner->start,
                                    "this %c is not closed on its line%s", quote,
                                    has_curly_quote ? "; a curly quote does not close it" : "");
        }

        int32_t character = 0;
        size_t length = decode(scanner->at, &character);
        has_curly_quote |= is_curly_quote(character);
        if (character == '\\' && has_escapes) {
            length += read_escape(scanner->at + 1, &character);
            if (length == 1) {
                character = '\\';
                bad_escape = bad_escape.line == 0 ? scanner->place : bad_escape;
            }
        }
        add_character(quoted, character);
        cir_cplus_scan_over(scanner, length);
    }
    cir_cplus_scan_over(scanner, 1);

    return bad_escape.line == 0 ||
           cir_cplus_reject(scanner->report, CIR_ERROR_SYNTAX, bad_escape,
                            "unknown escape; write \\\\ for a backslash, and a character beyond "
                            "ASCII as itself or as \\u00E9");
}

void cir_cplus_scan_string(CirCplusScanner *scanner, CirCplusToken *token)
{
    const bool is_path =
        scanner->previous.kind == CIR_TOKEN_NAME && strcmp(scanner->previous.text, "include") == 0;
    Quoted quoted = {0};
    if (!read_quoted(scanner, !is_path, &quoted)) {
        return;
    }

    if (quoted.size > CIR_CPLUS_MAX_STRING_BYTES) {
        cir_cplus_add_error(scanner->report, CIR_ERROR_LIMIT, scanner->start,
                            "this string has %zu bytes, and the limit is %d", quoted.size,
                            CIR_CPLUS_MAX_STRING_BYTES);
    } else if (quoted.has_zero) {
        cir_cplus_add_error(scanner->report, CIR_ERROR_VALUE, scanner->start,
                            "a string cannot hold a zero byte");
    } else {
        char *text = cir_arena_copy(scanner->lexer->arena, quoted.bytes, quoted.size);
        token->text = cir_cplus_allocated(scanner->report, text);
        token->kind = text == NULL ? CIR_TOKEN_INVALID : CIR_TOKEN_STRING;
        token->hash = cir_hash_more('"', quoted.bytes, quoted.size);
    }
}

void cir_cplus_scan_character(CirCplusScanner *scanner, CirCplusToken *token)
{
    Quoted quoted = {0};
    if (!read_quoted(scanner, true, &quoted)) {
        return;
    }

    if (quoted.character_count != 1) {
        cir_cplus_add_error(scanner->report, CIR_ERROR_SYNTAX, scanner->start,
                            "single quotes hold one character; put a string in double quotes");
        return;
    }
    token->kind = CIR_TOKEN_INT;
    token->value.integer = quoted.last;
    token->hash = cir_hash_more('\'', quoted.bytes, quoted.size);
}

size_t cir_cplus_unseen_length(const char *text)
{
    int32_t character = 0;
    const size_t length = decode(text, &character);
    const utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF ? length : 0;
}

// The rest of a string that a curly quote has opened, which would otherwise be read as code.
static void skip_curly_string(CirCplusScanner *scanner)
{
    int32_t character = 0;
    while (strchr("\r\n", scanner->at[0]) == NULL && character != '"' &&
           !is_curly_quote(character)) {
        cir_cplus_scan_over(scanner, decode(scanner->at, &character));
    }
}

static void skip_rest_of_word(CirCplusScanner *scanner)
{
    while (cir_cplus_is_word_byte(scanner->at[0]) || (unsigned char)scanner->at[0] >= 0x80) {
        cir_cplus_scan_over(scanner, 1);
    }
}

void cir_cplus_scan_stray(CirCplusScanner *scanner)
{
    const char *text = scanner->at;
    int32_t character = 0;
    int length = (int)decode(text, &character);
    cir_cplus_scan_over(scanner, (size_t)length);

    const utf8proc_category_t category = utf8proc_category(character);
    const char *cause = "has no meaning in C+";
    if (is_curly_quote(character)) {
        cause = "is a curly quote, as word processors write; type a straight \"";
        skip_curly_string(scanner);
    } else if (category == UTF8PROC_CATEGORY_PD || character == 0x2212) {
        cause = "is a typographic dash, as word processors write; type a plain -";
    } else if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_MN) {
        cause = "cannot be in a name, which has only ASCII letters, digits and _";
        skip_rest_of_word(scanner);
    } else if (category == UTF8PROC_CATEGORY_CC) {
        cause = "is a control character; delete it";
        length = 0;
    } else if (character >= 0x80) {
        cause = "is not ASCII, so it can only be in a string or a comment";
    }

    if (scanner->stray_line == scanner->start.line) {
        return;
    }
    scanner->stray_line = scanner->start.line;
    cir_cplus_add_error(scanner->report, CIR_ERROR_SYNTAX, scanner->start, "%.*s%sU+%04X%s %s",
                        length, text, length > 0 ? " (" : "", (unsigned)character,
                        length > 0 ? ")" : "", cause);
}
