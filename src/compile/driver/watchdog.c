#include "compile/driver/watchdog.h"

#include <stdlib.h>

#include "platform/clock.h"

#define DEFAULT_LIMIT_SECONDS 300.0
#define SECONDS_BETWEEN_LOOKS 0.25

static void keep_watch(void *context)
{
    CirWatchdog *watchdog = context;
    cir_mutex_lock(&watchdog->mutex);

    while (!watchdog->is_closing) {
        if (watchdog->vigils == NULL) {
            cir_condition_wait(&watchdog->changed, &watchdog->mutex);
        } else if (cir_clock_seconds() > watchdog->vigils->deadline) {
            watchdog->overdue(watchdog->vigils->subject);
            break;
        } else {
            cir_mutex_unlock(&watchdog->mutex);
            cir_clock_sleep(SECONDS_BETWEEN_LOOKS);
            cir_mutex_lock(&watchdog->mutex);
        }
    }
    cir_mutex_unlock(&watchdog->mutex);
}

static bool read_limit(double *limit, CirError *error)
{
    const char *text = getenv(CIR_TIME_LIMIT_VARIABLE);
    if (text == NULL || text[0] == '\0') {
        *limit = DEFAULT_LIMIT_SECONDS;
        return true;
    }

    char *end = NULL;
    *limit = strtod(text, &end);
    return (*end == '\0' && *limit > 0) ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    CIR_TIME_LIMIT_VARIABLE " must be a number above 0, not \"%s\"", text);
}

bool cir_watchdog_open(CirWatchdog *watchdog, void (*overdue)(void *subject), CirError *error)
{
    *watchdog = (CirWatchdog){.overdue = overdue};
    cir_mutex_init(&watchdog->mutex);
    cir_condition_init(&watchdog->changed);

    const bool is_open =
        overdue == NULL || (read_limit(&watchdog->limit, error) &&
                            cir_thread_start(&watchdog->thread, keep_watch, watchdog, error));
    if (!is_open) {
        watchdog->overdue = NULL;
    }
    return is_open;
}

void cir_watchdog_close(CirWatchdog *watchdog)
{
    cir_mutex_lock(&watchdog->mutex);
    watchdog->is_closing = true;
    cir_condition_wake_all(&watchdog->changed);
    cir_mutex_unlock(&watchdog->mutex);

    if (watchdog->overdue != NULL) {
        cir_thread_join(&watchdog->thread);
    }
    cir_condition_free(&watchdog->changed);
    cir_mutex_free(&watchdog->mutex);
}

// Where the list points to `vigil`; or else its end.
static CirVigil **link_to(CirWatchdog *watchdog, const CirVigil *vigil)
{
    CirVigil **link = &watchdog->vigils;
    while (*link != vigil && *link != NULL) {
        link = &(*link)->next;
    }
    return link;
}

void cir_watchdog_begin(CirWatchdog *watchdog, CirVigil *vigil, void *subject)
{
    cir_mutex_lock(&watchdog->mutex);
    *vigil = (CirVigil){subject, cir_clock_seconds() + watchdog->limit};
    *link_to(watchdog, NULL) = vigil;
    cir_condition_wake_all(&watchdog->changed);
    cir_mutex_unlock(&watchdog->mutex);
}

void cir_watchdog_renew(CirWatchdog *watchdog, CirVigil *vigil)
{
    cir_mutex_lock(&watchdog->mutex);
    CirVigil **link = link_to(watchdog, vigil);
    if (*link != NULL) {
        *link = vigil->next;
        *vigil = (CirVigil){vigil->subject, cir_clock_seconds() + watchdog->limit};
        *link_to(watchdog, NULL) = vigil;
    }
    cir_mutex_unlock(&watchdog->mutex);
}

void cir_watchdog_end(CirWatchdog *watchdog, const CirVigil *vigil)
{
    cir_mutex_lock(&watchdog->mutex);
    *link_to(watchdog, vigil) = vigil->next;
    cir_mutex_unlock(&watchdog->mutex);
}
