#include "compile/driver/dependency.h"

#include <string.h>

#include "asset/block.h"
#include "base/name.h"

static const CirField dependency_fields[] = {
    {CIR_FIELD(CirDependency, path, &cir_type_text)},
    {CIR_FIELD(CirDependency, answer, &cir_type_hash)},
    {CIR_FIELD(CirDependency, stamp, &cir_type_hash)},
    {CIR_FIELD(CirDependency, question, &cir_type_uint)},
};
const CirType cir_type_dependency = {CIR_STRUCT("dependency", CirDependency, dependency_fields)};

uint64_t cir_answer_for_bytes(const void *bytes, size_t size)
{
    return cir_hash(bytes, size) | 2U;
}

uint64_t cir_answer_for_listing(CirListing listing)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < listing.count; i++) {
        const CirFolderEntry *entry = &listing.entries[i];
        hash = cir_hash_more(hash + entry->kind, entry->name, strlen(entry->name));
    }
    return hash;
}

static bool contents_hold(const CirSourceView *view, const CirDependency *dependency,
                          uint64_t *stamp)
{
    const char *path = cir_text(&dependency->path);
    const CirFound found = cir_sources_probe(view, path);
    *stamp = found.stamp;

    if (found.layer == NULL || dependency->answer == CIR_ANSWER_ABSENT) {
        return found.layer == NULL && dependency->answer == CIR_ANSWER_ABSENT;
    }
    if (found.stamp != 0 && found.stamp == dependency->stamp) {
        return true;
    }

    CirBuffer bytes = {.heap = view->sources->heap};
    const bool holds =
        cir_sources_read(found, path, &bytes, NULL) &&
        cir_answer_for_bytes(cir_buffer_text(&bytes), bytes.size) == dependency->answer;
    cir_buffer_free(&bytes);
    return holds;
}

static bool listing_holds(const CirSourceView *view, const CirDependency *dependency)
{
    CirArena arena = {.heap = view->sources->heap};
    CirListing listing;
    const bool holds = cir_sources_list(view, &arena, cir_text(&dependency->path), &listing) &&
                       cir_answer_for_listing(listing) == dependency->answer;
    cir_arena_free(&arena);
    return holds;
}

bool cir_dependency_holds(const CirSourceView *view, const CirDependency *dependency,
                          uint64_t *stamp)
{
    const char *path = cir_text(&dependency->path);
    *stamp = 0;

    switch (dependency->question) {
    case CIR_ASKED_CONTENTS:
        return contents_hold(view, dependency, stamp);
    case CIR_ASKED_EXISTENCE:
        return (cir_sources_probe(view, path).layer != NULL) == dependency->answer;
    case CIR_ASKED_MATCH:
        return cir_name_hash(cir_sources_match(view, path).text) == dependency->answer;
    case CIR_ASKED_LISTING:
        return listing_holds(view, dependency);
    case CIR_ASKED_DEPTH:
        return cir_sources_depth(view, path) == dependency->answer;
    case CIR_ASKED_THIS_MACHINE:
        return true;
    default:
        return false;
    }
}
