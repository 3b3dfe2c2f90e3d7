// platform/x11.h: Xlib and XInput 2, looked up at run time, for the two things that SDL cannot do:
// living inside another program's window, and telling mice apart. Private to platform/.
#pragma once

#include <X11/Xlib.h>
#include <X11/extensions/XInput2.h>

#include "cirrate/error.h"

#define CIR_X11_FUNCTIONS(FUNCTION)                                                                \
    FUNCTION(CloseDisplay)                                                                         \
    FUNCTION(FreeEventData)                                                                        \
    FUNCTION(GetEventData)                                                                         \
    FUNCTION(GetWindowAttributes)                                                                  \
    FUNCTION(NextEvent)                                                                            \
    FUNCTION(OpenDisplay)                                                                          \
    FUNCTION(Pending)                                                                              \
    FUNCTION(QueryExtension)                                                                       \
    FUNCTION(ReparentWindow)                                                                       \
    FUNCTION(ResizeWindow)                                                                         \
    FUNCTION(SelectInput)                                                                          \
    FUNCTION(SetErrorHandler)                                                                      \
    FUNCTION(SetInputFocus)                                                                        \
    FUNCTION(Sync)

#define CIR_XINPUT_FUNCTIONS(FUNCTION)                                                             \
    FUNCTION(FreeDeviceInfo)                                                                       \
    FUNCTION(QueryDevice)                                                                          \
    FUNCTION(QueryVersion)                                                                         \
    FUNCTION(SelectEvents)

#define CIR_X11_MEMBER(name) __typeof__(X##name) *name;
#define CIR_XINPUT_MEMBER(name) __typeof__(XI##name) *name;

// A connection of our own, so that SDL never sees its events. Zero is closed.
typedef struct CirX11 {
    Display *display;
    CIR_X11_FUNCTIONS(CIR_X11_MEMBER)
} CirX11;

typedef struct CirXInput {
    CIR_XINPUT_FUNCTIONS(CIR_XINPUT_MEMBER)
} CirXInput;

bool cir_x11_open(CirX11 *x11, CirError *error);
void cir_x11_close(CirX11 *x11);

bool cir_xinput_load(CirXInput *xinput, CirError *error);
