#include "compile/map/source/scanner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define LINE_ENDS "\r\n"
#define SPACES BLANKS LINE_ENDS

enum {
    LONGEST_QUOTATION = 32, // In a message.
    QUOTES_IN_A_PAIR = 4,
    LONGEST_LOOK_AHEAD = 4096,
};

CirMapScanner cir_map_scanner(CirCompileJob *job, CirSource source, bool is_lump)
{
    // DOS ends a file with Control-Z, and compilers end a lump with a zero.
    const char *end = source.bytes + source.size;
    while (end > source.bytes && (end[-1] == '\0' || end[-1] == '\x1A')) {
        end--;
    }
    return (CirMapScanner){
        .job = job,
        .at = source.bytes,
        .end = end,
        .line = 1,
        .is_lump = is_lump,
        .counted_to = source.bytes,
        .column = 1,
    };
}

static bool is_one_of(char character, const char *set)
{
    return character != '\0' && strchr(set, character) != NULL;
}

static void advance(CirMapScanner *scanner)
{
    const char character = *scanner->at++;
    if (character == '\n' || (character == '\r' && *scanner->at != '\n')) {
        scanner->line++;
        scanner->counted_to = scanner->at;
        scanner->column = 1;
    }
}

static void advance_to(CirMapScanner *scanner, const char *target)
{
    while (scanner->at < target && scanner->at < scanner->end) {
        advance(scanner);
    }
}

char cir_map_scan_peek(CirMapScanner *scanner)
{
    while (scanner->at < scanner->end) {
        const char *at = scanner->at;
        if (*at == ' ' || (*at >= '\t' && *at <= '\r')) {
            advance(scanner);
        } else if (*at == ';' || (at[0] == '/' && at[1] == '/')) {
            scanner->at += strcspn(at, LINE_ENDS);
        } else if (at[0] == '/' && at[1] == '*') {
            const char *close = strstr(at + 2, "*/");
            advance_to(scanner, close != NULL ? close + 2 : scanner->end);
        } else {
            // A zero byte before the end is damage, and must not pass for the end.
            return (char)(*at != '\0' ? *at : '\x7F');
        }
    }
    return '\0';
}

CirPlace cir_map_scan_place(CirMapScanner *scanner)
{
    cir_map_scan_peek(scanner);
    for (; scanner->counted_to < scanner->at; scanner->counted_to++) {
        scanner->column += cir_byte_starts_character(*scanner->counted_to);
    }
    return scanner->is_lump ? (CirPlace){0} : (CirPlace){scanner->line, scanner->column};
}

static bool fail_cut_off(CirMapScanner *scanner)
{
    CirCompileJob *job = scanner->job;
    if (scanner->is_lump) {
        return cir_report(job->diagnostics, CIR_ERROR_FORMAT, CIR_IN_FILE(job->path),
                          "the list of entities is cut off; compile or copy the map again");
    }

    // The end of the last line does not start another.
    advance_to(scanner, scanner->end);
    CirPlace place = cir_map_scan_place(scanner);
    if (place.column == 1 && place.line > 1) {
        place.line--;
    }
    return cir_report(job->diagnostics, CIR_ERROR_SYNTAX, ((CirPosition){job->path, place}),
                      "the file is cut off: it ends inside %s that starts on line %u; save or copy "
                      "it again",
                      scanner->inside, scanner->inside_line);
}

bool cir_map_scan_fail(CirMapScanner *scanner, const char *expected)
{
    CirCompileJob *job = scanner->job;
    const CirPosition position = {job->path, cir_map_scan_place(scanner)};
    const size_t length = strcspn(scanner->at, SPACES);

    // What touches the end may be the first half of something good.
    if (scanner->inside != NULL && scanner->at + length >= scanner->end) {
        return fail_cut_off(scanner);
    }

    char found[LONGEST_QUOTATION + 1] = {0};
    for (size_t i = 0; i < CIR_MIN(CIR_MAX(length, 1), LONGEST_QUOTATION); i++) {
        found[i] = (char)((uint8_t)scanner->at[i] >= ' ' ? scanner->at[i] : '?');
    }
    cir_text_replace_broken(found, strlen(found));
    return cir_report(job->diagnostics, CIR_ERROR_SYNTAX, position, "%sexpected %s, but found `%s`",
                      scanner->is_lump ? "the list of entities is damaged: " : "", expected, found);
}

bool cir_map_scan_accept(CirMapScanner *scanner, char character)
{
    const bool is_next = cir_map_scan_peek(scanner) == character;
    scanner->at += is_next;
    return is_next;
}

bool cir_map_scan_accept_word(CirMapScanner *scanner, const char *word)
{
    const size_t length = strlen(word);
    const bool is_next = cir_map_scan_peek(scanner) == word[0] &&
                         strncmp(scanner->at, word, length) == 0 &&
                         is_one_of(scanner->at[length], SPACES "{/");
    scanner->at += is_next ? length : 0;
    return is_next;
}

bool cir_map_scan_expect(CirMapScanner *scanner, char character)
{
    const char quoted[] = {'`', character, '`', '\0'};
    return cir_map_scan_accept(scanner, character) || cir_map_scan_fail(scanner, quoted);
}

// Gives what follows the number at `text`, or NULL if there is none.
static const char *read_number(const char *text, double *number)
{
    if (!is_one_of(*text, "0123456789-+.nNiI")) {
        return NULL;
    }

    char *end;
    *number = strtod(text, &end);
    if (end == text) {
        return NULL;
    }

    if (*end == '#') {
        *number = NAN;
        end += strcspn(end, SPACES ")]");
    }
    return *end == ' ' || *end == '\0' || is_one_of(*end, SPACES "()[]}/;\x1A") ? end : NULL;
}

bool cir_map_scan_has_number(CirMapScanner *scanner)
{
    double number;
    return cir_map_scan_peek(scanner) != '\0' && read_number(scanner->at, &number) != NULL;
}

bool cir_map_scan_line_has_number(const CirMapScanner *scanner)
{
    double number;
    return read_number(scanner->at + strspn(scanner->at, BLANKS), &number) != NULL;
}

bool cir_map_scan_numbers(CirMapScanner *scanner, double *numbers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        cir_map_scan_peek(scanner);
        const char *end = read_number(scanner->at, &numbers[i]);
        if (end == NULL) {
            return cir_map_scan_fail(scanner, "a number");
        }
        scanner->at = end;
    }
    return true;
}

bool cir_map_scan_tuple(CirMapScanner *scanner, double *numbers, uint32_t count)
{
    return cir_map_scan_expect(scanner, '(') && cir_map_scan_numbers(scanner, numbers, count) &&
           cir_map_scan_expect(scanner, ')');
}

static uint32_t count_quotes_in_line(const char *text)
{
    uint32_t count = 0;
    for (size_t i = 0; i < LONGEST_LOOK_AHEAD && text[i] != '\0'; i++) {
        if (is_one_of(text[i], LINE_ENDS)) {
            break;
        }
        count += text[i] == '"';
    }
    return count;
}

// Editors disagree. Some put a backslash before a quote in a value, some leave the quote bare, and
// all let a path end in a backslash. So what follows the quote decides.
static bool closes_value(const char *quote)
{
    const char *next = quote + 1 + strspn(quote + 1, BLANKS);
    const bool ends_pair = is_one_of(*next, "{}/;");
    if (*next == '\0' || is_one_of(*next, LINE_ENDS)) {
        return true;
    }
    if (quote[-1] == '\\') {
        return ends_pair && count_quotes_in_line(next) == 0;
    }

    const bool is_before_key = *next == '"' && next > quote + 1;
    return ends_pair || is_before_key || count_quotes_in_line(next) % QUOTES_IN_A_PAIR == 0;
}

// A value may run over several lines, but not into one that starts a pair or is a lone brace.
static bool runs_into_next_item(const char *line_end)
{
    const char *next = line_end + 1 + strspn(line_end + 1, BLANKS);
    if (is_one_of(*next, "{}")) {
        return is_one_of(next[1], LINE_ENDS);
    }
    return *next == '"' && count_quotes_in_line(next) >= QUOTES_IN_A_PAIR;
}

static char *copy_unescaped(CirArena *arena, const char *start, const char *end)
{
    char *text = cir_arena_push(arena, (size_t)(end - start) + 1);
    for (char *to = text; text != NULL && start < end; start++) {
        const bool is_escape = start[0] == '\\' && start[1] == '"' && start + 1 < end;
        if (!is_escape && *start != '\r') {
            *to++ = *start;
        }
    }
    return text;
}

bool cir_map_scan_quoted(CirMapScanner *scanner, bool is_key, const char **text)
{
    CirCompileJob *job = scanner->job;
    if (cir_map_scan_peek(scanner) != '"') {
        return cir_map_scan_fail(scanner, is_key ? "a key in quotes" : "a value in quotes");
    }

    const char *start = scanner->at + 1;
    for (const char *at = start; at < scanner->end; at++) {
        if (*at == '"' && (is_key || closes_value(at))) {
            advance_to(scanner, at + 1);
            *text = copy_unescaped(job->arena, start, at);
            return *text != NULL || cir_report_memory(job->diagnostics);
        }

        const bool ends_line = is_one_of(*at, LINE_ENDS) && at + 1 < scanner->end;
        if (ends_line && (is_key || runs_into_next_item(at))) {
            const CirPosition position = {job->path, cir_map_scan_place(scanner)};
            return cir_report(job->diagnostics, CIR_ERROR_SYNTAX, position,
                              "%s has no closing quote", is_key ? "a key" : "a value");
        }
    }
    return fail_cut_off(scanner);
}

// Whether what places a texture starts here, so that its name is over.
static bool starts_placement(const char *text)
{
    double number;
    const bool is_comment = *text == ';' || strncmp(text, "//", 2) == 0;
    return *text == '\0' || is_comment || is_one_of(*text, LINE_ENDS "[(}") ||
           read_number(text, &number) != NULL;
}

bool cir_map_scan_name(CirMapScanner *scanner, CirMapSpan *name)
{
    const char first = cir_map_scan_peek(scanner);
    const char *start = scanner->at;
    if (first == '"') {
        const char *close = start + 1 + strcspn(start + 1, "\"" LINE_ENDS);
        scanner->at = close;
        *name = (CirMapSpan){start + 1, (size_t)(close - start - 1)};
        return cir_map_scan_expect(scanner, '"');
    }

    // A face with no texture goes straight on to its axes.
    if (first == '[' && is_one_of(start[1], BLANKS)) {
        *name = (CirMapSpan){start, 0};
        return true;
    }

    // Some editors write a name that has spaces without quotes.
    const char *end = start + strcspn(start, SPACES);
    for (const char *next = end + strspn(end, BLANKS); !starts_placement(next);) {
        end = next + strcspn(next, SPACES);
        next = end + strspn(end, BLANKS);
    }

    if (end == start || end >= scanner->end) {
        return end == start ? cir_map_scan_fail(scanner, "a texture's name")
                            : fail_cut_off(scanner);
    }
    scanner->at = end;
    *name = (CirMapSpan){start, (size_t)(end - start)};
    return true;
}

uint32_t cir_map_scan_texture_mark(CirMapScanner *scanner)
{
    const char *comment = scanner->at + strspn(scanner->at, BLANKS);
    const size_t opening = *comment == ';' ? 1 : strspn(comment, "/");
    const char *mark = comment + opening;
    if (opening == 0 || strncmp(mark, "TX", 2) != 0 || !is_one_of(mark[2], "12")) {
        return 0;
    }

    scanner->at = mark + strcspn(mark, LINE_ENDS);
    return (uint32_t)(mark[2] - '0');
}
