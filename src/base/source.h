// base/source.h: the bytes of a file that a person or a tool wrote, and the faults common to all.
#pragma once

#include "cirrate/error.h"

typedef struct CirSource {
    const char *path;
    const char *bytes;
    size_t size;
} CirSource;

// Fails if the file is a Git LFS pointer in place of the real one.
bool cir_source_check_present(const CirSource *source, CirError *error);

// Steps over a byte-order mark. Fails, naming the cause, on an LFS pointer, on anything but UTF-8,
// and on the markers of a merge conflict.
bool cir_source_open_text(CirSource *source, CirError *error);

// The line and column of a byte. Columns count characters.
CirPosition cir_source_position(const CirSource *source, size_t offset);

// Writes `?` over each byte that is no part of a UTF-8 character.
void cir_text_replace_broken(char *text, size_t length);

// False for the second and later bytes of a UTF-8 character.
static inline bool cir_byte_starts_character(char byte)
{
    return ((uint8_t)byte & 0xC0) != 0x80;
}
