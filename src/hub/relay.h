// hub/relay.h: carries a page's WebSocket at /engine/ID to that engine's own socket, unchanged.
//
// So a page speaks only to its own origin, and an engine goes on refusing web pages.
#pragma once

#include "app/socket/extension.h"
#include "hub/engines.h"

#define CIR_RELAY_PATH "/engine"

extern const CirWebSocketHandler cir_relay_handler;

// Answers a handshake, once the engine has started or failed to. Threads: civetweb's.
int cir_relay_route(CirHub *hub, const CirExchange *exchange);

// The caller of these two holds the hub's mutex.
bool cir_relays_lead_to(const CirHub *hub, uint32_t engine);
void cir_relays_hang_up(CirHub *hub, uint32_t engine);
