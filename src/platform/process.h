// platform/process.h: a child process that is spoken to through a pipe.
#pragma once

#include "platform/pipe.h"

typedef struct CirProcess {
    int id;
} CirProcess;

// The child shares standard error. Its standard output is dropped, and it does not get the
// terminal's Ctrl-C. The caller still owns `pipe`, the child's end, and should close it.
bool cir_process_start(CirProcess *process, const char *program, const char *argument,
                       const CirPipe *pipe, CirError *error);

typedef struct CirProcessEnd {
    char cause[64]; // Such as "segmentation fault" or "exit status 1".
} CirProcessEnd;

// Kills the child unless it is already ending, and waits for it.
CirProcessEnd cir_process_end(CirProcess *process);

// Kills the child, and does not wait for the system to take it apart.
void cir_process_abandon(CirProcess *process);

// In a child: its end of the pipe. False if no parent gave it one.
bool cir_process_parent_pipe(CirPipe *pipe);

// In a child: ends at once, whatever its threads are doing.
_Noreturn void cir_process_exit(void);
