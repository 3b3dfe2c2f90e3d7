#include "base/error_lines.h"

#include "base/log.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum {
    // Of a long line, only the characters around the caret are quoted.
    QUOTED_BEFORE = 80,
    QUOTED_IN_ALL = 120,
    MOST_CHARACTER_BYTES = 4,
};

static atomic_int chosen_form = CIR_ERROR_FORM_GNU;

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r';
}

static const char *find_line(const CirSource *source, uint32_t number)
{
    const char *at = source->bytes;
    const char *end = at + source->size;
    for (uint32_t line = 1; line < number && at < end; at++) {
        const bool is_half = at[0] == '\r' && at + 1 < end && at[1] == '\n';
        line += ends_line(*at) && !is_half;
    }
    return at;
}

static const char *skip_characters(const char *at, const char *end, uint32_t count)
{
    for (; count > 0 && at < end && !ends_line(*at); count--) {
        do {
            at++;
        } while (at < end && !cir_byte_starts_character(*at));
    }
    return at;
}

void cir_error_quote_source(CirError *error, const CirSource *source)
{
    if (error->place.line == 0) {
        return;
    }

    const uint32_t before = CIR_MAX(error->place.column, 1) - 1;
    const uint32_t hidden = before > QUOTED_BEFORE ? before - QUOTED_BEFORE : 0;
    const char *end = source->bytes + source->size;
    const char *first = skip_characters(find_line(source, error->place.line), end, hidden);
    const char *last = skip_characters(first, end, QUOTED_IN_ALL);
    const bool is_cut = last < end && !ends_line(*last);

    // A tab becomes one space, as it is one column.
    char quoted[QUOTED_IN_ALL * MOST_CHARACTER_BYTES + 1] = {0};
    for (size_t i = 0; first + i < last && i + 1 < sizeof quoted; i++) {
        quoted[i] = first[i];
        if ((unsigned char)quoted[i] < ' ') {
            quoted[i] = ' ';
        }
    }

    const char *lead = hidden > 0 ? "..." : "";
    const int number_width = snprintf(NULL, 0, "%u", error->place.line);
    const int indent = (int)(before - hidden + strlen(lead));

    const size_t used = strlen(error->message);
    const size_t room = sizeof error->message - used;
    const int length = snprintf(
        error->message + used, room,
        CIR_ERROR_LINE_BREAK "%u | %s%s%s" CIR_ERROR_LINE_BREAK "%*s | %*s^", error->place.line,
        lead, quoted, is_cut ? "..." : "", number_width, "", indent, "");
    if ((size_t)length >= room) {
        error->message[used] = '\0';
    }
}

static size_t first_line_length(const char *message)
{
    const char *line_break = strstr(message, CIR_ERROR_LINE_BREAK);
    return line_break == NULL ? strlen(message) : (size_t)(line_break - message);
}

void cir_error_set_form(CirErrorForm form)
{
    atomic_store(&chosen_form, (int)form);
}

void cir_error_print(const CirError *error)
{
    const char *path = error->path[0] == '\0' ? "cirrate" : error->path;
    const char *severity = error->is_warning ? "warning" : "error";
    const CirLogLevel level = error->is_warning ? CIR_LOG_WARNING : CIR_LOG_ERROR;

    char place[32] = "";
    const uint32_t column = CIR_MAX(error->place.column, 1);
    if (error->place.line > 0 && atomic_load(&chosen_form) == CIR_ERROR_FORM_VISUAL_STUDIO) {
        snprintf(place, sizeof place, "(%u,%u)", error->place.line, column);
    } else if (error->place.line > 0) {
        snprintf(place, sizeof place, ":%u:%u", error->place.line, column);
    }

    const char *line = error->message;
    size_t length = first_line_length(line);
    cir_log(level, "%s%s: %s: %.*s", path, place, severity, (int)length, line);
    while (line[length] != '\0') {
        line += length + 1;
        length = first_line_length(line);
        cir_log(level, "%.*s", (int)length, line);
    }
}
