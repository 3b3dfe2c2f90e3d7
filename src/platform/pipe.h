// platform/pipe.h: a two-way stream of bytes to a child process or a thread.
//
// Threads: one may read while another writes.
#pragma once

#include "base/buffer.h"
#include "cirrate/error.h"

typedef struct CirPipe {
    int handle;
} CirPipe;

// Ends another thread's wait. Raised while nothing waits, it ends the next wait.
typedef struct CirSignal {
    int handle;
} CirSignal;

bool cir_signal_open(CirSignal *signal, CirError *error);
void cir_signal_close(CirSignal *signal);
void cir_signal_raise(CirSignal *signal);
void cir_signal_clear(CirSignal *signal);

// Each leaves the signal raised. The second also ends, giving true, once standard input can be
// read.
void cir_signal_wait(CirSignal *signal);
bool cir_signal_wait_or_input(CirSignal *signal);

// Makes the two ends of one pipe.
bool cir_pipe_open(CirPipe *ours, CirPipe *theirs, CirError *error);
void cir_pipe_close(CirPipe *pipe);

// Each waits until all is done, and gives false once the other end has closed.
bool cir_pipe_read(CirPipe *pipe, void *bytes, size_t size);
bool cir_pipe_write(CirPipe *pipe, const void *bytes, size_t size);

// Waits until bytes can move or the signal is raised. Then moves what it can without waiting: from
// the front of `outgoing` and to the back of `incoming`. False once the other end has closed and
// all that it sent has been taken, or when memory runs out.
bool cir_pipe_exchange(CirPipe *pipe, CirSignal *signal, CirBuffer *outgoing, CirBuffer *incoming);

// Tells the other end that nothing more will come, and waits a short while for it to close.
void cir_pipe_hang_up(CirPipe *pipe);
