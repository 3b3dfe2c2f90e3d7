// net/link/handshake.h: takes a connection from its first packet to CIR_STAGE_OPEN, or ends it.
//
// net/link/wire.h shows the steps.
#pragma once

#include "net/link/connection.h"

// Fills in the link's terms. A server with a password takes a moment to stretch it.
bool cir_handshake_set_terms(CirLink *link, const CirLinkDesc *desc, CirError *error);
void cir_handshake_free_terms(CirLink *link);

// For when the transport has connected.
void cir_handshake_begin(CirLink *link, CirConnection *connection);

// Takes a packet while there are no keys.
void cir_handshake_take_clear(CirLink *link, CirConnection *connection,
                              const CirTransportEvent *packet);

// Takes a letter until the connection is open.
void cir_handshake_take_letter(CirLink *link, CirConnection *connection, const CirLetter *letter);

// Answers the claims that a server has been sent, oldest first, as far as it may yet.
void cir_handshake_judge_claims(CirLink *link);
