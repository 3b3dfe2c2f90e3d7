#include "net/match/roster.h"

#include <string.h>

static const double keeping_seconds = 60;

// How well a free number suits a newcomer, best first.
typedef enum Claim {
    CLAIM_BY_TICKET,
    CLAIM_BY_NAME, // A program that was started again has lost its ticket.
    CLAIM_UNWANTED,
    CLAIM_KEPT_FOR_ANOTHER,
    CLAIM_COUNT
} Claim;

bool cir_tickets_match(const CirMatchTicket *left, const CirMatchTicket *right)
{
    // Looks at every byte, so that the time taken tells nothing of a ticket.
    uint32_t differences = 0;
    uint32_t bits = 0;
    for (uint32_t i = 0; i < CIR_COUNT(left->bytes); i++) {
        differences |= left->bytes[i] ^ right->bytes[i];
        bits |= left->bytes[i];
    }
    return differences == 0 && bits != 0;
}

uint32_t cir_roster_count(const CirRoster *roster)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < roster->capacity; i++) {
        count += roster->players[i].is_connected;
    }
    return count;
}

static Claim claim_on(const CirRoster *roster, uint32_t player, const CirHello *hello, double now)
{
    if (cir_tickets_match(&roster->tickets[player], &hello->ticket)) {
        return CLAIM_BY_TICKET;
    }
    if (!roster->is_kept[player] || now >= roster->kept_until[player]) {
        return CLAIM_UNWANTED;
    }
    return strcmp(roster->players[player].name, hello->name) == 0 ? CLAIM_BY_NAME
                                                                  : CLAIM_KEPT_FOR_ANOTHER;
}

// Gives a bit for each number.
static uint32_t choose(const CirRoster *roster, const CirHello *hello, double now)
{
    uint32_t chosen = 0;
    uint32_t count = 0;
    for (Claim claim = 0; claim < CLAIM_COUNT; claim++) {
        for (uint32_t i = 0; i < roster->capacity && count < hello->seat_count; i++) {
            if (!roster->players[i].is_connected && claim_on(roster, i, hello, now) == claim) {
                chosen |= 1u << i;
                count++;
            }
        }
    }
    return chosen;
}

bool cir_roster_admit(CirRoster *roster, const CirHello *hello, const CirMatchTicket *ticket,
                      double now, CirMatchSeats *seats)
{
    if (hello->seat_count > roster->capacity - cir_roster_count(roster)) {
        return false;
    }

    const uint32_t chosen = choose(roster, hello, now);
    *seats = (CirMatchSeats){0};
    for (uint32_t i = 0; i < roster->capacity; i++) {
        if (chosen >> i & 1) {
            seats->players[seats->count++] = i;
            roster->players[i].is_connected = true;
            memcpy(roster->players[i].name, hello->name, sizeof hello->name);
            roster->tickets[i] = *ticket;
        }
    }
    return true;
}

void cir_roster_release(CirRoster *roster, const CirMatchSeats *seats, bool was_lost, double now)
{
    for (uint32_t i = 0; i < seats->count; i++) {
        const uint32_t player = seats->players[i];
        roster->players[player].is_connected = false;
        roster->is_kept[player] = was_lost;
        roster->kept_until[player] = now + keeping_seconds;
    }
}
