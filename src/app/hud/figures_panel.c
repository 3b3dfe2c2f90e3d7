#include "app/hud/panels.h"

#include "app/engine.h"
#include "cirrate/canvas.h"
#include "cirrate/net.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

// In units of cir_hud_scale.
enum {
    MARGIN = 10,
    FONT_SIZE = 12,
    ROW = 16,
    GAP = 8,
    BAR_WIDTH = 2,
    WIDTH = CIR_HUD_FRAMES * BAR_WIDTH,
    GRAPH_HEIGHT = 48,
    FIXED_ROWS = 10,
    HEIGHT_WITHOUT_PASSES = FIXED_ROWS * ROW + GRAPH_HEIGHT + 4 * GAP,
    NETWORK_HEIGHT = 7 * ROW + GAP,
};

#define BUDGET_MILLISECONDS (1000.0f / 60)
#define SMOOTHING 0.1f
#define MEBIBYTE (1024.0 * 1024.0)

static const CirVec4 background = {{0.004f, 0.005f, 0.008f, 0.94f}};
static const CirVec4 well = {{1, 1, 1, 0.012f}};
static const CirVec4 dim = {{0.42f, 0.46f, 0.52f, 1}};
static const CirVec4 good = {{0.12f, 0.6f, 0.22f, 1}};
static const CirVec4 late = {{0.9f, 0.55f, 0.04f, 1}};
static const CirVec4 bad = {{0.9f, 0.08f, 0.06f, 1}};
static const CirVec4 share = {{0.03f, 0.09f, 0.22f, 0.8f}};

typedef struct Panel {
    CirContext *context;
    CirVec2 corner;
    float scale;
    float y; // Of the next row, in units.
} Panel;

void cir_hud_count_frame(CirHudHistory *history)
{
    const double now = cir_clock_seconds();
    if (history->latest_seconds != 0) {
        const float milliseconds = (float)((now - history->latest_seconds) * 1000);
        history->frame_milliseconds[history->frame_count++ % CIR_HUD_FRAMES] = milliseconds;
    }
    history->latest_seconds = now;
}

static CirVec2 point_at(const Panel *panel, float x, float y)
{
    return (CirVec2){{panel->corner.x + x * panel->scale, panel->corner.y + y * panel->scale}};
}

// `area` is left, top, width and height.
static void fill(const Panel *panel, CirVec4 area, CirVec4 color)
{
    const CirVec2 size = {{area.z * panel->scale, area.w * panel->scale}};
    cir_canvas_rectangle(panel->context, point_at(panel, area.x, area.y), size, color, 0);
}

// The label may be a pass's name, which is the user's text. The value is ours, and is markup.
CIR_PRINTF(3) static void add_row(Panel *panel, const char *label, const char *format, ...)
{
    char value[96] = "^>";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value + 2, sizeof value - 2, format, arguments);
    va_end(arguments);

    CirContext *context = panel->context;
    cir_canvas_set_markup(context, false);
    cir_canvas_screen_text(context, point_at(panel, 0, panel->y), label, dim, 0, 0);
    cir_canvas_set_markup(context, true);
    cir_canvas_screen_text(context, point_at(panel, WIDTH, panel->y), value, CIR_CANVAS_WHITE, 0,
                           0);
    panel->y += ROW;
}

static CirVec4 color_of_frame(float milliseconds)
{
    if (milliseconds <= BUDGET_MILLISECONDS * 1.15f) {
        return good;
    }
    return milliseconds <= BUDGET_MILLISECONDS * 2.15f ? late : bad;
}

// The newest frame is at the right. The line is a sixtieth of a second.
static void add_graph(Panel *panel, const CirHudHistory *history, float worst)
{
    const float top = fminf(fmaxf(worst, 2 * BUDGET_MILLISECONDS), 6 * BUDGET_MILLISECONDS);
    const float bottom = panel->y + GRAPH_HEIGHT;
    fill(panel, (CirVec4){{0, panel->y, WIDTH, GRAPH_HEIGHT}}, well);

    for (uint32_t i = 0; i < CIR_HUD_FRAMES; i++) {
        const float milliseconds =
            history->frame_milliseconds[(history->frame_count + i) % CIR_HUD_FRAMES];
        const float height = ceilf(fminf(milliseconds / top, 1) * GRAPH_HEIGHT);
        fill(panel, (CirVec4){{(float)(i * BAR_WIDTH), bottom - height, BAR_WIDTH, height}},
             color_of_frame(milliseconds));
    }

    const float budget_y = bottom - ceilf(BUDGET_MILLISECONDS / top * GRAPH_HEIGHT);
    fill(panel, (CirVec4){{0, budget_y, WIDTH, 1}}, (CirVec4){{1, 1, 1, 0.25f}});
    panel->y = bottom;
}

static void add_frame_times(Panel *panel, const CirHudHistory *history)
{
    float sum = 0;
    float worst = 0;
    for (uint32_t i = 0; i < CIR_HUD_FRAMES; i++) {
        sum += history->frame_milliseconds[i];
        worst = fmaxf(worst, history->frame_milliseconds[i]);
    }

    const float mean = sum / (float)CIR_MAX(CIR_MIN(history->frame_count, CIR_HUD_FRAMES), 1);
    add_row(panel, "frame", "^h%.0f fps^.  %.1f ms", mean > 0 ? 1000 / mean : 0, mean);
    add_row(panel, "worst", "%.1f ms", worst);
    panel->y += GAP;
    add_graph(panel, history, worst);
    panel->y += GAP;
}

static void add_passes(Panel *panel, CirHudHistory *history, const CirGpuTiming *timings,
                       uint32_t count)
{
    float total = 0;
    for (uint32_t i = 0; i < count; i++) {
        float *smoothed = &history->pass_milliseconds[i];
        *smoothed += ((float)timings[i].milliseconds - *smoothed) * (*smoothed > 0 ? SMOOTHING : 1);
        total += timings[i].depth == 0 ? *smoothed : 0;
    }

    for (uint32_t i = 0; i < count; i++) {
        const float milliseconds = history->pass_milliseconds[i];
        const float width = total > 0 ? fminf(milliseconds / total, 1) * WIDTH : 0;
        fill(panel, (CirVec4){{0, panel->y, width, ROW - 1}}, share);

        char label[28];
        snprintf(label, sizeof label, "%*s%.24s", (int)timings[i].depth, "", timings[i].name);
        add_row(panel, label, "%.2f ms", milliseconds);
    }
    panel->y += GAP;
}

static void add_counts(Panel *panel, CirEngine *engine)
{
    const CirEngineStats stats = cir_engine_stats(engine);
    const CirGpuStats device = cir_gpu_stats(engine->display.gpu);

    add_row(panel, "draws", "%u", stats.draw_calls);
    add_row(panel, "triangles", "%" PRIu64, stats.triangles);
    if (stats.shadow_maps > 0) {
        add_row(panel, "shadow maps drawn", "%u of %u", stats.shadow_maps_redrawn,
                stats.shadow_maps);
        add_row(panel, "shadow casters", "%u", stats.shadow_casters);
    }
    add_row(panel, "tick", "%" PRIu64, stats.tick);
    panel->y += GAP;
    add_row(panel, "heap", "%.1f MiB", (double)stats.heap_bytes / MEBIBYTE);
    add_row(panel, "device memory", "%.1f MiB", (double)device.used_bytes / MEBIBYTE);
    add_row(panel, "targets", "%.1f MiB", (double)stats.target_bytes / MEBIBYTE);
    add_row(panel, "saved by sharing", "%.1f MiB", (double)stats.target_bytes_saved / MEBIBYTE);
    add_row(panel, "allocations", "%s%" PRIu64, stats.heap_allocations > 0 ? "^n" : "",
            stats.heap_allocations);
}

static void add_network(Panel *panel, const CirNetStatus *net)
{
    add_row(panel, "players", "%u", net->players);
    add_row(panel, "round trip", "%.0f ± %.0f ms", net->round_trip, net->jitter);
    add_row(panel, "input delay", "%u ticks", net->input_delay);
    add_row(panel, "rollback", "%u ticks", net->rollback_depth);
    add_row(panel, "sent", "%.1f KB/s", net->bytes_sent / 1000);
    add_row(panel, "received", "%.1f KB/s", net->bytes_received / 1000);
    add_row(panel, "late inputs, repairs", "%u, %s%u", net->late_inputs,
            net->repairs > 0 ? "^n" : "", net->repairs);
    panel->y += GAP;
}

void cir_hud_draw_figures(CirEngine *engine, CirHudHistory *history, CirVec2 screen)
{
    const float scale = cir_hud_scale(screen);
    Panel panel = {
        .context = &engine->context,
        .corner = {{screen.x - (WIDTH + 2 * MARGIN) * scale, 2 * MARGIN * scale}},
        .scale = scale,
    };

    const CirNetStatus net = *cir_net_status(panel.context);
    const bool is_in_match = net.role != CIR_NET_OFFLINE;
    const float fixed_height = HEIGHT_WITHOUT_PASSES + (is_in_match ? NETWORK_HEIGHT : 0);

    uint32_t pass_count = 0;
    const CirGpuTiming *timings = cir_gpu_timings(engine->display.gpu, &pass_count);
    const float room = screen.y / scale - fixed_height - 4 * MARGIN;
    pass_count = CIR_MIN(pass_count, (uint32_t)fmaxf(room / ROW, 0));

    const float height = fixed_height + (float)(pass_count * ROW);
    cir_canvas_reset(panel.context);
    cir_canvas_set_font(panel.context, "mono", FONT_SIZE * scale);
    fill(&panel, (CirVec4){{-MARGIN, -MARGIN, WIDTH + 2 * MARGIN, height + 2 * MARGIN}},
         background);

    add_frame_times(&panel, history);
    if (is_in_match) {
        add_network(&panel, &net);
    }
    add_passes(&panel, history, timings, pass_count);
    add_counts(&panel, engine);
}
