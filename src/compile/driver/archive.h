// compile/driver/archive.h: reads the files in a zip or a pk3, by paths in any letter case.
// Threads: any, once opened.
#pragma once

#include "platform/files.h"

typedef struct CirArchive CirArchive;

// Reads only the archive's table of contents.
CirArchive *cir_archive_open(CirHeap *heap, const char *path, CirError *error);

// Accepts NULL.
void cir_archive_close(CirArchive *archive);

// Differs once the archive's file has been written, as in CirFileInfo.
uint64_t cir_archive_stamp(const CirArchive *archive);

// The path of a file as the archive spells it, or NULL. It lasts as long as the archive.
const char *cir_archive_find(CirArchive *archive, const char *path);

bool cir_archive_read(CirArchive *archive, const char *path, CirBuffer *bytes, CirError *error);

// In no order, and empty if there is no such folder. False only when memory runs out.
bool cir_archive_list(CirArchive *archive, CirArena *arena, const char *folder,
                      CirListing *listing);
