// A chart as a picture. Time runs from left to right, with a column for each pass that is on. Under
// the passes come a row for each resource, then the shared block of memory, then what is off.
#include <math.h>
#include <string.h>

#include "base/name.h"
#include "base/path.h"
#include "cli/graph/pen.h"
#include "cli/graph/svg.h"

// In pixels.
enum {
    MARGIN = 28,
    SHAPE_X = 196,
    SIZE_END_X = 500,
    GRID_X = 520,
    LEAST_GRID_WIDTH = 480,
    COLUMN_WIDTH = 24,
    ROW_HEIGHT = 22,
    HEAP_HEIGHT = 280,
    LETTER_WIDTH = 7, // At most, on average.
};

// In characters.
enum {
    LONGEST_NAME = 23,
    LONGEST_TITLE = 40,
    LONGEST_LINE = 130,
};

#define INK "#1f2933"
#define FAINT "#66727f"
#define RULE "#dfe4ea"
#define SHADE "#f3f5f8"
#define KEPT "#66727f"

#define QUIET "fill=\"" FAINT "\""
#define QUIET_TO_LEFT QUIET " text-anchor=\"end\""
#define HEADING "font-size=\"15\" font-weight=\"bold\""

static const char *const kind_colors[] = {
    [CIR_PASS_MESHES] = "#d9622b",
    [CIR_PASS_RASTER] = "#2f6fd0",
    [CIR_PASS_COMPUTE] = "#8a4fc7",
    [CIR_PASS_TRANSFER] = "#1e9577",
};

static const char *const resource_colors[] = {"#3b82c4", "#e08a2c", "#3d9f62", "#d1556a", "#8a68c9",
                                              "#2aa3a8", "#b5932a", "#c562ac", "#6c8f2f"};

typedef struct Drawing {
    const CirChart *chart;
    CirBuffer *svg;
    const CirChartPass *columns[CIR_GRAPH_MAX_PASSES];
    uint32_t column_count;
    double column_width;
    double right; // Of the grid.
    double y;     // All above it is drawn.
} Drawing;

static CirPath describe_size(uint64_t bytes)
{
    if (bytes < 1 << 10) {
        return cir_path_format("%u B", (uint32_t)bytes);
    }
    return bytes < 1 << 20 ? cir_path_format("%.0f KiB", (double)bytes / (1 << 10))
                           : cir_path_format("%.1f MiB", (double)bytes / (1 << 20));
}

static double column_x(const Drawing *drawing, double column)
{
    return GRID_X + column * drawing->column_width;
}

// How many columns come before a pass of the graph.
static uint32_t columns_before(const Drawing *drawing, uint32_t pass)
{
    uint32_t count = 0;
    while (count < drawing->column_count && drawing->columns[count]->index < pass) {
        count++;
    }
    return count;
}

static const char *color_of(const Drawing *drawing, const CirChartResource *resource)
{
    if (resource->is_kept || resource->index == CIR_GRAPH_BACK_BUFFER) {
        return KEPT;
    }
    const size_t row = (size_t)(resource - drawing->chart->resources);
    return resource_colors[row % CIR_COUNT(resource_colors)];
}

// The columns through which it holds its memory. The caller gives the height.
static CirPenBox life_of(const Drawing *drawing, const CirChartResource *resource)
{
    const uint32_t first = resource->is_kept ? 0 : columns_before(drawing, resource->first_pass);
    const uint32_t end = resource->is_kept ? drawing->column_count
                                           : columns_before(drawing, resource->last_pass + 1);
    return (CirPenBox){column_x(drawing, first) + 1,
                       .width = (end - first) * drawing->column_width - 2};
}

// The head

static void draw_figure(Drawing *drawing, uint32_t place, const char *figure, const char *caption)
{
    const double x = MARGIN + place * 190.0;
    cir_pen_text(drawing->svg, x, drawing->y + 22, "font-size=\"22\"", LONGEST_NAME, figure);
    cir_pen_text(drawing->svg, x, drawing->y + 40, QUIET, LONGEST_TITLE, caption);
}

static void draw_head(Drawing *drawing)
{
    const CirChart *chart = drawing->chart;
    const CirPath subject = cir_path_format(
        "Viewport \"%.60s\" at %ux%u%s%.600s", cir_name_text(chart->graph->viewport->key.name),
        chart->width, chart->height, chart->changes[0] == '\0' ? "" : ", with ", chart->changes);
    cir_pen_text(drawing->svg, MARGIN, 44, "font-size=\"20\" font-weight=\"bold\"", 72,
                 chart->graph->path);
    cir_pen_text(drawing->svg, MARGIN, 64, QUIET, LONGEST_LINE, subject.text);

    const uint64_t apart = CIR_MAX(chart->total_size + chart->saved_size, 1);
    const double percent = 100 * (double)chart->saved_size / (double)apart;
    drawing->y = 84;
    draw_figure(drawing, 0, cir_path_format("%u passes", chart->counts[CIR_CHART_RUNS]).text,
                cir_path_format("%u culled, %u switched off", chart->counts[CIR_CHART_CULLED],
                                chart->counts[CIR_CHART_OFF])
                    .text);
    draw_figure(drawing, 1, describe_size(chart->total_size).text, "in all resources");
    draw_figure(drawing, 2, describe_size(chart->kept_size).text, "of that kept between frames");
    draw_figure(drawing, 3, describe_size(chart->saved_size).text,
                cir_path_format("saved by sharing (%.0f%%)", percent).text);
    drawing->y += 56;
}

// Passes

static void draw_mark(CirBuffer *svg, double x, double y, bool writes, const char *color,
                      const char *tip)
{
    if (writes) {
        cir_pen_box(svg, (CirPenBox){x - 6, y - 6, 12, 12},
                    cir_path_format("rx=\"2.5\" fill=\"%s\"", color).text, tip);
    } else {
        const CirPath style =
            cir_path_format("fill=\"#fff\" stroke=\"%s\" stroke-width=\"2\"", color);
        cir_pen_dot(svg, x, y, 4, style.text, tip);
    }
}

// It fills the corner to the left of the passes' names.
static void draw_legend(const Drawing *drawing, double y)
{
    static const char *const kinds[] = {"meshes", "draw", "compute", "transfer"};
    CirBuffer *svg = drawing->svg;
    for (uint32_t i = 0; i < CIR_COUNT(kinds); i++) {
        const double x = MARGIN + i * 96.0;
        cir_pen_box(svg, (CirPenBox){x, y - 28, 16, 8},
                    cir_path_format("rx=\"2\" fill=\"%s\"", kind_colors[i]).text, NULL);
        cir_pen_text(svg, x + 22, y - 20, QUIET, LONGEST_NAME, kinds[i]);
    }

    draw_mark(svg, MARGIN + 8, y - 4, true, FAINT, NULL);
    cir_pen_text(svg, MARGIN + 22, y, QUIET, LONGEST_NAME, "writes");
    draw_mark(svg, MARGIN + 104, y - 4, false, FAINT, NULL);
    cir_pen_text(svg, MARGIN + 118, y, QUIET, LONGEST_NAME, "reads");
    cir_pen_text(svg, MARGIN + 192, y, QUIET, LONGEST_TITLE, "Joined bars are one GPU pass.");
}

static CirPath title_of(const Drawing *drawing, uint32_t column)
{
    const CirChartPass *pass = drawing->columns[column];
    const char *layer = cir_name_text(pass->source->layer->name.name);
    const char *title = cir_graph_pass_title(pass->source);
    const bool begins_layer =
        column == 0 || drawing->columns[column - 1]->source->layer != pass->source->layer;
    const bool names_layer = begins_layer && strcmp(layer, title) != 0;
    return cir_path_format("%s%.200s%s%.200s", pass->status == CIR_CHART_CULLED ? "(culled) " : "",
                           names_layer ? layer : "", names_layer ? ": " : "", title);
}

// How far the slanted names reach up, and to the right.
static double reach_of_titles(const Drawing *drawing)
{
    size_t longest = 0;
    for (uint32_t i = 0; i < drawing->column_count; i++) {
        longest = CIR_MAX(longest, CIR_MIN(strlen(title_of(drawing, i).text), LONGEST_TITLE));
    }
    return fmax((double)longest * LETTER_WIDTH * 0.77, 60);
}

static void draw_pass(const Drawing *drawing, uint32_t column)
{
    const CirChartPass *pass = drawing->columns[column];
    const bool runs = pass->status == CIR_CHART_RUNS;
    const double x = column_x(drawing, column + 0.5) + 2;
    const double y = drawing->y - 6;
    const CirPath slant = cir_path_format("transform=\"rotate(-50 %.1f %.1f)\" %s", x, y,
                                          runs ? "" : QUIET " font-style=\"italic\"");
    cir_pen_text(drawing->svg, x, y, slant.text, LONGEST_TITLE, title_of(drawing, column).text);

    const CirPosition position =
        cir_config_position(drawing->chart->graph->config, pass->source->place);
    const CirPath tip =
        cir_path_format("%.500s (%.500s:%u)", cir_name_text(pass->source->label),
                        position.path == NULL ? "" : position.path, position.place.line);
    const double inset = pass->continues ? -5 : 3;
    const CirPenBox bar = {column_x(drawing, column) + inset, drawing->y,
                           drawing->column_width - 3 - inset, 8};
    const char *color = runs ? kind_colors[pass->source->kind] : RULE;
    cir_pen_box(drawing->svg, bar, cir_path_format("rx=\"2\" fill=\"%s\"", color).text, tip.text);
}

static void draw_passes(Drawing *drawing)
{
    drawing->y += reach_of_titles(drawing);
    draw_legend(drawing, drawing->y - 8);
    for (uint32_t i = 0; i < drawing->column_count; i++) {
        draw_pass(drawing, i);
    }
    drawing->y += 14;
}

// Every other layer is shaded.
static void shade_layers(const Drawing *drawing, double height)
{
    bool is_shaded = true;
    for (uint32_t first = 0; first < drawing->column_count; is_shaded = !is_shaded) {
        const CirLayer *layer = drawing->columns[first]->source->layer;
        uint32_t end = first + 1;
        while (end < drawing->column_count && drawing->columns[end]->source->layer == layer) {
            end++;
        }

        const CirPenBox band = {column_x(drawing, first), drawing->y,
                                (end - first) * drawing->column_width, height};
        cir_pen_box(drawing->svg, band, is_shaded ? "fill=\"" SHADE "\"" : "fill=\"#fff\"",
                    cir_name_text(layer->name.name));
        first = end;
    }
}

// Resources

static CirPath describe_shape(const CirChartResource *resource)
{
    const CirGpuTextureDesc *texture = &resource->texture;
    const char *format = cir_pixel_format_info(texture->format)->name;
    if (resource->is_buffer) {
        return cir_path_format("%s buffer", texture->format == CIR_PIXEL_NONE ? "storage" : format);
    }

    CirPath text = cir_path_format("%s %ux%u", format, texture->width, texture->height);
    if (texture->layer_count > 1) {
        text = cir_path_format("%sx%u", text.text, texture->layer_count);
    }
    if (texture->mip_count > 1) {
        text = cir_path_format("%s, %u mips", text.text, texture->mip_count);
    }
    if (texture->samples > 1) {
        text = cir_path_format("%s, %ux", text.text, texture->samples);
    }
    return text;
}

// A read is drawn over a write, for a pass that does both to different parts.
static void draw_uses(const Drawing *drawing, const CirChartResource *resource, bool writes)
{
    for (uint32_t column = 0; column < drawing->column_count; column++) {
        const CirChartPass *pass = drawing->columns[column];
        const char *color = pass->status == CIR_CHART_RUNS ? color_of(drawing, resource) : RULE;
        for (uint32_t i = 0; i < pass->source->use_count; i++) {
            const CirGraphUse *use = &pass->source->uses[i];
            if (use->resource == resource->index && cir_graph_use_writes(use) == writes) {
                const CirPath tip =
                    cir_path_format("%.200s %s %.200s", cir_graph_pass_title(pass->source),
                                    writes ? "writes" : "reads", cir_name_text(use->word));
                draw_mark(drawing->svg, column_x(drawing, column + 0.5),
                          drawing->y + ROW_HEIGHT / 2.0, writes, color, tip.text);
            }
        }
    }
}

static void draw_resource(Drawing *drawing, const CirChartResource *resource)
{
    CirBuffer *svg = drawing->svg;
    const double baseline = drawing->y + 15;
    const bool is_screen = resource->index == CIR_GRAPH_BACK_BUFFER;
    const CirPath size = describe_size(resource->size);
    cir_pen_line(svg, MARGIN, drawing->y, drawing->right, drawing->y, "stroke=\"" RULE "\"");
    cir_pen_text(svg, MARGIN, baseline, "", LONGEST_NAME, resource->name);
    cir_pen_text(svg, SHAPE_X, baseline, QUIET " font-size=\"11\"", LONGEST_TITLE,
                 describe_shape(resource).text);
    cir_pen_text(svg, SIZE_END_X, baseline,
                 resource->size > 0 ? "text-anchor=\"end\"" : QUIET_TO_LEFT, LONGEST_NAME,
                 is_screen            ? "screen"
                 : resource->size > 0 ? size.text
                                      : "none");

    if (resource->size > 0 || is_screen) {
        CirPenBox life = life_of(drawing, resource);
        life.y = drawing->y + 3;
        life.height = ROW_HEIGHT - 6;
        const CirPath style =
            cir_path_format("rx=\"%d\" fill=\"%s\" fill-opacity=\"0.22\"",
                            resource->is_kept ? 0 : 5, color_of(drawing, resource));
        cir_pen_box(svg, life, style.text, resource->name);
    }
    if (resource->is_kept) {
        cir_pen_text(svg, drawing->right + 8, baseline, QUIET, LONGEST_NAME, "kept");
    }

    draw_uses(drawing, resource, true);
    draw_uses(drawing, resource, false);
    drawing->y += ROW_HEIGHT;
}

// What is kept comes first, and the screen last.
static uint32_t group_of(const CirChartResource *resource)
{
    return resource->is_kept ? 0 : resource->index != CIR_GRAPH_BACK_BUFFER ? 1 : 2;
}

static void draw_resources(Drawing *drawing)
{
    const CirChart *chart = drawing->chart;
    shade_layers(drawing, chart->resource_count * ROW_HEIGHT);
    for (uint32_t group = 0; group < 3; group++) {
        for (uint32_t i = 0; i < chart->resource_count; i++) {
            if (group_of(&chart->resources[i]) == group) {
                draw_resource(drawing, &chart->resources[i]);
            }
        }
    }
    cir_pen_line(drawing->svg, MARGIN, drawing->y, drawing->right, drawing->y,
                 "stroke=\"" RULE "\"");
    drawing->y += MARGIN;
}

// Memory

static void draw_block(const Drawing *drawing, const CirChartResource *resource)
{
    const double scale = HEAP_HEIGHT / (double)drawing->chart->heap_size;
    CirPenBox box = life_of(drawing, resource);
    box.y = drawing->y + (double)resource->offset * scale;
    box.height = fmax((double)resource->size * scale - 1, 1);

    const CirPath tip =
        cir_path_format("%.200s: %s at %s", resource->name, describe_size(resource->size).text,
                        describe_size(resource->offset).text);
    const CirPath style = cir_path_format("rx=\"2\" fill=\"%s\"", color_of(drawing, resource));
    cir_pen_box(drawing->svg, box, style.text, tip.text);

    // A name goes along the longer side, if it has room.
    const bool is_upright = box.height > box.width;
    const uint32_t room = (uint32_t)(fmax(box.width, box.height) / LETTER_WIDTH);
    if (fmin(box.width, box.height) >= 12 && room >= 4) {
        const double x = box.x + box.width / 2;
        const double y = box.y + box.height / 2;
        const CirPath turn =
            cir_path_format("transform=\"rotate(%d %.1f %.1f)\" fill=\"#fff\" font-size=\"11\" "
                            "text-anchor=\"middle\" pointer-events=\"none\"",
                            is_upright ? -90 : 0, x, y);
        cir_pen_text(drawing->svg, x, y + 4, turn.text, room, resource->name);
    }
}

static void draw_note(const Drawing *drawing, uint32_t line, const char *text)
{
    cir_pen_text(drawing->svg, MARGIN, drawing->y + 34 + line * 18, QUIET, LONGEST_LINE, text);
}

static void draw_heap(Drawing *drawing)
{
    const CirChart *chart = drawing->chart;
    cir_pen_text(drawing->svg, MARGIN, drawing->y + 12, HEADING, LONGEST_NAME, "Shared memory");
    if (chart->heap_size == 0) {
        draw_note(drawing, 0, "None: no two images have lives that let them share.");
        drawing->y += 34 + MARGIN;
        return;
    }

    const CirPath size = describe_size(chart->heap_size);
    const CirPath apart = describe_size(chart->heap_size + chart->saved_size);
    draw_note(drawing, 0, "The images that are not kept lie in one block.");
    draw_note(drawing, 1, "Those at the same height take turns with the same bytes.");
    draw_note(
        drawing, 2,
        cir_path_format("It has %.20s; apart, they would need %.20s.", size.text, apart.text).text);

    shade_layers(drawing, HEAP_HEIGHT);
    cir_pen_box(drawing->svg, (CirPenBox){GRID_X, drawing->y, drawing->right - GRID_X, HEAP_HEIGHT},
                "fill=\"none\" stroke=\"" RULE "\"", NULL);
    cir_pen_text(drawing->svg, SIZE_END_X, drawing->y + 10, QUIET_TO_LEFT, LONGEST_NAME, "0");
    cir_pen_text(drawing->svg, SIZE_END_X, drawing->y + HEAP_HEIGHT, QUIET_TO_LEFT, LONGEST_NAME,
                 size.text);
    for (uint32_t i = 0; i < chart->resource_count; i++) {
        if (chart->resources[i].is_in_heap) {
            draw_block(drawing, &chart->resources[i]);
        }
    }
    drawing->y += HEAP_HEIGHT + MARGIN;
}

// What is off

static bool are_off_together(const CirChartPass *left, const CirChartPass *right)
{
    return left->source->layer == right->source->layer && strcmp(left->needs, right->needs) == 0;
}

// The passes of one layer that wait for the same conditions take one line.
static void draw_off_line(Drawing *drawing, uint32_t first, bool *is_drawn)
{
    const CirChart *chart = drawing->chart;
    const CirChartPass *pass = &chart->passes[first];
    CirPath titles = {""};
    const char *last_title = "";
    for (uint32_t i = first; i < chart->pass_count; i++) {
        const char *title = cir_graph_pass_title(chart->passes[i].source);
        is_drawn[i] |= are_off_together(pass, &chart->passes[i]);
        if (are_off_together(pass, &chart->passes[i]) && strcmp(title, last_title) != 0) {
            titles = cir_path_format("%.1000s%s%.200s", titles.text, i == first ? "" : ", ", title);
            last_title = title;
        }
    }

    CirBuffer *svg = drawing->svg;
    const double baseline = drawing->y + 15;
    const uint32_t room = (uint32_t)((drawing->right - GRID_X) / LETTER_WIDTH);
    cir_pen_line(svg, MARGIN, drawing->y, drawing->right, drawing->y, "stroke=\"" RULE "\"");
    cir_pen_text(svg, MARGIN, baseline, "", LONGEST_NAME,
                 cir_name_text(pass->source->layer->name.name));
    cir_pen_text(svg, SHAPE_X, baseline, QUIET, 48, cir_path_format("needs %s", pass->needs).text);
    cir_pen_text(svg, GRID_X, baseline, QUIET, room, titles.text);
    drawing->y += ROW_HEIGHT;
}

static void draw_off(Drawing *drawing)
{
    const CirChart *chart = drawing->chart;
    if (chart->counts[CIR_CHART_OFF] == 0) {
        return;
    }

    cir_pen_text(drawing->svg, MARGIN, drawing->y + 12, HEADING, LONGEST_NAME, "Switched off");
    drawing->y += 24;
    bool is_drawn[CIR_GRAPH_MAX_PASSES] = {false};
    for (uint32_t i = 0; i < chart->pass_count; i++) {
        if (chart->passes[i].status == CIR_CHART_OFF && !is_drawn[i]) {
            draw_off_line(drawing, i, is_drawn);
        }
    }
    drawing->y += MARGIN;
}

void cir_chart_write_svg(const CirChart *chart, CirBuffer *text)
{
    CirBuffer body = {.heap = text->heap};
    Drawing drawing = {chart, &body};
    for (uint32_t i = 0; i < chart->pass_count; i++) {
        if (chart->passes[i].status != CIR_CHART_OFF) {
            drawing.columns[drawing.column_count++] = &chart->passes[i];
        }
    }
    drawing.column_width = fmax(COLUMN_WIDTH, floor(1.0 * LEAST_GRID_WIDTH / drawing.column_count));
    drawing.right = column_x(&drawing, drawing.column_count);

    draw_head(&drawing);
    draw_passes(&drawing);
    draw_resources(&drawing);
    draw_heap(&drawing);
    draw_off(&drawing);

    const double width = ceil(drawing.right + reach_of_titles(&drawing));
    const double height = ceil(drawing.y);
    cir_buffer_format(text,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                      "viewBox=\"0 0 %.0f %.0f\" font-family=\"Inter, Helvetica, Arial, "
                      "sans-serif\" font-size=\"12\" fill=\"" INK "\">\n",
                      width, height, width, height);
    cir_pen_box(text, (CirPenBox){0, 0, width, height}, "fill=\"#fff\"", NULL);
    cir_buffer_format(text, "%s</svg>\n", cir_buffer_text(&body));
    text->failed |= body.failed;
    cir_buffer_free(&body);
}
