// platform/thread_stack.h: where the calling thread's C stack lies. Threads: any.
#pragma once

#include <stddef.h>
#include <stdint.h>

// It grows down from `top`.
typedef struct CirThreadStack {
    uintptr_t top;
    size_t size;
} CirThreadStack;

// Only a thread's first call asks the system. If that cannot tell, the size is 0.
CirThreadStack cir_thread_stack(void);
