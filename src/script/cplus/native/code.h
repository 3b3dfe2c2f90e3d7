// script/cplus/native/code.h: one script's native code, loaded, and what runs it.
//
//     CirCplusNativeCode native = {0};
//     if (cir_cplus_native_load(&native, bytes, size, &error)) {
//         code->native = &native.hook;
//     }
//
// A run of a program that it was not made from is interpreted, as is any once it is unloaded. So a
// CirCplusCode may point here through any number of edits.
#pragma once

#include "platform/memory_library.h"
#include "script/cplus/native/abi.h"
#include "script/cplus/vm/machine.h"

typedef struct CirCplusNativeCode {
    CirCplusNative hook;
    CirMemoryLibrary library;
    const CirNativeScript *script; // NULL: none is loaded.
    uint64_t run_count;            // Of the calls and threads' turns that it has taken.
} CirCplusNativeCode;

// Unloads what was there, even on failure. The bytes are aligned to 8. Only while nothing is
// running, as for the next.
bool cir_cplus_native_load(CirCplusNativeCode *native, const void *bytes, size_t size,
                           CirError *error);
void cir_cplus_native_unload(CirCplusNativeCode *native);

static inline bool cir_cplus_native_fits(const CirCplusNativeCode *native,
                                         const CirCplusProgram *program)
{
    return native->script != NULL && native->script->stamp == program->stamp;
}
