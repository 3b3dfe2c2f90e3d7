// base/log.h: lines for the person who runs the program, on standard error. Threads: any.
#pragma once

#include "cirrate/types.h"

typedef enum CirLogLevel {
    CIR_LOG_DEBUG,
    CIR_LOG_INFO,
    CIR_LOG_WARNING,
    CIR_LOG_ERROR,
} CirLogLevel;

// Writes one line. Control characters become spaces, so text from content cannot steer a terminal.
void cir_log(CirLogLevel level, const char *format, ...) CIR_PRINTF(2);

// Drops lines below `level` from now on. It starts at CIR_LOG_INFO.
void cir_log_set_level(CirLogLevel level);
