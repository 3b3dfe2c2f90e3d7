// base/variables.h: the table of named values that `--set`, scripts and render_configs share.
//
// Ownership: a variable keeps its address until the table is freed. Threads: the main one.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "base/diagnostics.h"
#include "base/map.h"
#include "base/suggest.h"
#include "cirrate/module.h"

typedef struct CirVariable {
    CirVariableDesc desc;
    CirScalar value;
    const char *pending; // Text given before the variable was declared.
    uint32_t version;    // Goes up with each change.
    bool is_set;         // By a user or a game, even if to its initial value.
} CirVariable;

typedef struct CirVariables {
    CirArena arena;
    CirMap by_name;
    CIR_ARRAY(CirVariable *) all; // In the order first named. An undeclared one has no type.
} CirVariables;

// Declares every variable of the registry. Free the table whether or not this succeeds.
bool cir_variables_init(CirVariables *variables, CirHeap *heap, const CirRegistry *registry,
                        CirError *error);
void cir_variables_free(CirVariables *variables);

// Copies the descriptor. Declaring again, as a reload does, keeps the value unless the type or the
// initial value is new. Text that is pending is applied now, and reported if it does not fit.
// NULL when memory runs out.
CirVariable *cir_variables_declare(CirVariables *variables, const CirVariableDesc *desc,
                                   CirDiagnostics *diagnostics);

// NULL unless declared.
CirVariable *cir_variables_find(const CirVariables *variables, const char *name);

// Sets a variable from SJSON text, in which a single word needs no quotes. If the variable is not
// declared yet, the text waits for it.
bool cir_variables_set_text(CirVariables *variables, const char *name, const char *text,
                            CirError *error);

// The end of a message about an unknown variable, as cir_suggestion_hint gives it.
const char *cir_variables_hint(const CirVariables *variables, CirSuggestion *suggestion);

// Reports each variable that was set but never declared. Call once content has loaded.
void cir_variables_report_unknown(const CirVariables *variables, CirDiagnostics *diagnostics);

// Converts as cir_any_store does.
bool cir_variable_set_any(CirVariable *variable, const CirAny *value, CirError *error);

// The variables that are state, for a snapshot. Restoring fails if the bytes do not fit them.
void cir_variables_save(const CirVariables *variables, CirBuffer *buffer);
bool cir_variables_restore(CirVariables *variables, const void *bytes, size_t size,
                           CirError *error);

// The API of cirrate/variables.h.
extern const CirModule cir_base_module;
