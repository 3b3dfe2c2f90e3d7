// platform/library_needs.h: which shared libraries a file needs, and where the system keeps them.
//
// A library's *name* is the one that programs ask for, such as "libz.so.1". Threads: any.
#pragma once

#include "platform/files.h"

// The names that a program or a library lists, from 0 on, and then NULL. They lie in the mapping.
const char *cir_library_need(CirMapping file, uint32_t index);

// Whether this is the name in the library's own header. One that was loaded by its path is given
// only to those that ask for that name.
bool cir_library_calls_itself(CirMapping file, const char *name);

// Finds a library as the system's loader does, by loading it. It then stays loaded.
bool cir_library_locate(const char *name, CirPath *path);

// True for the C and C++ runtimes, which every system has and which its drivers depend on.
bool cir_library_is_runtime(const char *name);
