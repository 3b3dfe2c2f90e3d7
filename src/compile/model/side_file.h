// compile/model/side_file.h: finds the files that a model names: buffers, materials and images.
#pragma once

#include "compile/job.h"

// Looks for `written` as exporters really write paths: relative to the model, in any letter case,
// with either slash, or as it was on the artist's machine while the file now lies beside the model
// or in a folder of textures. Gives its path in the project, or NULL.
const char *cir_side_file_find(CirCompileJob *job, const char *written);

// Where the file ought to be, for one that was not found.
CirPath cir_side_file_expected(const CirCompileJob *job, const char *written);

// Decodes the percent escapes of a URI, and drops a `file://` in front. A `+` stays as it is.
CirPath cir_uri_to_path(const char *uri);
