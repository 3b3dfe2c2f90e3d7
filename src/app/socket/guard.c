#include "app/socket/guard.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/secret.h"

bool cir_token_make(CirToken *token, CirError *error)
{
    uint8_t bytes[CIR_TOKEN_LENGTH / 2];
    if (!cir_secret_make(bytes, sizeof bytes, error)) {
        return false;
    }

    for (size_t i = 0; i < sizeof bytes; i++) {
        snprintf(token->text + 2 * i, 3, "%02x", bytes[i]);
    }
    return true;
}

bool cir_token_matches(const CirToken *token, const char *offered)
{
    // The length is no secret.
    if (offered == NULL || strlen(offered) != CIR_TOKEN_LENGTH) {
        return false;
    }

    // Volatile, so that the compiler cannot leave the loop at the first difference.
    volatile uint8_t difference = 0;
    for (size_t i = 0; i < CIR_TOKEN_LENGTH; i++) {
        difference |= (uint8_t)(token->text[i] ^ offered[i]);
    }
    return difference == 0;
}

bool cir_endpoint_set_address(CirEndpoint *endpoint, const char *text)
{
    text = text == NULL ? CIR_DEFAULT_ADDRESS : text;

    uint8_t parts[4];
    const char *next = text;
    for (size_t i = 0; i < sizeof parts; i++) {
        char *end = NULL;
        parts[i] = (uint8_t)strtoul(next, &end, 10);
        next = *end == '.' ? end + 1 : end;
    }

    // Only the plain spelling comes back the same, and that is the one that a Host will have.
    snprintf(endpoint->address, sizeof endpoint->address, "%u.%u.%u.%u", parts[0], parts[1],
             parts[2], parts[3]);
    return strcmp(endpoint->address, text) == 0 && parts[0] != 0;
}

// What follows `start` in the text, whatever its case; or NULL.
static const char *skip(const char *text, const char *start)
{
    for (; *start != '\0'; start++, text++) {
        if (tolower((unsigned char)*text) != *start) {
            return NULL;
        }
    }
    return text;
}

static const char *skip_own_name(const char *text, const CirEndpoint *own)
{
    const char *rest = skip(text, own->address);
    const bool is_localhost = strcmp(own->address, CIR_DEFAULT_ADDRESS) == 0;
    return rest == NULL && is_localhost ? skip(text, "localhost") : rest;
}

static bool is_own_port(const char *text, const CirEndpoint *own)
{
    char port[16];
    snprintf(port, sizeof port, ":%d", own->port);
    return strcmp(text, port) == 0;
}

bool cir_host_is_own(const char *host, const CirEndpoint *own)
{
    // A client that is written by hand often leaves the port out.
    const char *rest = host == NULL ? NULL : skip_own_name(host, own);
    return rest != NULL && (rest[0] == '\0' || is_own_port(rest, own));
}

bool cir_origin_is_own(const char *origin, const CirEndpoint *own)
{
    if (origin == NULL) {
        return true;
    }

    const char *host = skip(origin, "http://");
    const char *rest = host == NULL ? NULL : skip_own_name(host, own);
    return rest != NULL && is_own_port(rest, own);
}
