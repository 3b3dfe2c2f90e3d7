// hub/hub.h: what the browser tools talk to: their page, the project's files, engines and jobs.
//
//     CirHub *hub = cir_hub_create(&(CirHubDesc){.project = "game"}, &error);
//     cir_hub_run(hub);
//     cir_hub_destroy(hub);
//
// Its socket has a game's guards and protocol. See docs/tools/hub.md.
#pragma once

#include "base/path.h"
#include "cirrate/error.h"

typedef struct CirHub CirHub;

typedef struct CirHubDesc {
    const char *project;             // NULL: none is open until a page chooses one.
    const char *port_file;           // May be NULL.
    const char *const *job_commands; // The subcommands that a page may run, ended by NULL.
} CirHubDesc;

// What `desc` points to must outlast the hub.
CirHub *cir_hub_create(const CirHubDesc *desc, CirError *error);

// Ends every program that it has started.
void cir_hub_destroy(CirHub *hub);

// Serves until a page or an interrupt ends it.
void cir_hub_run(CirHub *hub);

// The page's address, with the token.
CirPath cir_hub_url(const CirHub *hub);

// An address that leads there only once, so that it is safe on a command line, which other users
// can read.
CirPath cir_hub_invitation(const CirHub *hub);
