#include "compile/shader/glsl_tokens.h"

#include <stdlib.h>
#include <string.h>

// Reads `#line 12 "path"`, which describes the line after it.
static void follow_line_directive(const CirGlslFiles *files, const char *directive,
                                  CirGlslToken *cursor)
{
    char *after = NULL;
    cursor->line = (uint32_t)strtoul(directive + strlen("#line"), &after, 10) - 1;
    if (strncmp(after, " \"", 2) == 0) {
        const char *path = after + 2;
        const CirGlslFile *file = cir_glsl_files_find(files, path, strcspn(path, "\"\n"));
        cursor->file = file == NULL ? cursor->file : file;
    }
}

static uint32_t word_length(const char *text)
{
    uint32_t length = 0;
    while (cir_glsl_is_word_character(text[length])) {
        length++;
    }
    return length;
}

bool cir_glsl_tokens_scan(CirGlslTokens *tokens, const CirGlslFiles *files, const char *text)
{
    *tokens = (CirGlslTokens){.files = files};
    CirGlslToken cursor = {.file = files->main, .line = 1};

    while (*text != '\0') {
        if (*text == '#') {
            if (strncmp(text, "#line", strlen("#line")) == 0) {
                follow_line_directive(files, text, &cursor);
            }
            text += strcspn(text, "\n");
            continue;
        }

        cursor.text = text;
        cursor.length = CIR_MAX(word_length(text), 1);
        cursor.line += *text == '\n';
        cursor.parentheses += (*text == '(') - (*text == ')');
        cursor.braces -= *text == '}';
        if (cir_glsl_is_word_character(*text) || strchr("{};", *text) != NULL) {
            CirGlslToken *token = CIR_ARRAY_PUSH(files->job->heap, tokens->list);
            if (token == NULL) {
                return cir_report_memory(files->job->diagnostics);
            }
            *token = cursor;
        }
        cursor.braces += *text == '{';
        text += cursor.length;
    }
    return true;
}

void cir_glsl_tokens_free(CirGlslTokens *tokens)
{
    if (tokens->files != NULL) {
        CIR_ARRAY_FREE(tokens->files->job->heap, tokens->list);
    }
}

static bool token_is(const CirGlslToken *token, const char *text)
{
    return strncmp(token->text, text, token->length) == 0 && text[token->length] == '\0';
}

static const CirGlslToken *end_of(const CirGlslTokens *tokens)
{
    return tokens->list.items + tokens->list.count;
}

const CirGlslToken *cir_glsl_find_global(const CirGlslTokens *tokens, const char *name)
{
    for (uint32_t i = 0; i < tokens->list.count; i++) {
        const CirGlslToken *token = &tokens->list.items[i];
        if (token->braces == 0 && token->parentheses == 0 && token_is(token, name)) {
            return token;
        }
    }
    return NULL;
}

static bool is_block(const CirGlslTokens *tokens, const CirGlslToken *token)
{
    return token != NULL && token + 1 < end_of(tokens) && token_is(token + 1, "{");
}

// Looks between a block's braces, either among its members or among their qualifiers.
static const CirGlslToken *find_in_block(const CirGlslTokens *tokens, const CirGlslToken *block,
                                         const char *name, int32_t parentheses)
{
    if (!is_block(tokens, block)) {
        return NULL;
    }

    for (const CirGlslToken *token = block + 2; token < end_of(tokens) && token->braces > 0;
         token++) {
        if (token->parentheses == parentheses && token_is(token, name)) {
            return token;
        }
    }
    return NULL;
}

const CirGlslToken *cir_glsl_find_member(const CirGlslTokens *tokens, const CirGlslToken *block,
                                         const char *name)
{
    return find_in_block(tokens, block, name, 0);
}

static bool starts_with_any(const CirGlslToken *token, const char *prefixes)
{
    while (*prefixes != '\0') {
        const size_t length = strcspn(prefixes, " ");
        if (token->length >= length && strncmp(token->text, prefixes, length) == 0) {
            return true;
        }
        prefixes += length + strspn(prefixes + length, " ");
    }
    return false;
}

const CirGlslToken *cir_glsl_find_use(const CirGlslTokens *tokens, const char *prefixes)
{
    for (uint32_t i = 0; i < tokens->list.count; i++) {
        if (starts_with_any(&tokens->list.items[i], prefixes)) {
            return &tokens->list.items[i];
        }
    }
    return NULL;
}

bool cir_glsl_has_location(const CirGlslTokens *tokens, const CirGlslToken *global)
{
    if (global == NULL) {
        return false;
    }

    for (const CirGlslToken *token = global; token > tokens->list.items;) {
        token--;
        if (token_is(token, ";") || token_is(token, "}")) {
            break;
        }
        if (token->parentheses == 1 && token_is(token, "location")) {
            return true;
        }
    }
    return find_in_block(tokens, global, "location", 1) != NULL;
}

// Of all that ends in a brace, only a function needs no semicolon.
static bool closes_a_function(const CirGlslTokens *tokens, const CirGlslToken *close)
{
    const CirGlslToken *open = close;
    while (open > tokens->list.items && (open->braces > 0 || !token_is(open, "{"))) {
        open--;
    }
    if (open == tokens->list.items) {
        return false;
    }

    const char *before = open[-1].text;
    return memchr(before, ')', (size_t)(open->text - before)) != NULL;
}

static bool ends_a_declaration(const CirGlslTokens *tokens, const CirGlslToken *token)
{
    return token->braces == 0 && token->parentheses == 0 &&
           (token_is(token, ";") || (token_is(token, "}") && closes_a_function(tokens, token)));
}

// The file's last token if it is unfinished, or else NULL.
static const CirGlslToken *find_unfinished_end(const CirGlslTokens *tokens, const CirGlslFile *file)
{
    const CirGlslToken *last = NULL;
    for (uint32_t i = 0; i < tokens->list.count; i++) {
        const CirGlslToken *token = &tokens->list.items[i];
        if (token->file != file) {
            continue;
        }
        if (last == NULL && i > 0 && !ends_a_declaration(tokens, token - 1)) {
            return NULL;
        }
        last = token;
    }
    return last == NULL || ends_a_declaration(tokens, last) ? NULL : last;
}

const CirGlslToken *cir_glsl_find_unfinished_include(const CirGlslTokens *tokens)
{
    const CirGlslToken *first = NULL;
    for (const CirGlslFile *file = tokens->files->main->next; file != NULL; file = file->next) {
        const CirGlslToken *end = find_unfinished_end(tokens, file);
        if (end != NULL && (first == NULL || end < first)) {
            first = end;
        }
    }
    return first;
}

CirPosition cir_glsl_token_position(const CirGlslTokens *tokens, const CirGlslToken *token)
{
    if (token == NULL) {
        return CIR_IN_FILE(tokens->files->main->source.path);
    }
    return cir_glsl_position(token->file, token->line, token->text, token->length);
}
