// platform/child.h: another program that this one runs, and whose output it reads.
#pragma once

#include "platform/lifeline.h"
#include "platform/pipe.h"

typedef enum CirChildStream {
    CIR_CHILD_OUTPUT,
    CIR_CHILD_ERRORS,
    CIR_CHILD_STREAM_COUNT,
} CirChildStream;

typedef struct CirChild {
    int id;                              // 0: none is running.
    int streams[CIR_CHILD_STREAM_COUNT]; // -1 once it has closed one.
    CirLifeline lifeline;
} CirChild;

// `words` ends with NULL, and starts with the program's path. A NULL folder is the working one.
// The child's standard input is empty. It is told to end if this process does, in any way.
bool cir_child_start(CirChild *child, const char *const *words, const char *folder,
                     CirError *error);

// Adds what the child has written so far to `text`. Does not wait.
void cir_child_read(CirChild *child, CirChildStream stream, CirBuffer *text);

// True once its standard output has been read to the end, which is when it ends.
bool cir_child_is_over(const CirChild *child);

// Asks it to end, as Ctrl+C would. Does not wait.
void cir_child_interrupt(const CirChild *child);

// Waits for the child, after killing it unless it is over. Gives its exit status as a shell would.
int cir_child_finish(CirChild *child);

// What may end a wait.
typedef struct CirChildWait {
    const CirChild *child; // It writes or ends. May be NULL, as may the next.
    const CirSignal *signal;
    bool reads_input; // This program's standard input can be read.
    double seconds;   // 0: no limit.
} CirChildWait;

// True if standard input can be read.
bool cir_child_wait(CirChildWait wait);

// Adds what is there of this program's standard input, with no buffer in between that a wait could
// not see. False at its end.
bool cir_read_standard_input(CirBuffer *bytes);
