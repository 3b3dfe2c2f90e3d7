// asset/link.h: starts cirrate-compile, carries messages to and from it, and replaces it if it
// dies.
//
// Threads: one receives, and any may send or stop. Sending never waits for the compiler.
#pragma once

#include "asset/message.h"

// The argument that tells cirrate-compile that an engine has started it.
#define CIR_SERVE_ARGUMENT "--serve"

typedef struct CirLink CirLink;

typedef enum CirLinkEvent {
    CIR_LINK_STARTED, // A new compiler knows nothing yet: send it all that is still wanted.
    CIR_LINK_MESSAGE,
    CIR_LINK_FAILED, // For good. `error` says why.
    CIR_LINK_STOPPED,
} CirLinkEvent;

// The compiler starts at the first receive.
CirLink *cir_link_create(const CirAssetsDesc *desc, CirError *error);

// Ends the compiler, so that the next receive starts one with these plug-ins. It undoes a stop.
// Nothing may be receiving.
bool cir_link_change_plugins(CirLink *link, const CirAssetsDesc *desc, CirError *error);

// Ends the compiler. Nothing may be receiving. Accepts NULL.
void cir_link_destroy(CirLink *link);

const CirRoots *cir_link_roots(const CirLink *link);

void cir_link_send(CirLink *link, const CirMessage *message);

// Waits for the next event. A message is valid until the next call.
CirLinkEvent cir_link_receive(CirLink *link, const CirMessage **message, CirError *error);

// Makes every receive give CIR_LINK_STOPPED from now on.
void cir_link_stop(CirLink *link);
