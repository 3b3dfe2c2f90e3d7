// `class name { type method(...); };`
#include "compile/cplus/syntax/parser.h"

static CirCplusMethod *parse_method(CirCplusParser *parser)
{
    CirCplusMethod *method = CIR_CPLUS_NEW(parser, CirCplusMethod);
    if (method == NULL) {
        return NULL;
    }

    method->is_static = cir_cplus_token_spells(parser->at.token, "static");
    parser->at.token += method->is_static;

    CirCplusDefinition *signature = &method->signature;
    signature->result_place = cir_cplus_token_place(parser, parser->at.token);
    if (!cir_cplus_parse_type(parser, &signature->result)) {
        return NULL;
    }

    const CirCplusToken *name = parser->at.token;
    if (!cir_cplus_token_is_word(name)) {
        cir_cplus_expected(parser, "a method's name");
        return NULL;
    }
    if (name[1].kind != CIR_TOKEN_OPEN_ROUND) {
        cir_cplus_syntax_error(parser, name, "a class has only methods, such as `%s()`",
                               name->text);
        return NULL;
    }

    signature->name = cir_cplus_take(parser)->text;
    signature->place = cir_cplus_token_place(parser, name);
    if (!cir_cplus_parse_parameters(parser, true, signature)) {
        return NULL;
    }

    if (parser->at.token->kind == CIR_TOKEN_OPEN_CURLY) {
        cir_cplus_syntax_error(parser, parser->at.token,
                               "a method has no body, since the engine or a plug-in provides it");
        return NULL;
    }
    return cir_cplus_expect_semicolon(parser) ? method : NULL;
}

static bool parse_methods(CirCplusParser *parser, CirCplusClassDeclaration *declaration)
{
    CirCplusMethod **next = &declaration->methods;
    while (parser->at.token->kind != CIR_TOKEN_CLOSE_CURLY && !cir_cplus_parser_is_done(parser)) {
        // An editor that reads the class as C++ needs this.
        const CirCplusToken *first = parser->at.token;
        if (cir_cplus_token_spells(first, "public") && first[1].kind == CIR_TOKEN_COLON) {
            parser->at.token += 2;
            continue;
        }

        *next = parse_method(parser);
        if (*next == NULL) {
            cir_cplus_recover(parser, first);
        } else {
            next = &(*next)->next;
        }
    }
    return cir_cplus_expect(parser, CIR_TOKEN_CLOSE_CURLY, "\"}\"");
}

bool cir_cplus_parse_class(CirCplusParser *parser)
{
    cir_cplus_take(parser);
    const CirCplusToken *name = parser->at.token;
    CirCplusClassDeclaration *declaration = CIR_CPLUS_NEW(parser, CirCplusClassDeclaration);
    if (declaration == NULL || !cir_cplus_expect(parser, CIR_TOKEN_NAME, "the class's name")) {
        return false;
    }

    declaration->name = name->text;
    declaration->place = cir_cplus_token_place(parser, name);
    *parser->next_class = declaration;
    parser->next_class = &declaration->next;

    return cir_cplus_accept(parser, CIR_TOKEN_SEMICOLON) ||
           (cir_cplus_expect(parser, CIR_TOKEN_OPEN_CURLY, "\"{\"") &&
            parse_methods(parser, declaration));
}
