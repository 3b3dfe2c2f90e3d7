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

#include "base/heap.h"
#include "cirrate/keys.h"

typedef struct CirWindow CirWindow;

typedef struct CirWindowDesc {
    const char *title; // NULL: "Cirrate".
    uint32_t width;    // In the desktop's units, which may be several pixels each. 0: 1280.
    uint32_t height;   // 0: 720.
    bool full_screen;
} CirWindowDesc;

typedef struct CirWindowSize {
    uint32_t width;
    uint32_t height;
} CirWindowSize;

typedef enum CirWindowEventKind {
    CIR_WINDOW_KEY,        // `key`, `is_down`. A held key does not repeat.
    CIR_WINDOW_BUTTON,     // `button`, `is_down`, `position`.
    CIR_WINDOW_MOTION,     // `position`, `delta`.
    CIR_WINDOW_WHEEL,      // `delta`, in notches: x to the right, y away from the user.
    CIR_WINDOW_FOCUS_LOST, // Treat whatever was held as released.
    CIR_WINDOW_RESIZE,     // `size`: the new drawable size.
    CIR_WINDOW_CLOSE,      // The user asks to close the window.
} CirWindowEventKind;

typedef struct CirWindowEvent {
    CirWindowEventKind kind;
    CirKey key;
    CirMouseButton button;
    bool is_down;
    CirVec2 position; // In drawable pixels from the top left.
    CirVec2 delta;    // Of motion: in the desktop's units, with y down.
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

bool cir_window_is_minimized(const CirWindow *window);
bool cir_window_is_full_screen(const CirWindow *window);

// These ask the desktop, which may answer later or refuse.
void cir_window_set_title(CirWindow *window, const char *title);
void cir_window_set_size(CirWindow *window, CirWindowSize size);
void cir_window_set_minimized(CirWindow *window, bool minimized);
void cir_window_set_full_screen(CirWindow *window, bool full_screen);

// Hides the cursor and keeps it in the window, so that motion never stops at an edge.
void cir_window_set_relative_mouse(CirWindow *window, bool relative);

// For the Vulkan back end. `*count` is the room in `names`, and then how many were written.
bool cir_window_vulkan_extensions(CirWindow *window, const char **names, uint32_t *count,
                                  CirError *error);

// `instance` is a VkInstance, and `surface` points to a VkSurfaceKHR.
bool cir_window_create_vulkan_surface(CirWindow *window, void *instance, void *surface,
                                      CirError *error);
