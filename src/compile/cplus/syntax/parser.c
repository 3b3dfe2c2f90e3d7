#include "compile/cplus/syntax/parser.h"

#include "compile/cplus/syntax/foreign.h"

#include <stdarg.h>
#include <stdio.h>

// What the lexer has refused leaves a hole, which is not to be reported again.
static bool is_beside_invalid(const CirCplusParser *parser, const CirCplusToken *token)
{
    for (const CirCplusToken *each = token; each->line == token->line; each++) {
        if (each->kind == CIR_TOKEN_INVALID) {
            return true;
        }
        if (each->kind == CIR_TOKEN_END || each->kind == CIR_TOKEN_SEMICOLON) {
            break;
        }
    }
    return token > parser->at.first && token[-1].kind == CIR_TOKEN_INVALID;
}

static void report_at(CirCplusParser *parser, const CirCplusToken *token, CirCplusPlace place,
                      const char *message)
{
    const bool is_echo = parser->has_stopped || place.line == parser->at.failed_line ||
                         is_beside_invalid(parser, token);
    parser->failure_count++;
    parser->at.failed_line = place.line;
    if (!is_echo) {
        cir_cplus_add_error(parser->report, CIR_ERROR_SYNTAX, place, "%s", message);
    }
}

void cir_cplus_syntax_error(CirCplusParser *parser, const CirCplusToken *token, const char *format,
                            ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    report_at(parser, token, cir_cplus_token_place(parser, token), message);
}

static bool starts_line(const CirCplusParser *parser, const CirCplusToken *token)
{
    return token == parser->at.first || token[-1].line != token->line;
}

bool cir_cplus_is_colon_call(const CirCplusToken *token)
{
    return token->kind == CIR_TOKEN_NAME && token[1].kind == CIR_TOKEN_COLON &&
           cir_cplus_token_is_word(token + 2) && token[2].column == token[1].end_column &&
           token[3].kind == CIR_TOKEN_OPEN_ROUND;
}

// What is missing at the end of a line is shown there, not on the next line that has a token.
static void report_missing(CirCplusParser *parser, const char *wanted, bool is_ending)
{
    const CirCplusToken *token = parser->at.token;
    CirCplusPlace place = cir_cplus_token_place(parser, token);
    const bool is_at_end = token->kind == CIR_TOKEN_END;
    const bool is_past_line = is_ending && starts_line(parser, token);

    char message[256];
    if (token > parser->at.first && (is_at_end || is_past_line)) {
        place = (CirCplusPlace){place.file, token[-1].line, token[-1].end_column};
        snprintf(message, sizeof message, "expected %s at the end of the %s", wanted,
                 is_at_end ? "file" : "line");
    } else if (token > parser->at.first && cir_cplus_is_colon_call(token - 1)) {
        snprintf(message, sizeof message,
                 "an event is written %.50s::%.50s, and a method %.50s.%.50s", token[-1].text,
                 token[1].text, token[-1].text, token[1].text);
    } else if (token->kind == CIR_TOKEN_FOREIGN) {
        snprintf(message, sizeof message, "C+ has no \"%s\" here; %s", token->text,
                 cir_cplus_foreign_keyword(token->text));
    } else if (token->kind == CIR_TOKEN_STRING || token->text == NULL) {
        snprintf(message, sizeof message, "expected %s before this %s", wanted,
                 token->kind == CIR_TOKEN_STRING ? "string" : "number");
    } else {
        snprintf(message, sizeof message, "expected %s before \"%s\"", wanted, token->text);
    }
    report_at(parser, token, place, message);
}

void cir_cplus_expected(CirCplusParser *parser, const char *wanted)
{
    report_missing(parser, wanted, false);
}

bool cir_cplus_expect(CirCplusParser *parser, CirCplusTokenKind kind, const char *wanted)
{
    if (cir_cplus_accept(parser, kind)) {
        return true;
    }
    report_missing(parser, wanted, true);
    return false;
}

bool cir_cplus_expect_semicolon(CirCplusParser *parser)
{
    const CirCplusToken *token = parser->at.token;
    return cir_cplus_expect(parser, CIR_TOKEN_SEMICOLON, "\";\"") ||
           token->kind == CIR_TOKEN_CLOSE_CURLY ||
           (starts_line(parser, token) && token->kind != CIR_TOKEN_OPEN_CURLY);
}

bool cir_cplus_nest(CirCplusParser *parser, uint32_t *depth, const char *what)
{
    *depth += 1;
    if (*depth > CIR_CPLUS_MAX_NESTING && !parser->has_stopped) {
        parser->has_stopped = true;
        cir_cplus_add_error(
            parser->report, CIR_ERROR_LIMIT, cir_cplus_token_place(parser, parser->at.token),
            "%s nest too deeply here: the limit is %d levels", what, CIR_CPLUS_MAX_NESTING);
    }
    return !parser->has_stopped;
}

bool cir_cplus_parser_is_done(const CirCplusParser *parser)
{
    return parser->at.token->kind == CIR_TOKEN_END || parser->has_stopped ||
           cir_cplus_report_is_full(parser->report);
}

void cir_cplus_leave_out(CirCplusParser *parser, const CirCplusToken *first)
{
    parser->failure_count++;
    for (const CirCplusToken *token = first; token < parser->at.token; token++) {
        if (token->kind == CIR_TOKEN_NAME &&
            !cir_map_put(&parser->syntax->doubtful, token->hash, (CirMapValue){0})) {
            parser->report->is_out_of_memory = true;
        }
    }
}

static bool is_continued(const CirCplusToken *first, const CirCplusToken *next)
{
    return next->kind == CIR_TOKEN_ELSE ||
           (first->kind == CIR_TOKEN_DO && next->kind == CIR_TOKEN_WHILE);
}

// Whether the statement ends with this token, which is in none of the statement's own braces.
static bool ends_statement(const CirCplusToken *first, const CirCplusToken *token, int64_t rounds)
{
    const CirCplusToken *next = token + 1;
    switch (token->kind) {
    case CIR_TOKEN_SEMICOLON:
        return !is_continued(first, next) &&
               !(first->kind == CIR_TOKEN_FOR && rounds > 0 && next->line == token->line);
    case CIR_TOKEN_CLOSE_CURLY:
        return !is_continued(first, next) &&
               (next->line != token->line || next->kind > CIR_TOKEN_NAME);
    default:
        return false;
    }
}

void cir_cplus_recover(CirCplusParser *parser, const CirCplusToken *first)
{
    const CirCplusToken *fault = parser->at.token;
    const CirCplusToken *token = first;
    int64_t rounds = 0;
    int64_t curlies = 0;

    for (; token->kind != CIR_TOKEN_END; token++) {
        rounds += (token->kind == CIR_TOKEN_OPEN_ROUND) - (token->kind == CIR_TOKEN_CLOSE_ROUND);
        curlies += (token->kind == CIR_TOKEN_OPEN_CURLY) - (token->kind == CIR_TOKEN_CLOSE_CURLY);
        if (token < fault) {
            continue;
        }

        // A string with no end may have taken the semicolon.
        const bool is_cut_off = token->kind == CIR_TOKEN_INVALID && token[1].line != token->line;
        if (curlies < 0 || (curlies == 0 && (is_cut_off || ends_statement(first, token, rounds)))) {
            token += curlies == 0 || token == first;
            break;
        }
    }

    parser->at.token = token;
    cir_cplus_leave_out(parser, first);
}

uint64_t cir_cplus_spelling_since(const CirCplusParser *parser, const CirCplusToken *first)
{
    // As FNV, a token at a time: cir_hash_more would cost several times as much.
    const uint64_t large_prime = 0x100000001B3;
    uint64_t hash = 0;
    for (const CirCplusToken *token = first; token < parser->at.token; token++) {
        hash = (hash ^ (hash >> 32) ^ token->hash) * large_prime;
    }
    return hash;
}
