// Decides which WebSockets are due a picture, and hands it to their writers.
#include "app/socket/server_state.h"

#include <inttypes.h>

#include "base/name.h"

// Temporal effects need some frames to settle. Those are drawn once changes have stopped for a
// moment, so that they hold none up, and only for as long as each differs from the last.
enum {
    MOST_SETTLING_FRAMES = 8
};
static const double SETTLING_DELAY = 0.3;

void cir_server_set_frames(CirServer *server, CirSocketListener *listener, float rate, bool are_raw)
{
    cir_mutex_lock(&server->mutex);
    listener->frame_rate = rate;
    listener->next_frame_time = 0;
    listener->wants_raw = are_raw;
    cir_mutex_unlock(&server->mutex);
}

static bool is_due_frame(const CirSocketListener *listener, uint64_t change, double now)
{
    const bool is_settling = listener->settling_count > 0 && now >= listener->settling_time;
    const bool has_news = !listener->wants_raw || listener->shown_change != change || is_settling;
    return cir_listener_is_open(listener) && listener->frame_rate > 0 && !listener->has_frame &&
           now >= listener->next_frame_time && has_news;
}

bool cir_server_wants_frame(CirServer *server, uint64_t change, double now)
{
    bool is_wanted = false;

    cir_mutex_lock(&server->mutex);
    for (uint32_t i = 0; i < CIR_SERVER_MAX_LISTENERS; i++) {
        is_wanted = is_wanted || is_due_frame(&server->listeners[i], change, now);
    }
    cir_mutex_unlock(&server->mutex);
    return is_wanted;
}

// False if it would only repeat the last.
static bool follow_settling(CirSocketListener *listener, const CirSentFrame *frame, size_t size)
{
    const uint64_t hash = cir_hash(frame->picture.pixels, size);
    const bool is_change = listener->shown_change != frame->change;
    const bool is_news = is_change || hash != listener->shown_hash;
    if (is_change) {
        listener->settling_count = MOST_SETTLING_FRAMES;
        listener->settling_time = frame->drawn_time + SETTLING_DELAY;
    } else {
        listener->settling_count = is_news ? listener->settling_count - 1 : 0;
    }

    listener->shown_change = frame->change;
    listener->shown_hash = hash;
    return is_news;
}

// The JSON is padded with spaces, so that the pixels are aligned.
static void write_header(CirSocketListener *listener, const CirSentFrame *frame)
{
    CirBuffer *bytes = &listener->pixels;
    cir_buffer_write(bytes, "CIRF\0\0\0", 8);
    cir_buffer_format(bytes,
                      "{\"width\": %u, \"height\": %u, \"serial\": %" PRIu64
                      ", \"request\": %.17g, "
                      "\"tick\": %" PRIu64 ", \"camera\": %s}",
                      frame->picture.width, frame->picture.height, ++listener->frame_serial,
                      listener->last_request, frame->tick, frame->camera);
    cir_buffer_write(bytes, "   ", -bytes->size % 4);

    for (uint32_t i = 0; !bytes->failed && i < 4; i++) {
        bytes->bytes[4 + i] = (uint8_t)((bytes->size - 8) >> 8 * i);
    }
}

static void hand_over(CirSocketListener *listener, const CirSentFrame *frame)
{
    const CirPicture *picture = &frame->picture;
    const size_t size = (size_t)picture->width * picture->height * 4;
    if (listener->wants_raw && !follow_settling(listener, frame, size)) {
        return;
    }

    cir_buffer_clear(&listener->pixels);
    if (listener->wants_raw) {
        write_header(listener, frame);
    }
    cir_buffer_write(&listener->pixels, picture->pixels, size);
    listener->width = picture->width;
    listener->height = picture->height;
    listener->is_frame_raw = listener->wants_raw;
    listener->has_frame = !listener->pixels.failed;
}

void cir_server_send_frame(CirServer *server, const CirSentFrame *frame, double now)
{
    cir_mutex_lock(&server->mutex);
    for (uint32_t i = 0; i < CIR_SERVER_MAX_LISTENERS; i++) {
        CirSocketListener *listener = &server->listeners[i];
        if (is_due_frame(listener, frame->change, now)) {
            hand_over(listener, frame);
            listener->next_frame_time =
                CIR_MAX(listener->next_frame_time + 1 / listener->frame_rate, now);
        }
    }
    cir_condition_wake_all(&server->changed);
    cir_mutex_unlock(&server->mutex);
}
