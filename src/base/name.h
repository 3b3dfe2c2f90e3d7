// base/name.h: hashes, and the table that turns a name back into its text.
//
// The table belongs to the process, since a name means the same in every world. Threads: any.
#pragma once

#include "cirrate/error.h"

enum {
    CIR_MADE_NAME_BYTES = 8 << 20
};

uint64_t cir_hash(const void *bytes, size_t size);

// Folds more bytes into a hash.
uint64_t cir_hash_more(uint64_t hash, const void *bytes, size_t size);

// The same value as cir_name, without remembering the text: for looking things up.
CirName cir_name_hash(const char *text);

// As cir_name, for `length` bytes. Fails if another text has the same hash.
bool cir_name_intern(const char *text, size_t length, CirName *name, CirError *error);

// The same, for text that a running game has made. Nothing ever leaves the table, so once such
// texts have taken CIR_MADE_NAME_BYTES of it, a new one fails.
bool cir_name_intern_made(const char *text, CirName *name, CirError *error);

// The text of a name, or NULL if this process has never seen it.
const char *cir_name_find(CirName name);
