#include "platform/x11.h"

#include "platform/library.h"

// Every version of these libraries with this major number has all of these functions.
#define LOOK_UP_X11(name)                                                                          \
    x11->name = (__typeof__(x11->name))cir_library_function(library, "X" #name);
#define LOOK_UP_XINPUT(name)                                                                       \
    xinput->name = (__typeof__(xinput->name))cir_library_function(library, "XI" #name);

bool cir_x11_open(CirX11 *x11, CirError *error)
{
    CirLibrary *library = cir_library_open("X11", 6, error);
    if (library == NULL) {
        return false;
    }

    CIR_X11_FUNCTIONS(LOOK_UP_X11)
    x11->display = x11->OpenDisplay(NULL);
    return x11->display != NULL || cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                                            "cannot reach the X server that DISPLAY names");
}

void cir_x11_close(CirX11 *x11)
{
    if (x11->display != NULL) {
        x11->CloseDisplay(x11->display);
        x11->display = NULL;
    }
}

bool cir_xinput_load(CirXInput *xinput, CirError *error)
{
    CirError cause = {0};
    CirLibrary *library = cir_library_open("Xi", 6, &cause);
    if (library == NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "several mice need XInput; install the package 'libxi6' (%s)",
                        cause.message);
    }

    CIR_XINPUT_FUNCTIONS(LOOK_UP_XINPUT)
    return true;
}
