// What a game can ask of the desktop: the clipboard, the input method and the monitors.
#include <string.h>

#include "app/engine.h"
#include "app/input/hub.h"
#include "base/json_writer.h"
#include "cirrate/api_table.h"

static CirWindow *window_of(const CirContext *context)
{
    return context->engine == NULL ? NULL : context->engine->display.window;
}

static const char *clipboard_get(CirContext *context)
{
    CirInputHub *hub = cir_hub(context);
    if (hub == NULL) {
        return "";
    }

    if (window_of(context) != NULL) {
        cir_buffer_clear(&hub->clipboard);
        cir_window_read_clipboard(window_of(context), &hub->clipboard);
    }
    if (hub->clipboard.failed) {
        cir_call_fail_memory(context);
        return "";
    }

    // Another program may have put anything there.
    cir_text_replace_broken((char *)hub->clipboard.bytes, hub->clipboard.size);
    return cir_buffer_text(&hub->clipboard);
}

static void clipboard_set(CirContext *context, const char *text)
{
    if (context->awaits_load) {
        return;
    }

    CirInputHub *hub = cir_hub(context);
    if (window_of(context) != NULL) {
        cir_window_write_clipboard(window_of(context), text);
    } else if (hub != NULL) {
        // `text` may be what clipboard.get gave, so the old memory goes last.
        CirBuffer copy = {.heap = context->heap};
        cir_buffer_write_text(&copy, text);
        cir_buffer_free(&hub->clipboard);
        hub->clipboard = copy;
    }
}

static void window_accept_text(CirContext *context, bool accepts)
{
    CirInputHub *hub = cir_hub(context);
    if (hub != NULL) {
        hub->game_wants_text = accepts;
    }
}

static const char *window_composition(CirContext *context)
{
    const CirInputHub *hub = cir_hub(context);
    return hub != NULL && hub->game_wants_text ? hub->composition : "";
}

static void window_place_caret(CirContext *context, CirVec2 position, float height)
{
    if (window_of(context) != NULL) {
        cir_window_set_caret(window_of(context), position, height);
    }
}

static const CirNode *window_monitors(CirContext *context)
{
    CirInputHub *hub = cir_hub(context);
    if (hub == NULL) {
        return NULL;
    }

    const CirWindow *window = window_of(context);
    CirBuffer *text = cir_hub_begin_tree(hub);
    cir_buffer_write_text(text, "[");
    for (uint32_t i = 0; window != NULL && i < cir_window_monitor_count(window); i++) {
        const CirMonitor monitor = cir_window_monitor(window, i);
        cir_buffer_write_text(text, "{name = ");
        cir_json_write_string(text, monitor.name, strlen(monitor.name));
        cir_buffer_format(text, " width = %u height = %u refresh_rate = %u has_window = %s} ",
                          monitor.size.width, monitor.size.height, monitor.refresh_rate,
                          monitor.has_window ? "true" : "false");
    }
    cir_buffer_write_text(text, "]");
    return cir_hub_end_tree(context, hub);
}

CIR_API_DEFINE(cir_desktop_api, CIR_DESKTOP_API);
