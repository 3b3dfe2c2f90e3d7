// platform/interrupt.h: Ctrl+C, and the system's request to end, as a flag for a loop to look at.
#pragma once

#include <stdbool.h>

// From now on, such a request raises the flag and the process goes on. If it is still there after a
// second, a further request ends it at once.
void cir_interrupt_catch(void);

// Threads: any.
bool cir_interrupt_is_requested(void);
