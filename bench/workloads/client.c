// A client of a match in the arena, played by bots. bench/network.py starts its server.
#include <stdio.h>
#include <threads.h>

#include "bot.h"
#include "cirrate/agent.h"
#include "cirrate/net.h"
#include "cirrate/physics.h"
#include "workload.h"

enum {
    FRAMES_A_SECOND = 60,
    UNTIMED_FRAMES = 3 * FRAMES_A_SECOND, // For the clock and the input delay to settle.
    TIMED_FRAMES = 10 * FRAMES_A_SECOND,
    TICKS_IN_A_STEP = 10,
};

typedef struct Client {
    CirEngine *engine;
    CirNetStatus status;
    uint32_t frame;
    uint32_t ticks; // New or repeated, in the latest frame.
    double frame_time;
    double next_frame;
} Client;

// Sums over the timed frames.
typedef struct Totals {
    double time;
    double ticks;
    double input_delay;
    double bytes_sent;
    double bytes_received;
    double touching_bodies;
    double walking_agents;
    double longest_frame;
} Totals;

static void count_tick(CirContext *context, void *data, float seconds)
{
    (void)context;
    (void)seconds;
    Client *client = data;
    client->ticks++;
}

// As a display would pace it.
static void await_frame(Client *client)
{
    const double spare = client->next_frame - milliseconds_now();
    if (spare > 0) {
        thrd_sleep(&(struct timespec){.tv_nsec = (long)(spare * 1e6)}, NULL);
    }
    client->next_frame += 1000.0 / FRAMES_A_SECOND + CIR_MAX(-spare, 0);
}

static bool run_frame(Client *client, CirError *error)
{
    await_frame(client);

    CirContext *context = cir_engine_context(client->engine);
    const CirSpan listed = cir_net_players(context);
    const CirNetPlayer *players = listed.pointer;
    uint32_t seat = 0;
    for (uint32_t i = 0; i < listed.count; i++) {
        if (players[i].is_local) {
            bot_play(context, seat++, players[i].player, client->frame);
        }
    }

    client->frame++;
    client->ticks = 0;
    const double began = milliseconds_now();
    const bool has_run = cir_engine_step(client->engine, error);
    client->frame_time = milliseconds_now() - began;

    client->status = *cir_net_status(context);
    return has_run && (client->status.role == CIR_NET_CLIENT ||
                       cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "the match is over: %s",
                                cir_text(&client->status.reason)));
}

// Gives the time from a game that has loaded to one that plays in the match.
static bool join(Client *client, const char *address, double *time, CirError *error)
{
    if (!cir_engine_step(client->engine, error)) {
        return false;
    }

    const double began = milliseconds_now();
    client->next_frame = began;
    bool goes_on = cir_net_start(client->engine, &(CirNetDesc){CIR_NET_CLIENT, address}, error);
    while (goes_on && client->status.phase != CIR_NET_PLAYING) {
        goes_on = run_frame(client, error);
    }
    *time = milliseconds_now() - began;
    return goes_on;
}

static void add_frame(Totals *totals, const Client *client)
{
    totals->time += client->frame_time;
    totals->ticks += client->ticks;
    totals->input_delay += client->status.input_delay;
    totals->bytes_sent += client->status.bytes_sent;
    totals->bytes_received += client->status.bytes_received;
    totals->longest_frame = CIR_MAX(totals->longest_frame, client->frame_time);
}

// These show that the scene has not come to rest.
static void add_activity(Totals *totals, CirContext *context)
{
    const CirComponentArray bodies = cir_component_array(context, &cir_body_component);
    for (uint32_t i = 0; i < bodies.count; i++) {
        totals->touching_bodies += cir_body_touching(context, bodies.entities[i]).count > 1;
    }

    const CirComponentArray agents = cir_component_array(context, &cir_agent_component);
    for (uint32_t i = 0; i < agents.count; i++) {
        const CirVec3 velocity = cir_agent_velocity(context, agents.entities[i]);
        totals->walking_agents += velocity.x * velocity.x + velocity.z * velocity.z > 1;
    }
}

static uint32_t count_cast(const Client *client)
{
    CirContext *context = cir_engine_context(client->engine);
    uint32_t count = client->status.players;
    count += cir_component_array(context, &cir_agent_component).count;

    const CirComponentArray all = cir_component_array(context, &cir_body_component);
    const CirBody *bodies = all.items;
    for (uint32_t i = 0; i < all.count; i++) {
        count += bodies[i].type == CIR_BODY_DYNAMIC && !bodies[i].asleep;
    }
    return count;
}

static void mark_totals(const Totals *totals, const Client *client)
{
    fprintf(stderr, "@end steps=%f wall=%f\n", totals->ticks / TICKS_IN_A_STEP, totals->time);
    fprintf(stderr, "@figure frame_ms=%f longest_frame_ms=%f ticks_a_frame=%f input_delay=%f\n",
            totals->time / TIMED_FRAMES, totals->longest_frame, totals->ticks / TIMED_FRAMES,
            totals->input_delay / TIMED_FRAMES);
    fprintf(stderr, "@figure sent_kb=%f received_kb=%f round_trip_ms=%f\n",
            totals->bytes_sent / TIMED_FRAMES / 1000, totals->bytes_received / TIMED_FRAMES / 1000,
            client->status.round_trip);
    fprintf(stderr, "@figure touching_bodies=%f walking_agents=%f\n",
            totals->touching_bodies / TIMED_FRAMES, totals->walking_agents / TIMED_FRAMES);
    fprintf(stderr, "@check %u\n", client->status.repairs == 0 ? count_cast(client) : 0);
}

static bool play_timed(CirEngine *engine, void *data, const char *address, CirError *error)
{
    Client *client = data;
    client->engine = engine;
    double join_time = 0;
    bool goes_on = join(client, address, &join_time, error);
    for (uint32_t i = 0; goes_on && i < UNTIMED_FRAMES; i++) {
        goes_on = run_frame(client, error);
    }

    fprintf(stderr, "@figure join_ms=%f\n@begin\n", join_time);
    Totals totals = {0};
    for (uint32_t i = 0; goes_on && i < TIMED_FRAMES; i++) {
        goes_on = run_frame(client, error);
        add_frame(&totals, client);
        add_activity(&totals, cir_engine_context(engine));
    }

    if (goes_on) {
        mark_totals(&totals, client);
    }
    return goes_on;
}

static bool play_on(CirEngine *engine, void *data, const char *address, CirError *error)
{
    Client *client = data;
    client->engine = engine;
    if (!join(client, address, &(double){0}, error)) {
        return false;
    }

    fputs("@playing\n", stderr);
    while (run_frame(client, error)) {
    }
    return client->status.phase == CIR_NET_LOST;
}

const Workload client_workload = {
    .name = "client",
    .mode = CIR_ENGINE_NO_RENDER,
    .data_size = sizeof(Client),
    .update = count_tick,
    .join = play_timed,
};

// Keeps that one company, until the server goes.
const Workload rival_workload = {
    .name = "rival",
    .mode = CIR_ENGINE_NO_RENDER,
    .data_size = sizeof(Client),
    .join = play_on,
};
