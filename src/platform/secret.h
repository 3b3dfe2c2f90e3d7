// platform/secret.h: values that no other user of the machine may guess or read. Threads: any.
#pragma once

#include "cirrate/error.h"

// Fills `size` bytes, at most 256, from the system's random source.
bool cir_secret_make(void *bytes, size_t size, CirError *error);

// As cir_file_write, but only this user can ever read the file. A link is replaced, not followed.
bool cir_secret_write_file(const char *path, const void *bytes, size_t size, CirError *error);
