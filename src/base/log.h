// base/log.h: lines for the person who runs the program, on standard error. Threads: any.
#pragma once

#include "cirrate/error.h"

typedef enum CirLogLevel {
    CIR_LOG_DEBUG,
    CIR_LOG_INFO,
    CIR_LOG_WARNING,
    CIR_LOG_ERROR,
    CIR_LOG_OUTPUT, // What a script prints, which goes to standard output and is never dropped.
} CirLogLevel;

enum {
    CIR_LOG_LINE_SIZE = 2048 // A longer line is cut.
};

// Writes one line. Control characters become spaces, so text from content cannot steer a terminal.
void cir_log(CirLogLevel level, const char *format, ...) CIR_PRINTF(2);

// Writes `size` bytes to standard output as they are. Listeners get them as lines.
void cir_log_output(const char *text, size_t size);

// Drops lines below `level` from now on. It starts at CIR_LOG_INFO.
void cir_log_set_level(CirLogLevel level);

// "debug", "info", "warning", "error" or "output".
const char *cir_log_level_name(CirLogLevel level);

// Hears every line of the process, printed diagnostics among them. To hear one engine's errors as
// values, on its own thread, see cir_diagnostics_listen.
typedef struct CirLogListener {
    // Runs on the thread that logged, one call at a time. It must be quick, and must not log.
    // `line` is valid UTF-8 with no control characters.
    void (*receive)(void *context, CirLogLevel level, const char *line);
    void *context;
    struct CirLogListener *next; // The log's own.
} CirLogListener;

// The listener must stay at its address until it is removed.
void cir_log_listen(CirLogListener *listener);

// No call of it is in progress once this returns. Accepts one that is not listening.
void cir_log_stop_listening(CirLogListener *listener);
