#include "compile/uses/literals.h"

#include <ctype.h>
#include <string.h>

#include "base/sjson.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define SPACES " \t\r\n"

enum {
    LONGEST_PATH = 1000
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

CirLiterals cir_literals_open(CirSource source, CirSyntax syntax)
{
    const size_t start = starts_with(source.bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    return (CirLiterals){source, syntax, start, .placed_offset = start, .place = {1, 1}};
}

static CirPlace place_of(CirLiterals *literals, size_t offset)
{
    for (; literals->placed_offset < offset; literals->placed_offset++) {
        const char *byte = literals->source.bytes + literals->placed_offset;
        if (byte[0] == '\n' || (byte[0] == '\r' && byte[1] != '\n')) {
            literals->place = (CirPlace){literals->place.line + 1, 1};
        } else {
            literals->place.column += cir_byte_starts_character(*byte);
        }
    }
    return literals->place;
}

// Moves past the next `end` from `skipped` bytes on. Gives where that starts.
static size_t pass(CirLiterals *literals, size_t skipped, const char *end)
{
    const char *text = literals->source.bytes + literals->offset + skipped;
    while (*text != '\0' && !(*text == end[0] && starts_with(text, end))) {
        text++;
    }

    const size_t offset = (size_t)(text - literals->source.bytes);
    literals->offset = offset + (*text == '\0' ? 0 : strlen(end));
    return offset;
}

// Gives where the line ends. Old Mac files end one with a carriage return alone.
static size_t pass_line(CirLiterals *literals)
{
    const char *bytes = literals->source.bytes;
    const size_t end = literals->offset + strcspn(bytes + literals->offset, "\r\n");
    literals->offset = end + (bytes[end] != '\0');
    return end;
}

// The length of Lua's `[[` or `[==[`, or 0.
static size_t long_bracket_length(const char *text)
{
    const size_t level = text[0] == '[' ? strspn(text + 1, "=") : 0;
    return text[0] == '[' && text[1 + level] == '[' ? level + 2 : 0;
}

static size_t pass_long_bracket(CirLiterals *literals, size_t length)
{
    const char *signs = literals->source.bytes + literals->offset + 1;
    return pass(literals, length, cir_path_format("]%.*s]", (int)length - 2, signs).text);
}

static bool pass_comment(CirLiterals *literals)
{
    const char *text = literals->source.bytes + literals->offset;
    const CirSyntax syntax = literals->syntax;
    const bool is_like_c = syntax == CIR_SYNTAX_SJSON || syntax == CIR_SYNTAX_C;

    if (syntax == CIR_SYNTAX_LUA && starts_with(text, "--")) {
        literals->offset += 2;
        const size_t length = long_bracket_length(text + 2);
        (void)(length > 0 ? pass_long_bracket(literals, length) : pass_line(literals));
    } else if (syntax == CIR_SYNTAX_XML && starts_with(text, "<!--")) {
        pass(literals, 4, "-->");
    } else if ((is_like_c || syntax == CIR_SYNTAX_MAP) && starts_with(text, "//")) {
        pass_line(literals);
    } else if (is_like_c && starts_with(text, "/*")) {
        pass(literals, 2, "*/");
    } else {
        return false;
    }
    return true;
}

static bool opens_string(const CirLiterals *literals, char byte)
{
    switch (literals->syntax) {
    case CIR_SYNTAX_XML:
        return literals->is_in_tag && (byte == '"' || byte == '\'');
    case CIR_SYNTAX_C:
    case CIR_SYNTAX_LUA:
        return byte == '"' || byte == '\'';
    default:
        return byte == '"';
    }
}

// A string that is not closed ends with its line.
static void read_quoted(CirLiterals *literals, CirLiteral *literal)
{
    const char *bytes = literals->source.bytes;
    const char quote = bytes[literals->offset];
    const bool is_xml = literals->syntax == CIR_SYNTAX_XML;
    const bool has_escapes = !is_xml && literals->syntax != CIR_SYNTAX_MAP;

    size_t end = literals->offset + 1;
    while (bytes[end] != quote && bytes[end] != '\0' && (is_xml || bytes[end] != '\n')) {
        end += has_escapes && bytes[end] == '\\' && bytes[end + 1] != '\0' ? 2 : 1;
    }

    literal->offset = literals->offset + 1;
    literal->length = end - literal->offset;
    literal->quote = (char)(has_escapes ? quote : 0);
    literals->offset = end + (bytes[end] == quote);
}

static bool read_string(CirLiterals *literals, CirLiteral *literal)
{
    const char *text = literals->source.bytes + literals->offset;
    const size_t bracket = literals->syntax == CIR_SYNTAX_LUA ? long_bracket_length(text) : 0;

    if (bracket > 0) {
        literal->offset = literals->offset + bracket;
        literal->length = pass_long_bracket(literals, bracket) - literal->offset;
    } else if (literals->syntax == CIR_SYNTAX_SJSON && starts_with(text, "\"\"\"")) {
        literal->offset = literals->offset + 3;
        literal->length = pass(literals, 3, "\"\"\"") - literal->offset;
    } else if (opens_string(literals, text[0])) {
        read_quoted(literals, literal);
    } else {
        return false;
    }
    return true;
}

static void describe(CirLiterals *literals, size_t start, CirLiteral *literal)
{
    const char *bytes = literals->source.bytes;
    const char *next = bytes + literals->offset + strspn(bytes + literals->offset, SPACES);
    size_t before = start;
    while (before > 0 && isspace((unsigned char)bytes[before - 1])) {
        before--;
    }

    const char *join = literals->syntax == CIR_SYNTAX_LUA ? ".." : "+";
    const bool can_join = literals->syntax == CIR_SYNTAX_LUA || literals->syntax == CIR_SYNTAX_C;
    literal->place = place_of(literals, start);
    literal->key_offset = literals->key_offset;
    literal->key_length = literals->key_length;
    literal->is_key = literals->syntax == CIR_SYNTAX_SJSON && (*next == '=' || *next == ':');
    literal->precedes_more = can_join && starts_with(next, join);
    literal->follows_more = can_join && before > 0 && bytes[before - 1] == join[0];

    // In SJSON, a key holds for every item of its list.
    if (literal->is_key) {
        literals->key_offset = literal->offset;
        literals->key_length = literal->length;
    } else if (literals->syntax != CIR_SYNTAX_SJSON) {
        literals->key_length = 0;
    }
}

static void pass_other(CirLiterals *literals)
{
    const char *text = literals->source.bytes + literals->offset;
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }

    if (length > 0) {
        literals->key_offset = literals->offset;
        literals->key_length = length;
    } else if (text[0] == '<' || text[0] == '>') {
        literals->is_in_tag = text[0] == '<';
    }
    literals->offset += CIR_MAX(length, 1);
}

static bool names_file(const char *keyword)
{
    static const char *const keywords[] = {"mtllib", "map_", "Map_", "bump",
                                           "norm",   "disp", "refl"};
    for (uint32_t i = 0; i < CIR_COUNT(keywords); i++) {
        if (starts_with(keyword, keywords[i])) {
            return true;
        }
    }
    return false;
}

static bool next_statement(CirLiterals *literals, CirLiteral *literal)
{
    const char *bytes = literals->source.bytes;
    while (bytes[literals->offset] != '\0') {
        const size_t key = literals->offset + strspn(bytes + literals->offset, " \t");
        size_t end = pass_line(literals);
        if (!names_file(bytes + key)) {
            continue;
        }

        const size_t key_length = strcspn(bytes + key, SPACES);
        const size_t start = key + key_length + strspn(bytes + key + key_length, " \t");
        while (end > start && isspace((unsigned char)bytes[end - 1])) {
            end--;
        }
        *literal = (CirLiteral){start, end - start, place_of(literals, start), 0, key, key_length};
        return true;
    }
    return false;
}

bool cir_literals_next(CirLiterals *literals, CirLiteral *literal)
{
    if (literals->syntax == CIR_SYNTAX_WAVEFRONT) {
        return next_statement(literals, literal);
    }

    *literal = (CirLiteral){0};
    while (literals->source.bytes[literals->offset] != '\0') {
        const size_t start = literals->offset;
        if (read_string(literals, literal)) {
            describe(literals, start, literal);
            return true;
        }
        if (!pass_comment(literals)) {
            pass_other(literals);
        }
    }
    return false;
}

bool cir_literal_has_key(const CirLiterals *literals, const CirLiteral *literal, const char *key)
{
    return literal->key_length == strlen(key) &&
           starts_with(literals->source.bytes + literal->key_offset, key);
}

static void ignore(void *context, const CirError *error)
{
    (void)context;
    (void)error;
}

static CirPath undo_json_escapes(const char *text)
{
    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    CirDiagnostics quiet = {.receive = ignore};

    const CirPath quoted = cir_path_format("\"%s\"", text);
    const CirSource source = {"", quoted.text, strlen(quoted.text)};
    const CirNode *node = cir_sjson_parse_value(&arena, source, &quiet);
    const CirPath plain = cir_path_format("%s", node == NULL ? "" : node->text);
    cir_arena_free(&arena);
    return plain;
}

// `escapes` has pairs, each of an escape and the one character that it stands for.
static void undo_escapes(char *text, const char *const *escapes)
{
    char *to = text;
    for (const char *from = text; *from != '\0';) {
        const char *const *pair = escapes;
        while (*pair != NULL && !starts_with(from, *pair)) {
            pair += 2;
        }
        *to++ = *(*pair == NULL ? from : pair[1]);
        from += *pair == NULL ? 1 : strlen(*pair);
    }
    *to = '\0';
}

CirPath cir_literal_decode(const CirLiterals *literals, const CirLiteral *literal, size_t length)
{
    static const char *const of_xml[] = {"&amp;", "&", "&apos;", "'", "&quot;", "\"",
                                         "&lt;",  "<", "&gt;",   ">", NULL};
    static const char *const of_code[] = {"\\\\", "\\", "\\'", "'", "\\\"", "\"", NULL};

    const char *bytes = literals->source.bytes + literal->offset;
    if (length > LONGEST_PATH || memchr(bytes, '\n', length) != NULL) {
        return (CirPath){""};
    }

    CirPath text = cir_path_format("%.*s", (int)length, bytes);
    const bool has_escapes = literal->quote != 0 && strchr(text.text, '\\') != NULL;
    if (literals->syntax == CIR_SYNTAX_XML) {
        undo_escapes(text.text, of_xml);
    } else if (has_escapes && literals->syntax == CIR_SYNTAX_SJSON) {
        text = undo_json_escapes(text.text);
    } else if (has_escapes) {
        undo_escapes(text.text, of_code);
    }
    return text;
}
