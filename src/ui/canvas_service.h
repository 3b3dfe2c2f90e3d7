// ui/canvas_service.h: keeps an engine's canvas, and hands its picture to the renderer.
#pragma once

#include "cirrate/sprites.h"
#include "ui/painter.h"

typedef struct CirCanvasService {
    CirCanvas canvas;
    CirPainter painter;
    CirCanvasPen pen;
    CirCanvasPen pushed[CIR_CANVAS_MAX_PUSHES];
    uint32_t pushed_count;
    CirPhase pen_phase;
    uint64_t last_list_version;
    bool has_warned_of_room;
} CirCanvasService;

// Brings the canvas and the pen up to the present tick and phase. NULL where no engine runs the
// context, and so nothing could be seen.
CirCanvasService *cir_canvas_service(CirContext *context);

// Before the latest ticks are run again in network play, and so draw again.
void cir_canvas_service_expect_correction(CirContext *context);

void cir_canvas_service_reset_pen(CirCanvasService *service);

// Adds an item with the present pen. `text` may be NULL, and so may `service`.
void cir_canvas_service_add(CirCanvasService *service, CirCanvasItem item, float seconds,
                            const char *text);

extern const CirApi cir_canvas_api;
extern const CirApi cir_sprites_api;
extern const CirApi cir_pen_api;

// The service, its API, the user's colours, fonts and atlases.
extern const CirModule cir_canvas_module;
