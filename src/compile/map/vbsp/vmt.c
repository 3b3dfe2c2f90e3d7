#include "compile/map/vbsp/vmt.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "compile/map/words.h"
#include "platform/encoding.h"

#define SPACES " \t\r\n"

enum {
    DEEPEST_INCLUDE = 8
};

// A list in which the first with a key holds.
struct CirVmtPair {
    const char *key;
    const char *value;
    CirVmtPair *next;
};

typedef struct Parser {
    CirArena *arena;
    const char *at;
    bool is_out_of_memory;
} Parser;

static char peek(Parser *parser)
{
    parser->at += strspn(parser->at, SPACES);
    while (strncmp(parser->at, "//", 2) == 0) {
        parser->at += strcspn(parser->at, "\r\n");
        parser->at += strspn(parser->at, SPACES);
    }
    return *parser->at;
}

// Empty if a brace or the end is next.
static const char *read_word(Parser *parser)
{
    const bool is_quoted = peek(parser) == '"';
    const char *start = parser->at + is_quoted;
    const size_t length = strcspn(start, is_quoted ? "\"\r\n" : SPACES "{}\"");
    parser->at = start + length + (is_quoted && start[length] == '"');

    const char *word = cir_arena_copy(parser->arena, start, length);
    parser->is_out_of_memory |= word == NULL;
    return word != NULL ? word : "";
}

// A pair may be followed by a condition, such as `[$X360]` or `[!$X360]`.
static bool read_condition(Parser *parser)
{
    if (peek(parser) != '[') {
        return true;
    }

    const size_t length = strcspn(parser->at, "]\r\n");
    const CirPath text = cir_path_format("%.*s", (int)length, parser->at);
    parser->at += length + (parser->at[length] == ']');
    return (cir_words_find(text.text, "$win") != NULL) != (text.text[1] == '!');
}

static void read_pair(Parser *parser, const char *key, bool is_wanted, CirVmtPair **pairs)
{
    const CirVmtPair pair = {key, read_word(parser), *pairs};
    if (read_condition(parser) && is_wanted) {
        CirVmtPair *kept = cir_arena_copy(parser->arena, &pair, sizeof pair);
        parser->is_out_of_memory |= kept == NULL;
        *pairs = kept != NULL ? kept : *pairs;
    }
}

// Takes the pairs of the outer block, and of a patch's changes. The rest are proxies and fallbacks.
static CirVmtPair *read_pairs(Parser *parser)
{
    CirVmtPair *pairs = NULL;
    uint32_t depth = 0;
    bool is_change = false;
    for (char next = peek(parser); next != '\0'; next = peek(parser)) {
        if (next == '{' || next == '}') {
            parser->at++;
            depth = next == '{' ? depth + 1 : depth - (depth > 0);
            continue;
        }

        const char *key = read_word(parser);
        if (peek(parser) != '{') {
            read_pair(parser, key, depth == 1 || (depth == 2 && is_change), &pairs);
        } else if (depth == 1) {
            is_change = cir_words_match(key, "replace") || cir_words_match(key, "insert");
        }
    }
    return pairs;
}

bool cir_vmt_read(const CirVbspFiles *files, const char *name, CirVmt *vmt)
{
    CirCompileJob *job = files->job;
    CirVmtPair *first = NULL;
    CirVmtPair **end = &first;
    const char *path = cir_arena_format(job->arena, "materials/%s.vmt", name);
    *vmt = (CirVmt){0};
    if (path == NULL) {
        return cir_report_memory(job->diagnostics);
    }

    for (uint32_t depth = 0; depth < DEEPEST_INCLUDE; depth++) {
        CirVbspFile file;
        if (!cir_vbsp_files_read(files, path, &file)) {
            return false;
        }
        if (file.source.bytes == NULL ||
            !cir_encoding_to_utf8(job->arena, &file.source, &(CirError){0})) {
            break;
        }

        Parser parser = {job->arena, file.source.bytes};
        const char *shader = read_word(&parser);
        *end = read_pairs(&parser);
        const char *included = cir_vmt_value(&(CirVmt){.pairs = *end}, "include");
        if (parser.is_out_of_memory) {
            return cir_report_memory(job->diagnostics);
        }
        if (!cir_words_match(shader, "patch") || included == NULL) {
            *vmt = (CirVmt){.shader = shader, .pairs = first};
            return true;
        }

        while (*end != NULL) {
            end = &(*end)->next;
        }
        path = included;
    }

    vmt->missing = path;
    return true;
}

const char *cir_vmt_value(const CirVmt *vmt, const char *key)
{
    for (const CirVmtPair *pair = vmt->pairs; pair != NULL; pair = pair->next) {
        if (cir_words_match(pair->key, key)) {
            return pair->value;
        }
    }
    return NULL;
}

float cir_vmt_number(const CirVmt *vmt, const char *key, float fallback)
{
    const char *text = cir_vmt_value(vmt, key);
    const float number = text != NULL ? strtof(text, NULL) : fallback;
    return isfinite(number) ? number : fallback;
}

CirVec3 cir_vmt_color(const CirVmt *vmt, const char *key, CirVec3 fallback)
{
    const char *text = cir_vmt_value(vmt, key);
    if (text == NULL) {
        return fallback;
    }

    const float full = strchr(text, '{') != NULL ? 255 : 1;
    text += strspn(text, " [{");
    CirVec3 color;
    for (uint32_t i = 0; i < 3; i++) {
        char *end;
        const float shown = strtof(text, &end) / full;
        if (end == text || !(shown >= 0 && shown <= 16)) {
            return fallback;
        }
        color.raw[i] = powf(shown, 2.2f);
        text = end;
    }
    return color;
}
