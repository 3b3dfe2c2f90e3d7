#include "compile/shared/store.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

#include "asset/shared_cache.h"
#include "base/name.h"
#include "compile/shared/envelope.h"
#include "compile/shared/http.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/thread.h"

// A store that never quite stalls could still make a build of many files take hours.
#define FAIR_SECONDS 0.5
#define FAIR_BYTES_A_SECOND 250e3

enum {
    MOST_SLOW_ANSWERS_IN_A_ROW = 8
};

enum {
    HTTP_OK = 200,
    HTTP_FIRST_REDIRECT = 300,
    HTTP_NOT_FOUND = 404,
    HTTP_TOO_LARGE = 413,
};

struct CirStore {
    CirHeap *heap;
    CirDiagnostics *diagnostics;
    CirPath address; // With no `/` at its end.
    bool is_server;

    atomic_bool has_warned;
    atomic_bool is_down;
    atomic_bool is_read_only;
    atomic_uint slow_count;

    CirMutex mutex; // Guards the making of `http`.
    CirHttp *http;
};

CirStore *cir_store_create(CirHeap *heap, const char *address, CirDiagnostics *diagnostics)
{
    CirStore *store = cir_heap_allocate(heap, sizeof *store);
    if (store == NULL) {
        return NULL;
    }

    size_t length = strlen(address);
    while (length > 0 && address[length - 1] == '/') {
        length--;
    }

    *store = (CirStore){heap, diagnostics, cir_path_format("%.*s", (int)length, address),
                        .is_server = cir_shared_cache_is_url(address)};
    cir_mutex_init(&store->mutex);
    return store;
}

void cir_store_destroy(CirStore *store)
{
    if (store != NULL) {
        cir_http_destroy(store->http);
        cir_mutex_free(&store->mutex);
        cir_heap_free(store->heap, store);
    }
}

uint64_t cir_store_id(const CirStore *store)
{
    return cir_name_hash(store->address.text) | 1U;
}

bool cir_store_can_get(const CirStore *store)
{
    return !atomic_load(&store->is_down);
}

bool cir_store_can_put(const CirStore *store)
{
    return cir_store_can_get(store) && !atomic_load(&store->is_read_only);
}

static void warn_once(CirStore *store, const char *trouble, const char *outcome)
{
    if (!atomic_exchange(&store->has_warned, true) && store->diagnostics != NULL) {
        cir_warn(store->diagnostics, CIR_ERROR_SYSTEM, CIR_NOWHERE, "the shared cache %s %s; %s",
                 cir_shared_cache_describe(store->address.text).text, trouble, outcome);
    }
}

static void give_up(CirStore *store, const char *cause)
{
    atomic_store(&store->is_down, true);
    warn_once(store, cir_path_format("cannot be used (%s)", cause).text, "compiling here instead");
}

static void stop_putting(CirStore *store, const char *cause)
{
    atomic_store(&store->is_read_only, true);
    warn_once(store, cir_path_format("takes no results (%s)", cause).text, "only reading from it");
}

void cir_store_report_damage(CirStore *store)
{
    warn_once(store, "gave wrong bytes", "compiling those files here instead");
}

static void judge_speed(CirStore *store, double started_at, size_t size)
{
    const double allowed = FAIR_SECONDS + (double)size / FAIR_BYTES_A_SECOND;
    if (cir_clock_seconds() - started_at <= allowed) {
        atomic_store(&store->slow_count, 0);
    } else if (atomic_fetch_add(&store->slow_count, 1) + 1 >= MOST_SLOW_ANSWERS_IN_A_ROW) {
        give_up(store, "it is too slow");
    }
}

static CirPath locate(const CirStore *store, CirStoreName name)
{
    return cir_path_format("%s/ac/%016" PRIx64 "%016" PRIx64 "%016" PRIx64 "%016" PRIx64,
                           store->address.text, name.words[0], name.words[1], name.words[2],
                           name.words[3]);
}

// libcurl takes tens of milliseconds to load, which a build with nothing to do should not pay.
static CirHttp *client_of(CirStore *store, CirError *error)
{
    cir_mutex_lock(&store->mutex);
    if (store->http == NULL && cir_shared_cache_check(store->address.text, error)) {
        store->http = cir_http_create(store->heap, error);
    }
    CirHttp *http = store->http;
    cir_mutex_unlock(&store->mutex);
    return http;
}

static CirPath describe_status(uint32_t status)
{
    return cir_path_format("it answered with HTTP status %u", status);
}

static bool download(CirStore *store, const char *url, size_t most_bytes, CirBuffer *envelope)
{
    CirError error;
    CirHttp *http = client_of(store, &error);
    const uint32_t status =
        http == NULL ? 0 : cir_http_get(http, url, most_bytes, envelope, &error);

    if (status != HTTP_OK && status != HTTP_NOT_FOUND) {
        give_up(store, status == 0 ? error.message : describe_status(status).text);
    }
    return status == HTTP_OK;
}

static bool upload(CirStore *store, const char *url, const CirBuffer *envelope)
{
    CirError error;
    CirHttp *http = client_of(store, &error);
    const uint32_t status = http == NULL ? 0 : cir_http_put(http, url, envelope, &error);
    const bool is_taken = status >= HTTP_OK && status < HTTP_FIRST_REDIRECT;

    if (status == 0) {
        give_up(store, error.message);
    } else if (status == HTTP_TOO_LARGE) {
        warn_once(store, "refuses large results", "raise the server's limit on an upload's size");
    } else if (!is_taken) {
        stop_putting(store, describe_status(status).text);
    }
    return is_taken;
}

static bool read_from_folder(CirStore *store, const char *path, size_t most_bytes,
                             CirBuffer *envelope)
{
    const CirFileInfo info = cir_file_info(path);
    if (info.kind != CIR_FILE_REGULAR || info.size > most_bytes) {
        return false;
    }

    // Whoever trims the folder may have just removed it.
    CirError error;
    const bool was_read = cir_file_read(path, envelope, &error);
    if (!was_read && error.code != CIR_ERROR_NOT_FOUND) {
        give_up(store, error.message);
    }
    return was_read;
}

static bool write_to_folder(CirStore *store, const char *path, const CirBuffer *envelope)
{
    CirError error;
    const bool is_written = cir_file_write(path, envelope->bytes, envelope->size, NULL) ||
                            (cir_folder_make(cir_path_folder(path).text, &error) &&
                             cir_file_write(path, envelope->bytes, envelope->size, &error));
    if (!is_written) {
        stop_putting(store, error.message);
    }
    return is_written;
}

bool cir_store_get(CirStore *store, CirStoreName name, size_t most_bytes, CirBuffer *contents)
{
    if (!cir_store_can_get(store)) {
        return false;
    }

    const CirPath location = locate(store, name);
    const double started_at = cir_clock_seconds();
    CirBuffer envelope = {.heap = store->heap};
    const bool exists = store->is_server
                            ? download(store, location.text, most_bytes, &envelope)
                            : read_from_folder(store, location.text, most_bytes, &envelope);
    judge_speed(store, started_at, envelope.size);

    const bool is_open = exists && cir_envelope_open(&envelope, most_bytes, contents);
    if (exists && !is_open) {
        cir_store_report_damage(store);
    }
    cir_buffer_free(&envelope);
    return is_open;
}

bool cir_store_put(CirStore *store, CirStoreName name, const CirBuffer *contents)
{
    CirBuffer envelope = {.heap = store->heap};
    bool is_stored = false;

    if (cir_store_can_put(store) && cir_envelope_seal(contents, &envelope)) {
        const CirPath location = locate(store, name);
        const double started_at = cir_clock_seconds();
        is_stored = store->is_server ? upload(store, location.text, &envelope)
                                     : write_to_folder(store, location.text, &envelope);
        judge_speed(store, started_at, envelope.size);
    }
    cir_buffer_free(&envelope);
    return is_stored;
}
