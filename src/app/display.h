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
    CirVariable *monitor;

    // What the window was last told.
    bool has_vsync;
    bool has_full_screen;
    bool has_mouse;
    bool has_text;
    uint32_t monitor_version;
    bool asks_for_restart;
} CirDisplay;

// Close it whether or not this succeeds.
bool cir_display_open(CirDisplay *display, CirContext *context, const CirEngineDesc *desc,
                      CirError *error);
void cir_display_close(CirDisplay *display);

// Takes the window's next event, after acting on its own keys, such as F11.
bool cir_display_next_event(CirDisplay *display, CirWindowEvent *event);

// Tells the window of any change in these two, or in its variables. Once a frame.
void cir_display_apply(CirDisplay *display, bool captures_mouse, bool accepts_text);

// In pixels; zero while minimised.
CirWindowSize cir_display_size(const CirDisplay *display);

// For a display with no window. It takes effect with the next frame.
void cir_display_resize(CirDisplay *display, CirWindowSize size);

// Whether a frame would be seen, and so would wait for the screen.
bool cir_display_is_on_screen(const CirDisplay *display);

// Sleeps for this long, or until the window has an event.
void cir_display_sleep(CirDisplay *display, double seconds);

// For a game that stands still in the middle of a frame: frees the mouse, and answers the desktop,
// which would otherwise take the window for dead. Events stay in their queue.
void cir_display_stand_by(CirDisplay *display);

void cir_display_set_title(CirDisplay *display, const char *title);

extern const CirVariableDesc cir_vsync_variable;
extern const CirVariableDesc cir_full_screen_variable;
extern const CirVariableDesc cir_monitor_variable;

// Whether the keys that restart the game have been pressed since this was last asked.
bool cir_display_take_restart(CirDisplay *display);
