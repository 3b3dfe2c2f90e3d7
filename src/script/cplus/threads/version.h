// script/cplus/threads/version.h: one build of a script, with all that is worked out from it once.
//
// It has its own copy of the program, so a thread can finish on it after the file has changed.
#pragma once

#include "base/map.h"
#include "script/cplus/threads/runtime.h"
#include "script/cplus/threads/shape.h"

// Slots that lie together both in a frame and among its site's words.
typedef struct CirCplusCopy {
    uint32_t slot;
    uint32_t offset;
    uint32_t count;
} CirCplusCopy;

// How the frame at one of the shape's sites lies in this program.
typedef struct CirCplusLayout {
    uint32_t function;
    uint32_t instruction; // Of the program's.
    uint32_t window;      // Where its callee's frame starts.
    uint32_t frame_slots;
    uint32_t word_count;
    uint32_t copy_count;
    const CirCplusCopy *copies;         // Of all but references.
    const CirCplusLocal *const *locals; // As the shape has them.
    bool has_references;
    bool has_passing_handles;
} CirCplusLayout;

typedef struct CirCplusVersion {
    CirCplusCode code;
    CirName script;
    bool is_blank; // It stands in for a script that has never been good.

    CirCplusShape shape;
    const CirCplusLayout *layouts;  // One for each of the shape's sites.
    const uint32_t *first_sites;    // By function.
    const CirStateReader *defaults; // By global: a property's first value, as it is saved.
    CirMap function_by_name;

    uint32_t use_count;
    uint32_t number_in_save;

    CirBuffer program_bytes;
    CirBuffer shape_bytes;
    CirArena arena;
} CirCplusVersion;

// With a NULL `program` it is blank. NULL if memory runs out, or if the engine lacks a call of it.
CirCplusVersion *cir_cplus_version_create(CirHeap *heap, CirCplusBinding *binding, CirName script,
                                          const CirCplusProgram *program, CirError *error);

// Accepts NULL.
void cir_cplus_version_destroy(CirCplusVersion *version);

// NULL if there is none.
const CirCplusFunction *cir_cplus_version_function(const CirCplusVersion *version, CirName name);

// Gives a variable's slots the words of an `initial` list, and then zeros.
void cir_cplus_initialise(CirCplusSlot *slots, CirCplusType type, const CirSpan *initial);
