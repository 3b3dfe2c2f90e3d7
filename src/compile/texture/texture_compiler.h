// compile/texture/texture_compiler.h: compiles image files, and the images inside other files.
#pragma once

#include "compile/job.h"
#include "compile/texture/import.h"

extern const CirCompiler cir_texture_compiler;
extern const CirCompiler cir_view_texture_compiler;

// What the options in the job's name ask for.
bool cir_texture_read_usage(CirCompileJob *job, CirTextureUsage *usage);

// The `inspect` of any compiler of textures.
void cir_texture_inspect(const void *data, CirBuffer *json);

// Emits an image that is embedded in the job's file as `part`, such as "image/2/color". Its name is
// cir_job_part_name(job, part). `settings` may be NULL. A failure is not reported but left in
// `error`, with `source.path` as its file. Threads: also from inside cir_jobs_for.
bool cir_texture_compile_part(CirCompileJob *job, const char *part, CirSource source,
                              CirTextureUsage usage, const CirTextureSettings *settings,
                              CirError *error);

// The name of the texture that an image file of the project gives for a usage, by way of
// cir_job_resolve: a missing file is a warning at `named_at`, and still has a name.
bool cir_texture_resolve(CirCompileJob *job, const char *path, CirTextureUsage usage,
                         CirPosition named_at, CirName *name);
