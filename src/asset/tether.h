// asset/tether.h: starts cirrate-compile, carries messages to and from it, and replaces it if it
// dies. In a packed game the same messages are answered from its bundle.
//
// Threads: one receives, and any may send or stop. Sending never waits for the compiler.
#pragma once

#include "asset/message.h"
#include "platform/process.h"

// The argument that tells cirrate-compile that an engine has started it.
#define CIR_SERVE_ARGUMENT "--serve"

// Starts one with no tether. `pipe` is its end, which the caller should then close.
bool cir_compiler_start(CirProcess *process, const CirPipe *pipe, CirError *error);

typedef struct CirTether CirTether;

typedef enum CirTetherEvent {
    CIR_TETHER_STARTED, // A new compiler knows nothing yet: send it all that is still wanted.
    CIR_TETHER_MESSAGE,
    CIR_TETHER_FAILED, // For good. `error` says why.
    CIR_TETHER_STOPPED,
} CirTetherEvent;

// The compiler starts at the first receive.
CirTether *cir_tether_create(const CirAssetsDesc *desc, CirError *error);

// Ends the compiler, so that the next receive starts one with these plug-ins. It undoes a stop.
// Nothing may be receiving.
bool cir_tether_change_plugins(CirTether *tether, const CirAssetsDesc *desc, CirError *error);

// Ends the compiler. Nothing may be receiving. Accepts NULL.
void cir_tether_destroy(CirTether *tether);

const CirRoots *cir_tether_roots(const CirTether *tether);

void cir_tether_send(CirTether *tether, const CirMessage *message);

// Waits for the next event. A message is valid until the next call.
CirTetherEvent cir_tether_receive(CirTether *tether, const CirMessage **message, CirError *error);

// Makes every receive give CIR_TETHER_STOPPED from now on.
void cir_tether_stop(CirTether *tether);
