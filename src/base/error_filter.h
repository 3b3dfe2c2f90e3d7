// base/error_filter.h: lets each error through once, from work that meets it again and again.
//
//     CirMap seen = {.heap = heap};
//     cir_diagnostics_add_once(diagnostics, &seen, CIR_SAME_CAUSE, &error);
//     cir_map_clear(&seen); // After an edit, so that what is still wrong is said again.
#pragma once

#include "base/diagnostics.h"
#include "base/map.h"

// What makes two errors the same.
typedef enum CirSameness {
    // They print the same. For faults in files, of which one place may have several.
    CIR_SAME_TEXT,

    // They come from one line or, having no line, differ only in their numbers. For running code,
    // whose messages quote values that change with each tick.
    CIR_SAME_CAUSE,
} CirSameness;

// Equal for diagnostics that print the same. Never 0.
uint64_t cir_error_hash(const CirError *error);

// True the first time, and whenever there is no memory to remember the error.
bool cir_error_is_new(CirMap *seen, CirSameness sameness, const CirError *error);

// The same, but that while the diagnostics hold errors back, it only notes that there is a new one.
// That one is still new when its tick is run again.
bool cir_diagnostics_is_due(CirDiagnostics *diagnostics, CirMap *seen, CirSameness sameness,
                            const CirError *error);

void cir_diagnostics_add_once(CirDiagnostics *diagnostics, CirMap *seen, CirSameness sameness,
                              const CirError *error);
