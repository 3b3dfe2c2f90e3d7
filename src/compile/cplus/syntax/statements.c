// Statements. Each function here gives the first of a list, since `int a, b;` is two.
#include "compile/cplus/syntax/parser.h"

static CirCplusStatement *parse_statement(CirCplusParser *parser);

static CirCplusStatement *make(CirCplusParser *parser, CirCplusStatementKind kind,
                               const CirCplusToken *token)
{
    CirCplusStatement *statement = CIR_CPLUS_NEW(parser, CirCplusStatement);
    if (statement != NULL) {
        statement->kind = kind;
        statement->place = cir_cplus_token_place(parser, token);
        statement->spelling = cir_cplus_spelling_since(parser, token);
    }
    return statement;
}

// A statement whose own tokens run from `first` to where the parser is.
static CirCplusStatement *make_with(CirCplusParser *parser, CirCplusStatementKind kind,
                                    const CirCplusToken *first, CirCplusExpression *expression)
{
    CirCplusStatement *statement = make(parser, kind, first);
    if (statement != NULL) {
        statement->expression = expression;
    }
    return statement;
}

static CirCplusStatement *parse_locals(CirCplusParser *parser)
{
    const CirCplusToken *first = parser->at.token;
    CirCplusVariable common = {0};
    if (!cir_cplus_parse_variable_type(parser, &common)) {
        return NULL;
    }

    CirCplusStatement *list = NULL;
    CirCplusStatement **next = &list;
    do {
        first = list == NULL ? first : parser->at.token;
        CirCplusVariable *variable = cir_cplus_parse_declarator(parser, &common);
        *next = variable == NULL ? NULL : make(parser, CIR_CPLUS_DECLARATION, first);
        if (*next == NULL) {
            return NULL;
        }
        (*next)->variable = variable;
        next = &(*next)->next;
    } while (cir_cplus_accept(parser, CIR_TOKEN_COMMA));
    return cir_cplus_expect_semicolon(parser) ? list : NULL;
}

static bool is_start(const CirCplusToken *token)
{
    return token->kind == CIR_TOKEN_NAME && token[1].kind == CIR_TOKEN_NAME &&
           cir_cplus_token_spells(token, "start");
}

static CirCplusStatement *parse_expression_statement(CirCplusParser *parser)
{
    const CirCplusToken *first = parser->at.token;
    const bool is_started = is_start(first);
    parser->at.token += is_started;

    CirCplusExpression *expression = cir_cplus_parse_expression(parser);
    if (expression == NULL) {
        return NULL;
    }

    // An event's thread is always a new one, so `start` changes nothing there.
    if (is_started && expression->kind == CIR_CPLUS_CALL) {
        expression->kind = CIR_CPLUS_START;
    } else if (is_started && expression->kind != CIR_CPLUS_EVENT_CALL) {
        cir_cplus_syntax_error(parser, first + 1, "start takes a call, as in `start walk(3);`");
        return NULL;
    }

    CirCplusStatement *statement = make_with(parser, CIR_CPLUS_EXPRESSION, first, expression);
    return cir_cplus_expect_semicolon(parser) ? statement : NULL;
}

static bool starts_locals(const CirCplusToken *token)
{
    return cir_cplus_starts_variable(token) && !is_start(token);
}

// As in `wait 1;` or `print "a";`.
static bool lacks_brackets(const CirCplusToken *token)
{
    return token->kind == CIR_TOKEN_NAME && token[1].line == token->line &&
           (token[1].kind == CIR_TOKEN_STRING || token[1].kind == CIR_TOKEN_INT ||
            token[1].kind == CIR_TOKEN_FLOAT);
}

static CirCplusStatement *parse_simple(CirCplusParser *parser)
{
    const CirCplusToken *token = parser->at.token;
    if (lacks_brackets(token)) {
        cir_cplus_syntax_error(parser, token + 1, "a call needs brackets, as in %s(...)",
                               token->text);
        return NULL;
    }
    if (!starts_locals(token)) {
        return parse_expression_statement(parser);
    }

    if (cir_cplus_starts_function(token)) {
        cir_cplus_syntax_error(parser, token, "a function cannot be declared inside another");
        return NULL;
    }
    if (cir_cplus_token_spells(token, "property")) {
        cir_cplus_syntax_error(parser, token,
                               "a property is a global; move it out of the function");
        return NULL;
    }
    return parse_locals(parser);
}

// The statement that an `if` or a loop governs. Its braces are on the same level as it is.
static CirCplusStatement *parse_governed(CirCplusParser *parser)
{
    const CirCplusToken *token = parser->at.token;
    if (token->kind == CIR_TOKEN_OPEN_CURLY) {
        return parse_statement(parser);
    }
    if (starts_locals(token)) {
        cir_cplus_syntax_error(parser, token, "a declaration here needs { } around it");
        return NULL;
    }

    const bool fits = cir_cplus_nest(parser, &parser->block_depth, "statements");
    CirCplusStatement *statement = fits ? parse_statement(parser) : NULL;
    parser->block_depth--;
    return statement;
}

// A keyword, and then a value in round brackets.
static CirCplusStatement *parse_head(CirCplusParser *parser, CirCplusStatementKind kind)
{
    const CirCplusToken *first = cir_cplus_take(parser);
    if (!cir_cplus_expect(parser, CIR_TOKEN_OPEN_ROUND, "\"(\"")) {
        return NULL;
    }

    CirCplusExpression *value = cir_cplus_parse_expression(parser);
    const bool is_whole = value != NULL && cir_cplus_expect(parser, CIR_TOKEN_CLOSE_ROUND, "\")\"");
    return is_whole ? make_with(parser, kind, first, value) : NULL;
}

// A ; on a line of its own is meant. So is one that ends a loop, unless a body seems to follow.
static void warn_of_empty_body(CirCplusParser *parser, uint32_t head_column, bool is_loop)
{
    const CirCplusToken *token = parser->at.token;
    if (token->kind != CIR_TOKEN_SEMICOLON || token->line != token[-1].line ||
        token[1].kind == CIR_TOKEN_ELSE) {
        return;
    }

    const CirCplusToken *next = token + 1;
    const bool is_indented = next->line > token->line && next->column > head_column &&
                             next->kind != CIR_TOKEN_END && next->kind != CIR_TOKEN_CLOSE_CURLY;
    if (!is_loop || is_indented || next->kind == CIR_TOKEN_OPEN_CURLY) {
        cir_cplus_warn(
            parser->report, CIR_ERROR_SYNTAX, cir_cplus_token_place(parser, token),
            "this ; is the whole body, so what follows is not; take it out, or write {}");
    }
}

static CirCplusStatement *with_body(CirCplusParser *parser, CirCplusStatement *statement)
{
    if (statement == NULL) {
        return NULL;
    }
    warn_of_empty_body(parser, statement->place.column, statement->kind != CIR_CPLUS_IF);
    statement->body = parse_governed(parser);
    return statement->body == NULL ? NULL : statement;
}

// A loop rather than recursion, since a chain of `else if` has no limit.
static CirCplusStatement *parse_if(CirCplusParser *parser)
{
    CirCplusStatement *chain = NULL;
    CirCplusStatement **next = &chain;
    do {
        *next = with_body(parser, parse_head(parser, CIR_CPLUS_IF));
        if (*next == NULL) {
            return NULL;
        }

        next = &(*next)->otherwise;
        if (!cir_cplus_accept(parser, CIR_TOKEN_ELSE)) {
            return chain;
        }
    } while (parser->at.token->kind == CIR_TOKEN_IF);

    warn_of_empty_body(parser, 0, false);
    *next = parse_governed(parser);
    return *next == NULL ? NULL : chain;
}

// An expression that may be left out, and the token after it.
static bool parse_optional(CirCplusParser *parser, CirCplusTokenKind closer, const char *spelling,
                           CirCplusExpression **expression)
{
    if (cir_cplus_accept(parser, closer)) {
        return true;
    }
    *expression = cir_cplus_parse_expression(parser);
    return *expression != NULL && cir_cplus_expect(parser, closer, spelling);
}

static CirCplusStatement *parse_for(CirCplusParser *parser)
{
    const CirCplusToken *first = cir_cplus_take(parser);
    CirCplusStatement *loop = make(parser, CIR_CPLUS_FOR, first);
    if (loop == NULL || !cir_cplus_expect(parser, CIR_TOKEN_OPEN_ROUND, "\"(\"")) {
        return NULL;
    }

    if (!cir_cplus_accept(parser, CIR_TOKEN_SEMICOLON)) {
        loop->start = parse_simple(parser);
        if (loop->start == NULL) {
            return NULL;
        }
    }

    if (!parse_optional(parser, CIR_TOKEN_SEMICOLON, "\";\"", &loop->expression) ||
        !parse_optional(parser, CIR_TOKEN_CLOSE_ROUND, "\")\"", &loop->step)) {
        return NULL;
    }
    loop->spelling = cir_cplus_spelling_since(parser, first);
    return with_body(parser, loop);
}

static CirCplusStatement *parse_do(CirCplusParser *parser)
{
    const CirCplusToken *first = cir_cplus_take(parser);
    CirCplusStatement *body = parse_governed(parser);
    if (body == NULL) {
        return NULL;
    }
    if (parser->at.token->kind != CIR_TOKEN_WHILE) {
        cir_cplus_expected(parser, "\"while\"");
        return NULL;
    }

    CirCplusStatement *loop = parse_head(parser, CIR_CPLUS_DO);
    if (loop == NULL || !cir_cplus_expect_semicolon(parser)) {
        return NULL;
    }
    loop->place = cir_cplus_token_place(parser, first);
    loop->body = body;
    return loop;
}

static CirCplusStatement *with_braces(CirCplusParser *parser, CirCplusStatement *statement)
{
    if (statement == NULL) {
        return NULL;
    }
    if (parser->at.token->kind != CIR_TOKEN_OPEN_CURLY) {
        cir_cplus_expected(parser, "\"{\"");
        return NULL;
    }

    CirCplusPlace end;
    statement->body = cir_cplus_parse_body(parser, &end);
    return statement;
}

static CirCplusStatement *parse_case(CirCplusParser *parser)
{
    const CirCplusToken *first = cir_cplus_take(parser);
    CirCplusExpression *value = NULL;
    if (first->kind == CIR_TOKEN_CASE) {
        value = cir_cplus_parse_assignment(parser);
        if (value == NULL) {
            return NULL;
        }
    }

    const bool is_whole = cir_cplus_expect(parser, CIR_TOKEN_COLON, "\":\"");
    return is_whole ? make_with(parser, CIR_CPLUS_CASE, first, value) : NULL;
}

static CirCplusStatement *parse_jump(CirCplusParser *parser, CirCplusStatementKind kind)
{
    const CirCplusToken *first = cir_cplus_take(parser);
    const CirCplusTokenKind after = parser->at.token->kind;
    CirCplusExpression *value = NULL;
    if (kind == CIR_CPLUS_RETURN && after != CIR_TOKEN_SEMICOLON &&
        after != CIR_TOKEN_CLOSE_CURLY) {
        value = cir_cplus_parse_expression(parser);
        if (value == NULL) {
            return NULL;
        }
    }

    CirCplusStatement *statement = make_with(parser, kind, first, value);
    return cir_cplus_expect_semicolon(parser) ? statement : NULL;
}

static CirCplusStatement *parse_statement(CirCplusParser *parser)
{
    const CirCplusToken *token = parser->at.token;
    switch (token->kind) {
    case CIR_TOKEN_OPEN_CURLY:
        return with_braces(parser, make(parser, CIR_CPLUS_BLOCK, token));
    case CIR_TOKEN_SEMICOLON:
        return make(parser, CIR_CPLUS_BLOCK, cir_cplus_take(parser));
    case CIR_TOKEN_IF:
        return parse_if(parser);
    case CIR_TOKEN_FOR:
        return parse_for(parser);
    case CIR_TOKEN_WHILE:
        return with_body(parser, parse_head(parser, CIR_CPLUS_FOR));
    case CIR_TOKEN_DO:
        return parse_do(parser);
    case CIR_TOKEN_SWITCH:
        return with_braces(parser, parse_head(parser, CIR_CPLUS_SWITCH));
    case CIR_TOKEN_CASE:
    case CIR_TOKEN_DEFAULT:
        return parse_case(parser);
    case CIR_TOKEN_BREAK:
        return parse_jump(parser, CIR_CPLUS_BREAK);
    case CIR_TOKEN_CONTINUE:
        return parse_jump(parser, CIR_CPLUS_CONTINUE);
    case CIR_TOKEN_RETURN:
        return parse_jump(parser, CIR_CPLUS_RETURN);
    case CIR_TOKEN_ELSE:
        cir_cplus_syntax_error(parser, token, "this \"else\" follows no \"if\"");
        return NULL;
    case CIR_TOKEN_HASH:
        cir_cplus_syntax_error(parser, token, "a line with # cannot be inside a function");
        return NULL;
    default:
        return parse_simple(parser);
    }
}

// In a file that lacks a }, the next function's start shows where it was meant to be.
static bool is_left_open(CirCplusParser *parser, const CirCplusToken *opener)
{
    const CirCplusToken *token = parser->at.token;
    const bool is_at_end = token->kind == CIR_TOKEN_END;
    const bool is_at_function =
        parser->at.unclosed > 0 && cir_cplus_starts_function(token) && !is_start(token);
    if (!is_at_end && !is_at_function) {
        return false;
    }

    parser->is_leaving_function = true;
    parser->syntax->is_garbled = true;
    parser->at.unclosed--;

    // A statement that was left out may have taken the } with it.
    if (token[-1].line > parser->at.failed_line && token[-1].kind != CIR_TOKEN_INVALID) {
        cir_cplus_syntax_error(parser, opener, "this { is not closed; a } is missing before %s",
                               is_at_end ? "the end of the file" : "the next function");
    }
    return true;
}

CirCplusStatement *cir_cplus_parse_body(CirCplusParser *parser, CirCplusPlace *end)
{
    cir_cplus_nest(parser, &parser->block_depth, "statements");
    const CirCplusToken *opener = cir_cplus_take(parser);

    CirCplusStatement *list = NULL;
    CirCplusStatement **next = &list;
    while (!parser->is_leaving_function && !cir_cplus_accept(parser, CIR_TOKEN_CLOSE_CURLY) &&
           !is_left_open(parser, opener) && !cir_cplus_parser_is_done(parser)) {
        const CirCplusToken *first = parser->at.token;
        *next = parse_statement(parser);
        if (*next == NULL && !parser->is_leaving_function && !parser->has_stopped) {
            cir_cplus_recover(parser, first);
        }
        while (*next != NULL) {
            next = &(*next)->next;
        }
    }

    parser->block_depth--;
    *end = cir_cplus_token_place(parser, parser->at.token - 1);
    return list;
}
