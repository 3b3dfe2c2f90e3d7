#include "cli/extract/tokens.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#define SPACES " \t\r\n\f\v"
#define HEX_DIGITS "0123456789abcdefABCDEF"
#define WORD_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define NOTE_MARK "Translators:"

typedef struct Scanner {
    CirArena *arena;
    bool is_lua;
    const char *at;
    uint32_t line;
    CirBuffer text;

    const char *note;
    uint32_t note_line; // Its last.
    bool is_in_note;    // No token has come since, so another comment goes on with it.
} Scanner;

static bool is_at(const Scanner *scanner, const char *text)
{
    return strncmp(scanner->at, text, strlen(text)) == 0;
}

static void advance(Scanner *scanner, size_t count)
{
    for (; count > 0 && *scanner->at != '\0'; count--) {
        scanner->line += *scanner->at++ == '\n';
    }
}

// Keeps all up to `ending`, with plain line breaks, and steps over that.
static void read_until(Scanner *scanner, const char *ending, size_t ending_length)
{
    while (*scanner->at != '\0' && strncmp(scanner->at, ending, ending_length) != 0) {
        cir_buffer_write(&scanner->text, scanner->at, *scanner->at != '\r');
        advance(scanner, 1);
    }
    advance(scanner, ending[0] == '\n' ? 0 : ending_length);
}

// Lua's `[[ ]]` and `[==[ ]==]`. False if none starts here.
static bool read_long_brackets(Scanner *scanner)
{
    char ending[32];
    const size_t level = *scanner->at == '[' ? strspn(scanner->at + 1, "=") : sizeof ending;
    if (!scanner->is_lua || level + 2 > sizeof ending || scanner->at[level + 1] != '[') {
        return false;
    }

    memset(ending, '=', sizeof ending);
    ending[0] = ']';
    ending[level + 1] = ']';
    advance(scanner, level + 2);
    advance(scanner, is_at(scanner, "\r\n") ? 2 : is_at(scanner, "\n"));
    read_until(scanner, ending, level + 2);
    return true;
}

static void keep_note(Scanner *scanner, uint32_t first_line)
{
    const char *words = cir_buffer_text(&scanner->text);
    words += strspn(words, "-/*" SPACES);
    const bool is_start = strncmp(words, NOTE_MARK, strlen(NOTE_MARK)) == 0 ||
                          strncmp(words, "TRANSLATORS:", strlen(NOTE_MARK)) == 0;
    if (!is_start && !(scanner->is_in_note && first_line == scanner->note_line + 1)) {
        return;
    }

    words += is_start ? strlen(NOTE_MARK) + strspn(words + strlen(NOTE_MARK), SPACES) : 0;
    int length = (int)strlen(words);
    while (length > 0 && strchr(SPACES, words[length - 1]) != NULL) {
        length--;
    }

    const char *note = cir_arena_format(scanner->arena, "%s%s%.*s", is_start ? "" : scanner->note,
                                        is_start ? "" : "\n", length, words);
    scanner->note = note == NULL ? "" : note;
    scanner->note_line = scanner->line;
    scanner->is_in_note = true;
}

static bool read_comment(Scanner *scanner)
{
    const bool is_block = !scanner->is_lua && is_at(scanner, "/*");
    if (!is_block && !is_at(scanner, scanner->is_lua ? "--" : "//")) {
        return false;
    }

    const uint32_t first_line = scanner->line;
    cir_buffer_clear(&scanner->text);
    advance(scanner, 2);
    if (is_block) {
        read_until(scanner, "*/", 2);
    } else if (!read_long_brackets(scanner)) {
        read_until(scanner, "\n", 1);
    }
    keep_note(scanner, first_line);
    return true;
}

static uint32_t read_number(Scanner *scanner, int base, size_t most_digits)
{
    char digits[9] = "";
    const size_t length = strspn(scanner->at, base == 16 ? HEX_DIGITS : "0123456789");
    memcpy(digits, scanner->at, CIR_MIN(length, most_digits));
    advance(scanner, strlen(digits));
    return (uint32_t)strtoul(digits, NULL, base);
}

// Lua's `\u{e9}` or C's `\u00e9`, from after the letter.
static void read_code_point(Scanner *scanner, size_t digit_count)
{
    const bool has_braces = is_at(scanner, "{");
    advance(scanner, has_braces);
    const uint32_t code_point = read_number(scanner, 16, has_braces ? 8 : digit_count);
    advance(scanner, has_braces);

    utf8proc_uint8_t bytes[4];
    const utf8proc_ssize_t length = utf8proc_encode_char((utf8proc_int32_t)code_point, bytes);
    cir_buffer_write(&scanner->text, bytes, (size_t)length);
}

// From after the backslash.
static void read_escape(Scanner *scanner)
{
    static const char letters[] = "ntrabfv";
    static const char meanings[] = "\n\t\r\a\b\f\v";

    advance(scanner, is_at(scanner, "\r\n"));
    const char letter = *scanner->at;
    const bool is_digit = letter >= '0' && letter <= '9';
    const char *known = letter == '\0' ? NULL : strchr(letters, letter);
    advance(scanner, !is_digit);

    if (letter == 'z') {
        advance(scanner, strspn(scanner->at, SPACES));
    } else if (letter == 'u' || letter == 'U') {
        read_code_point(scanner, letter == 'u' ? 4 : 8);
    } else if (letter == 'x' || is_digit) {
        const uint32_t byte = is_digit ? read_number(scanner, scanner->is_lua ? 10 : 8, 3)
                                       : read_number(scanner, 16, 2);
        cir_buffer_write(&scanner->text, &(uint8_t){(uint8_t)byte}, 1);
    } else {
        cir_buffer_write(&scanner->text, known != NULL ? &meanings[known - letters] : &letter, 1);
    }
}

static void read_quoted(Scanner *scanner)
{
    const char quote = *scanner->at++;
    while (*scanner->at != quote && *scanner->at != '\n' && *scanner->at != '\0') {
        if (*scanner->at++ == '\\') {
            read_escape(scanner);
        } else {
            cir_buffer_write(&scanner->text, scanner->at - 1, 1);
        }
    }
    advance(scanner, 1);
}

static CirScriptTokenKind read_text(Scanner *scanner)
{
    cir_buffer_clear(&scanner->text);
    if (*scanner->at == '\0') {
        return CIR_SCRIPT_END;
    }
    if (*scanner->at == '"' || *scanner->at == '\'') {
        read_quoted(scanner);
        return CIR_SCRIPT_STRING;
    }
    if (read_long_brackets(scanner)) {
        return CIR_SCRIPT_STRING;
    }

    const size_t word_length = strspn(scanner->at, WORD_BYTES);
    const size_t length = word_length > 0 ? word_length : 1U + is_at(scanner, "..");
    cir_buffer_write(&scanner->text, scanner->at, length);
    advance(scanner, length);
    return word_length > 0 ? CIR_SCRIPT_WORD : CIR_SCRIPT_SIGN;
}

static bool read_token(Scanner *scanner, CirScriptToken *token)
{
    do {
        advance(scanner, strspn(scanner->at, SPACES));
    } while (read_comment(scanner));

    scanner->is_in_note = false;
    token->line = scanner->line;
    token->note = scanner->line <= scanner->note_line + 1 ? scanner->note : "";
    token->kind = read_text(scanner);
    token->text = cir_arena_copy_string(scanner->arena, cir_buffer_text(&scanner->text));
    return token->text != NULL && !scanner->text.failed;
}

bool cir_script_tokens_read(CirArena *arena, const char *text, bool is_lua, CirScriptTokens *tokens)
{
    Scanner scanner = {arena, is_lua, text, 1, {.heap = arena->heap}, ""};
    CirScriptToken *token = NULL;
    bool is_read = false;
    do {
        token = CIR_ARRAY_PUSH(arena->heap, *tokens);
        is_read = token != NULL && read_token(&scanner, token);
    } while (is_read && token->kind != CIR_SCRIPT_END);

    cir_buffer_free(&scanner.text);
    return is_read;
}
