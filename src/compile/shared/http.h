// compile/shared/http.h: GET and PUT, by libcurl, over connections that stay open. Threads: any.
#pragma once

#include "base/buffer.h"
#include "cirrate/error.h"

typedef struct CirHttp CirHttp;

// Loads libcurl.
CirHttp *cir_http_create(CirHeap *heap, CirError *error);

// Accepts NULL.
void cir_http_destroy(CirHttp *http);

// These two give the status of the answer; or 0, and an error, if the server cannot be reached,
// stalls, or sends more than `most_bytes`. They follow no redirect.
uint32_t cir_http_get(CirHttp *http, const char *url, size_t most_bytes, CirBuffer *body,
                      CirError *error);
uint32_t cir_http_put(CirHttp *http, const char *url, const CirBuffer *body, CirError *error);
