// base/diagnostics.h: where work that goes on after an error sends its errors and warnings.
//
//     CirDiagnostics diagnostics = {0}; // Prints each one.
//     cir_report(&diagnostics, CIR_ERROR_VALUE, position, "\"%s\" is used twice", name);
//
// Threads: one at a time.
#pragma once

#include "cirrate/error.h"

// Hears each error and warning as well as whoever receives it, on the thread that reports it.
typedef struct CirDiagnosticsListener {
    void (*receive)(void *context, const CirError *error);
    void *context;
    struct CirDiagnosticsListener *next; // The list's own.
} CirDiagnosticsListener;

typedef struct CirDiagnostics {
    void (*receive)(void *context, const CirError *error); // NULL: cir_error_print.
    void *context;
    uint32_t error_count;
    uint32_t warning_count;
    CirDiagnosticsListener *listeners;

    // For a tick that may be taken back: see cir_diagnostics_is_due in base/error_filter.h.
    bool holds_back;
    bool has_held_back;
} CirDiagnostics;

// The listener must stay at its address until it is removed. Removing one twice does no harm.
void cir_diagnostics_listen(CirDiagnostics *diagnostics, CirDiagnosticsListener *listener);
void cir_diagnostics_stop_listening(CirDiagnostics *diagnostics, CirDiagnosticsListener *listener);

void cir_diagnostics_add(CirDiagnostics *diagnostics, const CirError *error);

void cir_diagnostics_error(CirDiagnostics *diagnostics, CirErrorCode code, CirPosition position,
                           const char *format, ...) CIR_PRINTF(4);

// cir_diagnostics_error as an expression that is always false, for `return cir_report(...)`.
#define cir_report(...) (cir_diagnostics_error(__VA_ARGS__), cir_failure())
#define cir_report_memory(diagnostics)                                                             \
    cir_report(diagnostics, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory")

void cir_warn(CirDiagnostics *diagnostics, CirErrorCode code, CirPosition position,
              const char *format, ...) CIR_PRINTF(4);
