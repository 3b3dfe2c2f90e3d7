// net/match/lead.h: how far a client runs ahead of its server, and how much of that it shows.
//
// The server echoes where it was when each packet came. That gives an *offset* from this machine's
// time to the tick that a packet sent now would meet. It does not depend on where the client puts
// its own ticks, so steering by it cannot swing, and a clock that drifts only moves it slowly.
//
// Input is given at `position`, a margin past that tick. What is shown is `delay` behind, so that
// the ticks to be simulated again stay affordable. All times are in ticks.
#pragma once

#include "net/match/channel.h"

// Zero has not heard from a running server.
typedef struct CirLead {
    bool is_running;
    double server_position; // As last heard.

    uint32_t sample_count;
    double offset;
    double deviation;
    double caution; // Margin that is added when input comes late, and wears off.

    double position;
    double span; // From the server's position to this one, on average.

    double tick_cost; // In seconds.
    uint32_t wanted_delay;
    double delay; // Glides to that.
} CirLead;

// For the newest packet of a running server.
void cir_lead_hear(CirLead *lead, const CirChannel *channel, const CirArrival *arrival,
                   double time);

// For when ticks have begun to pass `factor` times as fast.
void cir_lead_rescale(CirLead *lead, double factor);

void cir_lead_note_late(CirLead *lead);
void cir_lead_note_cost(CirLead *lead, double seconds);

// Moves on by `passed`, to `time`. `position` never goes back.
void cir_lead_advance(CirLead *lead, const CirChannel *channel, double time, double passed,
                      double rollback_seconds);
