// audio/samples/sndfile.h: libsndfile, which is loaded only when a file is first decoded.
#pragma once

#include <sndfile.h>

#include "cirrate/error.h"

// Named without their prefix, `sf_`.
#define CIR_SNDFILE_FUNCTIONS(FUNCTION)                                                            \
    FUNCTION(close)                                                                                \
    FUNCTION(command)                                                                              \
    FUNCTION(error)                                                                                \
    FUNCTION(open_virtual)                                                                         \
    FUNCTION(readf_float)                                                                          \
    FUNCTION(seek)                                                                                 \
    FUNCTION(writef_short)

#define CIR_SNDFILE_MEMBER(name) __typeof__(sf_##name) *name;

typedef struct CirSndfile {
    CIR_SNDFILE_FUNCTIONS(CIR_SNDFILE_MEMBER)
} CirSndfile;

bool cir_sndfile_load(CirSndfile *sndfile, CirError *error);

// For a virtual file: where a seek from `position` ends up. Never below 0.
sf_count_t cir_sndfile_seek_target(sf_count_t position, sf_count_t size, sf_count_t offset,
                                   int whence);
