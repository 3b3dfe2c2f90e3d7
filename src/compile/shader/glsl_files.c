#include "compile/shader/glsl_files.h"

#include <ctype.h>
#include <string.h>

#define BLANKS " \t"

bool cir_glsl_is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

bool cir_glsl_is_identifier(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (!cir_glsl_is_word_character(text[i])) {
            return false;
        }
    }
    return length > 0 && !isdigit((unsigned char)text[0]);
}

// Points past `word` if it comes next after any blanks; else NULL.
static const char *skip_word(const char *text, const char *word)
{
    const char *start = text + strspn(text, BLANKS);
    const size_t length = strlen(word);
    const bool matches =
        strncmp(start, word, length) == 0 && !cir_glsl_is_word_character(start[length]);
    return matches ? start + length : NULL;
}

const char *cir_glsl_find_directive(const char *text, const char *name)
{
    while (text != NULL && *text != '\0') {
        const char *after = *text == '#' ? skip_word(text + 1, name) : NULL;
        if (after != NULL) {
            return after;
        }

        if (strncmp(text, "//", 2) == 0) {
            text = strchr(text, '\n');
        } else if (strncmp(text, "/*", 2) == 0) {
            const char *close = strstr(text + 2, "*/");
            text = close == NULL ? NULL : close + 2;
        } else {
            text++;
        }
    }
    return NULL;
}

static bool blank_out_pragma_once(char *text)
{
    for (const char *pragma = cir_glsl_find_directive(text, "pragma"); pragma != NULL;
         pragma = cir_glsl_find_directive(pragma, "pragma")) {
        const char *end = skip_word(pragma, "once");
        if (end != NULL) {
            char *last = text + (end - text) - 1;
            while (*last != '#') {
                *last-- = ' ';
            }
            *last = ' ';
            return true;
        }
    }
    return false;
}

// `tidy` has room for two bytes more than the source. Gives the new size.
static size_t tidy_line_ends(const CirSource *source, char *tidy)
{
    size_t size = 0;
    for (size_t i = 0; i < source->size; i++) {
        if (source->bytes[i] != '\r') {
            tidy[size++] = source->bytes[i];
        } else if (source->bytes[i + 1] != '\n') {
            tidy[size++] = '\n';
        }
    }
    if (size == 0 || tidy[size - 1] != '\n') {
        tidy[size++] = '\n';
    }
    return size;
}

static CirGlslFile *read_file(CirCompileJob *job, const char *path)
{
    CirSource source;
    if (!cir_job_read_text(job, path, CIR_NOWHERE, &source)) {
        return NULL;
    }

    CirGlslFile *file = CIR_ARENA_NEW(job->arena, CirGlslFile, 1);
    char *text = CIR_ARENA_NEW(job->arena, char, source.size + 2);
    const char *kept_path = cir_arena_copy_string(job->arena, path);
    if (file == NULL || text == NULL || kept_path == NULL) {
        (void)cir_report_memory(job->diagnostics);
        return NULL;
    }

    file->source = (CirSource){kept_path, text, tidy_line_ends(&source, text)};
    file->is_once = blank_out_pragma_once(text);
    return file;
}

bool cir_glsl_files_open(CirGlslFiles *files, CirCompileJob *job, const char *path,
                         const char *hook)
{
    *files = (CirGlslFiles){.job = job, .main = read_file(job, path), .hook = hook};
    return files->main != NULL;
}

static CirGlslFile *find_file(const CirGlslFiles *files, const char *path, size_t length)
{
    for (CirGlslFile *file = files->main; file != NULL; file = file->next) {
        if (strncmp(file->source.path, path, length) == 0 && file->source.path[length] == '\0') {
            return file;
        }
    }
    return NULL;
}

const CirGlslFile *cir_glsl_files_find(const CirGlslFiles *files, const char *path, size_t length)
{
    return find_file(files, path, length);
}

static CirGlslFile *open_include(CirGlslFiles *files, const char *typed, const char *includer,
                                 CirError *error)
{
    CirCompileJob *job = files->job;
    const CirPath beside = cir_path_join(cir_path_folder(includer).text, typed);
    const CirPath from_root = cir_path_normalize(typed);
    const char *path = cir_job_find_file(job, beside.text);
    if (path == NULL) {
        path = cir_job_find_file(job, from_root.text);
    }
    if (path == NULL) {
        cir_error_set(error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                      "cannot find \"%s\" to include; give its path from this file's folder or "
                      "from the project's",
                      typed);
        return NULL;
    }

    CirGlslFile *file = find_file(files, path, strlen(path));
    if (file != NULL) {
        return file;
    }

    file = read_file(job, path);
    if (file == NULL) {
        files->was_reported = true;
        return NULL;
    }
    file->next = files->main->next;
    files->main->next = file;
    return file;
}

static bool enter(CirGlslFiles *files, const CirGlslFile *file, size_t depth, CirError *error)
{
    if (depth >= CIR_GLSL_MAX_INCLUDE_DEPTH) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "includes are nested more than %d deep", CIR_GLSL_MAX_INCLUDE_DEPTH);
    }

    // A file with an include guard may be entered from within itself once, and then does nothing.
    uint32_t times_open = 0;
    for (size_t i = 0; i < depth; i++) {
        times_open += files->open[i] == file;
    }
    if (times_open >= 2) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "including \"%s\" here makes a cycle; remove this line, or start that file "
                        "with #pragma once",
                        file->source.path);
    }

    files->open[depth] = file;
    return true;
}

// glslang expands no macro after `#include`, so `<NAME>` stands for the quoted path that the
// program's define NAME holds.
static CirGlslFile *open_defined(CirGlslFiles *files, const char *typed, const char *includer,
                                 CirError *error)
{
    if (files->hook != NULL && strcmp(typed, "HOOK") == 0) {
        return open_include(files, files->hook, "", error);
    }

    const char *value = cir_job_option(files->job, typed);
    const size_t length = value == NULL ? 0 : strlen(value);
    if (length < 2 || value[0] != '"') {
        return open_include(files, typed, includer, error);
    }
    return open_include(files, cir_path_format("%.*s", (int)length - 2, value + 1).text, "", error);
}

static shaderc_include_result *include(void *context, const char *typed, int type,
                                       const char *includer, size_t depth)
{
    CirGlslFiles *files = context;
    CirError *error = files->include_error.code == CIR_OK ? &files->include_error : NULL;

    CirGlslFile *file = type == shaderc_include_type_standard
                            ? open_defined(files, typed, includer, error)
                            : open_include(files, typed, includer, error);
    if (file == NULL || !enter(files, file, depth, error)) {
        return &files->refusal;
    }

    shaderc_include_result *result = CIR_ARENA_NEW(files->job->arena, shaderc_include_result, 1);
    if (result == NULL) {
        (void)cir_fail_memory(error);
        return &files->refusal;
    }

    const bool is_skipped = file->is_once && file->was_included;
    file->was_included = true;
    *result = (shaderc_include_result){
        .source_name = file->source.path,
        .source_name_length = strlen(file->source.path),
        .content = is_skipped ? "\n" : file->source.bytes,
        .content_length = is_skipped ? 1 : file->source.size,
    };
    return result;
}

// Results live in the arena.
static void release(void *context, shaderc_include_result *result)
{
    (void)context;
    (void)result;
}

void cir_glsl_files_serve(CirGlslFiles *files, shaderc_compile_options_t options)
{
    for (CirGlslFile *file = files->main; file != NULL; file = file->next) {
        file->was_included = file == files->main;
    }
    files->open[0] = files->main;
    files->refusal = (shaderc_include_result){.source_name = "", .content = ""};
    shaderc_compile_options_set_include_callbacks(options, include, release, files);
}

static const char *find_word(const char *line, const char *word, size_t length)
{
    const bool is_name = length > 0 && cir_glsl_is_word_character(word[0]);
    for (const char *at = line; length > 0 && *at != '\n' && *at != '\0'; at++) {
        if (strncmp(at, word, length) != 0) {
            continue;
        }

        const bool is_within_name = (at > line && cir_glsl_is_word_character(at[-1])) ||
                                    cir_glsl_is_word_character(at[length]);
        if (!is_name || !is_within_name) {
            return at;
        }
    }
    return line + strspn(line, BLANKS);
}

CirPosition cir_glsl_position(const CirGlslFile *file, uint32_t line, const char *word,
                              size_t length)
{
    if (line == 0) {
        return CIR_IN_FILE(file->source.path);
    }

    // What is missing at the end of a file is put on its last line.
    const char *start = file->source.bytes;
    for (uint32_t i = 1; i < line; i++) {
        const char *end = strchr(start, '\n');
        if (end == NULL || end[1] == '\0') {
            break;
        }
        start = end + 1;
    }

    const char *found = find_word(start, word, length);
    return cir_source_position(&file->source, (size_t)(found - file->source.bytes));
}
