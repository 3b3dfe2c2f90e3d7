// app/hud/faults.h: the errors that still hold, out of all that have been reported.
//
// Nothing reports that an error is over, so each is kept for as long as what caused it stays
// broken: a file that does not compile, a script that has failed, a pass that cannot be built.
#pragma once

#include "base/array.h"
#include "base/diagnostics.h"

typedef struct CirEngine CirEngine;

typedef enum CirFaultCause {
    CIR_FAULT_NEW, // Not yet looked at.
    CIR_FAULT_COMPILER,
    CIR_FAULT_SCRIPT,
    CIR_FAULT_RENDERER,
    CIR_FAULT_OTHER,
} CirFaultCause;

typedef struct CirFault {
    CirError error;
    CirFaultCause cause;
    uint64_t reload_count; // Of the assets, when it was reported.
    double seconds;        // Likewise, of the clock.
} CirFault;

typedef struct CirFaults {
    CirEngine *engine;
    CirDiagnosticsListener listener;
    CIR_ARRAY(CirFault) all; // Oldest first.
} CirFaults;

// It must stay at its address until it is stopped.
void cir_faults_start(CirFaults *faults, CirEngine *engine);
void cir_faults_stop(CirFaults *faults);

// Removes those that are over. Call once a frame.
void cir_faults_update(CirFaults *faults);
