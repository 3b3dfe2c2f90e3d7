// Opens a session's link, with what the handshake must check.
#include "app/net/session_state.h"

#include <string.h>

#include "app/engine.h"
#include "app/net/manifest_notes.h"
#include "app/net/variables.h"
#include "asset/served.h"
#include "net/transport/enet.h"
#include "net/transport/transport.h"

// Only ENet's addresses are known to have ports.
static CirPath complete_address(const char *typed, const CirLinkDesc *link)
{
    const bool is_port = strspn(typed, " 0123456789") == strlen(typed);
    if (link->transport != &cir_enet_transport || strchr(typed, ':') != NULL) {
        return cir_path_format("%s", typed);
    }
    if (typed[0] == '\0' && link->is_server) {
        return cir_path_format("%d", CIR_NET_DEFAULT_PORT);
    }
    if (is_port) {
        return cir_path_format("%s", typed);
    }

    int length = (int)strlen(typed);
    while (length > 0 && typed[length - 1] == ' ') {
        length--;
    }
    return cir_path_format("%.*s:%d", length, typed, CIR_NET_DEFAULT_PORT);
}

static void explain(void *manifest, const uint8_t *notes, size_t size, char *reason)
{
    cir_manifest_explain(manifest, notes, size, reason, CIR_LINK_REASON_BYTES);
}

static bool create_link(CirSession *session, CirLinkDesc *desc, CirError *error)
{
    CirHeap *heap = session->engine->context.heap;
    CirSessionMatch *match = &session->match;
    CirBuffer notes = {.heap = heap};
    if (desc->is_server) {
        cir_manifest_write_notes(&match->manifest, CIR_LINK_MAX_BULK_BYTES, &notes);
    }
    if (notes.failed) {
        cir_buffer_free(&notes);
        return cir_fail_memory(error);
    }

    desc->content = cir_manifest_digest(&match->manifest);
    desc->notes = notes.bytes;
    desc->notes_size = notes.size;
    desc->explain = explain;
    desc->explain_context = &match->manifest;
    match->link = cir_link_create(heap, desc, error);
    cir_buffer_free(&notes);
    return match->link != NULL;
}

bool cir_connection_open(CirSession *session, const CirNetDesc *desc, CirError *error)
{
    // A match compares the players' source files.
    if (cir_project_is_served(session->engine->plugins.source.project)) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "a game from a file server cannot be in a match; copy the project to this "
                        "machine");
    }

    const CirContext *context = &session->engine->context;
    const char *transport = cir_net_variable_text(context, &cir_net_transport_variable);
    CirLinkDesc link = {
        .is_server = desc->role != CIR_NET_CLIENT,
        .transport = cir_transport_find(context->registry, transport, error),
        .protocol = CIR_MATCH_PROTOCOL,
        .password = desc->password,
        .timeout_seconds = cir_net_variable(context, &cir_net_timeout_variable).number,
        .seed = session->engine->content.seed,
    };
    if (link.transport == NULL) {
        return false;
    }

    const CirPath address = complete_address(session->address, &link);
    link.address = address.text;
    return cir_manifest_make(&session->match.manifest, context->heap,
                             cir_assets_roots(context->assets), context->registry, error) &&
           create_link(session, &link, error);
}

void cir_connection_follow_variables(CirSession *session)
{
    const CirContext *context = &session->engine->context;
    const CirConditions conditions = {
        .delay = cir_net_variable(context, &cir_net_delay_variable).number / 1000.0,
        .jitter = cir_net_variable(context, &cir_net_jitter_variable).number / 1000.0,
        .loss = cir_net_variable(context, &cir_net_loss_variable).number,
    };
    cir_link_set_conditions(session->match.link, &conditions);
}
