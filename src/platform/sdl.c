#include "platform/sdl.h"

#include "platform/library.h"

#define LOOK_UP(name) sdl->name = (__typeof__(sdl->name))look_up(library, "SDL_" #name, &missing);

static CirLibraryFunction look_up(CirLibrary *library, const char *name, const char **missing)
{
    const CirLibraryFunction function = cir_library_function(library, name);
    if (function == NULL) {
        *missing = name;
    }
    return function;
}

bool cir_sdl_load(CirSdl *sdl, CirError *error)
{
    CirError cause = {0};
    CirLibrary *library = cir_library_open("SDL2-2.0", 0, &cause);
    if (library == NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "a window needs SDL 2; install the package 'libsdl2-2.0-0' (%s)",
                        cause.message);
    }

    const char *missing = NULL;
    CIR_SDL_FUNCTIONS(LOOK_UP)
    if (missing != NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "this SDL has no '%s'; update the package 'libsdl2-2.0-0'", missing);
    }
    return true;
}
