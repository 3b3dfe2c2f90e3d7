// compile/cplus/check/checker.h: what the parts of the checker share.
//
// A function that checks gives false if the thing is broken. That has been reported by then, so its
// caller checks the other parts, and says nothing more of that one.
#pragma once

#include "compile/cplus/check/check.h"

// A variable while it is in scope.
typedef struct CirCplusSymbol {
    CirCplusVariable *variable;
    struct CirCplusSymbol *hidden;  // Of the same name, in an outer scope.
    struct CirCplusSymbol *earlier; // The one that was declared before it.
    uint32_t scope;
    bool is_ready;   // False within its own initialiser.
    uint64_t set_at; // By the checker's `clock`, if it holds a passing handle.
} CirCplusSymbol;

typedef struct CirCplusUse {
    CirCplusSymbol *symbol;
    CirCplusPlace place;
} CirCplusUse;

// A loop or a switch.
typedef struct CirCplusBreakable {
    bool is_loop;
    bool is_left;      // By a `break` that can be reached.
    bool is_continued; // Likewise.
    struct CirCplusBreakable *outer;
} CirCplusBreakable;

typedef struct CirCplusChecker {
    const CirCplusCatalogue *catalogue;
    CirArena *arena;
    CirCplusReport *report;
    CirCplusSyntax *syntax;

    // Each is keyed by the hash of a name.
    CirMap symbols;
    CirMap functions;
    CirMap prototypes;
    CirMap classes; // Those that the script declares.
    CirMap unknown; // The names that have been reported in this function.

    CirCplusSymbol *latest;
    uint32_t scope;   // 0 is that of the globals.
    uint32_t padding; // The zeros that have been added to initialisers.
    uint64_t global_slots;

    CirCplusDefinition *function; // NULL while the globals are checked.
    CirCplusBreakable *breakable;
    bool is_reachable;
    bool has_return;

    uint32_t depth;        // Of the expression that is being checked.
    uint32_t chain_breaks; // See operators.c.
    bool is_too_deep;
    CIR_ARRAY(CirCplusExpression *) chain; // The operators above it whose left sides it is in.

    uint64_t clock; // Counts pauses, and assignments of passing handles.
    uint64_t paused_at;
    CIR_ARRAY(CirCplusUse) uses; // Of passing handles, in this function.
} CirCplusChecker;

#define CIR_CPLUS_PLAIN(plain_kind) ((CirCplusType){.kind = (plain_kind)})

static inline bool cir_cplus_is_number(CirCplusType type)
{
    return type.kind == CIR_CPLUS_INT || type.kind == CIR_CPLUS_FLOAT;
}

// A bare `none`, which has yet to take the class of what it meets.
static inline bool cir_cplus_is_none(CirCplusType type)
{
    return type.kind == CIR_CPLUS_HANDLE && type.class_name == 0;
}

// names.c

void cir_cplus_open_scope(CirCplusChecker *checker);
void cir_cplus_close_scope(CirCplusChecker *checker);
CirCplusSymbol *cir_cplus_declare(CirCplusChecker *checker, CirCplusVariable *variable);
CirCplusSymbol *cir_cplus_find_symbol(const CirCplusChecker *checker, const char *name);
void *cir_cplus_find_named(const CirMap *map, const char *name);
void cir_cplus_add_named(CirCplusChecker *checker, CirMap *map, const char *name, void *value);
void cir_cplus_report_twice(CirCplusChecker *checker, const char *name, CirCplusPlace place,
                            CirCplusPlace first);

// Each reports a name that nothing declares, with the nearest that would do there.
bool cir_cplus_report_unknown_variable(CirCplusChecker *checker, const CirCplusExpression *use);
bool cir_cplus_report_unknown_function(CirCplusChecker *checker, const CirCplusExpression *call);

// That a handle's class exists.
bool cir_cplus_check_type(CirCplusChecker *checker, CirCplusType type, CirCplusPlace place);

// conversions.c

// For messages: "an int", "a float", "none".
CirCplusTypeText cir_cplus_describe(CirCplusType type);
CirCplusType cir_cplus_entity_type(void);

// Turns the expression into a node of this kind and type, with what it was as `left`.
bool cir_cplus_wrap(CirCplusChecker *checker, CirCplusExpression *value,
                    CirCplusExpressionKind kind, CirCplusType type);

// Converts a checked value, if that needs no cast. The first reports nothing. `purpose` is what
// wants the value, such as `"speed"` or `an index`.
bool cir_cplus_try_convert(CirCplusChecker *checker, CirCplusExpression *value, CirCplusType type);
bool cir_cplus_convert(CirCplusChecker *checker, CirCplusExpression *value, CirCplusType type,
                       const char *purpose, ...) CIR_PRINTF(4);
bool cir_cplus_convert_to_condition(CirCplusChecker *checker, CirCplusExpression *value);
bool cir_cplus_check_cast(CirCplusChecker *checker, CirCplusExpression *cast);

// expressions.c

bool cir_cplus_check_expression(CirCplusChecker *checker, CirCplusExpression *expression);
bool cir_cplus_check_value(CirCplusChecker *checker, CirCplusExpression *value); // Not void.
bool cir_cplus_check_condition(CirCplusChecker *checker, CirCplusExpression *condition);
bool cir_cplus_check_int_constant(CirCplusChecker *checker, CirCplusExpression *value,
                                  const char *purpose);

// Something that can be assigned to. Gives the variable that it is, or is a part of.
CirCplusSymbol *cir_cplus_check_target(CirCplusChecker *checker, CirCplusExpression *target);

// Puts `source` in the place of `expression`, which stays in its list of arguments.
void cir_cplus_replace(CirCplusExpression *expression, const CirCplusExpression *source);

// operators.c

bool cir_cplus_check_unary(CirCplusChecker *checker, CirCplusExpression *unary);
bool cir_cplus_check_binary(CirCplusChecker *checker, CirCplusExpression *binary);
bool cir_cplus_check_choice(CirCplusChecker *checker, CirCplusExpression *choice);
bool cir_cplus_check_assignment(CirCplusChecker *checker, CirCplusExpression *assignment);
bool cir_cplus_check_postfix(CirCplusChecker *checker, CirCplusExpression *postfix);

// fold.c

// Makes a checked expression a literal, if its operands are. False if it can never be worked out.
bool cir_cplus_fold(CirCplusChecker *checker, CirCplusExpression *expression);

// calls.c

// Checks each as a value.
bool cir_cplus_check_arguments(CirCplusChecker *checker, CirCplusExpression *call);
uint32_t cir_cplus_count_arguments(const CirCplusExpression *call);
bool cir_cplus_check_count(CirCplusChecker *checker, const CirCplusExpression *call,
                           uint32_t fewest, uint32_t most);
bool cir_cplus_check_call(CirCplusChecker *checker, CirCplusExpression *call);
bool cir_cplus_check_event_call(CirCplusChecker *checker, CirCplusExpression *call);

// references.c

// Checks an argument for a parameter such as `int &x` or `const int &x`.
bool cir_cplus_check_reference(CirCplusChecker *checker, const CirCplusExpression *call,
                               CirCplusExpression *argument, const CirCplusVariable *parameter);

// built_ins.c

bool cir_cplus_is_built_in(const char *name);
bool cir_cplus_built_in_gives_value(const char *name); // Such a one does nothing else.
void cir_cplus_offer_built_ins(CirSuggestion *suggestion);
bool cir_cplus_check_built_in(CirCplusChecker *checker, CirCplusExpression *call);

// classes.c

void cir_cplus_offer_classes(const CirCplusChecker *checker, CirSuggestion *suggestion);
void cir_cplus_check_classes(CirCplusChecker *checker);
bool cir_cplus_check_engine_call(CirCplusChecker *checker, CirCplusExpression *call);

// passing.c: warns of a passing handle that is used after a pause.

bool cir_cplus_holds_passing(const CirCplusChecker *checker, CirCplusType type);
void cir_cplus_note_pause(CirCplusChecker *checker);
void cir_cplus_note_set(CirCplusChecker *checker, CirCplusSymbol *symbol);
void cir_cplus_note_use(CirCplusChecker *checker, const CirCplusExpression *value);

// At the end of a loop, with the clock and the count of uses that it started at.
void cir_cplus_note_repeat(CirCplusChecker *checker, uint64_t started_at, uint32_t first_use);

// slips.c: warns of what is sound, but seldom meant.

// These two check as well, since folding hides how an expression was written.
bool cir_cplus_check_effect(CirCplusChecker *checker, CirCplusExpression *expression);
bool cir_cplus_check_test(CirCplusChecker *checker, CirCplusExpression *condition);

void cir_cplus_warn_of_format(CirCplusChecker *checker, const CirCplusExpression *print);
void cir_cplus_warn_of_near_event(CirCplusChecker *checker, const CirCplusExpression *call);

// variables.c

// Checks a global or a local, and brings it into scope.
void cir_cplus_check_variable(CirCplusChecker *checker, CirCplusVariable *variable);

// statements.c

void cir_cplus_check_statements(CirCplusChecker *checker, CirCplusStatement *list);
