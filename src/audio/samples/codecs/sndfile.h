// audio/samples/codecs/sndfile.h: libsndfile, which is loaded only when a file is first decoded.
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
