// app/served/fetch.h: gets files from a file server, and keeps them for the next run.
//
// Threads: any.
#pragma once

#include "app/socket/client.h"
#include "base/path.h"

// Fails, saying why, unless the server answers, takes the token and is of this version.
bool cir_served_greet(const CirClient *server, CirError *error);

// Gives where a file of blocks lies under `cache`, having fetched it unless it is there. If that
// fails there is no such file, which whoever loads it finds out.
CirPath cir_served_fetch(const CirClient *server, const char *cache, const char *name,
                         bool is_forced);
