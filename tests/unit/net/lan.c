#include "lan.h"

#include <math.h>
#include <stdio.h>

#include "support/test.h"

// A transport's functions are given only its own data, which does not lead back to the Lan.
static Lan *tapped_lan;
static CirTransportType tapped_transport;

static bool send_tapped(void *data, CirPeer peer, CirLane lane, const void *bytes, size_t size)
{
    Lan *lan = tapped_lan;
    if (lan->tap == NULL) {
        return cir_memory_transport.send(data, peer, lane, bytes, size);
    }

    cir_buffer_clear(&lan->packet);
    cir_buffer_write(&lan->packet, bytes, size);
    const bool is_kept = lan->tap(lan, data == lan->network.server, lane, &lan->packet);
    return !is_kept ||
           cir_memory_transport.send(data, peer, lane, lan->packet.bytes, lan->packet.size);
}

void lan_open(Lan *lan)
{
    *lan = (Lan){.network = {.heap = &lan->heap}, .packet = {.heap = &lan->heap}};
    tapped_lan = lan;
    tapped_transport = cir_memory_transport;
    tapped_transport.send = send_tapped;
}

void lan_leave(LanStation *station)
{
    cir_link_destroy(station->link);
    station->link = NULL;
}

void lan_remove_last(Lan *lan)
{
    LanStation *station = &lan->stations[--lan->station_count];
    lan_leave(station);
    for (CirLane lane = 0; lane < CIR_LANE_COUNT; lane++) {
        cir_buffer_free(&station->heard[lane]);
    }
    *station = (LanStation){0};
}

void lan_close(Lan *lan)
{
    lan->tap = NULL;
    while (lan->station_count > 0) {
        lan_remove_last(lan);
    }

    cir_buffer_free(&lan->packet);
    tapped_lan = NULL;
    assert_int_equal(lan->heap.live_bytes, 0);
}

LanStation *lan_call(Lan *lan, CirLinkDesc desc)
{
    assert_true(lan->station_count < LAN_MAX_STATIONS);
    LanStation *station = &lan->stations[lan->station_count++];
    for (CirLane lane = 0; lane < CIR_LANE_COUNT; lane++) {
        station->heard[lane].heap = &lan->heap;
    }

    // An address asks for real sockets.
    if (desc.address == NULL) {
        desc.transport = &tapped_transport;
        desc.transport_context = &lan->network;
    }

    CirError error = {0};
    station->link = cir_link_create(&lan->heap, &desc, &error);
    assert_string_equal(error.message, "");
    return station;
}

LanStation *lan_host(Lan *lan, CirLinkDesc desc)
{
    desc.is_server = true;
    return lan_call(lan, desc);
}

LanStation *lan_connect(Lan *lan, const LanStation *server)
{
    const uint32_t count_before = server->connected_count;
    LanStation *client = lan_call(lan, (CirLinkDesc){0});
    lan_run(lan, 0.05);

    assert_int_equal(client->connected_count, 1);
    assert_int_equal(server->connected_count, count_before + 1);
    return client;
}

static void note(LanStation *station, const CirLinkEvent *event)
{
    station->last_peer = event->peer;
    if (event->kind == CIR_LINK_CONNECTED) {
        station->connected_count++;
    } else if (event->kind == CIR_LINK_MESSAGE) {
        assert_true(station->connected_count > station->gone_count);
        station->message_counts[event->lane]++;
        cir_buffer_write(&station->heard[event->lane], event->bytes, event->size);
    } else {
        station->gone_count++;
        station->parting = event->parting;
        snprintf(station->reason, sizeof station->reason, "%s", event->reason);
    }
}

void lan_serve(LanStation *station, double now)
{
    if (station->link == NULL || station->is_frozen) {
        return;
    }

    CirLinkEvent event;
    while (cir_link_poll(station->link, now, &event)) {
        note(station, &event);
    }
    cir_link_flush(station->link, now);
}

void lan_run(Lan *lan, double seconds)
{
    for (long left = lround(seconds / LAN_STEP_SECONDS); left > 0; left--) {
        lan->now += LAN_STEP_SECONDS;
        for (uint32_t i = 0; i < lan->station_count; i++) {
            lan_serve(&lan->stations[i], lan->now);
        }
    }
}

void lan_check_heard(Lan *lan, LanStation *client, LanStation *server)
{
    CirBuffer *heard = &server->heard[CIR_LANE_RELIABLE];
    cir_buffer_clear(heard);
    cir_link_send(client->link, CIR_LINK_SERVER, CIR_LANE_RELIABLE, "still here", 10);
    lan_run(lan, LAN_STEP_SECONDS);

    assert_string_equal(cir_buffer_text(heard), "still here");
    assert_int_equal(client->gone_count, 0);
}
