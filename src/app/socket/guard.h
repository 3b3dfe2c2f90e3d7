// app/socket/guard.h: who may use the socket.
//
// The token keeps out other users of the machine. The Host and Origin checks keep out web pages,
// which can reach a port through the user's browser.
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

// Where a socket listens.
typedef struct CirEndpoint {
    char address[16]; // IPv4, in dotted decimal.
    int port;
} CirEndpoint;

#define CIR_DEFAULT_ADDRESS "127.0.0.1"

// NULL is the default. False unless the text is one interface's address, so 0.0.0.0 is refused:
// with it there would be no one name to hold a Host to.
bool cir_endpoint_set_address(CirEndpoint *endpoint, const char *text);

// Each takes a header's value, or NULL if there was none. Only a browser sends an Origin.
bool cir_host_is_own(const char *host, const CirEndpoint *own);
bool cir_origin_is_own(const char *origin, const CirEndpoint *own);
