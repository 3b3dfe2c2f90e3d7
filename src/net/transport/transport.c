#include "net/transport/transport.h"

#include <string.h>

#include "cirrate/module.h"
#include "net/transport/enet.h"

const CirTransportType *cir_transport_find(const CirRegistry *registry, const char *name,
                                           CirError *error)
{
    const CirTransportType *found = NULL;
    const CirTransportType *type = &cir_enet_transport;
    for (uint32_t i = 0; type != NULL; i++) {
        if (name[0] == '\0' || strcmp(name, type->name) == 0) {
            found = type;
        }
        type = cir_registry_transport(registry, i);
    }

    if (found == NULL) {
        cir_error_set(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                      "there is no transport \"%s\"; use \"%s\", or list the plug-in that has it "
                      "in project.sjson",
                      name, cir_enet_transport.name);
    }
    return found;
}

bool cir_transport_open(CirTransport *transport, CirHeap *heap, const CirTransportType *type,
                        const CirTransportDesc *desc, CirError *error)
{
    void *data = cir_heap_allocate(heap, type->size);
    if (data == NULL) {
        return cir_fail_memory(error);
    }

    CirError cause = {0};
    cir_error_set(&cause, CIR_ERROR_SYSTEM, CIR_NOWHERE, "the transport \"%s\" cannot use \"%s\"",
                  type->name, desc->address);
    if (!type->open(data, desc, &cause)) {
        cir_heap_free(heap, data);
        return cir_fail(error, cause.code, CIR_NOWHERE, "%s", cause.message);
    }

    *transport = (CirTransport){.type = type, .data = data, .heap = heap};
    return true;
}

void cir_transport_close(CirTransport *transport)
{
    if (transport->data != NULL) {
        transport->type->close(transport->data);
        cir_heap_free(transport->heap, transport->data);
        transport->data = NULL;
    }
}

bool cir_transport_poll(CirTransport *transport, double now, CirTransportEvent *event)
{
    *event = (CirTransportEvent){0};
    return transport->type->poll(transport->data, now, event) &&
           event->kind <= CIR_TRANSPORT_DISCONNECTED && event->peer < CIR_TRANSPORT_MAX_PEERS &&
           event->lane < CIR_LANE_COUNT;
}

bool cir_transport_send(CirTransport *transport, CirPeer peer, CirLane lane, const void *bytes,
                        size_t size)
{
    return transport->type->send(transport->data, peer, lane, bytes, size);
}

void cir_transport_disconnect(CirTransport *transport, CirPeer peer)
{
    transport->type->disconnect(transport->data, peer);
}

void cir_transport_flush(CirTransport *transport, double now)
{
    if (transport->type->flush != NULL) {
        transport->type->flush(transport->data, now);
    }
}

size_t cir_transport_backlog(const CirTransport *transport, CirPeer peer)
{
    const CirTransportType *type = transport->type;
    return type->backlog != NULL ? type->backlog(transport->data, peer) : 0;
}

CirTransportStatus cir_transport_status(const CirTransport *transport)
{
    const CirTransportType *type = transport->type;
    return type->status != NULL ? type->status(transport->data) : (CirTransportStatus){0};
}
