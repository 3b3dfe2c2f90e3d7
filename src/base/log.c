#include "base/log.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/source.h"

// One of each for the process, like the streams that they stand before.
static atomic_int lowest_level = CIR_LOG_INFO;
static atomic_flag listeners_lock = ATOMIC_FLAG_INIT;
static CirLogListener *listeners;

static void lock_listeners(void)
{
    while (atomic_flag_test_and_set(&listeners_lock)) {
    }
}

static void unlock_listeners(void)
{
    atomic_flag_clear(&listeners_lock);
}

static void blank_controls(char *line, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const unsigned char character = (unsigned char)line[i];
        if (character < ' ' || character == 0x7F) {
            line[i] = ' ';
        }
    }
}

static void tell_listeners(CirLogLevel level, char *line, size_t length)
{
    line[length] = '\0';

    lock_listeners();
    if (listeners != NULL) {
        // A file's name may be in any encoding, and cutting a line may split a character.
        cir_text_replace_broken(line, length);
    }
    for (const CirLogListener *listener = listeners; listener != NULL; listener = listener->next) {
        listener->receive(listener->context, level, line);
    }
    unlock_listeners();
}

void cir_log(CirLogLevel level, const char *format, ...)
{
    if ((int)level < atomic_load(&lowest_level)) {
        return;
    }

    char line[CIR_LOG_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    const size_t length = strlen(line);
    blank_controls(line, length);

    // One write, so that lines from several threads do not mix.
    line[length] = '\n';
    fwrite(line, 1, length + 1, stderr);
    tell_listeners(level, line, length);
}

void cir_log_output(const char *text, size_t size)
{
    fwrite(text, 1, size, stdout);
    fflush(stdout);

    for (size_t start = 0; start < size;) {
        const char *newline = memchr(text + start, '\n', size - start);
        const size_t end = newline == NULL ? size : (size_t)(newline - text);

        char line[CIR_LOG_LINE_SIZE];
        const size_t length = CIR_MIN(end - start, sizeof line - 1);
        memcpy(line, text + start, length);
        blank_controls(line, length);
        tell_listeners(CIR_LOG_OUTPUT, line, length);
        start = end + 1;
    }
}

void cir_log_set_level(CirLogLevel level)
{
    atomic_store(&lowest_level, (int)level);
}

const char *cir_log_level_name(CirLogLevel level)
{
    static const char *const names[] = {"debug", "info", "warning", "error", "output"};
    return names[level];
}

void cir_log_listen(CirLogListener *listener)
{
    lock_listeners();
    listener->next = listeners;
    listeners = listener;
    unlock_listeners();
}

void cir_log_stop_listening(CirLogListener *listener)
{
    lock_listeners();
    for (CirLogListener **link = &listeners; *link != NULL; link = &(*link)->next) {
        if (*link == listener) {
            *link = listener->next;
            break;
        }
    }
    unlock_listeners();
}
