// cli/match_flags.h: the flags of network play, for `run` and `serve`.
#pragma once

#include "cirrate/net.h"
#include "cli/run_flags.h"

#define CIR_PASSWORD_VARIABLE "CIRRATE_PASSWORD"

typedef struct CirMatchFlags {
    CirRunFlags run;
    const char *level;
    const char *host;
    const char *join;
    const char *cache;
    bool edits;
    uint32_t players;
    const char *password_file;
} CirMatchFlags;

// All but --join.
extern const CirOption cir_hosting_options[];

// Runs a project, in a match unless `role` is CIR_NET_OFFLINE. The settings are a CirMatchFlags.
CirExitStatus cir_match_flags_run(const CirInvocation *invocation, CirNetRole role);
