// hub/guest.h: one game that the file server serves, and the compiler that it has to itself.
//
// So each game has its own language and its own unsaved edits, while all share the cache. If the
// compiler dies the connection closes, and the game makes another.
#pragma once

#include "app/socket/civetweb.h"
#include "asset/message.h"

typedef struct CirGuest CirGuest;

// `setup` must outlast the guest.
CirGuest *cir_guest_create(CirHeap *heap, const CirCivetweb *web, struct mg_connection *connection,
                           const CirSetup *setup, CirError *error);
void cir_guest_destroy(CirGuest *guest);

// Passes a message on to the compiler. False if it is not one that a game may send.
bool cir_guest_ask(CirGuest *guest, const void *bytes, size_t size);
