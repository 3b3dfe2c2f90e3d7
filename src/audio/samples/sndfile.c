#include "audio/samples/sndfile.h"

#include "platform/library.h"

#define LOOK_UP(name)                                                                              \
    sndfile->name = (__typeof__(sndfile->name))cir_library_function(library, "sf_" #name);         \
    is_whole &= sndfile->name != NULL;

static bool load_functions(CirSndfile *sndfile, CirLibrary *library)
{
    bool is_whole = true;
    CIR_SNDFILE_FUNCTIONS(LOOK_UP)
    return is_whole;
}

bool cir_sndfile_load(CirSndfile *sndfile, CirError *error)
{
    CirError cause = {.message = "the one installed is too old"};
    CirLibrary *library = cir_library_open("sndfile", 1, &cause);
    return (library != NULL && load_functions(sndfile, library)) ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                    "sound files need libsndfile; install the package 'libsndfile1' (%s)",
                    cause.message);
}

sf_count_t cir_sndfile_seek_target(sf_count_t position, sf_count_t size, sf_count_t offset,
                                   int whence)
{
    sf_count_t origin = 0;
    if (whence == SF_SEEK_CUR) {
        origin = position;
    } else if (whence == SF_SEEK_END) {
        origin = size;
    }

    // The offset may be any number that a file holds.
    sf_count_t target;
    return __builtin_add_overflow(origin, offset, &target) ? size : CIR_MAX(target, 0);
}
