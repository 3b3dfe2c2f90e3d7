// platform/window_state.h: what a window is made of. Private to platform/.
#pragma once

#include "platform/embedding.h"

struct CirWindow {
    CirHeap *heap;
    CirSdl sdl;
    SDL_Window *native;
    CirEmbedding embedding;
    bool has_started_sdl;
    bool has_loaded_vulkan;
    bool is_polling;

    char text[256]; // Of the latest event.
};
