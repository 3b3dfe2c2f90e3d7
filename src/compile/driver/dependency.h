// compile/driver/dependency.h: a question that a compiler asked of the files, and its answer.
#pragma once

#include "compile/driver/sources.h"

typedef enum CirQuestion {
    CIR_ASKED_CONTENTS,
    CIR_ASKED_EXISTENCE,
    CIR_ASKED_MATCH, // cir_sources_match
    CIR_ASKED_LISTING,
    CIR_ASKED_DEPTH,    // cir_sources_depth
    CIR_ASKED_RESOURCE, // cir_job_need. The path is its name, and the stamp is its type's.

    CIR_ASKED_UNREPEATABLE, // cir_job_expire. No answer holds.
    CIR_ASKED_THIS_MACHINE, // cir_job_write_aside. It always holds, but the result is not shared.
} CirQuestion;

typedef struct CirDependency {
    CirText path;
    uint64_t answer;   // A hash of it.
    uint64_t stamp;    // For contents: unless this is 0, a file with the same stamp is unchanged.
    uint32_t question; // CirQuestion
} CirDependency;

extern const CirType cir_type_dependency;

// The answers about contents that are no hash: there is no file, or it could not be read.
enum {
    CIR_ANSWER_ABSENT,
    CIR_ANSWER_UNREADABLE,
};

uint64_t cir_answer_for_bytes(const void *bytes, size_t size);
uint64_t cir_answer_for_listing(CirListing listing);

// Asks again. If the answer is the same, gives true and the stamp to keep from now on.
bool cir_dependency_holds(const CirSourceView *view, const CirDependency *dependency,
                          uint64_t *stamp);
