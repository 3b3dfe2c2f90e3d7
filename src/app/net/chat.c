#include "app/net/chat.h"

#include "base/text.h"
#include "net/line.h"

void cir_chat_add(CirChatLog *log, uint32_t player, const char *name, const char *text, double now)
{
    log->latest_number++;
    if (log->latest_number - log->forgotten_number > CIR_NET_CHAT_LINES) {
        log->forgotten_number++;
    }

    CirChatEntry *entry = &log->entries[log->latest_number % CIR_NET_CHAT_LINES];
    entry->player = player;
    entry->heard_at = now;
    cir_line_copy(entry->name, sizeof entry->name, name);
    cir_line_copy(entry->text, sizeof entry->text, text);
}

CirSpan cir_chat_list(CirChatLog *log, uint32_t after, double now)
{
    uint32_t count = 0;
    for (uint32_t number = CIR_MAX(after, log->forgotten_number); number < log->latest_number;) {
        number++;
        const CirChatEntry *entry = &log->entries[number % CIR_NET_CHAT_LINES];
        log->listed[count++] = (CirChatLine){
            .number = number,
            .player = entry->player == CIR_MATCH_NOBODY ? -1 : (int32_t)entry->player,
            .name = cir_text_borrow(entry->name),
            .text = cir_text_borrow(entry->text),
            .age = (float)(now - entry->heard_at),
        };
    }
    return (CirSpan){.pointer = log->listed, .count = count};
}

void cir_chat_clear(CirChatLog *log)
{
    log->forgotten_number = log->latest_number;
}
