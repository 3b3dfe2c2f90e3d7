// platform/sdl.h: the functions of SDL that the engine calls, looked up at run time.
// Private to platform/.
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_syswm.h>
#include <SDL_vulkan.h>

#include "cirrate/error.h"

// The window and the controllers share SDL's one queue, and each takes its own range of events.
#define CIR_SDL_FIRST_CONTROLLER_EVENT SDL_JOYAXISMOTION
#define CIR_SDL_LAST_CONTROLLER_EVENT (SDL_FINGERDOWN - 1)

#define CIR_SDL_FUNCTIONS(FUNCTION)                                                                \
    FUNCTION(CreateRGBSurfaceWithFormatFrom)                                                       \
    FUNCTION(CreateWindow)                                                                         \
    FUNCTION(DestroyWindow)                                                                        \
    FUNCTION(free)                                                                                 \
    FUNCTION(FreeSurface)                                                                          \
    FUNCTION(GameControllerClose)                                                                  \
    FUNCTION(GameControllerGetSerial)                                                              \
    FUNCTION(GameControllerName)                                                                   \
    FUNCTION(GameControllerOpen)                                                                   \
    FUNCTION(GameControllerPath)                                                                   \
    FUNCTION(GameControllerRumble)                                                                 \
    FUNCTION(GameControllerSetPlayerIndex)                                                         \
    FUNCTION(GameControllerUpdate)                                                                 \
    FUNCTION(GetClipboardText)                                                                     \
    FUNCTION(GetCurrentVideoDriver)                                                                \
    FUNCTION(GetDesktopDisplayMode)                                                                \
    FUNCTION(GetDisplayDPI)                                                                        \
    FUNCTION(GetDisplayName)                                                                       \
    FUNCTION(GetError)                                                                             \
    FUNCTION(GetNumVideoDisplays)                                                                  \
    FUNCTION(GetWindowDisplayIndex)                                                                \
    FUNCTION(GetWindowFlags)                                                                       \
    FUNCTION(GetWindowSize)                                                                        \
    FUNCTION(GetWindowWMInfo)                                                                      \
    FUNCTION(InitSubSystem)                                                                        \
    FUNCTION(JoystickGetDeviceGUID)                                                                \
    FUNCTION(JoystickGetDeviceInstanceID)                                                          \
    FUNCTION(MinimizeWindow)                                                                       \
    FUNCTION(PeepEvents)                                                                           \
    FUNCTION(PumpEvents)                                                                           \
    FUNCTION(Quit)                                                                                 \
    FUNCTION(QuitSubSystem)                                                                        \
    FUNCTION(RestoreWindow)                                                                        \
    FUNCTION(SetClipboardText)                                                                     \
    FUNCTION(SetHint)                                                                              \
    FUNCTION(SetRelativeMouseMode)                                                                 \
    FUNCTION(SetTextInputRect)                                                                     \
    FUNCTION(SetWindowFullscreen)                                                                  \
    FUNCTION(SetWindowPosition)                                                                    \
    FUNCTION(SetWindowSize)                                                                        \
    FUNCTION(SetWindowIcon)                                                                        \
    FUNCTION(SetWindowTitle)                                                                       \
    FUNCTION(ShowWindow)                                                                           \
    FUNCTION(StartTextInput)                                                                       \
    FUNCTION(StopTextInput)                                                                        \
    FUNCTION(utf8strlcpy)                                                                          \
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
