// compile/driver/archive.h: reads the files in a zip. Threads: any, once opened.
#pragma once

#include "platform/files.h"

typedef struct CirArchive {
    CirMapping mapping;
    uint64_t stamp;
    char name[32]; // PhysFS has one tree for the whole process, and this is our folder in it.
} CirArchive;

// It must stay at its address. Close it whether or not this succeeds.
bool cir_archive_open(CirArchive *archive, const char *path, CirError *error);

// Accepts a zeroed archive.
void cir_archive_close(CirArchive *archive);

static inline bool cir_archive_is_open(const CirArchive *archive)
{
    return archive->name[0] != '\0';
}

CirFileKind cir_archive_kind(const CirArchive *archive, const char *path);

bool cir_archive_read(const CirArchive *archive, const char *path, CirBuffer *bytes,
                      CirError *error);

// In no order, and empty if there is no such folder. False only when memory runs out.
bool cir_archive_list(const CirArchive *archive, CirArena *arena, const char *folder,
                      CirListing *listing);
