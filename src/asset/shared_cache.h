// asset/shared_cache.h: the address of a cache that several machines or projects share.
//
// It is in the environment, so that it reaches the compiler of every command, tool and native game.
#pragma once

#include "base/path.h"
#include "cirrate/error.h"

#define CIR_SHARED_CACHE_VARIABLE "CIRRATE_CACHE"

// If this is set, only the files whose paths start with it are shared.
#define CIR_SHARED_PREFIX_VARIABLE "CIRRATE_CACHE_ONLY"

// NULL if there is no shared cache.
const char *cir_shared_cache_address(void);

// Anything else is a folder.
bool cir_shared_cache_is_url(const char *address);

// Accepts a folder, an HTTP or HTTPS URL, and "" for no cache.
bool cir_shared_cache_check(const char *address, CirError *error);

// The address without any name and password, for a message.
CirPath cir_shared_cache_describe(const char *address);

// For the compilers that start from now on. NULL changes nothing. Call it before any thread starts.
void cir_shared_cache_choose(const char *address);
