// render/shown.h: a request to see one of a render_config's targets in place of the picture.
//
//     NAME[:MIP[:LAYER]] [r | g | b | a | stencil] [LOW HIGH] [after LAYER]
//
// The variable `debug.show` holds that text. A setup is built with the request, and its graphs then
// have passes that read the target (graph/show.c), so culling and shared memory allow for it.
#pragma once

#include "base/buffer.h"
#include "render/config.h"

// As core/shaders/show.frag numbers them.
typedef enum CirShownChannel {
    CIR_SHOWN_ALL,
    CIR_SHOWN_RED,
    CIR_SHOWN_GREEN,
    CIR_SHOWN_BLUE,
    CIR_SHOWN_ALPHA,
    CIR_SHOWN_STENCIL,
} CirShownChannel;

// Zero shows nothing.
typedef struct CirShown {
    CirName resource;
    uint32_t mip;
    uint32_t layer;
    CirShownChannel channel;
    bool has_range;
    float low; // What is black.
    float high;
    CirName after; // A layer of the config. 0: the last.
} CirShown;

typedef struct CirSetup CirSetup;
typedef struct CirGraph CirGraph;

// The text "off", or none, gives zero.
bool cir_shown_parse(const char *text, CirShown *shown, CirError *error);

// Whether the graph's resource is the one that is asked for, and has that part.
bool cir_shown_fits(const CirShown *shown, const CirGraph *graph, uint32_t resource,
                    CirError *error);

// Whether some viewport of the setup can show it. Zero always passes.
bool cir_shown_check(const CirShown *shown, const CirSetup *setup, CirError *error);

// Writes a line for each target: its name, format and size.
void cir_shown_list(const CirSetup *setup, CirBuffer *text);

// Offers each word that can follow `previous`, which is NULL for the first.
void cir_shown_offer_words(const CirSetup *setup, const char *previous,
                           void (*offer)(void *context, const char *word), void *context);

extern const CirVariableDesc cir_show_variable;
