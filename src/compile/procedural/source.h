// compile/procedural/source.h: a .procedural file as it is typed, with all that it extends.
#pragma once

#include "compile/job.h"
#include "compile/shader/shader_source.h"

#define CIR_PROCEDURAL_EXTENSION ".procedural"

typedef struct CirProceduralSource {
    CirWord extend;
    CirHookSource pattern;
    uint32_t size;
    float extent;
    float depth;
    uint32_t seed;
    CirParameterSources parameters;
} CirProceduralSource;

// Each error is the same whichever job meets it, so it is shown only once.
bool cir_procedural_read_source(CirCompileJob *job, const char *path, CirProceduralSource *source);

// The name of the file that a key names as a whole. If it may be missing, that is only a warning.
bool cir_procedural_resolve(CirCompileJob *job, const char *typed_in, CirWord typed,
                            bool may_be_missing, CirName *name);

// The file behind the name of a texture. Empty if it is missing or is no .procedural file.
CirPath cir_procedural_file_of(CirCompileJob *job, CirName texture);
