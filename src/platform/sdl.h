// platform/sdl.h: the functions of SDL that the engine calls, looked up at run time.
// Private to platform/.
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_vulkan.h>

#include "cirrate/error.h"

#define CIR_SDL_FUNCTIONS(FUNCTION)                                                                \
    FUNCTION(CreateWindow)                                                                         \
    FUNCTION(DestroyWindow)                                                                        \
    FUNCTION(GetCurrentVideoDriver)                                                                \
    FUNCTION(GetError)                                                                             \
    FUNCTION(GetWindowFlags)                                                                       \
    FUNCTION(GetWindowSize)                                                                        \
    FUNCTION(InitSubSystem)                                                                        \
    FUNCTION(MinimizeWindow)                                                                       \
    FUNCTION(PollEvent)                                                                            \
    FUNCTION(Quit)                                                                                 \
    FUNCTION(RestoreWindow)                                                                        \
    FUNCTION(SetHint)                                                                              \
    FUNCTION(SetRelativeMouseMode)                                                                 \
    FUNCTION(SetWindowFullscreen)                                                                  \
    FUNCTION(SetWindowSize)                                                                        \
    FUNCTION(SetWindowTitle)                                                                       \
    FUNCTION(StopTextInput)                                                                        \
    FUNCTION(Vulkan_CreateSurface)                                                                 \
    FUNCTION(Vulkan_GetDrawableSize)                                                               \
    FUNCTION(Vulkan_GetInstanceExtensions)                                                         \
    FUNCTION(Vulkan_LoadLibrary)                                                                   \
    FUNCTION(Vulkan_UnloadLibrary)                                                                 \
    FUNCTION(WaitEventTimeout)

#define CIR_SDL_MEMBER(name) __typeof__(SDL_##name) *name;

typedef struct CirSdl {
    CIR_SDL_FUNCTIONS(CIR_SDL_MEMBER)
} CirSdl;

bool cir_sdl_load(CirSdl *sdl, CirError *error);
