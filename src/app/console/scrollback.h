// app/console/scrollback.h: the latest lines that the console shows. It never allocates.
//
// Threads: any, since the log adds to it.
#pragma once

#include "base/log.h"
#include "platform/thread.h"

typedef enum CirTone {
    CIR_TONE_PLAIN = 1, // Never 0, which ends a line.
    CIR_TONE_QUIET,
    CIR_TONE_TYPED,
    CIR_TONE_WARNING,
    CIR_TONE_ERROR,
} CirTone;

typedef struct CirScrollback {
    CirMutex mutex; // Initialise and free it.
    uint32_t count;
    size_t size;
    char bytes[128 << 10]; // Each line is its tone, its text and a zero, oldest first.
} CirScrollback;

typedef struct CirShownLine {
    CirTone tone;
    char text[CIR_LOG_LINE_SIZE];
} CirShownLine;

// Adds each line of `text`. The oldest lines make room.
void cir_scrollback_add(CirScrollback *scrollback, CirTone tone, const char *text);

// Age 0 is the latest. False if there is none so old.
bool cir_scrollback_get(CirScrollback *scrollback, uint32_t age, CirShownLine *line);

// Gives each line to `visit`, oldest first. That must log nothing, since it runs under the lock.
void cir_scrollback_visit(CirScrollback *scrollback,
                          void (*visit)(void *context, CirTone tone, const char *text),
                          void *context);

uint32_t cir_scrollback_count(CirScrollback *scrollback);
void cir_scrollback_clear(CirScrollback *scrollback);
