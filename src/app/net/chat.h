// app/net/chat.h: the latest lines of chat. They are not state, so no tick sees them.
#pragma once

#include "cirrate/net.h"
#include "net/match/match.h"

typedef struct CirChatEntry {
    uint32_t player;
    char name[CIR_MATCH_NAME_BYTES]; // As it was then.
    char text[CIR_MATCH_CHAT_BYTES];
    double heard_at;
} CirChatEntry;

// Zero is empty.
typedef struct CirChatLog {
    uint32_t latest_number;
    uint32_t forgotten_number; // No line up to this one is listed.
    CirChatEntry entries[CIR_NET_CHAT_LINES];
    CirChatLine listed[CIR_NET_CHAT_LINES];
} CirChatLog;

// `player` may be CIR_MATCH_NOBODY. Times are in seconds.
void cir_chat_add(CirChatLog *log, uint32_t player, const char *name, const char *text, double now);

// The lines whose numbers are above `after`, oldest first. They last until the next list or line.
CirSpan cir_chat_list(CirChatLog *log, uint32_t after, double now);

// Numbers go on rising, so that whoever polls for new lines misses none.
void cir_chat_clear(CirChatLog *log);
