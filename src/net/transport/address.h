// net/transport/address.h: reads "HOST:PORT" as players type and paste it.
#pragma once

#include "cirrate/error.h"

typedef struct CirAddress {
    char host[256]; // A name or an IPv4 address. Empty: all of a server's own.
    uint16_t port;  // 0: whichever a server finds free.
} CirAddress;

// Only a server may leave out the host, or give port 0. Nothing is looked up.
bool cir_address_parse(const char *text, bool is_server, CirAddress *address, CirError *error);
