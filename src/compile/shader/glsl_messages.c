// A line of the log reads `path:line: error: 'token' : text`. The line and the token may be absent.
#include "compile/shader/glsl_messages.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Message {
    const CirGlslFile *file;
    uint32_t line;
    bool is_warning;
    const char *token;
    const char *text;
} Message;

// Words for the mistakes that come of knowing OpenGL, or that glslang puts obscurely.
static const struct {
    const char *sign;
    const char *text;
} plainer[] = {
    {"non-opaque uniforms outside a block",
     "only textures and images can be uniforms on their own; put this in a block, as in "
     "`uniform Material { float amount; };`"},
    {"Missing entry point", "there is no `void main()`; a file that is only included should end "
                            "in .glsl"},
    {"for Vulkan SPIR-V require version",
     "this #version is too old for Vulkan; use `#version 450`"},
    {"Recursion detected", "a function calls itself, which GLSL does not allow; use a loop"},
    {"gl_FragColor", "there is no gl_FragColor; declare `out vec4 color;` and write to that"},
    {"sampler/image",
     "a texture type cannot be called as a function; for texture2D(), write texture()"},
    {"must occur first in shader", "#version must come first, and only in the file that has main"},
};

static const char *make_plainer(const Message *message)
{
    // The token is then one byte of a character, which could not be shown.
    if ((unsigned char)message->token[0] > 127) {
        return "only comments may hold characters outside ASCII; retype this line";
    }

    for (uint32_t i = 0; i < CIR_COUNT(plainer); i++) {
        if (strstr(message->token, plainer[i].sign) != NULL ||
            strstr(message->text, plainer[i].sign) != NULL) {
            return plainer[i].text;
        }
    }
    return NULL;
}

// `origin` is `path` or `path:line`.
static void parse_origin(const CirGlslFiles *files, const char *origin, Message *message)
{
    size_t length = strlen(origin);
    const char *colon = strrchr(origin, ':');
    if (colon != NULL && isdigit((unsigned char)colon[1])) {
        message->line = (uint32_t)strtoul(colon + 1, NULL, 10);
        length = (size_t)(colon - origin);
    }

    // A #line directive can name any file.
    message->file = cir_glsl_files_find(files, origin, length);
    if (message->file == NULL) {
        message->file = files->main;
        message->line = 0;
    }
}

// Cuts `line` into pieces. False if it holds no message.
static bool parse_message(const CirGlslFiles *files, char *line, Message *message)
{
    char *error = strstr(line, ": error: ");
    char *warning = strstr(line, ": warning: ");
    const bool is_warning = warning != NULL && (error == NULL || warning < error);
    char *severity = is_warning ? warning : error;
    if (severity == NULL) {
        return false;
    }

    *severity = '\0';
    char *text = strchr(severity + 1, ':') + 2;
    *message = (Message){.is_warning = is_warning, .token = "", .text = text};
    parse_origin(files, line, message);

    char *token_end = text[0] == '\'' ? strstr(text + 1, "' :") : NULL;
    if (token_end != NULL) {
        *token_end = '\0';
        message->token = text + 1;
        message->text = token_end + 3 + strspn(token_end + 3, " ");
    }
    return true;
}

// glslang finds out that an included file stops short only in whatever follows it.
static void blame_unfinished_include(const CirGlslTokens *tokens, const Message *message,
                                     CirError *error)
{
    const CirGlslToken *end = cir_glsl_find_unfinished_include(tokens);
    if (end == NULL || end->file == message->file) {
        return;
    }

    const CirGlslToken *next = end + 1;
    const bool is_last = next == tokens->list.items + tokens->list.count;
    const bool is_syntax = strstr(message->text, "syntax error") != NULL;

    if (is_last ? is_syntax : next->file == message->file && next->line == message->line) {
        cir_error_set(error, error->code, cir_glsl_token_position(tokens, end),
                      "this file ends in the middle of a declaration; add the ; ) or } that is "
                      "missing (what follows it in \"%s\" gives: %s)",
                      message->file->source.path, error->message);
    } else if (is_syntax) {
        cir_error_set(error, error->code, ((CirPosition){error->path, error->place}),
                      "%s; the cause may be that \"%s\" ends in the middle of a declaration",
                      error->message, end->file->source.path);
    }
}

static void report_message(const CirGlslFiles *files, const CirGlslTokens *tokens,
                           const Message *message)
{
    const CirPosition position =
        cir_glsl_position(message->file, message->line, message->token, strlen(message->token));
    const char *plain = make_plainer(message);

    CirError error;
    if (strcmp(message->token, "#include") == 0 && files->include_error.code != CIR_OK) {
        const CirError *cause = &files->include_error;
        cir_error_set(&error, cause->code, position, "%s", cause->message);
    } else if (plain != NULL || message->token[0] == '\0') {
        cir_error_set(&error, CIR_ERROR_SYNTAX, position, "%s", plain ? plain : message->text);
    } else {
        cir_error_set(&error, CIR_ERROR_SYNTAX, position, "\"%s\": %s", message->token,
                      message->text);
    }

    if (tokens != NULL && !message->is_warning) {
        blame_unfinished_include(tokens, message, &error);
    }

    error.is_warning = message->is_warning;
    cir_diagnostics_add(files->job->diagnostics, &error);
}

// The linker puts the name of a function that has no body on a line of its own, as `path:  f(vf3;`.
static void report_missing_body(const CirGlslFiles *files, const char *next_line)
{
    const size_t path_length = strlen(files->main->source.path);
    const char *name = strlen(next_line) > path_length ? next_line + path_length + 1 : "";
    name += strspn(name, " ");
    cir_diagnostics_error(files->job->diagnostics, CIR_ERROR_UNKNOWN,
                          CIR_IN_FILE(files->main->source.path),
                          "the function \"%.*s\" is declared and called, but has no body",
                          (int)strcspn(name, "(\n"), name);
}

// Gives whether there was an error.
static bool report_lines(const CirGlslFiles *files, const CirGlslTokens *tokens, char *log)
{
    Message last_error = {0};
    while (*log != '\0') {
        char *line = log;
        log += strcspn(log, "\n");
        if (*log != '\0') {
            *log++ = '\0';
        }

        Message message;
        if (!parse_message(files, line, &message)) {
            continue;
        }

        // Further errors on one line follow from the first, as do all after a missing include.
        const bool is_echo = (message.file == last_error.file && message.line == last_error.line) ||
                             (last_error.file != NULL && files->include_error.code != CIR_OK) ||
                             strstr(message.text, "compilation terminated") != NULL;
        if (is_echo) {
            continue;
        }

        if (strstr(message.text, "No function definition") != NULL) {
            report_missing_body(files, log);
        } else {
            report_message(files, tokens, &message);
        }
        if (!message.is_warning) {
            last_error = message;
        }
    }
    return last_error.file != NULL;
}

void cir_glsl_report(const CirGlslFiles *files, const CirGlslTokens *tokens,
                     shaderc_compilation_result_t result)
{
    if (files->was_reported) {
        return;
    }

    CirCompileJob *job = files->job;
    const char *original = result == NULL ? NULL : shaderc_result_get_error_message(result);
    char *log = original == NULL ? NULL : cir_arena_copy_string(job->arena, original);
    if (log == NULL) {
        (void)cir_report_memory(job->diagnostics);
        return;
    }

    const bool failed =
        shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success;
    if (!report_lines(files, tokens, log) && failed) {
        cir_diagnostics_error(job->diagnostics, CIR_ERROR_SYNTAX, CIR_IN_FILE(job->path),
                              "the GLSL compiler failed: %s", original);
    }
}
