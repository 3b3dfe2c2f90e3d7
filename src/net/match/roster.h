// net/match/roster.h: gives out the players' numbers.
//
// A newcomer gets the lowest that are free, since a game made for two knows only 0 and 1. Those of
// a client that was lost are kept for it for a while, but never so as to turn another away.
#pragma once

#include "net/match/messages.h"

typedef struct CirRoster {
    uint32_t capacity;
    CirMatchPlayer players[CIR_MAX_PLAYERS];
    CirMatchTicket tickets[CIR_MAX_PLAYERS]; // Of whoever had each number last.
    double kept_until[CIR_MAX_PLAYERS];
    bool is_kept[CIR_MAX_PLAYERS];
} CirRoster;

// The numbers rise, and `ticket` will bring them back. False if there are too few.
bool cir_roster_admit(CirRoster *roster, const CirHello *hello, const CirMatchTicket *ticket,
                      double now, CirMatchSeats *seats);

void cir_roster_release(CirRoster *roster, const CirMatchSeats *seats, bool was_lost, double now);

uint32_t cir_roster_count(const CirRoster *roster);

// False for a ticket of zeros.
bool cir_tickets_match(const CirMatchTicket *left, const CirMatchTicket *right);
