#include "compile/driver/sharing.h"

#include <string.h>

#include "asset/block_file.h"
#include "base/name.h"

#define MOST_INDEX_BYTES ((size_t)64 << 20)
#define MOST_BLOCKS_BYTES ((size_t)2 << 30)

// Enough for the branches of a team, which differ in what a file includes.
enum {
    RESULTS_KEPT = 8
};

// The unit's own file as it is now, and the index that goes with that.
typedef struct Subject {
    uint64_t contents;
    uint64_t stamp;
    CirStoreName index;
} Subject;

static bool is_shared(const CirUnit *unit)
{
    const CirWorkshop *workshop = unit->workshop;
    return workshop->store != NULL &&
           strncmp(unit->path.text, workshop->shared_prefix, strlen(workshop->shared_prefix)) == 0;
}

// Unlike a slot, this says nothing of where the project is. Servers spread their files over folders
// by the first digits, so those depend on all the rest.
static CirStoreName name_entry(const CirUnit *unit, const char *kind, uint64_t version)
{
    const uint64_t facts[] = {cir_name_hash(kind), unit->name, cir_name_hash(unit->path.text),
                              unit->cache->roots->is_loose};
    CirStoreName name = {{0, unit->cache->compiler, cir_hash(facts, sizeof facts), version}};
    name.words[0] = cir_hash(name.words, sizeof name.words);
    return name;
}

static CirStoreName name_blocks(const CirUnit *unit, const CirResult *result)
{
    const size_t size = result->checksums.count * sizeof(uint64_t);
    return name_entry(unit, "blocks",
                      cir_hash_more(result->key, CIR_ITEMS(result->checksums), size));
}

static bool read_subject(const CirUnit *unit, Subject *subject)
{
    const CirFound found = cir_sources_probe(&unit->view, unit->path.text);
    CirBuffer bytes = {.heap = unit->workshop->heap};
    const bool was_read =
        found.layer != NULL && cir_sources_read(found, unit->path.text, &bytes, NULL);

    const uint64_t contents = cir_answer_for_bytes(cir_buffer_text(&bytes), bytes.size);
    *subject = (Subject){contents, found.stamp, name_entry(unit, "index", contents)};
    cir_buffer_free(&bytes);
    return was_read;
}

// An index has a hash of its name in place of the compiler's, so that it cannot pass for another.
static const CirRecord *get_index(const CirUnit *unit, CirStoreName name, CirBuffer *storage)
{
    CirStore *store = unit->workshop->store;
    if (!cir_store_get(store, name, MOST_INDEX_BYTES, storage)) {
        return NULL;
    }

    const CirRecord *index = cir_cache_record_open(storage);
    if (index == NULL || index->compiler != name.words[0]) {
        cir_store_report_damage(store);
        return NULL;
    }
    return index;
}

static bool blocks_fit(const CirUnit *unit, const CirResult *result, const CirBuffer *blocks)
{
    const CirWorkshop *workshop = unit->workshop;
    CirBlockFile file;
    bool fits = cir_block_file_copy(&file, workshop->heap, workshop->registry, blocks->bytes,
                                    blocks->size, NULL) &&
                file.blocks.count == result->outputs.count &&
                file.blocks.count == result->checksums.count;

    for (uint32_t i = 0; fits && i < file.blocks.count; i++) {
        fits = file.blocks.items[i].name == CIR_ITEMS(result->outputs)[i].name &&
               file.blocks.items[i].checksum == CIR_ITEMS(result->checksums)[i];
    }
    cir_block_file_free(&file);
    return fits;
}

// Another machine's stamps mean nothing here, so each is replaced, in the unit's own copy.
static bool holds_here(const CirUnit *unit, const Subject *subject, const CirResult *result)
{
    CirDependency *dependencies = (CirDependency *)CIR_ITEMS(result->dependencies);

    for (uint32_t i = 0; i < result->dependencies.count; i++) {
        CirDependency *dependency = &dependencies[i];
        if (dependency->question == CIR_ASKED_CONTENTS) {
            const bool is_subject = dependency->answer == subject->contents &&
                                    strcmp(cir_text(&dependency->path), unit->path.text) == 0;
            dependency->stamp = is_subject ? subject->stamp : 0;
        }

        uint64_t stamp;
        if (!cir_unit_dependency_holds(unit, dependency, &stamp)) {
            return false;
        }
        dependency->stamp = stamp;
    }
    return true;
}

static bool take_result(CirUnit *unit, const CirResult *result)
{
    CirStore *store = unit->workshop->store;
    CirBuffer blocks = {.heap = unit->workshop->heap};
    bool is_taken = cir_store_get(store, name_blocks(unit, result), MOST_BLOCKS_BYTES, &blocks);

    if (is_taken && !blocks_fit(unit, result, &blocks)) {
        cir_store_report_damage(store);
        is_taken = false;
    }
    if (is_taken) {
        unit->result = cir_result_borrow(result);
        unit->result.shared_with = cir_store_id(store);
        is_taken = cir_unit_store(unit, &blocks, NULL);
    }
    cir_buffer_free(&blocks);
    return is_taken;
}

bool cir_unit_fetch(CirUnit *unit)
{
    Subject subject;
    if (!is_shared(unit) || !cir_store_can_get(unit->workshop->store) ||
        !read_subject(unit, &subject)) {
        return false;
    }

    const CirRecord *index = get_index(unit, subject.index, &unit->record);
    for (uint32_t i = 0; index != NULL && i < index->results.count; i++) {
        const CirResult *result = &CIR_ITEMS(index->results)[i];
        if (holds_here(unit, &subject, result) && take_result(unit, result)) {
            unit->status = CIR_UNIT_CACHED;
            return true;
        }
    }
    return false;
}

static bool can_serve_elsewhere(const CirResult *result)
{
    for (uint32_t i = 0; i < result->dependencies.count; i++) {
        const uint32_t question = CIR_ITEMS(result->dependencies)[i].question;
        if (question == CIR_ASKED_UNREPEATABLE || question == CIR_ASKED_THIS_MACHINE) {
            return false;
        }
    }
    return true;
}

// They are checked, since damage on this disk must not spread.
static bool put_blocks(const CirUnit *unit)
{
    CirBuffer blocks = {.heap = unit->workshop->heap};
    const bool is_put =
        cir_file_read(cir_unit_blocks_path(unit).text, &blocks, NULL) &&
        blocks.size < MOST_BLOCKS_BYTES && blocks_fit(unit, &unit->result, &blocks) &&
        cir_store_put(unit->workshop->store, name_blocks(unit, &unit->result), &blocks);
    cir_buffer_free(&blocks);
    return is_put;
}

static bool put_index(const CirUnit *unit, CirStoreName name, const CirRecord *old)
{
    CirResult results[RESULTS_KEPT] = {cir_result_borrow(&unit->result)};
    uint32_t count = 1;
    for (uint32_t i = 0; old != NULL && i < old->results.count && count < RESULTS_KEPT; i++) {
        const CirResult *earlier = &CIR_ITEMS(old->results)[i];
        if (earlier->key != unit->result.key) {
            results[count++] = cir_result_borrow(earlier);
        }
    }

    CirRecord index = {.compiler = name.words[0]};
    CIR_SET_ITEMS(index.results, results, count);

    CirBuffer bytes = {.heap = unit->workshop->heap};
    const bool is_put = cir_cache_record_write(&index, &bytes, NULL) &&
                        cir_store_put(unit->workshop->store, name, &bytes);
    cir_buffer_free(&bytes);
    return is_put;
}

static bool lists_result(const CirRecord *index, uint64_t key)
{
    for (uint32_t i = 0; index != NULL && i < index->results.count; i++) {
        if (CIR_ITEMS(index->results)[i].key == key) {
            return true;
        }
    }
    return false;
}

void cir_unit_publish(CirUnit *unit)
{
    CirStore *store = unit->workshop->store;
    Subject subject;
    if (!is_shared(unit) || !cir_unit_succeeded(unit) || !cir_store_can_put(store) ||
        unit->result.shared_with == cir_store_id(store) || !can_serve_elsewhere(&unit->result) ||
        !read_subject(unit, &subject)) {
        return;
    }

    // If the index lists what has just had to be compiled, then its blocks are lost or damaged.
    CirBuffer storage = {.heap = unit->workshop->heap};
    const CirRecord *old = get_index(unit, subject.index, &storage);
    const bool is_there = unit->status == CIR_UNIT_CACHED && lists_result(old, unit->result.key);

    if (is_there || (put_blocks(unit) && put_index(unit, subject.index, old))) {
        unit->result.shared_with = cir_store_id(store);
        cir_unit_write_result(unit, NULL);
    }
    cir_buffer_free(&storage);
}
