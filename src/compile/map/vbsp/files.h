// compile/map/vbsp/files.h: the files that a Source map names: in its own zip, or else near it.
//
// That zip is read here and not mounted, because Valve's tools pack it with LZMA, which PhysFS
// cannot unpack from a zip.
#pragma once

#include "base/map.h"
#include "compile/job.h"
#include "compile/zip/directory.h"

typedef struct CirVbspFiles {
    CirCompileJob *job;
    CirZip zip;
    CirMap entries; // The offset of each in the zip's directory, by its path in lower case.
} CirVbspFiles;

typedef struct CirVbspFile {
    CirSource source; // Its bytes are NULL if there is no such file, and else end in a zero.
    bool is_embedded;
} CirVbspFile;

// Close it even after a failure.
bool cir_vbsp_files_open(CirVbspFiles *files, CirCompileJob *job, const uint8_t *zip, size_t size);
void cir_vbsp_files_close(CirVbspFiles *files);

// `path` is in any letter case, with either slash. Fails if the zip is corrupt.
bool cir_vbsp_files_read(const CirVbspFiles *files, const char *path, CirVbspFile *file);
