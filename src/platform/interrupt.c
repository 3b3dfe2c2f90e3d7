#define _GNU_SOURCE
#include "platform/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

#include "platform/clock.h"

// `timeout` and terminals send one request twice: to the process, and to its group.
#define REPEAT_SECONDS 1.0

// When the first request came, or 0. Signals belong to the process, so this does too.
static _Atomic double requested_at;

static void on_signal(int number)
{
    const double now = cir_clock_seconds();
    if (requested_at == 0) {
        requested_at = now;
    } else if (now - requested_at > REPEAT_SECONDS) {
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        raise(number);
    }
}

void cir_interrupt_catch(void)
{
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool cir_interrupt_is_requested(void)
{
    return requested_at != 0;
}
