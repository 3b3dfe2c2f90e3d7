#include "hub/trial.h"

#include <stdatomic.h>

#include "app/socket/dial.h"
#include "base/path.h"

// It has a heap of its own and copies of all that it needs, since it may outlive the hub.
struct CirTrial {
    CirHeap heap;
    CirCivetweb web;
    CirEndpoint endpoint;
    CirToken token;
    _Atomic CirTrialOutcome outcome;
    atomic_uint holder_count; // Its thread, and whoever started it.
};

static void destroy(CirTrial *trial)
{
    CirHeap heap = trial->heap;
    cir_heap_free(&heap, trial);
}

// Gives 0 to close the connection.
static int ignore_message(struct mg_connection *connection, int bits, char *bytes, size_t size,
                          void *context)
{
    (void)connection;
    (void)bytes;
    (void)size;
    (void)context;
    return (bits & CIR_OPCODE_BITS) != MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE;
}

static void *run(void *context)
{
    CirTrial *trial = context;
    char cause[256];
    const CirPath target = cir_path_format("/rpc?token=%s", trial->token.text);
    struct mg_connection *connection = trial->web.mg_connect_websocket_client(
        trial->endpoint.address, trial->endpoint.port, 0, cause, sizeof cause, target.text, NULL,
        ignore_message, NULL, NULL);

    if (connection != NULL) {
        cir_dial_close(&trial->web, connection);
    }
    trial->outcome = connection != NULL ? CIR_TRIAL_ACCEPTED : CIR_TRIAL_REFUSED;
    cir_trial_release(trial);
    return NULL;
}

CirTrial *cir_trial_start(const CirCivetweb *web, CirEndpoint endpoint, CirToken token,
                          CirError *error)
{
    CirHeap heap = {0};
    CirTrial *trial = cir_heap_allocate(&heap, sizeof *trial);
    if (trial == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *trial = (CirTrial){heap, *web, endpoint, token, CIR_TRIAL_PENDING, .holder_count = 2};
    if (web->mg_start_thread(run, trial) != 0) {
        destroy(trial);
        cir_error_set(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot start a thread");
        return NULL;
    }
    return trial;
}

CirTrialOutcome cir_trial_outcome(const CirTrial *trial)
{
    return trial->outcome;
}

void cir_trial_release(CirTrial *trial)
{
    if (trial != NULL && atomic_fetch_sub(&trial->holder_count, 1) == 1) {
        destroy(trial);
    }
}
