// compile/job_tools.h: more of compile/job.h, which few compilers need.
#pragma once

#include "compile/job.h"

// Makes an empty folder in the cache, for cir_scratch_folder_remove to remove. One that is left
// behind, because the game quit meanwhile, goes with a later call.
bool cir_job_make_scratch(CirCompileJob *job, CirPath *folder, CirError *error);

// Says that the result follows from something that no file records, such as a program that is not
// installed. It is used, but made again by the next process that wants it. Call this last.
void cir_job_expire(CirCompileJob *job);

// A loose file's paths may leave its folder and come back. Gives the shortest way to the same file.
CirPath cir_job_shorten_path(CirCompileJob *job, const char *path);
