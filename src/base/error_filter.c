#include "base/error_filter.h"

#include "base/name.h"

#include <string.h>

uint64_t cir_error_hash(const CirError *error)
{
    uint64_t hash = cir_hash(&error->place, sizeof error->place);
    hash = cir_hash_more(hash, error->path, strlen(error->path));
    return cir_hash_more(hash, error->message, strlen(error->message)) | 1U;
}

static uint64_t hash_cause(const CirError *error)
{
    static const char numerals[] = "0123456789.-+";

    uint64_t hash = cir_hash_more(error->place.line, error->path, strlen(error->path));
    for (const char *at = error->message; error->place.line == 0 && *at != '\0';) {
        const size_t length = strcspn(at, numerals);
        hash = cir_hash_more(hash, at, length);
        at += length + strspn(at + length, numerals);
    }
    return hash | 1U;
}

static uint64_t key_of(CirSameness sameness, const CirError *error)
{
    return sameness == CIR_SAME_TEXT ? cir_error_hash(error) : hash_cause(error);
}

bool cir_error_is_new(CirMap *seen, CirSameness sameness, const CirError *error)
{
    const uint64_t key = key_of(sameness, error);
    if (cir_map_find(seen, key) != NULL) {
        return false;
    }

    cir_map_put(seen, key, (CirMapValue){0});
    return true;
}

bool cir_diagnostics_is_due(CirDiagnostics *diagnostics, CirMap *seen, CirSameness sameness,
                            const CirError *error)
{
    if (!diagnostics->holds_back) {
        return cir_error_is_new(seen, sameness, error);
    }

    diagnostics->has_held_back |= cir_map_find(seen, key_of(sameness, error)) == NULL;
    return false;
}

void cir_diagnostics_add_once(CirDiagnostics *diagnostics, CirMap *seen, CirSameness sameness,
                              const CirError *error)
{
    if (cir_diagnostics_is_due(diagnostics, seen, sameness, error)) {
        cir_diagnostics_add(diagnostics, error);
    }
}
