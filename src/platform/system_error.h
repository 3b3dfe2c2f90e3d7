// platform/system_error.h: turns `errno` into an error. For this folder only.
#pragma once

#include "cirrate/error.h"

// Gives false, after filling `error` with "cannot ACTION: the cause". `path` may be NULL.
bool cir_fail_with_errno(CirError *error, const char *path, const char *action);
