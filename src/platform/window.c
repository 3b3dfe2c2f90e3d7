#include "platform/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "platform/window_state.h"

enum {
    MAX_SIDE = 16384 // SDL's own limit.
};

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

static bool start_video(CirWindow *window, const CirWindowDesc *desc, CirError *error)
{
    const CirSdl *sdl = &window->sdl;
    sdl->SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Otherwise merely opening a window turns off the desktop's compositor.
    sdl->SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // Otherwise a long composition arrives in pieces.
    sdl->SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    if (desc->parent != 0) {
        sdl->SetHint(SDL_HINT_VIDEODRIVER, "x11");
    }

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

static bool create_native(CirWindow *window, const CirWindowDesc *desc, CirWindowSize size,
                          CirError *error)
{
    uint32_t flags = SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (desc->parent != 0) {
        flags |= SDL_WINDOW_HIDDEN | SDL_WINDOW_BORDERLESS;
    } else if (desc->full_screen) {
        flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    }

    const char *title = desc->title == NULL ? "Cirrate" : desc->title;
    const uint32_t monitor = desc->monitor < cir_window_monitor_count(window) ? desc->monitor : 0;
    const int place = (int)SDL_WINDOWPOS_UNDEFINED_DISPLAY(monitor);
    window->native =
        window->sdl.CreateWindow(title, place, place, (int)size.width, (int)size.height, flags);
    if (window->native == NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot open a window: %s",
                        window->sdl.GetError());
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
    if (!cir_sdl_load(&window->sdl, error) || !start_video(window, desc, error)) {
        return false;
    }

    CirWindowSize size = {desc->width ? desc->width : 1280, desc->height ? desc->height : 720};
    if (desc->parent == 0) {
        return create_native(window, desc, size, error);
    }
    return cir_embedding_open(&window->embedding, desc->parent, &size, error) &&
           create_native(window, desc, size, error) &&
           cir_embedding_adopt(&window->embedding, &window->sdl, window->native, error);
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
    cir_embedding_close(&window->embedding);
    if (window->has_started_sdl) {
        window->sdl.Quit();
    }
    cir_heap_free(window->heap, window);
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

float cir_window_display_scale(const CirWindow *window)
{
    const uint32_t pixels = cir_window_drawable_size(window).height;
    const uint32_t points = cir_window_size(window).height;
    if (pixels > points && points > 0) {
        return (float)pixels / (float)points;
    }

    // X11 counts windows in pixels, so there only the density tells. Desktops scale by quarters.
    float density = 0;
    const int display = window->sdl.GetWindowDisplayIndex(window->native);
    if (display < 0 || window->sdl.GetDisplayDPI(display, NULL, NULL, &density) != 0) {
        return 1;
    }
    return fminf(fmaxf(floorf(density / 96 * 4) / 4, 1), 4);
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

bool cir_window_has_focus(const CirWindow *window)
{
    return (window->sdl.GetWindowFlags(window->native) & SDL_WINDOW_INPUT_FOCUS) != 0;
}

bool cir_window_has_parent(const CirWindow *window)
{
    return window->embedding.parent != 0;
}

bool cir_window_is_x11(const CirWindow *window)
{
    return strcmp(window->sdl.GetCurrentVideoDriver(), "x11") == 0;
}

void cir_window_set_icon(CirWindow *window, const uint8_t *rgba, CirWindowSize size)
{
    const int width = (int)size.width;
    SDL_Surface *surface = window->sdl.CreateRGBSurfaceWithFormatFrom(
        (void *)rgba, width, (int)size.height, 32, 4 * width, SDL_PIXELFORMAT_RGBA32);
    if (surface != NULL) {
        window->sdl.SetWindowIcon(window->native, surface);
        window->sdl.FreeSurface(surface);
    }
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
    if (cir_window_has_parent(window)) {
        return;
    }

    // At the desktop's resolution: changing the display's mode is slow, and moves other windows.
    window->sdl.SetWindowFullscreen(window->native,
                                    full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void cir_window_set_relative_mouse(CirWindow *window, bool relative)
{
    window->sdl.SetRelativeMouseMode(relative ? SDL_TRUE : SDL_FALSE);
}

// Monitors

uint32_t cir_window_monitor_count(const CirWindow *window)
{
    const int count = window->sdl.GetNumVideoDisplays();
    return (uint32_t)CIR_MAX(count, 0);
}

CirMonitor cir_window_monitor(const CirWindow *window, uint32_t index)
{
    SDL_DisplayMode mode = {0};
    window->sdl.GetDesktopDisplayMode((int)index, &mode);
    const char *name = window->sdl.GetDisplayName((int)index);
    return (CirMonitor){
        .name = name == NULL ? "" : name,
        .size = {(uint32_t)mode.w, (uint32_t)mode.h},
        .refresh_rate = (uint32_t)mode.refresh_rate,
        .has_window = window->sdl.GetWindowDisplayIndex(window->native) == (int)index,
    };
}

void cir_window_move_to_monitor(CirWindow *window, uint32_t index)
{
    if (cir_window_has_parent(window)) {
        return;
    }

    // A window that fills one monitor cannot move.
    const bool is_full_screen = cir_window_is_full_screen(window);
    const int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY(index);
    cir_window_set_full_screen(window, false);
    window->sdl.SetWindowPosition(window->native, centre, centre);
    cir_window_set_full_screen(window, is_full_screen);
}

// Text

void cir_window_set_text_input(CirWindow *window, bool is_on)
{
    if (is_on) {
        window->sdl.StartTextInput();
    } else {
        window->sdl.StopTextInput();
    }
}

void cir_window_set_caret(CirWindow *window, CirVec2 position, float height)
{
    const uint32_t pixels = cir_window_drawable_size(window).height;
    const float scale = (float)cir_window_size(window).height / (float)CIR_MAX(pixels, 1);
    const SDL_Rect caret = {
        .x = (int)fminf(fmaxf(position.x * scale, 0), MAX_SIDE),
        .y = (int)fminf(fmaxf(position.y * scale, 0), MAX_SIDE),
        .w = 1,
        .h = (int)fminf(fmaxf(height * scale, 1), MAX_SIDE),
    };
    window->sdl.SetTextInputRect(&caret);
}

void cir_window_read_clipboard(CirWindow *window, CirBuffer *text)
{
    char *copy = window->sdl.GetClipboardText();
    cir_buffer_write_text(text, copy == NULL ? "" : copy);
    window->sdl.free(copy);
}

void cir_window_write_clipboard(CirWindow *window, const char *text)
{
    window->sdl.SetClipboardText(text);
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
