// ui/canvas_service.h: keeps an engine's canvas, and hands its picture to the renderer.
#pragma once

#include "ui/painter.h"

typedef struct CirCanvasService {
    CirCanvas canvas;
    CirPainter painter;
    CirCanvasPen pen;
    CirPhase pen_phase;
    bool has_warned_of_room;
} CirCanvasService;

// Brings the canvas and the pen up to the present tick and phase. NULL where no engine runs the
// context, and so nothing could be seen.
CirCanvasService *cir_canvas_service(CirContext *context);

void cir_canvas_service_reset_pen(CirCanvasService *service);

// Adds an item with the present pen. `text` may be NULL, and so may `service`.
void cir_canvas_service_add(CirCanvasService *service, CirCanvasItem item, float seconds,
                            const char *text);

extern const CirApi cir_canvas_api;

// The service, its API, the user's colours, and fonts.
extern const CirModule cir_canvas_module;
