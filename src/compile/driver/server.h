// compile/driver/server.h: answers an engine's messages (asset/message.h) until it hangs up.
#pragma once

#include "compile/job.h"
#include "platform/pipe.h"

typedef struct CirServerDesc {
    CirHeap *heap;
    const CirRegistry *registry;
    const CirCompiler *const *compilers;

    // Called when the engine hangs up, before the wait for compilers that are still running. A
    // process ends itself here. Also called when a compiler runs past the time limit.
    // May be NULL, and then there is no limit.
    void (*hung_up)(void);
} CirServerDesc;

void cir_server_run(const CirServerDesc *desc, CirPipe *pipe);
