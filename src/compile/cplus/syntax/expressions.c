// Expressions, by precedence climbing.
#include "compile/cplus/syntax/parser.h"

static CirCplusExpression *parse_unary(CirCplusParser *parser);

static CirCplusExpression *make(CirCplusParser *parser, CirCplusExpressionKind kind,
                                const CirCplusToken *token)
{
    CirCplusExpression *expression = CIR_CPLUS_NEW(parser, CirCplusExpression);
    if (expression != NULL) {
        expression->kind = kind;
        expression->place = cir_cplus_token_place(parser, token);
        expression->text = token->text;
    }
    return expression;
}

// NULL if the operand is.
static CirCplusExpression *make_unary(CirCplusParser *parser, CirCplusExpressionKind kind,
                                      const CirCplusToken *token, CirCplusExpression *left)
{
    CirCplusExpression *expression = left == NULL ? NULL : make(parser, kind, token);
    if (expression != NULL) {
        expression->left = left;
        expression->operation = cir_cplus_token_is_word(token) ? 0 : token->operation;
    }
    return expression;
}

static CirCplusExpression *make_binary(CirCplusParser *parser, CirCplusExpressionKind kind,
                                       const CirCplusToken *token, CirCplusExpression *left,
                                       CirCplusExpression *right)
{
    CirCplusExpression *expression = right == NULL ? NULL : make_unary(parser, kind, token, left);
    if (expression != NULL) {
        expression->right = right;
    }
    return expression;
}

static bool nest(CirCplusParser *parser)
{
    return cir_cplus_nest(parser, &parser->expression_depth, "expressions");
}

static CirCplusExpression *parse_nested(CirCplusParser *parser,
                                        CirCplusExpression *(*parse)(CirCplusParser *parser))
{
    CirCplusExpression *expression = nest(parser) ? parse(parser) : NULL;
    parser->expression_depth--;
    return expression;
}

static CirCplusExpression *parse_enclosed(CirCplusParser *parser, CirCplusTokenKind closer,
                                          const char *spelling)
{
    CirCplusExpression *inner = parse_nested(parser, cir_cplus_parse_expression);
    return inner != NULL && cir_cplus_expect(parser, closer, spelling) ? inner : NULL;
}

static CirCplusExpression *parse_bracketed(CirCplusParser *parser)
{
    cir_cplus_take(parser);
    CirCplusExpression *inner = parse_enclosed(parser, CIR_TOKEN_CLOSE_ROUND, "\")\"");
    if (inner != NULL) {
        inner->is_bracketed = true;
    }
    return inner;
}

// From ( to ). `first` is where the call's spelling starts.
static CirCplusExpression *parse_arguments(CirCplusParser *parser, CirCplusExpression *call,
                                           const CirCplusToken *first)
{
    if (call == NULL || !cir_cplus_expect(parser, CIR_TOKEN_OPEN_ROUND, "\"(\"")) {
        return NULL;
    }

    CirCplusExpression **next = &call->arguments;
    while (!cir_cplus_accept(parser, CIR_TOKEN_CLOSE_ROUND)) {
        if (call->arguments != NULL &&
            !cir_cplus_expect(parser, CIR_TOKEN_COMMA, "\",\" or \")\"")) {
            return NULL;
        }

        *next = parse_nested(parser, cir_cplus_parse_assignment);
        if (*next == NULL) {
            return NULL;
        }
        next = &(*next)->next;
    }
    call->spelling = cir_cplus_spelling_since(parser, first);
    return call;
}

const char *cir_cplus_parse_event_name(CirCplusParser *parser)
{
    const CirCplusToken *group = cir_cplus_take(parser);
    cir_cplus_take(parser);
    if (!cir_cplus_token_is_word(parser->at.token)) {
        cir_cplus_expected(parser, "the event's name");
        return NULL;
    }

    const CirCplusToken *name = cir_cplus_take(parser);
    return cir_cplus_allocated(
        parser->report, cir_arena_format(parser->input->arena, "%s::%s", group->text, name->text));
}

static CirCplusExpression *parse_event_call(CirCplusParser *parser, CirCplusExpression *target)
{
    const CirCplusToken *first = parser->at.token;
    const char *name = cir_cplus_parse_event_name(parser);
    CirCplusExpression *call = name == NULL ? NULL : make(parser, CIR_CPLUS_EVENT_CALL, first);
    if (call != NULL) {
        call->text = name;
        call->left = target;
    }
    return parse_arguments(parser, call, first);
}

static CirCplusExpression *parse_literal(CirCplusParser *parser, CirCplusKind kind)
{
    const CirCplusToken *token = cir_cplus_take(parser);
    CirCplusExpression *literal = make(parser, CIR_CPLUS_LITERAL, token);
    if (literal != NULL) {
        literal->type.kind = kind;
        literal->value[0] = token->value;
    }
    return literal;
}

// Strings that stand side by side are one.
static CirCplusExpression *parse_string(CirCplusParser *parser)
{
    const CirCplusToken *first = parser->at.token;
    CirCplusExpression *literal = parse_literal(parser, CIR_CPLUS_STRING);
    while (literal != NULL && parser->at.token->kind == CIR_TOKEN_STRING) {
        const char *more = cir_cplus_take(parser)->text;
        if (strlen(literal->text) + strlen(more) > CIR_CPLUS_MAX_STRING_BYTES) {
            cir_cplus_syntax_error(parser, first,
                                   "these strings together pass the limit of %d bytes",
                                   CIR_CPLUS_MAX_STRING_BYTES);
            return NULL;
        }

        char *joined = cir_arena_format(parser->input->arena, "%s%s", literal->text, more);
        literal->text = cir_cplus_allocated(parser->report, joined);
        literal = joined == NULL ? NULL : literal;
    }
    return literal;
}

// `(int)x`, `<int>x` or, with no brackets around the type, `int(x)`.
static CirCplusExpression *parse_cast(CirCplusParser *parser, bool has_brackets)
{
    const CirCplusToken *first = parser->at.token;
    parser->at.token += has_brackets;

    CirCplusType type = {0};
    if (!cir_cplus_parse_type(parser, &type)) {
        return NULL;
    }

    const CirCplusToken *closer = parser->at.token;
    const bool is_round = first->kind == CIR_TOKEN_OPEN_ROUND;
    if (has_brackets && (is_round ? closer->kind != CIR_TOKEN_CLOSE_ROUND
                                  : !cir_cplus_token_is_operator(closer, CIR_CPLUS_GREATER))) {
        cir_cplus_expected(parser, is_round ? "\")\"" : "\">\"");
        return NULL;
    }
    cir_cplus_take(parser);

    CirCplusExpression *operand = has_brackets
                                      ? parse_nested(parser, parse_unary)
                                      : parse_enclosed(parser, CIR_TOKEN_CLOSE_ROUND, "\")\"");
    CirCplusExpression *cast = operand == NULL ? NULL : make(parser, CIR_CPLUS_CONVERSION, first);
    if (cast != NULL) {
        cast->type = type;
        cast->left = operand;
    }
    return cast;
}

static CirCplusExpression *parse_name(CirCplusParser *parser)
{
    const CirCplusToken *name = parser->at.token;
    if (name[1].kind == CIR_TOKEN_SCOPE) {
        return parse_event_call(parser, NULL);
    }

    cir_cplus_take(parser);
    if (name[1].kind == CIR_TOKEN_OPEN_ROUND) {
        return parse_arguments(parser, make(parser, CIR_CPLUS_CALL, name), name);
    }
    return make(parser, CIR_CPLUS_VARIABLE, name);
}

static CirCplusExpression *parse_primary(CirCplusParser *parser)
{
    const CirCplusToken *token = parser->at.token;
    switch (token->kind) {
    case CIR_TOKEN_INT:
    case CIR_TOKEN_TRUTH:
        return parse_literal(parser, CIR_CPLUS_INT);
    case CIR_TOKEN_FLOAT:
        return parse_literal(parser, CIR_CPLUS_FLOAT);
    case CIR_TOKEN_STRING:
        return parse_string(parser);
    case CIR_TOKEN_NAME:
        return parse_name(parser);
    case CIR_TOKEN_OPEN_ROUND:
        return parse_bracketed(parser);
    case CIR_TOKEN_TYPE:
        if (token[1].kind == CIR_TOKEN_OPEN_ROUND) {
            const bool is_vector = token->value.bits == CIR_CPLUS_VECTOR;
            return is_vector ? parse_name(parser) : parse_cast(parser, false);
        }
        break;
    default:
        break;
    }

    cir_cplus_expected(parser, "a value");
    return NULL;
}

static CirCplusExpression *parse_index(CirCplusParser *parser, CirCplusExpression *array)
{
    const CirCplusToken *bracket = cir_cplus_take(parser);
    const bool is_first = array->kind == CIR_CPLUS_VARIABLE;
    if (!is_first && (array->kind != CIR_CPLUS_ITEM || array->right != NULL)) {
        cir_cplus_syntax_error(parser, bracket, "only an array's name takes [], once or twice");
        return NULL;
    }

    CirCplusExpression *index = parse_enclosed(parser, CIR_TOKEN_CLOSE_SQUARE, "\"]\"");
    array->kind = CIR_CPLUS_ITEM;
    *(is_first ? &array->left : &array->right) = index;
    return index == NULL ? NULL : array;
}

static CirCplusExpression *parse_member(CirCplusParser *parser, CirCplusExpression *owner)
{
    cir_cplus_take(parser);
    const CirCplusToken *name = parser->at.token;
    if (!cir_cplus_token_is_word(name)) {
        cir_cplus_expected(parser, "a name");
        return NULL;
    }
    if (name[1].kind == CIR_TOKEN_SCOPE) {
        return parse_event_call(parser, owner);
    }

    cir_cplus_take(parser);
    if (name[1].kind == CIR_TOKEN_OPEN_ROUND) {
        return parse_arguments(parser, make_unary(parser, CIR_CPLUS_ENGINE_CALL, name, owner),
                               name);
    }
    return make_unary(parser, CIR_CPLUS_COMPONENT, name, owner);
}

static CirCplusExpression *parse_postfix(CirCplusParser *parser)
{
    CirCplusExpression *expression = parse_primary(parser);
    while (expression != NULL) {
        const CirCplusTokenKind kind = parser->at.token->kind;
        if (kind == CIR_TOKEN_OPEN_SQUARE) {
            expression = parse_index(parser, expression);
        } else if (kind == CIR_TOKEN_DOT) {
            expression = parse_member(parser, expression);
        } else if (kind == CIR_TOKEN_STEP) {
            expression = make_unary(parser, CIR_CPLUS_POSTFIX, cir_cplus_take(parser), expression);
        } else {
            break;
        }
    }
    return expression;
}

// `(a) b` can only be a cast, even though the parser does not know which names are types.
static bool starts_round_cast(const CirCplusToken *token)
{
    if (token->kind != CIR_TOKEN_OPEN_ROUND) {
        return false;
    }
    if (token[1].kind == CIR_TOKEN_TYPE) {
        return token[2].kind != CIR_TOKEN_OPEN_ROUND;
    }
    return token[1].kind == CIR_TOKEN_NAME && token[2].kind == CIR_TOKEN_CLOSE_ROUND &&
           token[3].line == token[2].line &&
           (token[3].kind == CIR_TOKEN_NAME || token[3].kind == CIR_TOKEN_OPEN_ROUND);
}

// `++x` is `x += 1`.
static CirCplusExpression *parse_prefix_step(CirCplusParser *parser)
{
    const CirCplusToken *token = cir_cplus_take(parser);
    CirCplusExpression *target = parse_nested(parser, parse_unary);
    CirCplusExpression *one = make(parser, CIR_CPLUS_LITERAL, token);
    if (one != NULL) {
        one->type.kind = CIR_CPLUS_INT;
        one->value[0].integer = 1;
    }
    return make_binary(parser, CIR_CPLUS_ASSIGNMENT, token, target, one);
}

static CirCplusExpression *parse_unary(CirCplusParser *parser)
{
    const CirCplusToken *token = parser->at.token;
    if (token->kind == CIR_TOKEN_STEP) {
        return parse_prefix_step(parser);
    }
    if (token->kind != CIR_TOKEN_OPERATOR) {
        return starts_round_cast(token) ? parse_cast(parser, true) : parse_postfix(parser);
    }

    switch (token->operation) {
    case CIR_CPLUS_ADD:
    case CIR_CPLUS_SUBTRACT:
    case CIR_CPLUS_NOT:
    case CIR_CPLUS_COMPLEMENT:
        cir_cplus_take(parser);
        return make_unary(parser, CIR_CPLUS_UNARY, token, parse_nested(parser, parse_unary));
    case CIR_CPLUS_MULTIPLY:
    case CIR_CPLUS_BIT_AND:
        cir_cplus_syntax_error(parser, token,
                               "expected a value before \"%s\"; C+ has no pointers, and a "
                               "parameter such as `int &x` takes a plain variable",
                               token->text);
        return NULL;
    default:
        break;
    }

    const bool is_cast = token->operation == CIR_CPLUS_LESS && cir_cplus_token_is_word(token + 1);
    return is_cast ? parse_cast(parser, true) : parse_primary(parser);
}

// The higher binds the tighter. 0: the token is no binary operator.
static uint32_t precedence_of(const CirCplusToken *token)
{
    static const uint8_t precedences[CIR_CPLUS_COMPLEMENT + 1] = {
        [CIR_CPLUS_OR] = 1,         [CIR_CPLUS_XOR] = 2,         [CIR_CPLUS_AND] = 3,
        [CIR_CPLUS_BIT_OR] = 4,     [CIR_CPLUS_BIT_XOR] = 5,     [CIR_CPLUS_BIT_AND] = 6,
        [CIR_CPLUS_EQUAL] = 7,      [CIR_CPLUS_UNEQUAL] = 7,     [CIR_CPLUS_LESS] = 8,
        [CIR_CPLUS_LESS_EQUAL] = 8, [CIR_CPLUS_GREATER] = 8,     [CIR_CPLUS_GREATER_EQUAL] = 8,
        [CIR_CPLUS_SHIFT_LEFT] = 9, [CIR_CPLUS_SHIFT_RIGHT] = 9, [CIR_CPLUS_ADD] = 10,
        [CIR_CPLUS_SUBTRACT] = 10,  [CIR_CPLUS_MULTIPLY] = 11,   [CIR_CPLUS_DIVIDE] = 11,
        [CIR_CPLUS_REMAINDER] = 11,
    };
    return token->kind == CIR_TOKEN_OPERATOR ? precedences[token->operation] : 0;
}

// Takes the operators that bind tighter than `above`.
static CirCplusExpression *parse_binary(CirCplusParser *parser, uint32_t above)
{
    CirCplusExpression *left = parse_unary(parser);
    while (left != NULL && precedence_of(parser->at.token) > above) {
        const CirCplusToken *token = cir_cplus_take(parser);
        if (parser->at.token->needs_sign) {
            cir_cplus_syntax_error(parser, parser->at.token,
                                   "2147483648 is too large for an int, whose limit is 2147483647");
            return NULL;
        }

        CirCplusExpression *right = parse_binary(parser, precedence_of(token));
        left = make_binary(parser, CIR_CPLUS_BINARY, token, left, right);
    }
    return left;
}

static CirCplusExpression *parse_choice(CirCplusParser *parser)
{
    CirCplusExpression *condition = parse_binary(parser, 0);
    const CirCplusToken *question = parser->at.token;
    if (condition == NULL || !cir_cplus_accept(parser, CIR_TOKEN_QUESTION)) {
        return condition;
    }

    CirCplusExpression *left = parse_enclosed(parser, CIR_TOKEN_COLON, "\":\"");
    CirCplusExpression *right = left == NULL ? NULL : parse_nested(parser, parse_choice);
    CirCplusExpression *choice = make_binary(parser, CIR_CPLUS_CHOICE, question, left, right);
    if (choice != NULL) {
        choice->condition = condition;
    }
    return choice;
}

CirCplusExpression *cir_cplus_parse_assignment(CirCplusParser *parser)
{
    CirCplusExpression *left = parse_choice(parser);
    const CirCplusToken *token = parser->at.token;
    if (left == NULL || !cir_cplus_accept(parser, CIR_TOKEN_ASSIGN)) {
        return left;
    }

    CirCplusExpression *right = parse_nested(parser, cir_cplus_parse_assignment);
    return make_binary(parser, CIR_CPLUS_ASSIGNMENT, token, left, right);
}

CirCplusExpression *cir_cplus_parse_expression(CirCplusParser *parser)
{
    CirCplusExpression *left = cir_cplus_parse_assignment(parser);
    while (left != NULL && parser->at.token->kind == CIR_TOKEN_COMMA) {
        const CirCplusToken *comma = cir_cplus_take(parser);
        CirCplusExpression *right = cir_cplus_parse_assignment(parser);
        left = make_binary(parser, CIR_CPLUS_COMMA, comma, left, right);
    }
    return left;
}

CirCplusExpression *cir_cplus_parse_initializer(CirCplusParser *parser)
{
    if (parser->at.token->kind != CIR_TOKEN_OPEN_CURLY) {
        return cir_cplus_parse_assignment(parser);
    }

    CirCplusExpression *list = make(parser, CIR_CPLUS_LIST, cir_cplus_take(parser));
    if (list == NULL) {
        return NULL;
    }

    CirCplusExpression **next = &list->arguments;
    while (!cir_cplus_accept(parser, CIR_TOKEN_CLOSE_CURLY)) {
        *next = parse_nested(parser, cir_cplus_parse_initializer);
        if (*next == NULL || (parser->at.token->kind != CIR_TOKEN_CLOSE_CURLY &&
                              !cir_cplus_expect(parser, CIR_TOKEN_COMMA, "\",\" or \"}\""))) {
            return NULL;
        }
        next = &(*next)->next;
    }
    return list;
}
