// Whole files, and the includes that join them.
#include "base/name.h"
#include "base/path.h"
#include "compile/cplus/syntax/parser.h"

static void parse_file(CirCplusParser *parser, CirSource source);

// The path that an include means: beside the file that has it, or else from the project's root.
static const char *resolve(CirCplusParser *parser, const char *typed)
{
    const CirCplusFiles *files = &parser->input->files;
    const CirPath folder = cir_path_folder(parser->report->files.items[parser->at.file].path);
    const CirPath beside = cir_path_join(folder.text, typed);
    const CirPath from_root = cir_path_normalize(typed);

    const bool is_from_root = !files->exists(files->context, beside.text) &&
                              files->exists(files->context, from_root.text);
    CirPath path = is_from_root ? from_root : beside;
    if (files->shorten != NULL) {
        path = files->shorten(files->context, path.text);
    }
    return cir_cplus_allocated(parser->report,
                               cir_arena_copy_string(parser->input->arena, path.text));
}

static bool read_included(CirCplusParser *parser, const CirCplusToken *typed, const char *path,
                          CirSource *source)
{
    const CirCplusFiles *files = &parser->input->files;
    const CirCplusPlace place = cir_cplus_token_place(parser, typed);

    CirError error;
    if (!files->read(files->context, path, source, &error)) {
        return cir_cplus_reject(parser->report, error.code, place, "cannot include \"%s\": %s",
                                typed->text, error.message);
    }

    source->path = path;
    if (!cir_source_open_text(source, &error)) {
        cir_cplus_pass_error(parser->report, place, &error);
        return false;
    }
    return true;
}

static bool include(CirCplusParser *parser, const CirCplusToken *typed)
{
    if (typed->text[0] == '\0') {
        cir_cplus_syntax_error(parser, typed, "this include names no file");
        return false;
    }

    const char *path = resolve(parser, typed->text);
    if (path == NULL || cir_map_find(&parser->included, cir_hash(path, strlen(path))) != NULL) {
        return path != NULL;
    }

    if (parser->include_depth == CIR_CPLUS_MAX_NESTING) {
        return cir_cplus_reject(
            parser->report, CIR_ERROR_LIMIT, cir_cplus_token_place(parser, typed),
            "includes nest too deeply here: the limit is %d levels", CIR_CPLUS_MAX_NESTING);
    }

    CirSource source;
    if (!read_included(parser, typed, path, &source)) {
        return false;
    }

    parser->include_depth++;
    parse_file(parser, source);
    parser->include_depth--;
    return true;
}

static void skip_line(CirCplusParser *parser, const CirCplusToken *first)
{
    while (parser->at.token->line == first->line && parser->at.token->kind != CIR_TOKEN_END) {
        cir_cplus_take(parser);
    }
}

static void parse_include(CirCplusParser *parser)
{
    const CirCplusToken *word = cir_cplus_take(parser);
    const CirCplusToken *path = parser->at.token;
    if (cir_cplus_token_is_operator(path, CIR_CPLUS_LESS)) {
        cir_cplus_syntax_error(parser, path,
                               "C+ has no system headers, and what is built in needs no include; "
                               "put a file of your own in double quotes");
        skip_line(parser, word);
    } else if (!cir_cplus_expect(parser, CIR_TOKEN_STRING, "a path in double quotes")) {
        parser->syntax->is_garbled = true;
        skip_line(parser, word);
    } else if (!include(parser, path)) {
        parser->syntax->is_garbled = true;
    }
}

static void parse_directive(CirCplusParser *parser)
{
    const CirCplusToken *hash = cir_cplus_take(parser);
    const CirCplusToken *word = parser->at.token;
    if (cir_cplus_token_spells(word, "include")) {
        parse_include(parser);
        return;
    }

    skip_line(parser, hash);
    if (cir_cplus_token_spells(word, "pragma") && cir_cplus_token_spells(word + 1, "once")) {
        return;
    }

    cir_cplus_leave_out(parser, hash);
    if (cir_cplus_token_spells(word, "define")) {
        cir_cplus_syntax_error(parser, hash,
                               "C+ has no macros; write `const int NAME = 1;` or a function");
    } else {
        cir_cplus_syntax_error(parser, hash,
                               "only #include starts with #; a file is included once, so it needs "
                               "no guard, and a comment starts with //");
    }
}

// After an error, what is indented is most likely the rest of a function, which is left out too.
static void recover(CirCplusParser *parser, const CirCplusToken *first)
{
    cir_cplus_recover(parser, first);

    const CirCplusToken *rest = parser->at.token;
    while (parser->at.token->kind == CIR_TOKEN_CLOSE_CURLY ||
           (parser->at.token->kind != CIR_TOKEN_END &&
            parser->at.token->column > parser->at.first->column)) {
        skip_line(parser, parser->at.token);
    }
    cir_cplus_leave_out(parser, rest);
}

static void parse_top_level(CirCplusParser *parser)
{
    const CirCplusToken *first = parser->at.token;
    bool is_whole = true;
    if (first->kind == CIR_TOKEN_SEMICOLON) {
        cir_cplus_take(parser);
    } else if (first->kind == CIR_TOKEN_HASH) {
        parse_directive(parser);
    } else if (cir_cplus_token_spells(first, "include")) {
        parse_include(parser);
    } else if (cir_cplus_token_spells(first, "class")) {
        is_whole = cir_cplus_parse_class(parser);
    } else if (first->kind == CIR_TOKEN_CLOSE_CURLY) {
        cir_cplus_syntax_error(parser, cir_cplus_take(parser), "this } closes nothing");
    } else {
        is_whole = cir_cplus_parse_global(parser);
    }

    if (!is_whole) {
        recover(parser, first);
    }
}

static int64_t count_unclosed(const CirCplusToken *token)
{
    int64_t count = 0;
    for (; token->kind != CIR_TOKEN_END; token++) {
        count += (token->kind == CIR_TOKEN_OPEN_CURLY) - (token->kind == CIR_TOKEN_CLOSE_CURLY);
    }
    return count;
}

static void parse_file(CirCplusParser *parser, CirSource source)
{
    CirCplusReport *report = parser->report;
    CirSource *kept = CIR_ARRAY_PUSH(report->heap, report->files);
    if (kept == NULL ||
        !cir_map_put(&parser->included, cir_name_hash(source.path), (CirMapValue){0})) {
        report->is_out_of_memory = true;
        return;
    }
    *kept = source;

    const uint32_t file = report->files.count - 1;
    CirCplusTokens tokens = {0};
    if (cir_cplus_lex(&parser->lexer, file, &tokens)) {
        const struct CirCplusCursor outer = parser->at;
        parser->at = (struct CirCplusCursor){file, tokens.items, tokens.items,
                                             .unclosed = count_unclosed(tokens.items)};
        parser->syntax->is_garbled |= parser->at.unclosed != 0;
        while (!cir_cplus_parser_is_done(parser)) {
            parse_top_level(parser);
        }
        parser->at = outer;
    } else {
        parser->has_stopped = true;
    }
    CIR_ARRAY_FREE(report->heap, tokens);
}

static void list_files(CirCplusReport *report, CirArena *arena, CirCplusTree *tree)
{
    const char **paths =
        cir_cplus_allocated(report, CIR_ARENA_NEW(arena, const char *, report->files.count));
    for (uint32_t i = 0; i < report->files.count && paths != NULL; i++) {
        paths[i] = report->files.items[i].path;
    }
    tree->files = paths;
    tree->file_count = report->files.count;
}

void cir_cplus_parse(const CirCplusInput *input, CirCplusReport *report, CirCplusSyntax *syntax)
{
    syntax->tree = cir_cplus_allocated(report, CIR_ARENA_NEW(input->arena, CirCplusTree, 1));
    if (syntax->tree == NULL) {
        return;
    }

    CirCplusParser parser = {
        .input = input,
        .report = report,
        .syntax = syntax,
        .lexer = {report, input->arena, {.heap = report->heap}},
        .included = {.heap = report->heap},
        .next_global = &syntax->tree->globals,
        .next_function = &syntax->tree->functions,
        .next_prototype = &syntax->prototypes,
        .next_class = &syntax->classes,
    };
    parse_file(&parser, input->source);
    list_files(report, input->arena, syntax->tree);
    syntax->is_garbled |= parser.has_stopped;

    // An error that was taken for the echo of another must not let a broken tree through.
    if ((syntax->is_garbled || parser.failure_count > 0) && !cir_cplus_report_has_failed(report)) {
        cir_cplus_add_error(report, CIR_ERROR_SYNTAX, (CirCplusPlace){0},
                            "the braces of this script do not match");
    }

    cir_map_free(&parser.lexer.words);
    cir_map_free(&parser.included);
}
