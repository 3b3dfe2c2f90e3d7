#include "toy_match.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#include "support/test.h"

enum {
    STEPS_PER_SECOND = 240,
    STEPS_PER_SERVER_FRAME = 4,
    LONGEST_WAIT_SECONDS = 60,
};

// The game

static void tally(ToyTally *player, const CirInput *input)
{
    const bool is_present = input->flags & CIR_INPUT_IS_PRESENT;
    const bool was_present = player->latest.flags & CIR_INPUT_IS_PRESENT;
    if (!is_present && !was_present) {
        return;
    }

    player->present_ticks += is_present;
    player->joins += !was_present;
    player->leaves += !is_present;
    toy_deeds_add(&player->deeds, input);
    player->latest = *input;
}

static void step(ToyGame *game, const CirMatchInput *input)
{
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        tally(&game->players[i], &input->players[i]);
    }
    game->hash = XXH3_64bits_withSeed(input, sizeof *input, game->hash);
    game->tick++;
}

static uint64_t ballast_word(CirRandom *random, size_t index)
{
    return index / 64 % 2 == 0 ? cir_random_next(random) : 0;
}

static bool save(void *context, CirBuffer *state, CirError *error)
{
    ToyMatch *match = context;
    match->save_count++;
    if (match->fails_to_save) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "the toy is broken");
    }

    cir_buffer_write(state, &match->game, sizeof match->game);
    uint64_t *words = cir_buffer_extend(state, match->desc.ballast_bytes);
    CirRandom random = {match->game.tick};
    for (size_t i = 0; words != NULL && i < match->desc.ballast_bytes / sizeof *words; i++) {
        words[i] = ballast_word(&random, i);
    }
    return true;
}

static void load(const ToyMatch *match, ToyClient *client, const CirMatchClientEvent *event)
{
    assert_int_equal(event->state_size, sizeof client->game + match->desc.ballast_bytes);
    if (event->is_repair) {
        assert_int_equal(event->tick, client->game.tick);
        client->repair = *event;
        client->has_diverged = false;
    }

    memcpy(&client->game, event->state, sizeof client->game);
    assert_int_equal(client->game.tick, event->tick);

    const uint64_t *words = (const uint64_t *)(event->state + sizeof client->game);
    CirRandom random = {event->tick};
    size_t wrong_count = 0;
    for (size_t i = 0; i < match->desc.ballast_bytes / sizeof *words; i++) {
        wrong_count += words[i] != ballast_word(&random, i);
    }
    assert_int_equal(wrong_count, 0);
}

// Frames

static void move_hands(ToyHands *hands, uint32_t count, CirInput *seats)
{
    for (uint32_t i = 0; i < count; i++) {
        seats[i] = toy_hands_move(&hands[i]);
    }
}

static void run_server_frame(ToyMatch *match)
{
    CirMatchServer *server = match->server;
    cir_match_server_update(server, match->now);
    while (cir_match_server_is_due(server)) {
        CirInput seats[CIR_MAX_PLAYERS];
        move_hands(match->hands, match->desc.server.seat_count, seats);
        step(&match->game, cir_match_server_begin_tick(server, seats));
        cir_match_server_end_tick(server,
                                  cir_match_server_wants_hash(server) ? match->game.hash : 0);
        *CIR_ARRAY_PUSH(&match->own_heap, match->hashes) = match->game.hash;
    }
    cir_match_server_flush(server, match->now);

    CirMatchServerEvent event;
    while (cir_match_server_next_event(server, &event)) {
        match->event_counts[event.kind]++;
        match->events[event.kind] = event;
    }
}

static void take_events(const ToyMatch *match, ToyClient *client)
{
    CirMatchClientEvent event;
    while (cir_match_client_next_event(client->client, &event)) {
        if (event.kind == CIR_CLIENT_STATE) {
            load(match, client, &event);
        } else if (event.kind == CIR_CLIENT_CHAT) {
            client->chat = event.chat;
            client->chat_count++;
        } else {
            snprintf(client->reason, sizeof client->reason, "%s", event.reason);
            client->parting = event.parting;
            client->end_count++;
        }
    }
}

static void confirm_next(const ToyMatch *match, ToyClient *client, uint32_t player)
{
    ToyGame *game = &client->game;
    CirMatchInput input;
    cir_match_client_input(client->client, game->tick, &input);

    const void *guess = &client->guesses[game->tick % TOY_KEPT_GUESSES];
    const void *truth = &input.players[player];
    const bool was_guessed = game->tick < client->plan.target;
    client->wrong_guesses += was_guessed && memcmp(guess, truth, sizeof(CirInput)) != 0;

    step(game, &input);
    if (!client->has_diverged) {
        assert_int_equal(game->hash, match->hashes.items[game->tick - 1]);
    }

    const bool is_hashed = cir_match_client_wants_hash(client->client, game->tick);
    client->mismatches +=
        !cir_match_client_confirm(client->client, game->tick, is_hashed ? game->hash : 0);
}

static void follow_plan(const ToyMatch *match, ToyClient *client)
{
    const CirMatchClientStatus status = toy_status(client);
    const CirMatchPlan plan = cir_match_client_plan(client->client);
    assert_int_equal(plan.confirmed, client->game.tick);
    assert_in_range(plan.known, plan.confirmed, plan.target);
    assert_in_range(plan.target, client->plan.target, plan.known + CIR_MATCH_MAX_PREDICTION);

    while (client->game.tick < plan.known) {
        confirm_next(match, client, status.seats.players[0]);
    }
    for (uint64_t tick = CIR_MAX(plan.known, client->plan.target); tick < plan.target; tick++) {
        CirMatchInput input;
        cir_match_client_input(client->client, tick, &input);
        client->guesses[tick % TOY_KEPT_GUESSES] = input.players[status.seats.players[0]];
    }

    if (status.phase == CIR_CLIENT_PLAYING) {
        client->deepest_guess = CIR_MAX(client->deepest_guess, plan.target - plan.known);
        client->longest_step = CIR_MAX(client->longest_step, plan.target - client->plan.target);
    }
    client->plan = plan;
}

static void run_client_frame(const ToyMatch *match, ToyClient *client)
{
    client->clock += (match->now - client->last_frame) * client->clock_rate;
    client->last_frame = match->now;

    cir_match_client_update(client->client, client->clock);
    take_events(match, client);
    while (cir_match_client_wants_input(client->client)) {
        CirInput seats[CIR_MAX_PLAYERS];
        move_hands(client->hands, toy_status(client).seats.count, seats);
        cir_match_client_give_input(client->client, seats);
    }

    follow_plan(match, client);
    cir_match_client_note_cost(client->client, client->tick_cost);
    cir_match_client_flush(client->client, client->clock);
}

static void play_step(ToyMatch *match)
{
    match->now = (double)++match->step_count / STEPS_PER_SECOND;
    if (match->step_count % STEPS_PER_SERVER_FRAME == 0 && !match->is_server_frozen) {
        run_server_frame(match);
    }

    for (uint32_t i = 0; i < match->client_count; i++) {
        ToyClient *client = match->clients[i];
        const double waited = match->now - client->last_frame + 0.5 / STEPS_PER_SECOND;
        if (client->client != NULL && !client->is_frozen && waited >= client->frame_seconds) {
            run_client_frame(match, client);
        }
    }
}

// For tests

static CirHeap heap_of_matches;

static CirLink *open_link(ToyMatch *match, bool is_server)
{
    const CirLinkDesc desc = {
        .is_server = is_server,
        .address = "memory",
        .transport = &cir_memory_transport,
        .transport_context = &match->network,
        .protocol = CIR_MATCH_PROTOCOL,
        .seed = match->desc.seed,
    };
    CirLink *link = cir_link_create(&match->own_heap, &desc, NULL);
    assert_non_null(link);
    return link;
}

void toy_set_weather(ToyMatch *match, CirConditions weather)
{
    cir_link_set_conditions(match->link, &weather);
}

ToyMatch *toy_match_create(const ToyMatchDesc *desc)
{
    ToyMatch *match = cir_heap_allocate(&heap_of_matches, sizeof *match);
    match->desc = *desc;
    match->network.heap = &match->own_heap;
    match->link = open_link(match, true);
    toy_set_weather(match, desc->weather);

    CirMatchServerDesc server = desc->server;
    server.link = match->link;
    server.save = save;
    server.context = match;
    server.relative_axes |= TOY_LOOK_AXES;
    server.tick_seconds = server.tick_seconds > 0 ? server.tick_seconds : 1.0 / 60;
    match->server = cir_match_server_create(&match->heap, &server, NULL);
    assert_non_null(match->server);

    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        match->hands[i] = (ToyHands){TOY_AIMING, {desc->seed + i}};
    }
    return match;
}

void toy_match_destroy(ToyMatch *match)
{
    for (uint32_t i = 0; i < match->client_count; i++) {
        toy_leave(match->clients[i]);
        cir_heap_free(&match->own_heap, match->clients[i]);
    }
    cir_match_server_destroy(match->server);
    cir_link_destroy(match->link);
    CIR_ARRAY_FREE(&match->own_heap, match->hashes);

    assert_int_equal(match->heap.live_bytes, 0);
    cir_heap_free(&heap_of_matches, match);
}

ToyClient *toy_join(ToyMatch *match, const CirMatchClientDesc *desc)
{
    assert_true(match->client_count < TOY_MAX_CLIENTS);
    ToyClient *client = cir_heap_allocate(&match->own_heap, sizeof *client);
    match->clients[match->client_count++] = client;

    CirMatchClientDesc linked = *desc;
    linked.link = open_link(match, false);
    client->link = linked.link;
    client->client = cir_match_client_create(&match->heap, &linked, NULL);
    assert_non_null(client->client);

    // No two clocks start together, and no two frames do.
    client->clock = 1000.0 * match->client_count;
    client->clock_rate = 1;
    client->frame_seconds = 1.0 / 60;
    client->last_frame = match->now - (double)(match->client_count % 4) / STEPS_PER_SECOND;
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        client->hands[i] =
            (ToyHands){TOY_AIMING, {match->desc.seed + match->client_count * 100 + i}};
    }
    return client;
}

ToyClient *toy_enter(ToyMatch *match, const CirMatchClientDesc *desc)
{
    ToyClient *client = toy_join(match, desc);
    toy_play_until(match, client, CIR_CLIENT_PLAYING);
    return client;
}

void toy_leave(ToyClient *client)
{
    cir_match_client_destroy(client->client);
    cir_link_destroy(client->link);
    client->link = NULL;
    client->client = NULL;
}

void toy_play(ToyMatch *match, double seconds)
{
    for (uint64_t left = (uint64_t)(seconds * STEPS_PER_SECOND); left > 0; left--) {
        play_step(match);
    }
}

double toy_play_until(ToyMatch *match, const ToyClient *client, CirMatchClientPhase phase)
{
    const double start = match->now;
    while (toy_status(client).phase != phase) {
        if (match->now - start > LONGEST_WAIT_SECONDS) {
            fail_msg("the client is in phase %d, not %d. %s", toy_status(client).phase, phase,
                     client->reason);
        }
        play_step(match);
    }
    return match->now - start;
}

CirMatchClientStatus toy_status(const ToyClient *client)
{
    return cir_match_client_status(client->client);
}

const ToyTally *toy_tally(const ToyMatch *match, const ToyClient *client)
{
    return &match->game.players[toy_status(client).seats.players[0]];
}
