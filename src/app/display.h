// app/display.h: the window and the device that a run has, if any, and the window's events.
#pragma once

#include "base/context.h"
#include "base/variables.h"
#include "cirrate/engine.h"
#include "gpu/gpu.h"

typedef struct CirDisplay {
    CirWindow *window; // NULL: off screen.
    CirGpu *gpu;       // NULL: nothing is drawn.
    CirWindowSize off_screen_size;

    CirVariable *vsync;
    CirVariable *full_screen;
    bool wants_mouse;

    // What the window was last told.
    bool has_vsync;
    bool has_full_screen;
    bool has_mouse;
    bool asks_for_restart;
} CirDisplay;

// Close it whether or not this succeeds.
bool cir_display_open(CirDisplay *display, CirContext *context, const CirEngineDesc *desc,
                      CirError *error);
void cir_display_close(CirDisplay *display);

// Moves the window's events into `input`, and applies the variables. False if the user has asked to
// close the window. A paused game gives the mouse back, so that it can be taken to an editor.
bool cir_display_poll(CirDisplay *display, CirInput *input, bool is_paused);

// In pixels; zero while minimised.
CirWindowSize cir_display_size(const CirDisplay *display);

// Whether a frame would be seen, and so would wait for the screen.
bool cir_display_is_on_screen(const CirDisplay *display);

// Sleeps for this long, or until the window has an event.
void cir_display_sleep(CirDisplay *display, double seconds);

void cir_display_set_title(CirDisplay *display, const char *title);

extern const CirVariableDesc cir_vsync_variable;
extern const CirVariableDesc cir_full_screen_variable;

// Whether the keys that restart the game have been pressed since this was last asked.
bool cir_display_take_restart(CirDisplay *display);
