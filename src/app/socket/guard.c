#include "app/socket/guard.h"

#include <ctype.h>
#include <stdio.h>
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

static bool names_address(const char *text, const char *name, int port)
{
    char address[32];
    snprintf(address, sizeof address, "%s:%d", name, port);

    size_t i = 0;
    while (address[i] != '\0' && tolower((unsigned char)text[i]) == address[i]) {
        i++;
    }
    return address[i] == '\0' && text[i] == '\0';
}

bool cir_host_is_own(const char *host, int port)
{
    if (host == NULL) {
        return false;
    }

    // A client that is written by hand often leaves the port out.
    const bool is_bare = strcmp(host, "127.0.0.1") == 0 || strcmp(host, "localhost") == 0;
    return is_bare || names_address(host, "127.0.0.1", port) ||
           names_address(host, "localhost", port);
}

bool cir_origin_is_own(const char *origin, int port)
{
    return origin == NULL || names_address(origin, "http://127.0.0.1", port) ||
           names_address(origin, "http://localhost", port);
}
