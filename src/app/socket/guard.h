// app/socket/guard.h: who may use the socket.
//
// The token keeps out other users of the machine. The Host and Origin checks keep out web pages,
// which can reach a loopback port through the user's browser.
#pragma once

#include "cirrate/error.h"

enum {
    CIR_TOKEN_LENGTH = 64
};

typedef struct CirToken {
    char text[CIR_TOKEN_LENGTH + 1];
} CirToken;

bool cir_token_make(CirToken *token, CirError *error);

// How long it takes does not depend on how much of `offered` is right. Accepts NULL.
bool cir_token_matches(const CirToken *token, const char *offered);

// Each takes a header's value, or NULL if there was none. Only a browser sends an Origin.
bool cir_host_is_own(const char *host, int port);
bool cir_origin_is_own(const char *origin, int port);
