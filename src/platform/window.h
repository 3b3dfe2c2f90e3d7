// platform/window.h: a window to draw in, and its keyboard and mouse.
//
//     CirWindow *window = cir_window_create(heap, &(CirWindowDesc){.title = "Demo"}, &error);
//     for (CirWindowEvent event; cir_window_poll(window, &event);) {
//         ...
//     }
//
// SDL loads with the first window, and leaves signals such as Ctrl+C to the program.
// One window at a time. Threads: the one that made the window.
#pragma once

#include "base/buffer.h"
#include "cirrate/focus.h"

typedef struct CirWindow CirWindow;

typedef struct CirWindowDesc {
    const char *title; // NULL: "Cirrate".
    uint32_t width;    // In the desktop's units, which may be several pixels each. 0: 1280.
    uint32_t height;   // 0: 720.
    bool full_screen;
    uint32_t monitor; // One that is not there: the first.
    uint64_t parent;  // An X11 window to fill, which then decides the size and the place. 0: none.
} CirWindowDesc;

typedef struct CirWindowSize {
    uint32_t width;
    uint32_t height;
} CirWindowSize;

typedef enum CirWindowEventKind {
    CIR_WINDOW_INPUT, // `input`: from the keyboard or the mouse. Its text lasts until the next.
    CIR_WINDOW_FOCUS_LOST, // Treat whatever was held as released.
    CIR_WINDOW_RESIZE,     // `size`: the new drawable size.
    CIR_WINDOW_CLOSE,      // The user asks to close the window.
} CirWindowEventKind;

typedef struct CirWindowEvent {
    CirWindowEventKind kind;
    CirEvent input;
    CirWindowSize size;
} CirWindowEvent;

// Whether the environment names a display. Loads nothing.
bool cir_window_has_display(void);

// Gives NULL, and says what to do, if there is no display, no SDL or no Vulkan driver.
CirWindow *cir_window_create(CirHeap *heap, const CirWindowDesc *desc, CirError *error);

// Accepts NULL. Destroy the GPU that draws to the window first.
void cir_window_destroy(CirWindow *window);

// Takes the next event, or gives false if none is waiting.
bool cir_window_poll(CirWindow *window, CirWindowEvent *event);

// Sleeps until an event is waiting or the time has passed: for when there is nothing to draw.
void cir_window_wait(CirWindow *window, double seconds);

// In the desktop's units.
CirWindowSize cir_window_size(const CirWindow *window);

// In pixels: larger than the size on a high-DPI display, and zero while minimised.
CirWindowSize cir_window_drawable_size(const CirWindow *window);

// How much larger than at 96 dots to the inch its display wants things drawn. At least 1.
float cir_window_display_scale(const CirWindow *window);

bool cir_window_is_minimized(const CirWindow *window);
bool cir_window_is_full_screen(const CirWindow *window);
bool cir_window_has_focus(const CirWindow *window);
bool cir_window_has_parent(const CirWindow *window);
bool cir_window_is_x11(const CirWindow *window);

// These ask the desktop, which may answer later or refuse.
void cir_window_set_title(CirWindow *window, const char *title);
void cir_window_set_icon(CirWindow *window, const uint8_t *rgba, CirWindowSize size);
void cir_window_set_size(CirWindow *window, CirWindowSize size);
void cir_window_set_minimized(CirWindow *window, bool minimized);
void cir_window_set_full_screen(CirWindow *window, bool full_screen);

// Hides the cursor and keeps it in the window, so that motion never stops at an edge.
void cir_window_set_relative_mouse(CirWindow *window, bool relative);

typedef struct CirMonitor {
    const char *name; // Valid until the next poll.
    CirWindowSize size;
    uint32_t refresh_rate; // In hertz. 0: not known.
    bool has_window;
} CirMonitor;

uint32_t cir_window_monitor_count(const CirWindow *window);
CirMonitor cir_window_monitor(const CirWindow *window, uint32_t index);
void cir_window_move_to_monitor(CirWindow *window, uint32_t index);

// While this is on, typing also makes text, through compose keys and the input method.
void cir_window_set_text_input(CirWindow *window, bool is_on);

// Where the input method shows its choices, in pixels.
void cir_window_set_caret(CirWindow *window, CirVec2 position, float height);

// Reading adds to `text`.
void cir_window_read_clipboard(CirWindow *window, CirBuffer *text);
void cir_window_write_clipboard(CirWindow *window, const char *text);

// For the Vulkan back end. `*count` is the room in `names`, and then how many were written.
bool cir_window_vulkan_extensions(CirWindow *window, const char **names, uint32_t *count,
                                  CirError *error);

// `instance` is a VkInstance, and `surface` points to a VkSurfaceKHR.
bool cir_window_create_vulkan_surface(CirWindow *window, void *instance, void *surface,
                                      CirError *error);
