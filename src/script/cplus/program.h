// script/cplus/program.h: what a `.cplus` file, with all that it includes, compiles to.
//
// It runs where it was loaded. The resource's check verifies every operand, so nothing that runs a
// program need check again what is fixed in it.
#pragma once

#include "base/buffer.h"
#include "cirrate/module.h"
#include "script/cplus/instructions.h"

typedef struct CirCplusPlace {
    uint32_t file; // One of the program's `files`.
    uint32_t line;
    uint32_t column;
    uint32_t starts_statement; // In `places`: a debugger may stop before this instruction.
} CirCplusPlace;

typedef struct CirCplusGlobal {
    CirName name;
    CirCplusType type;
    uint32_t slot;
    uint32_t is_property;
    uint32_t is_constant; // An edit always gives it the new value. It is not saved.
    CirCplusPlace place;
    CIR_LIST(uint32_t) initial; // Its first slots. The rest are zero.
} CirCplusGlobal;

// A named local is in its slot, and up to date, at the start of each statement and at each site.
typedef struct CirCplusLocal {
    // Unique within its function's sites: one that hides another is `i#2`, and a temporary that
    // outlives a wait, such as the product in `a * b + walk()`, is `#1`.
    CirName name;
    CirCplusType type;
    uint32_t slot;
    uint32_t begin; // The instructions at which it is in scope, counted from the function's first.
    uint32_t end;

    // For a waiting thread that an edit gives it to: its first slots, the rest being zero. Empty
    // unless it is declared in a thread function, with a constant initialiser or none.
    CIR_LIST(uint32_t) initial;
} CirCplusLocal;

// A place where a thread can be found waiting: a YIELD, a WAIT or a CALL_THREAD.
typedef struct CirCplusSite {
    CirName callee;            // "yield", "wait", or the function that is called.
    uint64_t spelling;         // A hash of the call's tokens.
    uint64_t surroundings;     // Two hashes. Low: the last statement. High: the next and the outer.
    uint32_t instruction;      // Counted from the function's first.
    CIR_LIST(uint32_t) locals; // Of the function's: all that the frame holds there.
} CirCplusSite;

typedef struct CirCplusRange {
    uint32_t first;
    uint32_t count;
} CirCplusRange;

typedef struct CirCplusFunction {
    CirName name; // An event's is `group::name`.
    CirCplusType result;
    CirCplusPlace place;
    uint32_t is_thread;
    uint32_t is_event;
    uint32_t parameter_count; // They are its first locals, one after another from slot 0.
    uint32_t frame_slots;     // With the arguments of its calls.
    CirCplusRange code;       // Of the program's instructions.
    CIR_LIST(CirCplusLocal) locals;
    CIR_LIST(CirCplusSite) sites;   // In the order of their instructions.
    CIR_LIST(CirCplusRange) pinned; // The slots of its arrays, and those whose address is taken.
} CirCplusFunction;

typedef enum CirCplusImportKind {
    CIR_CPLUS_IMPORT_PRINT,
    CIR_CPLUS_IMPORT_ENGINE,       // An entry of the catalogue, by its `name`.
    CIR_CPLUS_IMPORT_EVENT,        // `group::name`, on every entity.
    CIR_CPLUS_IMPORT_EVENT_TARGET, // The same on one, which is the first argument.
} CirCplusImportKind;

// What a CALL_OUT calls, with the types that it is given there. Optional arguments may be absent.
typedef struct CirCplusImport {
    CirName name;
    uint32_t kind; // CirCplusImportKind
    CirCplusPlace place;
    CirCplusType result;
    CIR_LIST(CirCplusType) arguments;
} CirCplusImport;

typedef struct CirCplusProgram {
    uint64_t stamp; // A hash of all that decides how it runs, which native code must match.
    uint32_t global_slots;
    CIR_LIST(CirText) files; // The first is the script itself.
    CIR_LIST(CirText) texts;
    CIR_LIST(CirCplusGlobal) globals;
    CIR_LIST(CirCplusFunction) functions;
    CIR_LIST(CirCplusImport) imports;
    CIR_LIST(CirCplusInstruction) instructions;
    CIR_LIST(CirCplusPlace) places; // One for each instruction.
} CirCplusProgram;

extern const CirResourceType cir_cplus_resource;

// Fails unless no run of the program can read or write outside its own memory.
bool cir_cplus_verify(const CirCplusProgram *program, CirError *error);

// The instructions as text, for people.
void cir_cplus_write_listing(const CirCplusProgram *program, CirBuffer *text);
