// Scopes, and what to say of a name that is in none.
#include "base/name.h"
#include "compile/cplus/check/checker.h"
#include "compile/cplus/syntax/foreign.h"

#include <stdio.h>
#include <string.h>

void *cir_cplus_find_named(const CirMap *map, const char *name)
{
    return cir_map_pointer(map, cir_name_hash(name));
}

void cir_cplus_add_named(CirCplusChecker *checker, CirMap *map, const char *name, void *value)
{
    if (!cir_map_put(map, cir_name_hash(name), (CirMapValue){.pointer = value})) {
        checker->report->is_out_of_memory = true;
    }
}

CirCplusSymbol *cir_cplus_find_symbol(const CirCplusChecker *checker, const char *name)
{
    return cir_cplus_find_named(&checker->symbols, name);
}

void cir_cplus_open_scope(CirCplusChecker *checker)
{
    checker->scope++;
}

void cir_cplus_close_scope(CirCplusChecker *checker)
{
    while (checker->latest != NULL && checker->latest->scope == checker->scope) {
        const CirCplusSymbol *symbol = checker->latest;
        cir_cplus_add_named(checker, &checker->symbols, symbol->variable->name, symbol->hidden);
        checker->latest = symbol->earlier;
    }
    checker->scope--;
}

void cir_cplus_report_twice(CirCplusChecker *checker, const char *name, CirCplusPlace place,
                            CirCplusPlace first)
{
    cir_cplus_add_error(checker->report, CIR_ERROR_VALUE, place,
                        "\"%s\" is already declared, at %s", name,
                        cir_cplus_place_text(checker->report, first, place).text);
}

CirCplusSymbol *cir_cplus_declare(CirCplusChecker *checker, CirCplusVariable *variable)
{
    CirCplusSymbol *symbol = CIR_ARENA_NEW(checker->arena, CirCplusSymbol, 1);
    if (cir_cplus_allocated(checker->report, symbol) == NULL) {
        return NULL;
    }

    CirCplusSymbol *hidden = cir_cplus_find_symbol(checker, variable->name);
    if (hidden != NULL && hidden->scope == checker->scope) {
        cir_cplus_report_twice(checker, variable->name, variable->place, hidden->variable->place);
        variable->is_broken = true; // Nobody can tell which of the two a use means.
    }

    *symbol = (CirCplusSymbol){variable, hidden, checker->latest, checker->scope};
    checker->latest = symbol;
    cir_cplus_add_named(checker, &checker->symbols, variable->name, symbol);
    return symbol;
}

// True the first time in a function, unless something that was left out may have declared it.
static bool is_worth_reporting(CirCplusChecker *checker, const char *name)
{
    const CirName hash = cir_name_hash(name);
    if (cir_cplus_report_is_full(checker->report) ||
        cir_map_find(&checker->syntax->doubtful, hash) != NULL ||
        cir_map_find(&checker->unknown, hash) != NULL) {
        return false;
    }
    cir_cplus_add_named(checker, &checker->unknown, name, NULL);
    return true;
}

static bool report_unknown(CirCplusChecker *checker, const char *sort, CirCplusPlace place,
                           CirSuggestion *suggestion)
{
    const char *advice = cir_cplus_foreign_name(suggestion->typed);
    return cir_cplus_reject(checker->report, CIR_ERROR_UNKNOWN, place, "unknown %s \"%s\"%s%s",
                            sort, suggestion->typed, advice == NULL ? "" : "; ",
                            advice == NULL ? cir_cplus_near_hint(suggestion) : advice);
}

static const CirCplusVariable *find_later_global(const CirCplusChecker *checker, const char *name)
{
    const CirCplusVariable *global = checker->syntax->tree->globals;
    while (global != NULL && global->name != name) { // The lexer keeps each word once.
        global = global->next;
    }
    return global;
}

bool cir_cplus_report_unknown_variable(CirCplusChecker *checker, const CirCplusExpression *use)
{
    const char *name = use->text;
    if (!is_worth_reporting(checker, name)) {
        return false;
    }

    if (cir_cplus_find_named(&checker->functions, name) != NULL || cir_cplus_is_built_in(name)) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, use->place,
                                "\"%s\" is a function; call it, as %s(...)", name, name);
    }
    if (find_later_global(checker, name) != NULL) {
        return cir_cplus_reject(checker->report, CIR_ERROR_UNKNOWN, use->place,
                                "\"%s\" is declared further on; move it above this", name);
    }
    if (cir_cplus_find_class(checker->catalogue, name) != NULL) {
        return cir_cplus_reject(checker->report, CIR_ERROR_UNKNOWN, use->place,
                                "no variable is called \"%s\"; the engine's functions of that name "
                                "are called as %s.name(...)",
                                name, name);
    }

    CirSuggestion suggestion = {.typed = name};
    for (const CirCplusSymbol *symbol = checker->latest; symbol != NULL; symbol = symbol->earlier) {
        cir_suggestion_offer(&suggestion, symbol->variable->name);
    }

    static const char *const words[] = {"self",  "none",  "PI",       "true",
                                        "false", "break", "continue", "return"};
    for (uint32_t i = 0; i < CIR_COUNT(words); i++) {
        cir_suggestion_offer(&suggestion, words[i]);
    }

    // There are so many groups that one is near to most short words.
    CirSuggestion group = {.typed = name};
    cir_cplus_offer_classes(checker, &group);
    if (group.nearest != NULL && group.distance == 1) {
        cir_suggestion_offer(&suggestion, group.nearest);
    }
    return report_unknown(checker, "name", use->place, &suggestion);
}

// True if the name is that of one of the engine's functions, without its group.
static bool report_missing_group(CirCplusChecker *checker, const CirCplusExpression *call)
{
    char meant[300] = "";
    for (uint32_t i = 0; i < checker->catalogue->class_count; i++) {
        const CirCplusEntry *entry =
            cir_cplus_find_entry(&checker->catalogue->classes[i], call->text);
        const size_t used = strlen(meant);
        if (entry != NULL && used < sizeof meant / 2) {
            snprintf(meant + used, sizeof meant - used, "%s\"%s\"", used == 0 ? "" : " or ",
                     entry->name);
        }
    }

    if (meant[0] != '\0') {
        cir_cplus_add_error(checker->report, CIR_ERROR_UNKNOWN, call->place,
                            "unknown function \"%s\"; did you mean %s?", call->text, meant);
    }
    return meant[0] != '\0';
}

bool cir_cplus_report_unknown_function(CirCplusChecker *checker, const CirCplusExpression *call)
{
    const char *name = call->text;
    if (!is_worth_reporting(checker, name)) {
        return false;
    }

    if (cir_cplus_find_symbol(checker, name) != NULL) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, call->place,
                                "\"%s\" is a variable, not a function", name);
    }
    if (cir_cplus_find_named(&checker->prototypes, name) != NULL) {
        return cir_cplus_reject(checker->report, CIR_ERROR_UNKNOWN, call->place,
                                "\"%s\" is declared, but it has no body anywhere", name);
    }

    CirSuggestion suggestion = {.typed = name};
    for (const CirCplusDefinition *each = checker->syntax->tree->functions; each;
         each = each->next) {
        cir_suggestion_offer(&suggestion, each->name);
    }
    cir_cplus_offer_built_ins(&suggestion);

    const bool has_better_guess = suggestion.distance <= 1 || cir_cplus_foreign_name(name) != NULL;
    if (!has_better_guess && report_missing_group(checker, call)) {
        return false;
    }
    return report_unknown(checker, "function", call->place, &suggestion);
}

bool cir_cplus_check_type(CirCplusChecker *checker, CirCplusType type, CirCplusPlace place)
{
    if (type.kind != CIR_CPLUS_HANDLE) {
        return true;
    }

    const char *name = cir_name_text(type.class_name);
    const CirCplusClass *found = cir_cplus_find_class(checker->catalogue, name);
    if (found != NULL ? found->is_type : cir_cplus_find_named(&checker->classes, name) != NULL) {
        return true;
    }
    if (!is_worth_reporting(checker, name)) {
        return false;
    }
    if (cir_cplus_is_built_in(name) || cir_cplus_find_named(&checker->functions, name) != NULL) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, place,
                                "\"%s\" is a function; call it, as %s(...)", name, name);
    }
    if (found != NULL) {
        return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, place,
                                "\"%s\" is a group of functions, not a type; they take an entity "
                                "or a plain value",
                                name);
    }

    CirSuggestion suggestion = {.typed = name};
    static const char *const words[] = {"int", "float", "vector", "string", "void", "return"};
    for (uint32_t i = 0; i < CIR_COUNT(words); i++) {
        cir_suggestion_offer(&suggestion, words[i]);
    }
    for (uint32_t i = 0; i < checker->catalogue->class_count; i++) {
        if (checker->catalogue->classes[i].is_type) {
            cir_suggestion_offer(&suggestion, checker->catalogue->classes[i].name);
        }
    }
    return report_unknown(checker, "type", place, &suggestion);
}
