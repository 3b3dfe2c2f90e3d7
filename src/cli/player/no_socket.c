// The player that ships is linked with these in place of their namesakes (see cmake/player.cmake),
// so the linker leaves out the code that listens and the code that calls a file server.
#include "app/served/stand_in.h"
#include "app/socket/server.h"

// NOLINTBEGIN(*reserved*,readability-identifier-naming): the linker's names.
__typeof__(cir_server_start) __wrap_cir_server_start;
__typeof__(cir_stand_in_describe) __wrap_cir_stand_in_describe;

CirServer *__wrap_cir_server_start(const char *address, CirError *error)
{
    (void)address;
    cir_error_set(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                  "this game has no socket for --port-file; pack it with --development");
    return NULL;
}

bool __wrap_cir_stand_in_describe(CirArena *arena, CirAssetsDesc *desc, CirError *error)
{
    (void)arena;
    (void)desc;
    (void)error;
    return true;
}
// NOLINTEND(*reserved*,readability-identifier-naming)
