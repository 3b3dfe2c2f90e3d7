// cirrate/error.h: errors are values with a position.
//
//     if (size == 0) {
//         return cir_fail(error, CIR_ERROR_VALUE, position, "the size must be above 0");
//     }
#pragma once

#include "cirrate/types.h"

typedef enum CirErrorCode {
    CIR_OK,
    CIR_ERROR_MEMORY,      // An allocation failed.
    CIR_ERROR_SYSTEM,      // The operating system, a driver or a library refused.
    CIR_ERROR_NOT_FOUND,   // No such file.
    CIR_ERROR_SYNTAX,      // Text that does not parse.
    CIR_ERROR_TYPE,        // A value of the wrong kind.
    CIR_ERROR_VALUE,       // A value of the right kind that cannot be used.
    CIR_ERROR_UNKNOWN,     // A key or name that nothing declares.
    CIR_ERROR_FORMAT,      // Binary data that is cut off or damaged.
    CIR_ERROR_UNSUPPORTED, // Valid, but beyond this engine or device.
    CIR_ERROR_LIMIT,       // Past a limit of size, count or nesting.
    CIR_ERROR_HANDLE,      // A null or stale handle.
    CIR_ERROR_ACCESS,      // A call that is not allowed at this point of the frame.
    CIR_ERROR_SCRIPT,      // A script failed while running.
} CirErrorCode;

// A line and column within some file, counted from 1. Line 0 means the file as a whole.
typedef struct CirPlace {
    uint32_t line;
    uint32_t column;
} CirPlace;

typedef struct CirPosition {
    const char *path; // NULL if no file is at fault.
    CirPlace place;
} CirPosition;

#define CIR_NOWHERE ((CirPosition){0})
#define CIR_IN_FILE(file) ((CirPosition){.path = (file)})

// Holds copies, so it outlives whatever it describes.
typedef struct CirError {
    CirErrorCode code;
    bool is_warning;
    CirPlace place;
    char path[512];
    char message[768];
} CirError;

// Fills `error`, unless that is NULL. Say what is wrong and what to do, and quote what is at fault.
void cir_error_set(CirError *error, CirErrorCode code, CirPosition position, const char *format,
                   ...) CIR_PRINTF(4);

// cir_error_set as an expression that is always false, for `return cir_fail(...)`.
#define cir_fail(...) (cir_error_set(__VA_ARGS__), cir_failure())
#define cir_fail_memory(error) cir_fail(error, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory")

static inline bool cir_failure(void)
{
    return false;
}

// Writes `path:line:col: error: message` on one line of standard error.
void cir_error_print(const CirError *error);
