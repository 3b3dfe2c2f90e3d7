#include "platform/window.h"

#include <stdlib.h>
#include <string.h>

#include "platform/sdl.h"

enum {
    MAX_SIDE = 16384 // SDL's own limit.
};

struct CirWindow {
    CirHeap *heap;
    CirSdl sdl;
    SDL_Window *native;
    bool has_started_sdl;
    bool has_loaded_vulkan;
};

// SDL's scan codes are USB's usage numbers.
#define KEY_ROW(id, name, usage) [usage] = CIR_KEY_##id,
static const uint8_t keys_by_scan_code[] = {CIR_KEYS(KEY_ROW)};

// Opening and closing

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value != NULL && value[0] != '\0';
}

bool cir_window_has_display(void)
{
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

static bool start_video(CirWindow *window, CirError *error)
{
    const CirSdl *sdl = &window->sdl;
    sdl->SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Otherwise merely opening a window turns off the desktop's compositor.
    sdl->SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");

    // Where no display answers, SDL may settle for a driver that shows nothing.
    window->has_started_sdl = true;
    const bool has_video = sdl->InitSubSystem(SDL_INIT_VIDEO) == 0;
    const char *driver = has_video ? sdl->GetCurrentVideoDriver() : "dummy";
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) {
        const char *display = getenv(is_set("DISPLAY") ? "DISPLAY" : "WAYLAND_DISPLAY");
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "cannot open the display '%s'; check that it is running, or use --headless",
                        display);
    }

    // While text input is on, an input method may swallow keys.
    sdl->StopTextInput();

    window->has_loaded_vulkan = sdl->Vulkan_LoadLibrary(NULL) == 0;
    if (!window->has_loaded_vulkan) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "no Vulkan driver can draw to a window; install the packages 'libvulkan1' "
                        "and 'mesa-vulkan-drivers', or your GPU maker's driver (%s)",
                        sdl->GetError());
    }
    return true;
}

static bool open_window(CirWindow *window, const CirWindowDesc *desc, CirError *error)
{
    if (!cir_window_has_display()) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "there is no display for a window; set DISPLAY, or use --headless");
    }
    if (desc->width > MAX_SIDE || desc->height > MAX_SIDE) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "a window cannot be %ux%u; each side may be at most %d", desc->width,
                        desc->height, MAX_SIDE);
    }
    if (!cir_sdl_load(&window->sdl, error) || !start_video(window, error)) {
        return false;
    }

    const char *title = desc->title == NULL ? "Cirrate" : desc->title;
    const int width = desc->width == 0 ? 1280 : (int)desc->width;
    const int height = desc->height == 0 ? 720 : (int)desc->height;
    const uint32_t flags = SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                           (desc->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->native = window->sdl.CreateWindow(title, SDL_WINDOWPOS_UNDEFINED,
                                              SDL_WINDOWPOS_UNDEFINED, width, height, flags);
    if (window->native == NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot open a window: %s",
                        window->sdl.GetError());
    }
    return true;
}

CirWindow *cir_window_create(CirHeap *heap, const CirWindowDesc *desc, CirError *error)
{
    CirWindow *window = cir_heap_allocate(heap, sizeof *window);
    if (window == NULL) {
        cir_fail_memory(error);
        return NULL;
    }

    window->heap = heap;
    if (!open_window(window, desc, error)) {
        cir_window_destroy(window);
        return NULL;
    }
    return window;
}

void cir_window_destroy(CirWindow *window)
{
    if (window == NULL) {
        return;
    }

    if (window->native != NULL) {
        window->sdl.DestroyWindow(window->native);
    }
    if (window->has_loaded_vulkan) {
        window->sdl.Vulkan_UnloadLibrary();
    }
    if (window->has_started_sdl) {
        window->sdl.Quit();
    }
    cir_heap_free(window->heap, window);
}

// Events

static CirVec2 to_pixels(const CirWindow *window, int x, int y)
{
    const CirWindowSize size = cir_window_size(window);
    const CirWindowSize pixels = cir_window_drawable_size(window);
    return (CirVec2){{
        (float)x * (float)pixels.width / (float)CIR_MAX(size.width, 1),
        (float)y * (float)pixels.height / (float)CIR_MAX(size.height, 1),
    }};
}

// Each of these gives false for an event that the engine has no use for.

static bool translate_key(const SDL_KeyboardEvent *key, CirWindowEvent *event)
{
    const uint32_t code = key->keysym.scancode;
    event->kind = CIR_WINDOW_KEY;
    event->key = code < CIR_COUNT(keys_by_scan_code) ? keys_by_scan_code[code] : CIR_KEY_NONE;
    event->is_down = key->state == SDL_PRESSED;
    return event->key != CIR_KEY_NONE && key->repeat == 0;
}

static bool translate_button(const CirWindow *window, const SDL_MouseButtonEvent *button,
                             CirWindowEvent *event)
{
    // SDL numbers its buttons in the same order.
    event->kind = CIR_WINDOW_BUTTON;
    event->button = (CirMouseButton)(button->button - SDL_BUTTON_LEFT);
    event->is_down = button->state == SDL_PRESSED;
    event->position = to_pixels(window, button->x, button->y);
    return (uint32_t)event->button < CIR_MOUSE_BUTTON_COUNT;
}

static bool translate_change(const CirWindow *window, const SDL_WindowEvent *change,
                             CirWindowEvent *event)
{
    if (change->event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        event->kind = CIR_WINDOW_RESIZE;
        event->size = cir_window_drawable_size(window);
        return true;
    }

    event->kind = CIR_WINDOW_FOCUS_LOST;
    return change->event == SDL_WINDOWEVENT_FOCUS_LOST;
}

static bool translate(const CirWindow *window, const SDL_Event *native, CirWindowEvent *event)
{
    *event = (CirWindowEvent){0};
    switch (native->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_key(&native->key, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return translate_button(window, &native->button, event);
    case SDL_MOUSEMOTION:
        event->kind = CIR_WINDOW_MOTION;
        event->position = to_pixels(window, native->motion.x, native->motion.y);
        event->delta = (CirVec2){{(float)native->motion.xrel, (float)native->motion.yrel}};
        return true;
    case SDL_MOUSEWHEEL:
        event->kind = CIR_WINDOW_WHEEL;
        event->delta = (CirVec2){{native->wheel.preciseX, native->wheel.preciseY}};
        return true;
    case SDL_WINDOWEVENT:
        return translate_change(window, &native->window, event);
    case SDL_QUIT:
        event->kind = CIR_WINDOW_CLOSE;
        return true;
    default:
        return false;
    }
}

bool cir_window_poll(CirWindow *window, CirWindowEvent *event)
{
    SDL_Event native;
    while (window->sdl.PollEvent(&native) != 0) {
        if (translate(window, &native, event)) {
            return true;
        }
    }
    return false;
}

void cir_window_wait(CirWindow *window, double seconds)
{
    // Rounded up, or a caller would spin through the last part of a millisecond. SDL takes a
    // negative time as for ever.
    const double milliseconds = CIR_MIN(CIR_MAX(seconds * 1000 + 1, 0), INT32_MAX);
    window->sdl.WaitEventTimeout(NULL, (int)milliseconds);
}

// Size and mode

CirWindowSize cir_window_size(const CirWindow *window)
{
    int width = 0;
    int height = 0;
    window->sdl.GetWindowSize(window->native, &width, &height);
    return (CirWindowSize){(uint32_t)width, (uint32_t)height};
}

CirWindowSize cir_window_drawable_size(const CirWindow *window)
{
    int width = 0;
    int height = 0;
    if (!cir_window_is_minimized(window)) {
        window->sdl.Vulkan_GetDrawableSize(window->native, &width, &height);
    }
    return (CirWindowSize){(uint32_t)width, (uint32_t)height};
}

bool cir_window_is_minimized(const CirWindow *window)
{
    const uint32_t unseen = SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN;
    return (window->sdl.GetWindowFlags(window->native) & unseen) != 0;
}

bool cir_window_is_full_screen(const CirWindow *window)
{
    return (window->sdl.GetWindowFlags(window->native) & SDL_WINDOW_FULLSCREEN) != 0;
}

void cir_window_set_title(CirWindow *window, const char *title)
{
    window->sdl.SetWindowTitle(window->native, title);
}

void cir_window_set_size(CirWindow *window, CirWindowSize size)
{
    window->sdl.SetWindowSize(window->native, (int)CIR_MIN(size.width, MAX_SIDE),
                              (int)CIR_MIN(size.height, MAX_SIDE));
}

void cir_window_set_minimized(CirWindow *window, bool minimized)
{
    if (minimized) {
        window->sdl.MinimizeWindow(window->native);
    } else if (cir_window_is_minimized(window)) {
        window->sdl.RestoreWindow(window->native);
    }
}

void cir_window_set_full_screen(CirWindow *window, bool full_screen)
{
    // At the desktop's resolution: changing the display's mode is slow, and moves other windows.
    window->sdl.SetWindowFullscreen(window->native,
                                    full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void cir_window_set_relative_mouse(CirWindow *window, bool relative)
{
    window->sdl.SetRelativeMouseMode(relative ? SDL_TRUE : SDL_FALSE);
}

// Vulkan

bool cir_window_vulkan_extensions(CirWindow *window, const char **names, uint32_t *count,
                                  CirError *error)
{
    if (!window->sdl.Vulkan_GetInstanceExtensions(window->native, count, names)) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot draw to the window: %s",
                        window->sdl.GetError());
    }
    return true;
}

bool cir_window_create_vulkan_surface(CirWindow *window, void *instance, void *surface,
                                      CirError *error)
{
    if (!window->sdl.Vulkan_CreateSurface(window->native, instance, surface)) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot draw to the window: %s",
                        window->sdl.GetError());
    }
    return true;
}
