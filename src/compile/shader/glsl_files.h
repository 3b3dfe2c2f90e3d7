// compile/shader/glsl_files.h: the files of one program, and how `#include` finds them.
#pragma once

#include "compile/job.h"

#include <shaderc/shaderc.h>

enum {
    CIR_GLSL_MAX_INCLUDE_DEPTH = 64
};

typedef struct CirGlslFile {
    CirSource source; // Every line ends in one "\n", the last included.
    bool is_once;     // Had `#pragma once`, which is blanked out since glslang lacks it.
    bool was_included;
    struct CirGlslFile *next;
} CirGlslFile;

// Everything here lives in the job's arena.
typedef struct CirGlslFiles {
    CirCompileJob *job;
    CirGlslFile *main; // The others follow it.
    const char *hook;  // The path that `#include <HOOK>` stands for, or NULL.
    const CirGlslFile *open[CIR_GLSL_MAX_INCLUDE_DEPTH];

    // Why the first include that failed did so. Only glslang knows its line.
    CirError include_error;
    bool was_reported; // An included file could not be read, and the job has been told.
    shaderc_include_result refusal;
} CirGlslFiles;

// Reads the main file. `hook` may be NULL.
bool cir_glsl_files_open(CirGlslFiles *files, CirCompileJob *job, const char *path,
                         const char *hook);

// Has shaderc take its includes from `files`. Call it before each run of the preprocessor.
void cir_glsl_files_serve(CirGlslFiles *files, shaderc_compile_options_t options);

// The file whose path is the first `length` bytes of `path`, or NULL.
const CirGlslFile *cir_glsl_files_find(const CirGlslFiles *files, const char *path, size_t length);

// Where a directive such as "version" is first used: points past its name, or is NULL.
const char *cir_glsl_find_directive(const char *text, const char *name);

// The position of the `length` bytes of `word` in a line; of the line's first word if it has none.
CirPosition cir_glsl_position(const CirGlslFile *file, uint32_t line, const char *word,
                              size_t length);

bool cir_glsl_is_word_character(char character);

// True for a name that GLSL allows a variable or a macro to have.
bool cir_glsl_is_identifier(const char *text, size_t length);
