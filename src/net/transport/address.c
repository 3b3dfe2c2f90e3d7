#include "net/transport/address.h"

#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\r\n";
static const char digits[] = "0123456789";
static const char host_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";

static bool is_blank(const char *text)
{
    return text[strspn(text, spaces)] == '\0';
}

static bool fail_shape(const char *text, bool is_server, CirError *error)
{
    const char *example = is_server ? "a port such as 7777, or an address and a port such as "
                                      "127.0.0.1:7777"
                                    : "a host and a port, such as 192.168.1.20:7777";
    return cir_fail(error, CIR_ERROR_SYNTAX, CIR_NOWHERE, "cannot %s \"%s\"; give %s",
                    is_server ? "host on" : "join", text, example);
}

bool cir_address_parse(const char *text, bool is_server, CirAddress *address, CirError *error)
{
    const char *host = text + strspn(text, spaces);
    const char *colon = strchr(host, ':');
    if (colon != strrchr(host, ':') && strchr(host, '/') == NULL) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "\"%s\" has more than one colon; IPv6 is not supported, so give a name or "
                        "an IPv4 address, and a port",
                        text);
    }

    const size_t host_length = colon != NULL ? (size_t)(colon - host) : 0;
    const char *port = colon != NULL ? colon + 1 : host;
    const size_t port_length = strspn(port, digits);
    const bool is_host_sound = host_length < sizeof address->host &&
                               strspn(host, host_characters) >= host_length &&
                               (is_server || host_length > 0);
    if (!is_host_sound || port_length == 0 || !is_blank(port + port_length)) {
        return fail_shape(text, is_server, error);
    }

    const unsigned long number = strtoul(port, NULL, 10);
    if (number > UINT16_MAX || (number == 0 && !is_server)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the port in \"%s\" must be from 1 to 65535", text);
    }

    *address = (CirAddress){.port = (uint16_t)number};
    memcpy(address->host, host, host_length);
    return true;
}
