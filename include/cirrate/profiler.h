// cirrate/profiler.h: times stretches of code, and writes them as a Chrome trace.
//
//     const CirScope scope = cir_scope_begin(context, "plan routes");
//     ...
//     cir_scope_end(scope);
//
// Until the profiler is started a scope reads no clock and writes nothing. A scope never allocates,
// and never changes the game. Threads: a scope may be on the main thread or in a job.
#pragma once

#include "cirrate/api.h"

// Zero is a scope that is not being timed.
typedef struct CirScope {
    struct CirProfiler *profiler;
    uint64_t serial;
} CirScope;

// Copies the name, or as much of it as fits in 63 bytes.
CirScope cir_scope_begin(CirContext *context, const char *name);

// For a name in two parts, such as a class and its method: shows them as `owner.name`.
CirScope cir_scope_begin_member(CirContext *context, const char *owner, const char *name);

void cir_scope_end(CirScope scope);

// Times one statement: CIR_TIMED(context, "plan routes", plan_routes(map));
#define CIR_TIMED(context, name, ...)                                                              \
    do {                                                                                           \
        const CirScope timed_scope = cir_scope_begin(context, name);                               \
        __VA_ARGS__;                                                                               \
        cir_scope_end(timed_scope);                                                                \
    } while (false)

// clang-format off
#define CIR_PROFILER_API(API)                                                                      \
    API(profiler, start, TOOL, VOID, "Starts timing scopes, and forgets those timed before.")      \
    API(profiler, stop, TOOL, VOID,                                                                \
        "Stops timing, and writes a Chrome trace. Call it from a console, a test or the socket.",  \
        (TEXT, path, "The JSON file to write. Default: none.", .optional = true))                  \
    API(profiler, begin_scope, SHOWS, VOID, "Begins a scope of your own. Scopes nest.",            \
        (TEXT, name, "What the trace calls it."))                                                  \
    API(profiler, end_scope, SHOWS, VOID, "Ends the latest scope that `begin_scope` began.")
// clang-format on

CIR_PROFILER_API(CIR_API_DECLARE)
