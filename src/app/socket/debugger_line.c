#include "app/socket/debugger_line.h"

#include <string.h>

#include "app/socket/server_state.h"
#include "platform/clock.h"

bool cir_request_is_for_debugger(const struct mg_request_info *request)
{
    return request->local_uri != NULL && strcmp(request->local_uri, CIR_DEBUGGER_PATH) == 0;
}

void cir_server_set_debugger(CirServer *server, CirSocketListener *listener)
{
    if (listener != NULL) {
        listener->is_debugger = true;
    }
    server->debugger = listener;
    atomic_store(&server->debugger_visit, listener == NULL ? 0 : ++server->debugger_visits);
    cir_condition_wake_all(&server->changed);
}

void cir_server_queue_for_debugger(CirServer *server, CirRequest *request)
{
    server->debugger_request = request;
    atomic_store(&server->has_debugger_request, true);
    cir_condition_wake_all(&server->changed);
}

uint32_t cir_server_debugger(const CirServer *server)
{
    return atomic_load(&server->debugger_visit);
}

bool cir_server_has_debugger_request(const CirServer *server)
{
    return atomic_load(&server->has_debugger_request);
}

CirRequest *cir_server_take_from_debugger(CirServer *server, uint32_t debugger, double seconds)
{
    const double deadline = cir_clock_seconds() + seconds;

    cir_mutex_lock(&server->mutex);
    while (cir_server_debugger(server) == debugger && server->debugger_request == NULL &&
           cir_clock_seconds() < deadline) {
        cir_condition_wait_for(&server->changed, &server->mutex, deadline - cir_clock_seconds());
    }

    CirRequest *request = NULL;
    if (cir_server_debugger(server) == debugger) {
        request = server->debugger_request;
        server->debugger_request = NULL;
        atomic_store(&server->has_debugger_request, false);
    }
    cir_mutex_unlock(&server->mutex);
    return request;
}

void cir_server_send_to_debugger(CirServer *server, uint32_t debugger, const CirBuffer *message,
                                 bool may_be_dropped)
{
    cir_mutex_lock(&server->mutex);
    CirSocketListener *listener = cir_server_debugger(server) == debugger ? server->debugger : NULL;
    if (listener != NULL && !(may_be_dropped && cir_listener_is_behind(listener))) {
        cir_listener_queue(listener, message);
    }
    cir_mutex_unlock(&server->mutex);
}
