#include "cli/debug/framing.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/socket/server.h"

enum {
    LONGEST_HEADERS = 4096
};

// Where its value starts, or NULL if the line is another header.
static const char *skip_length_name(const char *line)
{
    for (const char *name = "content-length:"; *name != '\0'; name++, line++) {
        if (tolower((unsigned char)*line) != *name) {
            return NULL;
        }
    }
    return line + strspn(line, " \t");
}

// Each line ends with \r\n, and the last is empty.
static bool read_length(const char *headers, size_t *length, CirError *error)
{
    for (const char *line = headers; strncmp(line, "\r\n", 2) != 0;
         line = strstr(line, "\r\n") + 2) {
        const char *digits = skip_length_name(line);
        if (digits != NULL && isdigit((unsigned char)*digits)) {
            *length = strtoull(digits, NULL, 10);
            return *length <= CIR_SERVER_MAX_MESSAGE ||
                   cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE, "a message may hold up to 4 MiB");
        }
    }
    return cir_fail(error, CIR_ERROR_SYNTAX, CIR_NOWHERE,
                    "a message must follow `Content-Length: N` and an empty line; this command is "
                    "for an editor to run");
}

CirFraming cir_framing_take(CirBuffer *input, CirBuffer *message, CirError *error)
{
    const char *text = cir_buffer_text(input);
    const char *blank_line = strstr(text, "\r\n\r\n");
    if (blank_line == NULL && input->size <= LONGEST_HEADERS) {
        return CIR_FRAMING_PARTIAL;
    }

    size_t length = 0;
    if (!read_length(blank_line == NULL ? "\r\n" : text, &length, error)) {
        return CIR_FRAMING_BROKEN;
    }
    const size_t start = (size_t)(blank_line - text) + strlen("\r\n\r\n");
    if (input->size - start < length) {
        return CIR_FRAMING_PARTIAL;
    }

    cir_buffer_clear(message);
    cir_buffer_write(message, text + start, length);
    input->size -= start + length;
    memmove(input->bytes, text + start + length, input->size + 1);
    return CIR_FRAMING_WHOLE;
}

void cir_framing_send(const char *message, uint32_t number)
{
    char opening[32];
    snprintf(opening, sizeof opening, "{\"seq\": %u, ", number);

    const char *members = message + strspn(message, "{");
    printf("Content-Length: %zu\r\n\r\n%s%s", strlen(opening) + strlen(members), opening, members);
    fflush(stdout);
}
