#include "render/shown.h"

#include "base/name.h"
#include "base/path.h"
#include "base/suggest.h"
#include "render/setup.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define OFF "off"
#define AFTER "after"
#define USAGE "write NAME[:MIP[:LAYER]] [r, g, b, a or stencil] [LOW HIGH] [after LAYER]"

static const char *const channel_words[] = {
    [CIR_SHOWN_RED] = "r",   [CIR_SHOWN_GREEN] = "g",         [CIR_SHOWN_BLUE] = "b",
    [CIR_SHOWN_ALPHA] = "a", [CIR_SHOWN_STENCIL] = "stencil",
};

const CirVariableDesc cir_show_variable = {
    .name = "debug.show",
    .doc = "A target of the render_config to draw in place of the picture, as `show` takes it.",
    .initial = {&cir_type_name},
};

// Parsing

// Empty at the end of the text.
static CirPath take_word(const char **text)
{
    *text += strspn(*text, " \t");
    const int length = (int)strcspn(*text, " \t");
    *text += length;
    return cir_path_format("%.*s", length, *text - length);
}

static const char *read_index(const char *text, uint32_t *index)
{
    if (text[0] != ':' || !isdigit((unsigned char)text[1])) {
        return text;
    }

    char *end = NULL;
    const unsigned long value = strtoul(text + 1, &end, 10);
    *index = (uint32_t)CIR_MIN(value, UINT16_MAX);
    return end;
}

static bool read_target(const char *word, CirShown *shown)
{
    const int length = (int)strcspn(word, ":");
    shown->resource = cir_name(cir_path_format("%.*s", length, word).text);
    const char *rest = read_index(read_index(word + length, &shown->mip), &shown->layer);
    return length > 0 && *rest == '\0';
}

static bool read_number(const char *word, float *number)
{
    char *end = NULL;
    *number = strtof(word, &end);
    return end != word && *end == '\0' && isfinite(*number);
}

// Reads one option, which starts with `word` and may take the next of `rest`.
static bool read_option(const char *word, const char **rest, CirShown *shown)
{
    for (CirShownChannel channel = CIR_SHOWN_RED; channel < CIR_COUNT(channel_words); channel++) {
        if (strcmp(word, channel_words[channel]) == 0) {
            shown->channel = channel;
            return true;
        }
    }

    const CirPath next = take_word(rest);
    if (strcmp(word, AFTER) == 0 && next.text[0] != '\0') {
        shown->after = cir_name(next.text);
        return true;
    }

    shown->has_range = true;
    return read_number(word, &shown->low) && read_number(next.text, &shown->high) &&
           shown->low != shown->high;
}

bool cir_shown_parse(const char *text, CirShown *shown, CirError *error)
{
    *shown = (CirShown){0};
    CirPath word = take_word(&text);
    if (word.text[0] == '\0' || strcmp(word.text, OFF) == 0) {
        return true;
    }

    CirShown read = {0};
    bool valid = read_target(word.text, &read);
    while (valid && (word = take_word(&text)).text[0] != '\0') {
        valid = read_option(word.text, &text, &read);
    }
    if (!valid) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "cannot show a target with \"%.100s\"; " USAGE, word.text);
    }
    *shown = read;
    return true;
}

// Checking

bool cir_shown_fits(const CirShown *shown, const CirGraph *graph, uint32_t index, CirError *error)
{
    const CirGraphResource *resource = &graph->resources[index];
    const char *name = cir_graph_resource_name(graph, index);
    if (resource->desc->name.name != shown->resource) {
        return false;
    }

    if (index == CIR_GRAPH_BACK_BUFFER) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" is the picture itself; `show " OFF "` goes back to it", name);
    }
    if (cir_graph_is_buffer(graph, index)) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "cannot show \"%s\", which is a buffer and not an image", name);
    }
    if (shown->mip >= resource->mip_count || shown->layer >= resource->layer_count) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "cannot show \"%s:%u:%u\": it has %u \"mips\" and %u \"layers\", which "
                        "count from 0",
                        name, shown->mip, shown->layer, resource->mip_count, resource->layer_count);
    }
    return shown->channel != CIR_SHOWN_STENCIL || resource->desc->format == CIR_PIXEL_D24S8 ||
           cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                    "cannot show the stencil of \"%s\", whose format is not D24S8", name);
}

static bool is_listed(const CirGraph *graph, uint32_t resource)
{
    return resource != CIR_GRAPH_BACK_BUFFER && !cir_graph_is_buffer(graph, resource) &&
           resource != graph->shown_resource;
}

static bool check_layer(const CirShown *shown, const CirGraph *graph, CirError *error)
{
    if (shown->after == 0) {
        return true;
    }

    CirSuggestion suggestion = {.typed = cir_name_text(shown->after)};
    for (uint32_t i = 0; i < graph->layers->layers.count; i++) {
        const CirName name = CIR_ITEMS(graph->layers->layers)[i].name.name;
        if (name == shown->after) {
            return true;
        }
        cir_suggestion_offer(&suggestion, cir_name_text(name));
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                    "cannot show a target after the unknown layer \"%s\"%s", suggestion.typed,
                    cir_suggestion_hint(&suggestion));
}

bool cir_shown_check(const CirShown *shown, const CirSetup *setup, CirError *error)
{
    if (shown->resource == 0) {
        return true;
    }

    bool is_known = false;
    CirSuggestion suggestion = {.typed = cir_name_text(shown->resource)};
    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        const CirGraph *graph = setup->viewports[i].graph;
        for (uint32_t j = 0; j < graph->resource_count; j++) {
            is_known |= graph->resources[j].desc->name.name == shown->resource;
            if (cir_shown_fits(shown, graph, j, error) && check_layer(shown, graph, error)) {
                return true;
            }
            if (is_listed(graph, j)) {
                cir_suggestion_offer(&suggestion, cir_graph_resource_name(graph, j));
            }
        }
    }
    return !is_known &&
           cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "%s has no target \"%s\" to show%s",
                    cir_name_text(setup->name), suggestion.typed, cir_suggestion_hint(&suggestion));
}

// Listing

static void write_target(const CirGraph *graph, uint32_t index, CirBuffer *text)
{
    const CirGraphResource *resource = &graph->resources[index];
    const CirFrameResource *desc = resource->desc;
    cir_buffer_format(text, "  %-20s %-14s %gx%g%s", cir_name_text(desc->name.name),
                      cir_pixel_format_info(desc->format)->name, resource->extent.width,
                      resource->extent.height, resource->extent.is_fixed ? "" : " of the view");

    if (resource->mip_count > 1) {
        cir_buffer_format(text, ", %s%u mips", resource->extent.is_fixed ? "" : "up to ",
                          resource->mip_count);
    }
    if (resource->layer_count > 1) {
        cir_buffer_format(text, ", %u layers", resource->layer_count);
    }
    if (desc->samples > 1) {
        cir_buffer_format(text, ", %u samples", desc->samples);
    }
    cir_buffer_write_text(text, resource->is_kept ? ", kept\n" : "\n");
}

void cir_shown_list(const CirSetup *setup, CirBuffer *text)
{
    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        const CirGraph *graph = setup->viewports[i].graph;
        cir_buffer_format(text, "Targets of the viewport \"%s\":\n",
                          cir_name_text(graph->viewport->key.name));
        for (uint32_t j = 0; j < graph->resource_count; j++) {
            if (is_listed(graph, j)) {
                write_target(graph, j, text);
            }
        }
    }
}

void cir_shown_offer_words(const CirSetup *setup, const char *previous,
                           void (*offer)(void *context, const char *word), void *context)
{
    if (previous != NULL && strcmp(previous, AFTER) != 0) {
        for (CirShownChannel i = CIR_SHOWN_RED; i < CIR_COUNT(channel_words); i++) {
            offer(context, channel_words[i]);
        }
        offer(context, AFTER);
        return;
    }

    if (previous == NULL) {
        offer(context, OFF);
    }
    for (uint32_t i = 0; i < setup->viewport_count; i++) {
        const CirGraph *graph = setup->viewports[i].graph;
        for (uint32_t j = 0; previous == NULL && j < graph->resource_count; j++) {
            if (is_listed(graph, j)) {
                offer(context, cir_graph_resource_name(graph, j));
            }
        }
        for (uint32_t j = 0; previous != NULL && j < graph->layers->layers.count; j++) {
            offer(context, cir_name_text(CIR_ITEMS(graph->layers->layers)[j].name.name));
        }
    }
}
