#include "net/match/lead.h"

#include <math.h>

enum {
    SAMPLES_AVERAGED = 16,
    SPAN_TICKS_AVERAGED = 60,

    LEAP = 8,            // An error past this is jumped or waited out, not glided over.
    LONGEST_SPAN = 192,  // A client stops here when the server falls silent.
    DEEPEST_GUESS = 12,  // Others jump about too much if more is guessed, however cheap it is.
    LONGEST_DELAY = 144, // What the longest span leaves after the longest prediction.
    MOST_CAUTION = 8,
};

static const double glide = 0.05;             // The most that the game runs fast or slow.
static const double haste = 0.5;              // The same, while the delay is a leap from right.
static const double steering = 0.1;           // The part of an error that one tick takes away.
static const double caution_step = 0.5;       // For each packet that tells of late input.
static const double caution_wear = 1.0 / 600; // In each tick.

static double clamp(double value, double reach)
{
    return fmin(fmax(value, -reach), reach);
}

static void add_sample(CirLead *lead, double offset)
{
    const double usual = 4 * lead->deviation + 2;

    // A packet can be held up by chance but not hurried, so one that is far early is news: the way
    // has got shorter, or the server has paused.
    if (lead->sample_count == 0 || offset < lead->offset - usual - LEAP) {
        lead->offset = offset;
        lead->sample_count = 1;
        return;
    }

    const double surprise = fmin(offset - lead->offset, usual);
    lead->sample_count = CIR_MIN(lead->sample_count + 1, SAMPLES_AVERAGED);
    lead->offset += surprise / lead->sample_count;
    lead->deviation += (fabs(surprise) - lead->deviation) / SAMPLES_AVERAGED;
}

void cir_lead_hear(CirLead *lead, const CirChannel *channel, const CirArrival *arrival, double time)
{
    lead->server_position = arrival->pulse.position;
    if (arrival->has_echo) {
        add_sample(lead, arrival->pulse.position - arrival->held - arrival->echo_time);
    } else if (lead->sample_count == 0) {
        lead->offset = arrival->pulse.position + channel->round_trip - time;
    }
    lead->is_running = true;
}

void cir_lead_rescale(CirLead *lead, double factor)
{
    // The server changed its pace before this end heard, so the offset must be found again.
    lead->sample_count = 0;
    lead->deviation *= factor;
    lead->span *= factor;
    lead->caution = fmin(lead->caution * factor, MOST_CAUTION);
}

void cir_lead_note_late(CirLead *lead)
{
    lead->caution = fmin(lead->caution + caution_step, MOST_CAUTION);
}

void cir_lead_note_cost(CirLead *lead, double seconds)
{
    // One tick that loads a level says little about the next.
    const double sample = fmin(fmax(seconds, 0), 4 * lead->tick_cost + 0.001);
    lead->tick_cost += (sample - lead->tick_cost) / SAMPLES_AVERAGED;
}

static void steer_position(CirLead *lead, double goal, double passed)
{
    const double error = goal - (lead->position + passed);
    double next = lead->position;
    if (error > LEAP || lead->position == 0) {
        next = goal;
    } else if (error > -LEAP) {
        next += passed + clamp(error * fmin(steering * passed, 1), glide * passed);
    }
    lead->position = fmax(lead->position, fmin(next, lead->server_position + LONGEST_SPAN));
}

static void choose_delay(CirLead *lead, double rollback_seconds)
{
    const double affordable = lead->tick_cost * DEEPEST_GUESS <= rollback_seconds
                                  ? DEEPEST_GUESS
                                  : fmax(1, rollback_seconds / lead->tick_cost);
    const double needed = fmin(fmax(lead->span - affordable, 0), LONGEST_DELAY);

    // A player gets used to a delay, so it holds through small changes.
    const bool is_far = needed > lead->wanted_delay + 0.25 || needed < lead->wanted_delay - 1.5;
    if (is_far || lead->span < affordable - 1) {
        lead->wanted_delay = (uint32_t)ceil(needed);
    }
}

void cir_lead_advance(CirLead *lead, const CirChannel *channel, double time, double passed,
                      double rollback_seconds)
{
    if (!lead->is_running) {
        return;
    }

    // Input may wait one interval for its packet.
    const bool is_first = lead->position == 0;
    const double margin = channel->interval + 2 * lead->deviation + lead->caution;
    steer_position(lead, time + lead->offset + margin, passed);
    lead->caution = fmax(0, lead->caution - caution_wear * passed);

    // A silence is no reason to delay input once it is over.
    const double span = lead->position - lead->server_position;
    const double weight = fmin(passed / SPAN_TICKS_AVERAGED, 1);
    lead->span = is_first ? span : lead->span + fmin(span - lead->span, LEAP) * weight;

    choose_delay(lead, rollback_seconds);
    const double change = lead->wanted_delay - lead->delay;
    const double pace = fabs(change) > LEAP ? haste : glide;
    lead->delay += is_first ? change : clamp(change, pace * passed);
}
