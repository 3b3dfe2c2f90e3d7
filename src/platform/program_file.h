// platform/program_file.h: a program as a file on disk.
#pragma once

#include "cirrate/error.h"

// Lets whoever may read the file run it.
bool cir_program_make_runnable(const char *path, CirError *error);

// Becomes the program that the first argument names. The list is ended by NULL. Returns only if it
// has failed.
bool cir_program_become(const char *const *arguments, CirError *error);
