// compile/cplus/report.h: a script's files, and the errors and warnings that are found in them.
//
// Each step adds its own, and they are sent together in the order of the text.
#pragma once

#include "base/array.h"
#include "base/diagnostics.h"
#include "base/source.h"
#include "base/suggest.h"
#include "script/cplus/program.h"

enum {
    CIR_CPLUS_MAX_MESSAGES = 30 // Of errors, and again of warnings.
};

typedef struct CirCplusMessage {
    CirCplusPlace place;
    CirError error;
} CirCplusMessage;

typedef struct CirCplusReport {
    CirHeap *heap;
    CIR_ARRAY(CirSource) files;
    CIR_ARRAY(CirCplusMessage) messages;
    uint32_t error_count;
    uint32_t warning_count;
    bool is_out_of_memory;
} CirCplusReport;

void cir_cplus_add_error(CirCplusReport *report, CirErrorCode code, CirCplusPlace place,
                         const char *format, ...) CIR_PRINTF(4);
void cir_cplus_warn(CirCplusReport *report, CirErrorCode code, CirCplusPlace place,
                    const char *format, ...) CIR_PRINTF(4);

// cir_cplus_add_error as an expression that is always false.
#define cir_cplus_reject(...) (cir_cplus_add_error(__VA_ARGS__), cir_failure())

// Adds an error that has a position of its own, to be sent in the turn of `place`.
void cir_cplus_pass_error(CirCplusReport *report, CirCplusPlace place, const CirError *error);

// Gives back what an allocation gave, and remembers if that is NULL.
void *cir_cplus_allocated(CirCplusReport *report, void *memory);

// True once no further error would be shown, so that a step may stop.
bool cir_cplus_report_is_full(const CirCplusReport *report);

bool cir_cplus_report_has_failed(const CirCplusReport *report);

typedef struct CirCplusPlaceText {
    char text[300];
} CirCplusPlaceText;

// "line 4", or "line 4 of doors.cplus" if that is not the file of `seen_from`.
CirCplusPlaceText cir_cplus_place_text(const CirCplusReport *report, CirCplusPlace place,
                                       CirCplusPlace seen_from);

// `; did you mean "x"?`, or "". A script has too many names to list, and some are one letter long.
const char *cir_cplus_near_hint(CirSuggestion *suggestion);

// Sends each message with its line of source and a caret, and frees the report.
void cir_cplus_report_finish(CirCplusReport *report, CirDiagnostics *diagnostics);
