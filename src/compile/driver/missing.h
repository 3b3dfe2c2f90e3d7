// compile/driver/missing.h: what to do about a path that names no file.
#pragma once

#include "compile/driver/sources.h"

// A `core/` path may leave out its extension. Gives the file that `path` stands for, which is
// `path` itself unless it is such a one. `type`, which may be NULL, chooses among several.
CirPath cir_path_complete(const CirSourceView *view, const CirRegistry *registry,
                          const CirResourceType *type, const char *path);

// Says that the file is missing, and what may have been meant. The error's position is `named_at`,
// or else the missing file itself. Only files of `type` are suggested, unless that is NULL.
CirError cir_explain_missing(const CirSourceView *view, const CirResourceType *type,
                             const char *path, CirPosition named_at);

// True if the path holds a control character, as one does that was typed with single backslashes.
bool cir_path_has_control(const char *path);

// Appends `.a, .b or .c`.
void cir_describe_extensions(CirBuffer *text, const char *const *extensions);
