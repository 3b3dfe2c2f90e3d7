// render/sheets.h: stand-ins for the back buffer, for views that have only a part of it, or none.
//
// Such a view draws on a sheet of its own size, which is then copied to its area or its texture. So
// no pass or shader knows of areas, and a view that samples its own texture sees the last frame.
#pragma once

#include "render/layout.h"

typedef struct CirSheet {
    CirGpuTexture texture;
    uint32_t width;
    uint32_t height;
    uint32_t idle_frames;
} CirSheet;

// Zero is empty.
typedef struct CirSheets {
    CirSheet items[CIR_MAX_VIEWS];
} CirSheets;

typedef struct CirSheetUse {
    CirDevice *device;
    CirGpuCommands *commands;
    const CirPlacedView *view;
    CirStorage *back_buffer;
    CirStorage sheet; // What the view's passes get as "back_buffer".
} CirSheetUse;

// Fills `sheet` with whatever earlier views left under this one. False after reporting a failure.
bool cir_sheet_begin(CirSheets *sheets, CirSheetUse *use);

// Makes it clear, for what may not cover all of it.
void cir_sheet_clear(CirSheetUse *use);

// Copies what was drawn to where it is seen.
void cir_sheet_end(CirSheetUse *use);

// Once a frame: frees those that have long been idle.
void cir_sheets_age(CirSheets *sheets, CirDevice *device);
void cir_sheets_free(CirSheets *sheets, CirDevice *device);
