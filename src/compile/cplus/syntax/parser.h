// compile/cplus/syntax/parser.h: what the parts of the parser share.
//
// A function that parses gives NULL or false after an error, and leaves the parser at the token
// that was at fault. Only lists of statements and of declarations go on after that.
#pragma once

#include "compile/cplus/syntax/lexer.h"
#include "compile/cplus/syntax/parse.h"

#include <string.h>

typedef struct CirCplusParser {
    const CirCplusInput *input;
    CirCplusReport *report;
    CirCplusSyntax *syntax;
    CirCplusLexer lexer;
    CirMap included; // By the hash of a path.
    uint32_t include_depth;

    // The ends of the syntax's lists.
    CirCplusVariable **next_global;
    CirCplusDefinition **next_function;
    CirCplusDefinition **next_prototype;
    CirCplusClassDeclaration **next_class;

    struct CirCplusCursor {
        uint32_t file;
        const CirCplusToken *first;
        const CirCplusToken *token;
        uint32_t failed_line; // A second syntax error on a line most likely follows from the first.
        int64_t unclosed;     // How many more { than } the file has.
    } at;

    uint32_t block_depth;
    uint32_t expression_depth;
    uint32_t failure_count;
    bool is_leaving_function; // Its } is missing, so each block ends where the parser is.
    bool has_stopped;
} CirCplusParser;

// Nothing comes after END, so look ahead only from a token that is known to be another.
static inline const CirCplusToken *cir_cplus_take(CirCplusParser *parser)
{
    const CirCplusToken *token = parser->at.token;
    parser->at.token += token->kind != CIR_TOKEN_END;
    return token;
}

static inline bool cir_cplus_accept(CirCplusParser *parser, CirCplusTokenKind kind)
{
    const bool is_there = parser->at.token->kind == kind;
    parser->at.token += is_there;
    return is_there;
}

static inline bool cir_cplus_token_is_word(const CirCplusToken *token)
{
    return token->kind >= CIR_TOKEN_NAME;
}

static inline bool cir_cplus_token_spells(const CirCplusToken *token, const char *word)
{
    return cir_cplus_token_is_word(token) && strcmp(token->text, word) == 0;
}

static inline bool cir_cplus_token_is_operator(const CirCplusToken *token,
                                               CirCplusOperator operation)
{
    return token->kind == CIR_TOKEN_OPERATOR && token->operation == operation;
}

static inline CirCplusPlace cir_cplus_token_place(const CirCplusParser *parser,
                                                  const CirCplusToken *token)
{
    return (CirCplusPlace){parser->at.file, token->line, token->column};
}

#define CIR_CPLUS_NEW(parser, Type)                                                                \
    ((Type *)cir_cplus_allocated((parser)->report, CIR_ARENA_NEW((parser)->input->arena, Type, 1)))

// parser.c: errors, and going on after them.

void cir_cplus_syntax_error(CirCplusParser *parser, const CirCplusToken *token, const char *format,
                            ...) CIR_PRINTF(3);

// Reports that something, such as "a name", should stand where the parser is.
void cir_cplus_expected(CirCplusParser *parser, const char *wanted);
bool cir_cplus_expect(CirCplusParser *parser, CirCplusTokenKind kind, const char *wanted);

// Whether `door:open(` starts here, as Lua would have it.
bool cir_cplus_is_colon_call(const CirCplusToken *token);

// One that is missing at the end of a line is reported, and then taken to be there.
bool cir_cplus_expect_semicolon(CirCplusParser *parser);

// Adds one to a depth, which the caller puts back. Past the limit, this stops the whole parse.
bool cir_cplus_nest(CirCplusParser *parser, uint32_t *depth, const char *what);

bool cir_cplus_parser_is_done(const CirCplusParser *parser);

// Moves to the end of the statement or declaration that started at `first`, and failed.
void cir_cplus_recover(CirCplusParser *parser, const CirCplusToken *first);

// Marks the names from `first` up to where the parser is as doubtful.
void cir_cplus_leave_out(CirCplusParser *parser, const CirCplusToken *first);

// A hash of the tokens from `first` up to where the parser is.
uint64_t cir_cplus_spelling_since(const CirCplusParser *parser, const CirCplusToken *first);

// expressions.c

CirCplusExpression *cir_cplus_parse_expression(CirCplusParser *parser);
CirCplusExpression *cir_cplus_parse_assignment(CirCplusParser *parser); // One with no comma.
CirCplusExpression *cir_cplus_parse_initializer(CirCplusParser *parser);

// `group::name`, as one text.
const char *cir_cplus_parse_event_name(CirCplusParser *parser);

// statements.c

// From { to }, whose place it gives too.
CirCplusStatement *cir_cplus_parse_body(CirCplusParser *parser, CirCplusPlace *end);

// declarations.c

bool cir_cplus_starts_variable(const CirCplusToken *token);
bool cir_cplus_starts_function(const CirCplusToken *token);
bool cir_cplus_parse_type(CirCplusParser *parser, CirCplusType *type);

// Fills in the type of `common`, and whether it is constant.
bool cir_cplus_parse_variable_type(CirCplusParser *parser, CirCplusVariable *common);

// A copy of `common`, with the name, the sizes and the initialiser that come next.
CirCplusVariable *cir_cplus_parse_declarator(CirCplusParser *parser,
                                             const CirCplusVariable *common);

// From ( to ). In a class, any word may be a name, and a parameter may be optional.
bool cir_cplus_parse_parameters(CirCplusParser *parser, bool is_in_class,
                                CirCplusDefinition *function);

// A function, or one or more globals.
bool cir_cplus_parse_global(CirCplusParser *parser);

// classes.c

bool cir_cplus_parse_class(CirCplusParser *parser);
