#include "platform/embedding.h"

#include <inttypes.h>

// The parent is another program's, and may vanish with our window in it at any moment. Xlib's own
// answer to the errors that follow is to end the process.
static int ignore_error(Display *display, XErrorEvent *error)
{
    (void)display;
    (void)error;
    return 0;
}

bool cir_embedding_open(CirEmbedding *embedding, uint64_t parent, CirWindowSize *size,
                        CirError *error)
{
    const CirX11 *x11 = &embedding->x11;
    if (!cir_x11_open(&embedding->x11, error)) {
        return false;
    }

    embedding->parent = (Window)parent;
    x11->SetErrorHandler(ignore_error);
    x11->SelectInput(x11->display, embedding->parent, StructureNotifyMask);

    XWindowAttributes attributes;
    if (parent > UINT32_MAX ||
        !x11->GetWindowAttributes(x11->display, embedding->parent, &attributes)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "there is no window 0x%" PRIx64 " on this display to draw inside; "
                        "`xwininfo` gives a window's id",
                        parent);
    }

    *size = (CirWindowSize){(uint32_t)attributes.width, (uint32_t)attributes.height};
    return true;
}

void cir_embedding_close(CirEmbedding *embedding)
{
    // Collects the errors about a window that has gone, before SDL puts Xlib's handler back.
    if (embedding->sdl_display != NULL) {
        embedding->x11.Sync(embedding->sdl_display, False);
    }
    cir_x11_close(&embedding->x11);
}

bool cir_embedding_adopt(CirEmbedding *embedding, const CirSdl *sdl, SDL_Window *window,
                         CirError *error)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!sdl->GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "drawing inside another window needs X11; set SDL_VIDEODRIVER=x11");
    }

    // On SDL's own connection, so that the move comes after the window is made and before it shows.
    embedding->child = info.info.x11.window;
    embedding->sdl_display = info.info.x11.display;
    embedding->x11.ReparentWindow(embedding->sdl_display, embedding->child, embedding->parent, 0,
                                  0);
    sdl->ShowWindow(window);
    return true;
}

bool cir_embedding_follow(CirEmbedding *embedding)
{
    const CirX11 *x11 = &embedding->x11;
    while (x11->display != NULL && x11->Pending(x11->display) > 0) {
        XEvent event;
        x11->NextEvent(x11->display, &event);
        if (event.type == DestroyNotify) {
            return false;
        }
        if (event.type == ConfigureNotify) {
            x11->ResizeWindow(x11->display, embedding->child, (unsigned)event.xconfigure.width,
                              (unsigned)event.xconfigure.height);
        }
    }
    return true;
}

void cir_embedding_take_keyboard(CirEmbedding *embedding)
{
    const CirX11 *x11 = &embedding->x11;
    if (x11->display != NULL) {
        x11->SetInputFocus(x11->display, embedding->child, RevertToParent, CurrentTime);
    }
}
