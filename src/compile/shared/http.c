#include "compile/shared/http.h"

#include <curl/curl.h>

#include "base/array.h"
#include "platform/library.h"
#include "platform/thread.h"

// A transfer that stays below this speed for this long is given up.
#define PATIENCE_SECONDS 3L
#define LEAST_BYTES_A_SECOND (32L * 1024)

enum {
    MOST_BYTES_IN_ANSWER_TO_PUT = 1 << 20
};

#define CURL_FUNCTIONS(FUNCTION)                                                                   \
    FUNCTION(easy_cleanup)                                                                         \
    FUNCTION(easy_getinfo)                                                                         \
    FUNCTION(easy_init)                                                                            \
    FUNCTION(easy_perform)                                                                         \
    FUNCTION(easy_reset)                                                                           \
    FUNCTION(easy_setopt)                                                                          \
    FUNCTION(easy_strerror)                                                                        \
    FUNCTION(global_init)                                                                          \
    FUNCTION(slist_append)                                                                         \
    FUNCTION(slist_free_all)

#define MEMBER(name) __typeof__(curl_##name) *name;
#define BIND(name) is_whole &= CIR_LIBRARY_BIND(library, curl->name, "curl_" #name);

typedef struct Curl {
    CURL_FUNCTIONS(MEMBER)
} Curl;

struct CirHttp {
    CirHeap *heap;
    Curl curl;
    struct curl_slist *put_headers;

    CirMutex mutex;         // Guards `idle`.
    CIR_ARRAY(CURL *) idle; // Each keeps its connection.
};

typedef struct Download {
    CirBuffer *body;
    size_t most_bytes;
} Download;

static bool load(Curl *curl, CirError *error)
{
    CirError cause = {0};
    CirLibrary *library = cir_library_open("curl", 4, &cause);
    if (library == NULL) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "install the package 'libcurl4' (%s)",
                        cause.message);
    }

    bool is_whole = true;
    CURL_FUNCTIONS(BIND)
    return (is_whole && curl->global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK) ||
           cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                    "libcurl would not start; update the package 'libcurl4'");
}

CirHttp *cir_http_create(CirHeap *heap, CirError *error)
{
    Curl curl;
    if (!load(&curl, error)) {
        return NULL;
    }

    CirHttp *http = cir_heap_allocate(heap, sizeof *http);
    if (http == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *http =
        (CirHttp){heap, curl, curl.slist_append(NULL, "Content-Type: application/octet-stream")};
    cir_mutex_init(&http->mutex);
    return http;
}

void cir_http_destroy(CirHttp *http)
{
    if (http == NULL) {
        return;
    }

    for (uint32_t i = 0; i < http->idle.count; i++) {
        http->curl.easy_cleanup(http->idle.items[i]);
    }
    http->curl.slist_free_all(http->put_headers);
    CIR_ARRAY_FREE(http->heap, http->idle);
    cir_mutex_free(&http->mutex);
    cir_heap_free(http->heap, http);
}

static CURL *take_handle(CirHttp *http)
{
    cir_mutex_lock(&http->mutex);
    CURL *handle = http->idle.count == 0 ? NULL : http->idle.items[--http->idle.count];
    cir_mutex_unlock(&http->mutex);
    return handle != NULL ? handle : http->curl.easy_init();
}

static void return_handle(CirHttp *http, CURL *handle)
{
    http->curl.easy_reset(handle);

    cir_mutex_lock(&http->mutex);
    CURL **kept = CIR_ARRAY_PUSH(http->heap, http->idle);
    if (kept != NULL) {
        *kept = handle;
    } else {
        http->curl.easy_cleanup(handle);
    }
    cir_mutex_unlock(&http->mutex);
}

static size_t receive(const char *bytes, size_t item_size, size_t count, void *context)
{
    const Download *download = context;
    const size_t size = item_size * count;
    if (size > download->most_bytes - download->body->size) {
        return 0;
    }

    cir_buffer_write(download->body, bytes, size);
    return download->body->failed ? 0 : size;
}

static void describe_request(const CirHttp *http, CURL *handle, const char *url,
                             const CirBuffer *upload, Download *download)
{
    const Curl *curl = &http->curl;
    curl->easy_setopt(handle, CURLOPT_URL, url);
    curl->easy_setopt(handle, CURLOPT_USERAGENT, "cirrate");
    curl->easy_setopt(handle, CURLOPT_NETRC, (long)CURL_NETRC_OPTIONAL);
    curl->easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl->easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, PATIENCE_SECONDS);
    curl->easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, PATIENCE_SECONDS);
    curl->easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, LEAST_BYTES_A_SECOND);
    curl->easy_setopt(handle, CURLOPT_WRITEFUNCTION, receive);
    curl->easy_setopt(handle, CURLOPT_WRITEDATA, download);

    if (upload != NULL) {
        curl->easy_setopt(handle, CURLOPT_CUSTOMREQUEST, "PUT");
        curl->easy_setopt(handle, CURLOPT_HTTPHEADER, http->put_headers);
        curl->easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)upload->size);
        curl->easy_setopt(handle, CURLOPT_POSTFIELDS, upload->bytes);
    }
}

static const char *describe_failure(const Curl *curl, CURLcode code)
{
    switch (code) {
    case CURLE_OPERATION_TIMEDOUT:
        return "it is too slow";
    case CURLE_WRITE_ERROR:
        return "its answer is too large";
    default:
        return curl->easy_strerror(code);
    }
}

static uint32_t exchange(CirHttp *http, const char *url, const CirBuffer *upload, Download download,
                         CirError *error)
{
    CURL *handle = take_handle(http);
    if (handle == NULL) {
        (void)cir_fail_memory(error);
        return 0;
    }

    long status = 0;
    describe_request(http, handle, url, upload, &download);
    const CURLcode code = http->curl.easy_perform(handle);
    http->curl.easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    return_handle(http, handle);

    if (code != CURLE_OK || status <= 0) {
        cir_error_set(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "%s",
                      describe_failure(&http->curl, code));
        return 0;
    }
    return (uint32_t)status;
}

uint32_t cir_http_get(CirHttp *http, const char *url, size_t most_bytes, CirBuffer *body,
                      CirError *error)
{
    cir_buffer_clear(body);
    return exchange(http, url, NULL, (Download){body, most_bytes}, error);
}

uint32_t cir_http_put(CirHttp *http, const char *url, const CirBuffer *body, CirError *error)
{
    CirBuffer answer = {.heap = http->heap};
    const uint32_t status =
        exchange(http, url, body, (Download){&answer, MOST_BYTES_IN_ANSWER_TO_PUT}, error);
    cir_buffer_free(&answer);
    return status;
}
