#include "base/log.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

// One for the process, like the stream that it filters.
static atomic_int lowest_level = CIR_LOG_INFO;

void cir_log(CirLogLevel level, const char *format, ...)
{
    if ((int)level < atomic_load(&lowest_level)) {
        return;
    }

    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    size_t length = 0;
    for (; line[length] != '\0'; length++) {
        const unsigned char character = (unsigned char)line[length];
        if (character < ' ' || character == 0x7F) {
            line[length] = ' ';
        }
    }

    // One write, so that lines from several threads do not mix.
    line[length] = '\n';
    fwrite(line, 1, length + 1, stderr);
}

void cir_log_set_level(CirLogLevel level)
{
    atomic_store(&lowest_level, (int)level);
}
