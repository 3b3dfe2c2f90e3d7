// A relay has two of civetweb's threads: one reads the page and writes to the engine, and the other
// does the opposite. Neither queues, so a slow page slows the engine's frames, as it would
// directly.
#include "hub/relay.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "app/socket/dial.h"
#include "app/socket/server_state.h"
#include "hub/state.h"

typedef struct CirRelay {
    CirHub *hub;
    uint32_t engine_id;
    struct mg_connection *page;
    struct mg_connection *engine; // Set under the hub's mutex. NULL while it connects or closes.
    CirBuffer message;            // The page's fragments so far.
    atomic_uint closing;          // The status that the engine has closed with, or 0.
} CirRelay;

// Gives 0 if the path names none.
static uint32_t engine_id_of(const struct mg_request_info *request)
{
    const char *digits = request->local_uri + strlen(CIR_RELAY_PATH "/");
    const size_t length = strlen(digits);
    const bool is_number = length <= 9 && strspn(digits, "0123456789") == length;
    return is_number ? (uint32_t)strtoul(digits, NULL, 10) : 0;
}

int cir_relay_route(CirHub *hub, const CirExchange *exchange)
{
    if (!cir_exchange_is_websocket(exchange)) {
        return cir_exchange_refuse(exchange, 400, "an engine is reached by a WebSocket\n");
    }

    const uint32_t id = engine_id_of(exchange->request);
    cir_mutex_lock(&hub->mutex);
    const CirHubEngine *engine = NULL;
    while ((engine = cir_hub_engine_find(hub, id)) != NULL && engine->state == CIR_HUB_STARTING) {
        cir_condition_wait(&hub->changed, &hub->mutex);
    }
    const bool is_running = engine != NULL && engine->state == CIR_HUB_RUNNING;
    cir_mutex_unlock(&hub->mutex);

    return is_running ? CIR_WEBSOCKET_ALLOWED
                      : cir_exchange_refuse(exchange, 404, "no such engine is running\n");
}

bool cir_relays_lead_to(const CirHub *hub, uint32_t engine)
{
    for (uint32_t i = 0; i < CIR_HUB_MAX_RELAYS; i++) {
        if (hub->engines.relays[i] != NULL && hub->engines.relays[i]->engine_id == engine) {
            return true;
        }
    }
    return false;
}

void cir_relays_hang_up(CirHub *hub, uint32_t engine)
{
    for (uint32_t i = 0; i < CIR_HUB_MAX_RELAYS; i++) {
        const CirRelay *relay = hub->engines.relays[i];
        if (relay != NULL && relay->engine_id == engine && relay->engine != NULL) {
            cir_dial_hang_up(cir_server_web(hub->server), relay->engine);
        }
    }
}

static void close_page(const CirHub *hub, struct mg_connection *page, uint32_t status)
{
    const uint8_t bytes[] = {(uint8_t)(status >> 8), (uint8_t)status};
    cir_server_web(hub->server)
        ->mg_websocket_write(page, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, (const char *)bytes,
                             sizeof bytes);
}

// An engine sends each message in one piece. Gives 0 to close the connection.
static int receive_from_engine(struct mg_connection *connection, int bits, char *bytes, size_t size,
                               void *context)
{
    (void)connection;
    CirRelay *relay = context;
    const int opcode = bits & CIR_OPCODE_BITS;
    if (opcode == MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE) {
        relay->closing = size < 2 ? CIR_CLOSE_NORMAL : (uint8_t)bytes[0] * 256U + (uint8_t)bytes[1];
        return 0;
    }

    // A write that times out leaves half a frame, so nothing can follow it.
    const CirCivetweb *web = cir_server_web(relay->hub->server);
    if (web->mg_websocket_write(relay->page, opcode, bytes, size) < (int)size) {
        relay->closing = CIR_CLOSE_INTERNAL_ERROR;
        return 0;
    }
    return 1;
}

static void note_loss(const CirRelay *relay)
{
    CirHub *hub = relay->hub;
    cir_mutex_lock(&hub->mutex);
    CirHubEngine *engine = cir_hub_engine_find(hub, relay->engine_id);
    if (engine != NULL && relay->engine != NULL) {
        engine->is_lost = true;
    }
    cir_mutex_unlock(&hub->mutex);
    cir_signal_raise(&hub->news);
}

static void follow_engine_closing(const struct mg_connection *connection, void *context)
{
    (void)connection;
    const CirRelay *relay = context;

    // One that is killed says nothing.
    const uint32_t status = relay->closing == 0 ? CIR_CLOSE_GOING_AWAY : relay->closing;
    if (status == CIR_CLOSE_GOING_AWAY) {
        note_loss(relay);
    }
    close_page(relay->hub, relay->page, status);
}

static struct mg_connection *dial(CirRelay *relay, CirEndpoint endpoint, CirToken token)
{
    char cause[256];
    const CirPath target = cir_path_format("/rpc?token=%s", token.text);
    return cir_server_web(relay->hub->server)
        ->mg_connect_websocket_client(endpoint.address, endpoint.port, 0, cause, sizeof cause,
                                      target.text, NULL, receive_from_engine, follow_engine_closing,
                                      relay);
}

// The caller holds the mutex. NULL finds a free place.
static CirRelay **place_of(CirHub *hub, const CirRelay *relay)
{
    for (uint32_t i = 0; i < CIR_HUB_MAX_RELAYS; i++) {
        if (hub->engines.relays[i] == relay) {
            return &hub->engines.relays[i];
        }
    }
    return NULL;
}

// An engine that turns one relay away may only be full.
static bool is_reached(const CirHub *hub, uint32_t engine)
{
    for (uint32_t i = 0; i < CIR_HUB_MAX_RELAYS; i++) {
        const CirRelay *relay = hub->engines.relays[i];
        if (relay != NULL && relay->engine_id == engine && relay->engine != NULL) {
            return true;
        }
    }
    return false;
}

static bool connect_relay(CirRelay *relay)
{
    CirHub *hub = relay->hub;
    cir_mutex_lock(&hub->mutex);
    CirHubEngine *engine = cir_hub_engine_find(hub, relay->engine_id);
    CirRelay **place = place_of(hub, NULL);
    if (engine == NULL || place == NULL) {
        cir_mutex_unlock(&hub->mutex);
        return false;
    }

    *place = relay;
    engine->has_had_relay = true;
    const CirEndpoint endpoint = engine->endpoint;
    const CirToken token = engine->token;
    cir_mutex_unlock(&hub->mutex);

    struct mg_connection *connection = dial(relay, endpoint, token);

    cir_mutex_lock(&hub->mutex);
    relay->engine = connection;
    engine = cir_hub_engine_find(hub, relay->engine_id);
    if (engine != NULL && connection == NULL && !is_reached(hub, relay->engine_id)) {
        engine->is_lost = true;
    }
    cir_mutex_unlock(&hub->mutex);
    return connection != NULL;
}

static void open_relay(struct mg_connection *page, void *context)
{
    CirHub *hub = context;
    CirRelay *relay = cir_heap_allocate(&hub->heap, sizeof *relay);
    cir_server_web(hub->server)->mg_set_user_connection_data(page, relay);
    if (relay != NULL) {
        *relay = (CirRelay){hub, engine_id_of(cir_civetweb_request_info(page)), page,
                            .message = {.heap = &hub->heap}};
    }

    if (relay == NULL || !connect_relay(relay)) {
        close_page(hub, page, CIR_CLOSE_TRY_LATER);
    }
}

static bool take_fragment(CirRelay *relay, const char *bytes, size_t size, bool is_last)
{
    CirBuffer *message = &relay->message;
    cir_buffer_write(message, bytes, size);
    if (message->failed || message->size > CIR_SERVER_MAX_MESSAGE) {
        close_page(relay->hub, relay->page, CIR_CLOSE_TOO_BIG);
        return false;
    }
    if (!is_last) {
        return true;
    }

    const bool is_sent = cir_dial_send(cir_server_web(relay->hub->server), relay->engine,
                                       MG_WEBSOCKET_OPCODE_TEXT, message);
    cir_buffer_clear(message);
    return is_sent;
}

// Gives 0 to close the connection.
static int receive_from_page(struct mg_connection *page, int bits, char *bytes, size_t size,
                             void *context)
{
    const CirCivetweb *web = cir_server_web(((const CirHub *)context)->server);
    CirRelay *relay = web->mg_get_user_connection_data(page);
    if (relay == NULL || relay->engine == NULL || relay->closing != 0) {
        return 0;
    }

    switch (bits & CIR_OPCODE_BITS) {
    case MG_WEBSOCKET_OPCODE_TEXT:
    case MG_WEBSOCKET_OPCODE_BINARY:
    case MG_WEBSOCKET_OPCODE_CONTINUATION:
        return take_fragment(relay, bytes, size, (bits & CIR_FINAL_BIT) != 0);
    case MG_WEBSOCKET_OPCODE_PING:
        return web->mg_websocket_write(page, MG_WEBSOCKET_OPCODE_PONG, bytes, size) >= 0;
    case MG_WEBSOCKET_OPCODE_PONG:
        return 1;
    default:
        return 0;
    }
}

static void close_relay(const struct mg_connection *page, void *context)
{
    CirHub *hub = context;
    const CirCivetweb *web = cir_server_web(hub->server);
    CirRelay *relay = web->mg_get_user_connection_data(page);
    if (relay == NULL) {
        return;
    }

    cir_mutex_lock(&hub->mutex);
    struct mg_connection *engine = relay->engine;
    CirRelay **place = place_of(hub, relay);
    relay->engine = NULL;
    if (place != NULL) {
        *place = NULL;
    }
    cir_mutex_unlock(&hub->mutex);
    cir_signal_raise(&hub->news);

    if (engine != NULL) {
        cir_dial_close(web, engine);
    }
    cir_buffer_free(&relay->message);
    cir_heap_free(&hub->heap, relay);
}

const CirWebSocketHandler cir_relay_handler = {open_relay, receive_from_page, close_relay};
