// platform/library_file.h: what can be told of a shared library's file without loading it.
//
// Threads: any.
#pragma once

#include "cirrate/error.h"

// Fails unless the bytes, which are aligned to 8, are a shared library that is all there. Loading
// one that is cut off would end the process.
bool cir_library_check_whole(const char *path, const void *bytes, size_t size, CirError *error);

// Points to where `text` first occurs in the bytes, or is NULL.
const char *cir_library_find_text(const void *bytes, size_t size, const char *text);

// Whether some process, such as a linker, has the file open for writing. False where the file
// system cannot tell.
bool cir_library_is_being_written(const char *path);
