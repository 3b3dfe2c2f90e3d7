// compile/zip/directory.h: the list of files at the end of a zip that is in memory.
//
//     CirZipEntry entry;
//     for (size_t at = zip.directory; cir_zip_read_entry(&zip, at, &entry); at = entry.next) { ...
//     }
//
// Zip64, which is for 4 GiB and more, is not read.
#pragma once

#include "cirrate/types.h"

typedef struct CirZip {
    const uint8_t *bytes;
    size_t size;
    size_t directory; // The offset of the first entry.
    uint32_t entry_count;
} CirZip;

typedef struct CirZipEntry {
    const char *path; // With no zero byte after it.
    uint32_t path_length;
    uint32_t method;
    uint32_t checksum; // The CRC-32 of the file once it is unpacked.
    uint32_t size;
    uint32_t packed_size;
    size_t header; // The offset of the file's own header.
    size_t next;   // That of the next entry.
} CirZipEntry;

// Borrows the bytes. False if they have no directory.
bool cir_zip_open(CirZip *zip, const void *bytes, size_t size);

// False if there is no whole entry at that offset.
bool cir_zip_read_entry(const CirZip *zip, size_t at, CirZipEntry *entry);

// The entry's `packed_size` bytes, or NULL if they are not where it says.
const uint8_t *cir_zip_packed_bytes(const CirZip *zip, const CirZipEntry *entry);
