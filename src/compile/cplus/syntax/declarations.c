// Types, variables and functions.
#include "compile/cplus/syntax/parser.h"

static bool starts_type(const CirCplusToken *token)
{
    return token->kind == CIR_TOKEN_TYPE || token->kind == CIR_TOKEN_NAME ||
           token->kind == CIR_TOKEN_CONST;
}

bool cir_cplus_starts_variable(const CirCplusToken *token)
{
    switch (token->kind) {
    case CIR_TOKEN_CONST:
        return true;
    case CIR_TOKEN_TYPE:
        return token[1].kind != CIR_TOKEN_OPEN_ROUND;
    case CIR_TOKEN_NAME:
        return starts_type(token + 1) && token[1].line == token->line;
    default:
        return false;
    }
}

bool cir_cplus_starts_function(const CirCplusToken *token)
{
    const CirCplusToken *after = token;
    while (starts_type(after)) {
        after++;
    }
    return after - token >= 2 && after[-1].kind == CIR_TOKEN_NAME &&
           after[-1].line == token->line &&
           (after->kind == CIR_TOKEN_OPEN_ROUND || after->kind == CIR_TOKEN_SCOPE);
}

bool cir_cplus_parse_type(CirCplusParser *parser, CirCplusType *type)
{
    const CirCplusToken *token = parser->at.token;
    if (token->kind == CIR_TOKEN_TYPE) {
        type->kind = token->value.bits;
    } else if (token->kind == CIR_TOKEN_NAME) {
        type->kind = CIR_CPLUS_HANDLE;
        type->class_name = cir_name(token->text);
    } else {
        cir_cplus_expected(parser, "a type");
        return false;
    }
    cir_cplus_take(parser);

    if (cir_cplus_token_is_operator(parser->at.token, CIR_CPLUS_MULTIPLY)) {
        cir_cplus_syntax_error(parser, parser->at.token,
                               "C+ has no pointers; a parameter such as `int &x` passes by "
                               "reference");
        return false;
    }
    return true;
}

bool cir_cplus_parse_variable_type(CirCplusParser *parser, CirCplusVariable *common)
{
    common->is_constant |= cir_cplus_accept(parser, CIR_TOKEN_CONST);
    common->type_place = cir_cplus_token_place(parser, parser->at.token);
    if (!cir_cplus_parse_type(parser, &common->type)) {
        return false;
    }
    common->is_constant |= cir_cplus_accept(parser, CIR_TOKEN_CONST);
    return true;
}

static bool expect_name(CirCplusParser *parser)
{
    const CirCplusToken *token = parser->at.token;
    if (cir_cplus_accept(parser, CIR_TOKEN_NAME)) {
        return true;
    }

    if (cir_cplus_token_is_operator(token, CIR_CPLUS_BIT_AND)) {
        cir_cplus_syntax_error(parser, token, "only a parameter can be a reference");
    } else if (token->kind == CIR_TOKEN_OPEN_SQUARE) {
        cir_cplus_syntax_error(parser, token, "an array's size goes after its name: `int a[4];`");
    } else if (cir_cplus_token_is_word(token) && !starts_type(token + 1)) {
        cir_cplus_syntax_error(parser, token, "\"%s\" is a keyword; choose another name",
                               token->text);
    } else {
        cir_cplus_expected(parser, "a name");
    }
    return false;
}

static bool parse_sizes(CirCplusParser *parser, CirCplusVariable *variable)
{
    while (parser->at.token->kind == CIR_TOKEN_OPEN_SQUARE) {
        if (variable->dimensions == CIR_COUNT(variable->sizes)) {
            cir_cplus_syntax_error(parser, parser->at.token, "an array has one or two dimensions");
            return false;
        }
        cir_cplus_take(parser);

        CirCplusExpression **size = &variable->sizes[variable->dimensions++];
        if (!cir_cplus_accept(parser, CIR_TOKEN_CLOSE_SQUARE)) {
            *size = cir_cplus_parse_assignment(parser);
            if (*size == NULL || !cir_cplus_expect(parser, CIR_TOKEN_CLOSE_SQUARE, "\"]\"")) {
                return false;
            }
        }
    }
    return true;
}

static bool accept_equals(CirCplusParser *parser)
{
    return parser->at.token->operation == CIR_CPLUS_NO_OPERATOR &&
           cir_cplus_accept(parser, CIR_TOKEN_ASSIGN);
}

static bool parse_initial_value(CirCplusParser *parser, CirCplusVariable *variable)
{
    if (!accept_equals(parser)) {
        return true;
    }
    variable->initializer = cir_cplus_parse_initializer(parser);
    return variable->initializer != NULL;
}

CirCplusVariable *cir_cplus_parse_declarator(CirCplusParser *parser, const CirCplusVariable *common)
{
    const CirCplusToken *name = parser->at.token;
    CirCplusVariable *variable = CIR_CPLUS_NEW(parser, CirCplusVariable);
    if (variable == NULL || !expect_name(parser)) {
        return NULL;
    }

    *variable = *common;
    variable->name = name->text;
    variable->place = cir_cplus_token_place(parser, name);
    return parse_sizes(parser, variable) && parse_initial_value(parser, variable) ? variable : NULL;
}

static CirCplusVariable *parse_parameter(CirCplusParser *parser, bool is_in_class)
{
    CirCplusVariable *parameter = CIR_CPLUS_NEW(parser, CirCplusVariable);
    if (parameter == NULL || !cir_cplus_parse_variable_type(parser, parameter)) {
        return NULL;
    }

    // The engine never changes an argument, so in a class `const string &` is the same as a copy.
    if (cir_cplus_token_is_operator(parser->at.token, CIR_CPLUS_BIT_AND)) {
        cir_cplus_take(parser);
        parameter->type.is_reference = !(is_in_class && parameter->is_constant);
    }

    const CirCplusToken *name = parser->at.token;
    parameter->place = parameter->type_place;
    if (cir_cplus_token_is_word(name)) {
        if (is_in_class) {
            cir_cplus_take(parser);
        } else if (!expect_name(parser)) {
            return NULL;
        }
        parameter->name = name->text;
        parameter->place = cir_cplus_token_place(parser, name);
    }

    const CirCplusToken *after = parser->at.token;
    if (after->kind == CIR_TOKEN_OPEN_SQUARE) {
        cir_cplus_syntax_error(parser, after,
                               "a parameter cannot be an array; use a global one, or pass an item "
                               "by reference");
        return NULL;
    }
    if (after->kind == CIR_TOKEN_ASSIGN && !is_in_class) {
        cir_cplus_syntax_error(parser, after, "a parameter cannot have a default value");
        return NULL;
    }
    return parse_initial_value(parser, parameter) ? parameter : NULL;
}

bool cir_cplus_parse_parameters(CirCplusParser *parser, bool is_in_class,
                                CirCplusDefinition *function)
{
    if (!cir_cplus_expect(parser, CIR_TOKEN_OPEN_ROUND, "\"(\"")) {
        return false;
    }

    const CirCplusToken *first = parser->at.token;
    if (cir_cplus_token_spells(first, "void") && first[1].kind == CIR_TOKEN_CLOSE_ROUND) {
        cir_cplus_take(parser);
    }

    CirCplusVariable **next = &function->parameters;
    for (uint32_t count = 0; !cir_cplus_accept(parser, CIR_TOKEN_CLOSE_ROUND); count++) {
        if (count > 0 && !cir_cplus_expect(parser, CIR_TOKEN_COMMA, "\",\" or \")\"")) {
            return false;
        }
        if (count == CIR_CPLUS_MAX_PARAMETERS) {
            cir_cplus_syntax_error(parser, parser->at.token, "the limit is %d parameters",
                                   CIR_CPLUS_MAX_PARAMETERS);
            return false;
        }

        *next = parse_parameter(parser, is_in_class);
        if (*next == NULL) {
            return false;
        }
        next = &(*next)->next;
    }
    return true;
}

// The words before a global's type, in any order.
typedef struct Qualifiers {
    const CirCplusToken *thread;
    const CirCplusToken *event;
    const CirCplusToken *property;
    bool is_constant;
} Qualifiers;

static Qualifiers parse_qualifiers(CirCplusParser *parser)
{
    Qualifiers found = {0};
    for (;; cir_cplus_take(parser)) {
        const CirCplusToken *token = parser->at.token;
        if (cir_cplus_token_spells(token, "thread")) {
            found.thread = token;
        } else if (cir_cplus_token_spells(token, "event")) {
            found.event = token;
        } else if (cir_cplus_token_spells(token, "property")) {
            found.property = token;
        } else if (token->kind == CIR_TOKEN_CONST) {
            found.is_constant = true;
        } else if (!cir_cplus_token_spells(token, "static")) { // Every global is that already.
            return found;
        }
    }
}

static bool parse_function_name(CirCplusParser *parser, CirCplusDefinition *function)
{
    const CirCplusToken *name = parser->at.token;
    function->place = cir_cplus_token_place(parser, name);

    const bool has_group = name[1].kind == CIR_TOKEN_SCOPE;
    if (has_group && !function->is_event) {
        cir_cplus_syntax_error(parser, name, "only an event has a group; write `event` first");
        function->is_event = true;
    } else if (!has_group && function->is_event) {
        cir_cplus_syntax_error(parser, name, "an event's name needs a group, as in game::%s",
                               name->text);
        function->is_event = false;
    }

    function->name = has_group ? cir_cplus_parse_event_name(parser) : name->text;
    return has_group ? function->name != NULL : expect_name(parser);
}

static bool parse_function(CirCplusParser *parser, const Qualifiers *qualifiers,
                           const CirCplusVariable *common)
{
    CirCplusDefinition *function = CIR_CPLUS_NEW(parser, CirCplusDefinition);
    if (function == NULL) {
        return false;
    }
    if (qualifiers->property != NULL) {
        cir_cplus_syntax_error(parser, qualifiers->property, "only a variable can be a property");
    }

    function->result = common->type;
    function->result_place = common->type_place;
    function->is_thread = qualifiers->thread != NULL;
    function->is_event = qualifiers->event != NULL;
    if (!parse_function_name(parser, function) ||
        !cir_cplus_parse_parameters(parser, false, function)) {
        return false;
    }

    if (parser->at.token->kind != CIR_TOKEN_OPEN_CURLY) {
        *parser->next_prototype = function;
        parser->next_prototype = &function->next;
        return cir_cplus_expect(parser, CIR_TOKEN_SEMICOLON, "\"{\"");
    }

    const uint32_t failure_count = parser->failure_count;
    function->body = cir_cplus_parse_body(parser, &function->end);
    function->is_broken = parser->failure_count != failure_count;
    function->index = parser->syntax->tree->function_count++;
    parser->is_leaving_function = false;

    *parser->next_function = function;
    parser->next_function = &function->next;
    return true;
}

static bool parse_globals(CirCplusParser *parser, const Qualifiers *qualifiers,
                          const CirCplusVariable *common)
{
    const CirCplusToken *misplaced = qualifiers->thread ? qualifiers->thread : qualifiers->event;
    if (misplaced != NULL) {
        cir_cplus_syntax_error(parser, misplaced, "only a function can be marked `%s`",
                               misplaced->text);
    }

    do {
        CirCplusVariable *variable = cir_cplus_parse_declarator(parser, common);
        if (variable == NULL) {
            return false;
        }
        *parser->next_global = variable;
        parser->next_global = &variable->next;
    } while (cir_cplus_accept(parser, CIR_TOKEN_COMMA));
    return cir_cplus_expect_semicolon(parser);
}

// Whether a name and then its parameters come next.
static bool is_at_signature(const CirCplusToken *token)
{
    return cir_cplus_token_is_word(token) &&
           (token[1].kind == CIR_TOKEN_OPEN_ROUND || token[1].kind == CIR_TOKEN_SCOPE);
}

// What comes after a global's type.
static bool check_name_is_next(CirCplusParser *parser)
{
    const CirCplusToken *token = parser->at.token;
    const bool is_qualifier = cir_cplus_token_spells(token, "thread") ||
                              cir_cplus_token_spells(token, "event") ||
                              cir_cplus_token_spells(token, "property");
    if (is_qualifier && token[1].kind == CIR_TOKEN_NAME) {
        cir_cplus_syntax_error(parser, token, "`%s` goes before the type, as in `%s %s %s`",
                               token->text, token->text, token[-1].text, token[1].text);
        return false;
    }
    if (cir_cplus_is_colon_call(token)) {
        cir_cplus_syntax_error(parser, token + 1, "an event is written %s::%s", token->text,
                               token[2].text);
        return false;
    }
    return true;
}

bool cir_cplus_parse_global(CirCplusParser *parser)
{
    const CirCplusToken *first = parser->at.token;
    const Qualifiers qualifiers = parse_qualifiers(parser);
    const CirCplusToken *token = parser->at.token;

    const bool is_qualified = token != first;
    if (is_qualified && token->kind == CIR_TOKEN_NAME && is_at_signature(token)) {
        cir_cplus_expected(parser, "a type, such as void,");
        return false;
    }
    const bool has_type = token->kind == CIR_TOKEN_TYPE || token->kind == CIR_TOKEN_FOREIGN ||
                          (token->kind == CIR_TOKEN_NAME && cir_cplus_token_is_word(token + 1));
    if (!is_qualified && !has_type) {
        cir_cplus_syntax_error(parser, token,
                               "expected a variable or a function, which start with a type; a "
                               "statement must be inside a function");
        return false;
    }

    CirCplusVariable common = {
        .is_global = true,
        .is_property = qualifiers.property != NULL,
        .is_constant = qualifiers.is_constant,
    };
    if (!cir_cplus_parse_variable_type(parser, &common) || !check_name_is_next(parser)) {
        return false;
    }
    return is_at_signature(parser->at.token) ? parse_function(parser, &qualifiers, &common)
                                             : parse_globals(parser, &qualifiers, &common);
}
