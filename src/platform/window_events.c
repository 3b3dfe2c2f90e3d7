// Turns SDL's events into the engine's.
#include "platform/window_state.h"

// SDL's scan codes are USB's usage numbers.
#define KEY_ROW(id, name, usage) [usage] = CIR_KEY_##id,
static const uint8_t keys_by_scan_code[] = {CIR_KEYS(KEY_ROW)};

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

static uint32_t modifiers_of(uint16_t held)
{
    // Where the right Alt key is AltGr, the layout gives it another symbol and SDL another bit.
    return (held & KMOD_CTRL ? CIR_MODIFIER_CONTROL : 0) |
           (held & KMOD_SHIFT ? CIR_MODIFIER_SHIFT : 0) | (held & KMOD_ALT ? CIR_MODIFIER_ALT : 0) |
           (held & KMOD_GUI ? CIR_MODIFIER_SUPER : 0);
}

static bool translate_key(const SDL_KeyboardEvent *key, CirEvent *event)
{
    const uint32_t code = key->keysym.scancode;
    const SDL_Keycode symbol = key->keysym.sym;
    const bool prints = symbol >= ' ' && symbol != SDLK_DELETE && !(symbol & SDLK_SCANCODE_MASK);

    event->kind = CIR_EVENT_KEY;
    event->key = code < CIR_COUNT(keys_by_scan_code) ? keys_by_scan_code[code] : CIR_KEY_NONE;
    event->character = prints ? (uint32_t)symbol : 0;
    event->modifiers = modifiers_of(key->keysym.mod);
    event->is_down = key->state == SDL_PRESSED;
    event->is_repeat = key->repeat != 0;
    return event->key != CIR_KEY_NONE;
}

static bool translate_button(CirWindow *window, const SDL_MouseButtonEvent *button, CirEvent *event)
{
    // SDL numbers its buttons in the same order.
    event->kind = CIR_EVENT_BUTTON;
    event->button = (CirMouseButton)(button->button - SDL_BUTTON_LEFT);
    event->is_down = button->state == SDL_PRESSED;
    event->position = to_pixels(window, button->x, button->y);

    if (event->is_down) {
        cir_embedding_take_keyboard(&window->embedding);
    }
    return (uint32_t)event->button < CIR_MOUSE_BUTTON_COUNT;
}

static bool translate_text(CirWindow *window, CirEventKind kind, const char *text, int caret,
                           CirEvent *event)
{
    window->sdl.utf8strlcpy(window->text, text, sizeof window->text);
    event->kind = kind;
    event->text = window->text;
    event->caret = (uint32_t)CIR_MAX(caret, 0);
    return true;
}

static bool translate_input(CirWindow *window, const SDL_Event *native, CirEvent *event)
{
    switch (native->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_key(&native->key, event);
    case SDL_TEXTINPUT:
        return translate_text(window, CIR_EVENT_TEXT, native->text.text, 0, event);
    case SDL_TEXTEDITING:
        return translate_text(window, CIR_EVENT_COMPOSITION, native->edit.text, native->edit.start,
                              event);
    case SDL_TEXTEDITING_EXT:
        translate_text(window, CIR_EVENT_COMPOSITION, native->editExt.text, native->editExt.start,
                       event);
        window->sdl.free(native->editExt.text);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return translate_button(window, &native->button, event);
    case SDL_MOUSEMOTION:
        event->kind = CIR_EVENT_MOTION;
        event->position = to_pixels(window, native->motion.x, native->motion.y);
        event->delta = (CirVec2){{(float)native->motion.xrel, (float)native->motion.yrel}};
        return true;
    case SDL_MOUSEWHEEL:
        event->kind = CIR_EVENT_WHEEL;
        event->delta = (CirVec2){{native->wheel.preciseX, native->wheel.preciseY}};
        return true;
    default:
        return false;
    }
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

static bool translate(CirWindow *window, const SDL_Event *native, CirWindowEvent *event)
{
    *event = (CirWindowEvent){.kind = CIR_WINDOW_INPUT};
    switch (native->type) {
    case SDL_WINDOWEVENT:
        return translate_change(window, &native->window, event);
    case SDL_QUIT:
        event->kind = CIR_WINDOW_CLOSE;
        return true;
    default:
        return translate_input(window, native, &event->input);
    }
}

// Leaves the controllers' events in the queue, for their own reader.
static bool take_queued(const CirSdl *sdl, SDL_Event *native)
{
    return sdl->PeepEvents(native, 1, SDL_GETEVENT, SDL_FIRSTEVENT,
                           CIR_SDL_FIRST_CONTROLLER_EVENT - 1) > 0 ||
           sdl->PeepEvents(native, 1, SDL_GETEVENT, CIR_SDL_LAST_CONTROLLER_EVENT + 1,
                           SDL_LASTEVENT) > 0;
}

bool cir_window_poll(CirWindow *window, CirWindowEvent *event)
{
    // Reading the display once for each round of calls means that a round always ends.
    if (!window->is_polling) {
        if (!cir_embedding_follow(&window->embedding)) {
            *event = (CirWindowEvent){.kind = CIR_WINDOW_CLOSE};
            return true;
        }
        window->sdl.PumpEvents();
    }

    window->is_polling = true;
    for (SDL_Event native; take_queued(&window->sdl, &native);) {
        if (translate(window, &native, event)) {
            return true;
        }
    }
    window->is_polling = false;
    return false;
}

void cir_window_wait(CirWindow *window, double seconds)
{
    // Rounded up, or a caller would spin through the last part of a millisecond. SDL takes a
    // negative time as for ever.
    const double milliseconds = CIR_MIN(CIR_MAX(seconds * 1000 + 1, 0), INT32_MAX);
    window->sdl.WaitEventTimeout(NULL, (int)milliseconds);
}
