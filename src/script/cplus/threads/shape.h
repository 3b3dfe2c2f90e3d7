// script/cplus/threads/shape.h: all that a script's state is made of, and nothing of its code.
//
// A shape names the globals, and each place where a thread can wait with the locals that it holds
// there. It is the same however the script was compiled, and a save carries it. State is laid out
// by its shape as *words*: values one after another, with no gaps and no addresses.
#pragma once

#include "base/arena.h"
#include "cirrate/system.h"
#include "script/cplus/program.h"

typedef enum CirCplusRole {
    CIR_CPLUS_ROLE_VARIABLE,
    CIR_CPLUS_ROLE_PROPERTY,
    CIR_CPLUS_ROLE_CONSTANT, // Has no words, but a reference may stand for it.
} CirCplusRole;

typedef struct CirCplusVariable {
    const char *text;
    const char *class_text;
    CirName name;
    CirCplusType type;
    CirCplusRole role;
    uint32_t offset; // Of its first word, among the globals or among its site's locals.
    uint32_t word_count;
} CirCplusVariable;

typedef struct CirCplusVariables {
    const CirCplusVariable *items;
    uint32_t count;
    uint32_t word_count;
} CirCplusVariables;

typedef struct CirCplusShapeFunction {
    const char *text;
    CirName name;
    CirCplusRange sites;
} CirCplusShapeFunction;

typedef struct CirCplusShapeSite {
    const CirCplusShapeFunction *function;
    const char *callee_text;
    CirName callee; // 0 at a yield or a wait.
    uint64_t spelling;
    uint64_t surroundings;
    CirCplusVariables locals;
} CirCplusShapeSite;

typedef struct CirCplusShape {
    CirStateReader bytes; // What it was read from, which its texts point into.
    uint64_t hash;
    CirCplusVariables globals;
    const CirCplusShapeFunction *functions; // Those that have sites.
    uint32_t function_count;
    const CirCplusShapeSite *sites; // Of all the functions, in the program's order.
    uint32_t site_count;
} CirCplusShape;

// A failure sets the buffer's `failed`.
void cir_cplus_write_shape(const CirCplusProgram *program, CirBuffer *bytes);

// Checks all of it. The shape lives as long as the arena and the bytes.
bool cir_cplus_read_shape(CirStateReader bytes, CirArena *arena, CirCplusShape *shape,
                          CirError *error);

// NULL if there is none. It is quickest when the variable is number `hint`.
const CirCplusVariable *cir_cplus_find_variable(const CirCplusVariables *variables, CirName name,
                                                uint32_t hint);

static inline bool cir_cplus_same_shape(const CirCplusShape *left, const CirCplusShape *right)
{
    return left->hash == right->hash && left->bytes.size == right->bytes.size;
}

// A thread's words are the index of each frame's site, outermost first, and then each one's locals.
typedef struct CirCplusWords {
    CirCplusSlot *items;
    uint32_t count;
    uint32_t frame_count;
} CirCplusWords;

static inline const CirCplusShapeSite *
cir_cplus_site_of(const CirCplusShape *shape, const CirCplusWords *thread, uint32_t frame)
{
    return &shape->sites[thread->items[frame].bits];
}
