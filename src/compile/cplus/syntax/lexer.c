#include "compile/cplus/syntax/lexer.h"

#include "base/name.h"
#include "compile/cplus/syntax/foreign.h"
#include "compile/cplus/syntax/scanner.h"

#include <string.h>

enum {
    LONGEST_NAME = 127,
    USUAL_TOKEN_BYTES = 3,
    END_OF_FILE_MARK = 0x1A, // Which some old tools for DOS still add.
};

typedef struct Spelling {
    char text[12];
    CirCplusTokenKind kind;
    uint32_t meaning;
} Spelling;

static const Spelling keywords[] = {
    {"void", CIR_TOKEN_TYPE, CIR_CPLUS_VOID},
    {"int", CIR_TOKEN_TYPE, CIR_CPLUS_INT},
    {"float", CIR_TOKEN_TYPE, CIR_CPLUS_FLOAT},
    {"vector", CIR_TOKEN_TYPE, CIR_CPLUS_VECTOR},
    {"string", CIR_TOKEN_TYPE, CIR_CPLUS_STRING},
    {"false", CIR_TOKEN_TRUTH, 0},
    {"true", CIR_TOKEN_TRUTH, 1},
    {"const", CIR_TOKEN_CONST},
    {"if", CIR_TOKEN_IF},
    {"else", CIR_TOKEN_ELSE},
    {"for", CIR_TOKEN_FOR},
    {"while", CIR_TOKEN_WHILE},
    {"do", CIR_TOKEN_DO},
    {"switch", CIR_TOKEN_SWITCH},
    {"case", CIR_TOKEN_CASE},
    {"default", CIR_TOKEN_DEFAULT},
    {"break", CIR_TOKEN_BREAK},
    {"continue", CIR_TOKEN_CONTINUE},
    {"return", CIR_TOKEN_RETURN},
};

// The first that matches is taken, so each comes before any that it starts with.
static const Spelling symbols[] = {
    {";", CIR_TOKEN_SEMICOLON},
    {"(", CIR_TOKEN_OPEN_ROUND},
    {")", CIR_TOKEN_CLOSE_ROUND},
    {",", CIR_TOKEN_COMMA},
    {"==", CIR_TOKEN_OPERATOR, CIR_CPLUS_EQUAL},
    {"=", CIR_TOKEN_ASSIGN, CIR_CPLUS_NO_OPERATOR},
    {"{", CIR_TOKEN_OPEN_CURLY},
    {"}", CIR_TOKEN_CLOSE_CURLY},
    {"[", CIR_TOKEN_OPEN_SQUARE},
    {"]", CIR_TOKEN_CLOSE_SQUARE},
    {".", CIR_TOKEN_DOT},
    {"++", CIR_TOKEN_STEP, CIR_CPLUS_ADD},
    {"+=", CIR_TOKEN_ASSIGN, CIR_CPLUS_ADD},
    {"+", CIR_TOKEN_OPERATOR, CIR_CPLUS_ADD},
    {"->", CIR_TOKEN_DOT},
    {"--", CIR_TOKEN_STEP, CIR_CPLUS_SUBTRACT},
    {"-=", CIR_TOKEN_ASSIGN, CIR_CPLUS_SUBTRACT},
    {"-", CIR_TOKEN_OPERATOR, CIR_CPLUS_SUBTRACT},
    {"*=", CIR_TOKEN_ASSIGN, CIR_CPLUS_MULTIPLY},
    {"*", CIR_TOKEN_OPERATOR, CIR_CPLUS_MULTIPLY},
    {"<<=", CIR_TOKEN_ASSIGN, CIR_CPLUS_SHIFT_LEFT},
    {"<<", CIR_TOKEN_OPERATOR, CIR_CPLUS_SHIFT_LEFT},
    {"<=", CIR_TOKEN_OPERATOR, CIR_CPLUS_LESS_EQUAL},
    {"<", CIR_TOKEN_OPERATOR, CIR_CPLUS_LESS},
    {">>=", CIR_TOKEN_ASSIGN, CIR_CPLUS_SHIFT_RIGHT},
    {">>", CIR_TOKEN_OPERATOR, CIR_CPLUS_SHIFT_RIGHT},
    {">=", CIR_TOKEN_OPERATOR, CIR_CPLUS_GREATER_EQUAL},
    {">", CIR_TOKEN_OPERATOR, CIR_CPLUS_GREATER},
    {"/=", CIR_TOKEN_ASSIGN, CIR_CPLUS_DIVIDE},
    {"/", CIR_TOKEN_OPERATOR, CIR_CPLUS_DIVIDE},
    {"%=", CIR_TOKEN_ASSIGN, CIR_CPLUS_REMAINDER},
    {"%", CIR_TOKEN_OPERATOR, CIR_CPLUS_REMAINDER},
    {"!=", CIR_TOKEN_OPERATOR, CIR_CPLUS_UNEQUAL},
    {"!", CIR_TOKEN_OPERATOR, CIR_CPLUS_NOT},
    {"&&", CIR_TOKEN_OPERATOR, CIR_CPLUS_AND},
    {"&=", CIR_TOKEN_ASSIGN, CIR_CPLUS_BIT_AND},
    {"&", CIR_TOKEN_OPERATOR, CIR_CPLUS_BIT_AND},
    {"||", CIR_TOKEN_OPERATOR, CIR_CPLUS_OR},
    {"|=", CIR_TOKEN_ASSIGN, CIR_CPLUS_BIT_OR},
    {"|", CIR_TOKEN_OPERATOR, CIR_CPLUS_BIT_OR},
    {"^^", CIR_TOKEN_OPERATOR, CIR_CPLUS_XOR},
    {"^=", CIR_TOKEN_ASSIGN, CIR_CPLUS_BIT_XOR},
    {"^", CIR_TOKEN_OPERATOR, CIR_CPLUS_BIT_XOR},
    {"~", CIR_TOKEN_OPERATOR, CIR_CPLUS_COMPLEMENT},
    {"?", CIR_TOKEN_QUESTION},
    {"::", CIR_TOKEN_SCOPE},
    {":", CIR_TOKEN_COLON},
    {"#", CIR_TOKEN_HASH},
};

static void step_over_line_end(CirCplusScanner *scanner)
{
    scanner->at += scanner->at[0] == '\r' && scanner->at[1] == '\n' ? 2 : 1;
    scanner->place.line++;
    scanner->place.column = 1;
}

static void skip_line(CirCplusScanner *scanner)
{
    cir_cplus_scan_over(scanner, strcspn(scanner->at, "\r\n"));
}

static void skip_block_comment(CirCplusScanner *scanner)
{
    const CirCplusPlace start = scanner->place;
    cir_cplus_scan_over(scanner, 2);
    while (scanner->at[0] != '*' || scanner->at[1] != '/') {
        if (scanner->at[0] == '\0') {
            scanner->lexer->is_garbled = true;
            cir_cplus_add_error(scanner->report, CIR_ERROR_SYNTAX, start,
                                "this comment never ends; close it with */");
            return;
        }

        if (scanner->at[0] == '\n' || scanner->at[0] == '\r') {
            step_over_line_end(scanner);
        } else {
            cir_cplus_scan_over(scanner, 1);
        }
    }
    cir_cplus_scan_over(scanner, 2);
}

static size_t space_length(const char *text)
{
    switch (text[0]) {
    case ' ':
    case '\t':
    case '\f':
    case '\v':
    case END_OF_FILE_MARK:
        return 1;
    case '\\':
        return text[1] == '\n' || text[1] == '\r' ? 1 : 0;
    default:
        return (unsigned char)text[0] < 0x80 ? 0 : cir_cplus_unseen_length(text);
    }
}

static void skip_space(CirCplusScanner *scanner)
{
    for (;;) {
        const char *at = scanner->at;
        const size_t length = space_length(at);
        if (length > 0) {
            cir_cplus_scan_over(scanner, length);
        } else if (at[0] == '\n' || at[0] == '\r') {
            step_over_line_end(scanner);
        } else if (at[0] == '/' && at[1] == '/') {
            skip_line(scanner);
        } else if (at[0] == '/' && at[1] == '*') {
            skip_block_comment(scanner);
        } else {
            return;
        }
    }
}

static const CirCplusToken *add_word(CirCplusLexer *lexer, const char *text, size_t length)
{
    CirCplusToken *word = CIR_ARENA_NEW(lexer->arena, CirCplusToken, 1);
    const char *copy = cir_arena_copy(lexer->arena, text, length);
    const uint64_t hash = cir_hash(text, length);
    if (word == NULL || copy == NULL ||
        !cir_map_put(&lexer->words, hash, (CirMapValue){.pointer = word})) {
        return cir_cplus_allocated(lexer->report, NULL);
    }

    word->kind = cir_cplus_foreign_keyword(copy) == NULL ? CIR_TOKEN_NAME : CIR_TOKEN_FOREIGN;
    word->text = copy;
    word->hash = hash;
    for (uint32_t i = 0; i < CIR_COUNT(keywords); i++) {
        if (keywords[i].text[0] == copy[0] && strcmp(keywords[i].text, copy) == 0) {
            word->kind = keywords[i].kind;
            word->value.bits = keywords[i].meaning;
        }
    }
    return word;
}

static void scan_word(CirCplusScanner *scanner, CirCplusToken *token)
{
    const char *text = scanner->at;
    size_t length = 0;
    while (cir_cplus_is_word_byte(text[length])) {
        length++;
    }
    scanner->at += length;
    scanner->place.column += (uint32_t)length;

    if (length > LONGEST_NAME) {
        cir_cplus_add_error(scanner->report, CIR_ERROR_LIMIT, scanner->start,
                            "this name has %zu characters, and the limit is %d", length,
                            LONGEST_NAME);
        return;
    }

    const CirCplusToken *word = cir_map_pointer(&scanner->lexer->words, cir_hash(text, length));
    if (word == NULL) {
        word = add_word(scanner->lexer, text, length);
    }
    if (word != NULL) {
        *token = *word;
    }
}

static void scan_symbol(CirCplusScanner *scanner, CirCplusToken *token)
{
    for (const Spelling *symbol = symbols; symbol < symbols + CIR_COUNT(symbols); symbol++) {
        if (symbol->text[0] != scanner->at[0]) {
            continue;
        }

        size_t length = 1;
        while (symbol->text[length] != '\0' && symbol->text[length] == scanner->at[length]) {
            length++;
        }

        if (symbol->text[length] == '\0') {
            token->kind = symbol->kind;
            token->operation = (CirCplusOperator)symbol->meaning;
            token->text = symbol->text;
            token->hash = 0;
            memcpy(&token->hash, symbol->text, length); // So short a text is its own hash.
            cir_cplus_scan_over(scanner, length);
            return;
        }
    }
    cir_cplus_scan_stray(scanner);
}

static void scan_token(CirCplusScanner *scanner, CirCplusToken *token)
{
    const char *at = scanner->at;
    scanner->start = scanner->place;
    token->kind = CIR_TOKEN_INVALID;

    if (at[0] == '\0') {
        token->kind = CIR_TOKEN_END;
    } else if (cir_cplus_is_digit(at[0]) || (at[0] == '.' && cir_cplus_is_digit(at[1]))) {
        cir_cplus_scan_number(scanner, token);
    } else if (cir_cplus_is_word_byte(at[0])) {
        scan_word(scanner, token);
    } else if (at[0] == '"') {
        cir_cplus_scan_string(scanner, token);
    } else if (at[0] == '\'') {
        cir_cplus_scan_character(scanner, token);
    } else {
        scan_symbol(scanner, token);
    }

    token->line = scanner->start.line;
    token->column = scanner->start.column;
    token->end_column = scanner->place.column;
}

bool cir_cplus_lex(CirCplusLexer *lexer, uint32_t file, CirCplusTokens *tokens)
{
    CirCplusReport *report = lexer->report;
    CirCplusScanner scanner = {lexer, report, report->files.items[file].bytes, {file, 1, 1}};
    if (scanner.at[0] == '#' && scanner.at[1] == '!') {
        skip_line(&scanner);
    }

    // Room for what is usual, so that the list seldom moves.
    const size_t usual_count = report->files.items[file].size / USUAL_TOKEN_BYTES + 1;
    report->is_out_of_memory |= !CIR_ARRAY_RESERVE(report->heap, *tokens, usual_count);

    do {
        CirCplusToken *token = cir_cplus_allocated(report, CIR_ARRAY_PUSH(report->heap, *tokens));
        if (token == NULL || cir_cplus_report_is_full(report)) {
            return false;
        }

        skip_space(&scanner);
        scan_token(&scanner, token);
        scanner.previous = *token;
    } while (scanner.previous.kind != CIR_TOKEN_END);
    return !lexer->is_garbled;
}
