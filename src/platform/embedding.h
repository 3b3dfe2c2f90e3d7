// platform/embedding.h: keeps a window inside another program's X11 window, and at its size.
// Private to platform/.
#pragma once

#include "platform/sdl.h"
#include "platform/window.h"
#include "platform/x11.h"

// Zero is a window of its own.
typedef struct CirEmbedding {
    CirX11 x11;
    Display *sdl_display;
    Window parent;
    Window child;
} CirEmbedding;

// Once SDL's video has started. Gives the parent's size. Close it whether or not this succeeds.
bool cir_embedding_open(CirEmbedding *embedding, uint64_t parent, CirWindowSize *size,
                        CirError *error);

// After the window is destroyed, and before SDL quits.
void cir_embedding_close(CirEmbedding *embedding);

// Moves a window that is still hidden into the parent, and shows it.
bool cir_embedding_adopt(CirEmbedding *embedding, const CirSdl *sdl, SDL_Window *window,
                         CirError *error);

// Follows the parent's size. False once, when the parent has been destroyed.
bool cir_embedding_follow(CirEmbedding *embedding);

// No window manager gives the keyboard to a window that is inside another.
void cir_embedding_take_keyboard(CirEmbedding *embedding);
