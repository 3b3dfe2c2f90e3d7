#include "app/console/interpreter.h"

#include <ctype.h>
#include <string.h>

#include "app/console/arguments.h"
#include "app/console/vocabulary.h"
#include "app/socket/methods.h"
#include "base/context.h"
#include "base/source.h"
#include "cirrate/console.h"
#include "cirrate/lua.h"
#include "cirrate/variables.h"
#include "platform/files.h"

typedef struct Line {
    CirContext *context;
    CirArena arena;
    const char *text; // Without the blanks around it.
    const char *name; // The letters, digits, dots and underscores that it starts with.
    const char *rest; // What follows those, and any blanks.
    bool is_spaced;   // The name is a whole word.
    CirBuffer *answer;
} Line;

static void write_answer(const Line *line, const CirType *type, const void *value)
{
    const CirScalar *scalar = value;
    if (type->kind == CIR_KIND_VOID || (type->kind == CIR_KIND_TEXT && !scalar->text)) {
        return;
    }

    const size_t size_before = line->answer->size;
    if (type->kind == CIR_KIND_TEXT) {
        cir_buffer_write_text(line->answer, scalar->text);
    } else {
        cir_method_write_value(line->answer, type, value);
    }
    cir_buffer_write_text(line->answer, line->answer->size == size_before ? "" : "\n");
}

static bool is_nothing(const CirNode *tree)
{
    return tree == NULL || tree->kind == CIR_NODE_NULL;
}

static bool run_function(Line *line, const CirFunction *function, CirError *error)
{
    CirValue arguments[CIR_MAX_PARAMETERS];
    CirValue result;
    if (!cir_arguments_read(line->context, &line->arena, function, line->rest, arguments, error) ||
        !cir_method_call(line->context, function, arguments, &result, error)) {
        return false;
    }

    if (function->result->kind != CIR_KIND_TREE || !is_nothing(result.scalar.tree)) {
        write_answer(line, function->result, &result);
    }
    return true;
}

static bool run_variable(const Line *line, CirError *error)
{
    if (line->rest[0] == '\0') {
        const CirAny value = cir_variable_get(line->context, line->name);
        write_answer(line, &cir_type_any, &(CirValue){.any = value});
    } else {
        const char *value = line->rest[0] == '=' ? line->rest + 1 : line->rest;
        cir_console_set(line->context, line->name, value + strspn(value, CIR_BLANKS));
    }
    return !cir_call_take_error(line->context, error);
}

static bool starts_with_one_of(const char *text, const char *const *words)
{
    for (; *words != NULL; words++) {
        const size_t length = strlen(*words);
        if (strncmp(text, *words, length) == 0 && !isalnum((unsigned char)text[length])) {
            return true;
        }
    }
    return false;
}

// True for a lone word, and for `word word`. If Lua makes nothing of those, they were meant as a
// command, and the nearest one helps more than Lua's complaint does.
static bool looks_like_command(const Line *line)
{
    static const char *const openers[] = {"state", "cir", "return", "local",  "function",
                                          "if",    "for", "while",  "repeat", "do",
                                          "not",   "nil", NULL};
    static const char *const joiners[] = {"and", "or", NULL};

    const bool has_arguments =
        isalnum((unsigned char)line->rest[0]) && !starts_with_one_of(line->rest, joiners);
    return line->is_spaced && isalpha((unsigned char)line->name[0]) &&
           !starts_with_one_of(line->name, openers) && (line->rest[0] == '\0' || has_arguments);
}

static bool run_lua(const Line *line, const char *code, CirError *error)
{
    if (code == NULL) {
        return cir_fail_memory(error);
    }

    const CirNode *result = cir_lua_eval(line->context, code);
    const bool has_failed = cir_call_take_error(line->context, error);
    if (is_nothing(result) && looks_like_command(line)) {
        return cir_vocabulary_refuse(line->context, line->name, error);
    }

    if (!has_failed && !is_nothing(result)) {
        write_answer(line, &cir_type_tree, &(CirScalar){.tree = result});
    }
    return !has_failed;
}

static bool run(Line *line, CirError *error)
{
    const CirContext *context = line->context;
    if (line->text[0] == '\0' || strncmp(line->text, "//", 2) == 0 ||
        (line->text[0] == '#' && strncmp(line->text, "#state", 6) != 0)) {
        return true;
    }

    // entity.find("door") is Lua that has left out its `cir.`.
    if (line->rest[0] == '(' && cir_method_find(context->registry, line->name, NULL) != NULL) {
        return run_lua(line, cir_arena_format(&line->arena, "cir.%s", line->text), error);
    }

    const CirFunction *function = cir_vocabulary_function(context, line->name);
    if (line->is_spaced && function != NULL) {
        return run_function(line, function, error);
    }
    if ((line->is_spaced || line->rest[0] == '=') &&
        cir_variables_find(context->variables, line->name) != NULL) {
        return run_variable(line, error);
    }
    return run_lua(line, line->text, error);
}

static bool split(Line *line, const char *text, size_t length)
{
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    const char *copy = cir_arena_copy(&line->arena, text, length);
    if (copy == NULL) {
        return false;
    }
    line->text = copy + strspn(copy, CIR_BLANKS);

    const char *end = line->text;
    while (isalnum((unsigned char)*end) || *end == '.' || *end == '_') {
        end++;
    }
    line->name = cir_arena_copy(&line->arena, line->text, (size_t)(end - line->text));
    line->rest = end + strspn(end, CIR_BLANKS);
    line->is_spaced = line->rest != end || *end == '\0';
    return line->name != NULL;
}

static bool interpret(CirContext *context, const char *text, size_t length, CirBuffer *answer,
                      CirError *error)
{
    Line line = {context, .arena = {.heap = context->heap}, .answer = answer};
    const bool has_run = split(&line, text, length) ? run(&line, error) : cir_fail_memory(error);
    cir_arena_free(&line.arena);
    return has_run;
}

bool cir_interpret_line(CirContext *context, const char *line, CirBuffer *answer, CirError *error)
{
    return interpret(context, line, strlen(line), answer, error);
}

static bool interpret_lines(CirContext *context, CirSource source, CirBuffer *answer,
                            CirError *error)
{
    if (!cir_source_open_text(&source, error)) {
        return false;
    }

    for (size_t start = 0; start < source.size;) {
        const size_t length = strcspn(source.bytes + start, "\r\n");
        if (!interpret(context, source.bytes + start, length, answer, error)) {
            // An error that names a file of its own, such as an inner one's, keeps that.
            const bool has_file = cir_file_info(error->path).kind == CIR_FILE_REGULAR;
            const char *path = error->path;
            return !has_file && cir_fail(error, error->code, cir_source_position(&source, start),
                                         "%s%s%s", path, path[0] ? ": " : "", error->message);
        }
        start += length + 1;
    }
    return true;
}

bool cir_interpret_file(CirContext *context, const char *path, CirBuffer *answer, CirError *error)
{
    // Reading a pipe or a terminal would stop the game until it ended.
    if (cir_file_info(path).kind == CIR_FILE_OTHER) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(path), "this is not a plain file");
    }

    CirBuffer text = {.heap = context->heap};
    const bool has_run =
        cir_file_read(path, &text, error) &&
        interpret_lines(context, (CirSource){path, cir_buffer_text(&text), text.size}, answer,
                        error);
    cir_buffer_free(&text);
    return has_run;
}
