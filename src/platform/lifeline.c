#define _GNU_SOURCE
#include "platform/lifeline.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

bool cir_lifeline_open(CirLifeline *lifeline)
{
    int ends[2] = {-1, -1};
    const bool is_open = pipe2(ends, O_CLOEXEC) == 0;
    *lifeline = (CirLifeline){ends[0], ends[1]};
    return is_open;
}

void cir_lifeline_tie(const CirLifeline *lifeline, int target)
{
    fcntl(lifeline->their_end, F_SETOWN, target);
    fcntl(lifeline->their_end, F_SETSIG, SIGTERM);
    fcntl(lifeline->their_end, F_SETFL, O_ASYNC | O_NONBLOCK);
}

void cir_lifeline_release(CirLifeline *lifeline)
{
    if (lifeline->our_end >= 0) {
        fcntl(lifeline->their_end, F_SETFL, O_NONBLOCK);
        close(lifeline->their_end);
        close(lifeline->our_end);
    }
    *lifeline = (CirLifeline){-1, -1};
}
