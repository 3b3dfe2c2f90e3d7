// platform/tool.h: runs another program, such as a C compiler, to its end. No shell is involved.
//
// The program, and all that it starts, end with this process, however that ends. Threads: any.
#pragma once

#include "base/path.h"
#include "cirrate/error.h"

typedef struct CirToolDesc {
    const char *const *arguments; // Ended by NULL. The first is the program, looked for in PATH.
    const char *log;              // The file that gets all that it prints.

    // Asked many times a second while it runs. False ends it. May be NULL.
    bool (*is_wanted)(void *context);
    void *context;
} CirToolDesc;

// Fails unless it exits with status 0: with CIR_ERROR_NOT_FOUND if there is no such program.
bool cir_tool_run(const CirToolDesc *desc, CirError *error);

// Where cir_tool_run would find the program. False if it is nowhere.
bool cir_tool_find(const char *program, CirPath *path);

// The command that an environment variable such as CC gives, or `usual` if it is unset or blank.
const char *cir_tool_command(const char *variable, const char *usual);
