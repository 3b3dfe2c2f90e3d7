#include "audio/device/openal.h"

#include "platform/library.h"

#define LOOK_UP(prefix, name) is_whole &= CIR_LIBRARY_BIND(library, al->name, prefix #name);
#define LOOK_UP_AL(name) LOOK_UP("al", name)
#define LOOK_UP_ALC(name) LOOK_UP("alc", name)

static bool load_functions(CirOpenAl *al, CirLibrary *library)
{
    bool is_whole = true;
    CIR_AL_FUNCTIONS(LOOK_UP_AL)
    CIR_ALC_FUNCTIONS(LOOK_UP_ALC)
    return is_whole;
}

bool cir_openal_load(CirOpenAl *al, CirError *error)
{
    if (al->is_loaded) {
        return true;
    }

    CirError cause = {.message = "the one installed is too old"};
    CirLibrary *library = cir_library_open("openal", 1, &cause);
    if (library == NULL || !load_functions(al, library)) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "sound needs OpenAL Soft; install the package 'libopenal1' (%s)",
                        cause.message);
    }

    al->is_loaded = true;
    return true;
}
