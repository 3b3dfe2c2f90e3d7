// hub/trial.h: finds out whether a game takes a token, on a thread of its own, since an address
// that does not answer holds up whoever dials it.
#pragma once

#include "app/socket/civetweb.h"
#include "app/socket/guard.h"

typedef struct CirTrial CirTrial;

typedef enum CirTrialOutcome {
    CIR_TRIAL_PENDING,
    CIR_TRIAL_ACCEPTED,
    CIR_TRIAL_REFUSED,
} CirTrialOutcome;

CirTrial *cir_trial_start(const CirCivetweb *web, CirEndpoint endpoint, CirToken token,
                          CirError *error);

CirTrialOutcome cir_trial_outcome(const CirTrial *trial);

// Does not wait: one that is pending frees itself once civetweb gives up. Accepts NULL.
void cir_trial_release(CirTrial *trial);
