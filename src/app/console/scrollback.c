#include "app/console/scrollback.h"

#include <string.h>

#include "base/source.h"

// Dropping many lines at once makes the move rare.
static void drop_oldest_quarter(CirScrollback *scrollback)
{
    size_t dropped = 0;
    while (dropped < sizeof scrollback->bytes / 4) {
        dropped += strlen(scrollback->bytes + dropped) + 1;
        scrollback->count--;
    }

    scrollback->size -= dropped;
    memmove(scrollback->bytes, scrollback->bytes + dropped, scrollback->size);
}

static void add_line(CirScrollback *scrollback, CirTone tone, const char *text, size_t length)
{
    if (scrollback->size + length + 2 > sizeof scrollback->bytes) {
        drop_oldest_quarter(scrollback);
    }

    char *line = scrollback->bytes + scrollback->size;
    line[0] = (char)tone;
    memcpy(line + 1, text, length);
    line[length + 1] = '\0';
    cir_text_replace_broken(line + 1, length);

    scrollback->size += length + 2;
    scrollback->count++;
}

void cir_scrollback_add(CirScrollback *scrollback, CirTone tone, const char *text)
{
    cir_mutex_lock(&scrollback->mutex);
    do {
        const size_t length = strcspn(text, "\n");
        add_line(scrollback, tone, text, CIR_MIN(length, (size_t)CIR_LOG_LINE_SIZE - 1));
        text += length + (text[length] == '\n');
    } while (text[0] != '\0');
    cir_mutex_unlock(&scrollback->mutex);
}

bool cir_scrollback_get(CirScrollback *scrollback, uint32_t age, CirShownLine *line)
{
    cir_mutex_lock(&scrollback->mutex);
    const bool exists = age < scrollback->count;
    if (exists) {
        const char *next = scrollback->bytes;
        for (uint32_t i = age + 1; i < scrollback->count; i++) {
            next += strlen(next) + 1;
        }
        line->tone = (CirTone)next[0];
        memcpy(line->text, next + 1, strlen(next));
    }
    cir_mutex_unlock(&scrollback->mutex);
    return exists;
}

void cir_scrollback_visit(CirScrollback *scrollback,
                          void (*visit)(void *context, CirTone tone, const char *text),
                          void *context)
{
    cir_mutex_lock(&scrollback->mutex);
    const char *line = scrollback->bytes;
    for (uint32_t i = 0; i < scrollback->count; i++) {
        visit(context, (CirTone)line[0], line + 1);
        line += strlen(line) + 1;
    }
    cir_mutex_unlock(&scrollback->mutex);
}

uint32_t cir_scrollback_count(CirScrollback *scrollback)
{
    cir_mutex_lock(&scrollback->mutex);
    const uint32_t count = scrollback->count;
    cir_mutex_unlock(&scrollback->mutex);
    return count;
}

void cir_scrollback_clear(CirScrollback *scrollback)
{
    cir_mutex_lock(&scrollback->mutex);
    scrollback->count = 0;
    scrollback->size = 0;
    cir_mutex_unlock(&scrollback->mutex);
}
