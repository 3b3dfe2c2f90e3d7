#include "net/link/sodium.h"

#include <sodium/version.h>

#include "platform/library.h"

// The number in the library's file name, which rose with version 1.0.19.
enum {
    FILE_VERSION = SODIUM_LIBRARY_VERSION_MAJOR >= 26 ? 26 : 23
};

#define LOOK_UP(name, symbol) is_whole &= CIR_LIBRARY_BIND(library, sodium->name, #symbol);

static bool look_up_functions(CirSodium *sodium, CirLibrary *library)
{
    bool is_whole = true;
    CIR_SODIUM_FUNCTIONS(LOOK_UP)
    return is_whole;
}

bool cir_sodium_load(CirSodium *sodium, CirError *error)
{
    CirError cause = {.message = "the one installed does not start"};
    CirLibrary *library = cir_library_open("sodium", FILE_VERSION, &cause);
    if (library == NULL || !look_up_functions(sodium, library) || sodium->start() < 0) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                        "network play needs libsodium; install the package 'libsodium%d' (%s)",
                        FILE_VERSION, cause.message);
    }
    return true;
}
