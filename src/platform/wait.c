#include "platform/wait.h"

#include <assert.h>
#include <poll.h>

void cir_wait_add(CirWait *wait, int handle)
{
    assert(wait->count < CIR_WAIT_MAX_HANDLES);
    wait->handles[wait->count++] = handle;
}

void cir_wait_for_any(const CirWait *wait, double seconds)
{
    struct pollfd polls[CIR_WAIT_MAX_HANDLES];
    for (uint32_t i = 0; i < wait->count; i++) {
        polls[i] = (struct pollfd){.fd = wait->handles[i], .events = POLLIN};
    }
    poll(polls, wait->count, (int)(seconds * 1000) + 1);
}
