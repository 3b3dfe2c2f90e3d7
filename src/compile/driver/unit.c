#include "compile/driver/unit.h"

#include <stdlib.h>
#include <string.h>

#include "asset/block_file.h"
#include "asset/plugin_types.h"
#include "asset/resource_name.h"
#include "asset/shared_cache.h"
#include "asset/variants.h"
#include "base/name.h"
#include "compile/driver/job_state.h"
#include "compile/driver/missing.h"

static bool open_store(CirWorkshop *workshop, CirError *error)
{
    const char *address = cir_shared_cache_address();
    if (address == NULL) {
        return true;
    }

    const char *prefix = getenv(CIR_SHARED_PREFIX_VARIABLE);
    workshop->shared_prefix = prefix == NULL ? "" : prefix;
    workshop->store = cir_store_create(workshop->heap, address, workshop->store_diagnostics);
    return workshop->store != NULL || cir_fail_memory(error);
}

bool cir_workshop_open(CirWorkshop *workshop, const CirRoots *roots, CirError *error)
{
    return cir_sources_open(&workshop->sources, workshop->heap, roots, error) &&
           cir_cache_open(&workshop->cache, workshop->heap, roots, error) &&
           open_store(workshop, error);
}

void cir_workshop_close(CirWorkshop *workshop)
{
    cir_store_destroy(workshop->store);
    cir_sources_close(&workshop->sources);
}

void cir_workshop_use_plugins(CirWorkshop *workshop, const CirRegistry *registry, uint64_t builds)
{
    workshop->base_registry = workshop->registry;
    workshop->registry = registry;
    workshop->plugin_cache = workshop->cache;
    workshop->plugin_cache.compiler =
        cir_hash_more(builds, &workshop->cache.compiler, sizeof builds);
}

// Rebuilding a plug-in must not compile every model and image again.
static const CirCache *cache_for(const CirWorkshop *workshop, const CirResourceType *type)
{
    const bool follows_plugins = workshop->base_registry != NULL && type != NULL &&
                                 cir_resource_type_follows_plugins(workshop->base_registry, type);
    return follows_plugins ? &workshop->plugin_cache : &workshop->cache;
}

static bool has_option(const char *options, const char *key)
{
    for (const char *option = options; *option != '\0';) {
        if (strcspn(option, ",=") == strlen(key) && strncmp(option, key, strlen(key)) == 0) {
            return true;
        }
        option += strcspn(option, ",");
        option += *option == ',';
    }
    return false;
}

CirCompiler cir_workshop_compiler(const CirWorkshop *workshop, const char *path,
                                  const char *options)
{
    for (const CirCompiler *const *each = workshop->compilers; *each != NULL; each++) {
        const CirCompiler *compiler = *each;
        const char *const *extensions =
            compiler->extensions != NULL ? compiler->extensions : compiler->type->extensions;
        const bool takes_any_file = extensions == NULL && compiler->option != NULL;
        if ((takes_any_file || cir_extensions_match(extensions, path)) &&
            (compiler->option == NULL || has_option(options, compiler->option))) {
            return *compiler;
        }
    }
    return (CirCompiler){cir_resource_type_of_path(workshop->registry, path)};
}

void cir_unit_fail(CirUnit *unit, const CirError *error)
{
    unit->status = CIR_UNIT_FAILED;
    unit->result = (CirResult){.key = cir_error_hash(error)};

    CirNote *note = CIR_ARENA_NEW(&unit->arena, CirNote, 1);
    if (note == NULL || !cir_note_keep(&unit->arena, error, note)) {
        CIR_SET_ITEMS(unit->result.notes, &cir_note_out_of_memory, 1);
        return;
    }
    CIR_SET_ITEMS(unit->result.notes, note, 1);

    CirBuffer bytes = {.heap = unit->workshop->heap};
    const CirFound found = cir_sources_probe(&unit->view, unit->path.text);
    if (found.layer != NULL && cir_sources_read(found, unit->path.text, &bytes, NULL)) {
        unit->result.key = cir_hash_more(unit->result.key, bytes.bytes, bytes.size);
    }
    cir_buffer_free(&bytes);
}

static void fail_unknown_kind(CirUnit *unit)
{
    CirBuffer known = {.heap = unit->workshop->heap};
    for (uint32_t i = 0;; i++) {
        const CirResourceType *type = cir_registry_resource_type(unit->workshop->registry, i);
        if (type == NULL) {
            break;
        }
        if (type->extensions != NULL && (unit->wanted_as == NULL || unit->wanted_as == type)) {
            cir_buffer_format(&known, "%sa %s is ", known.size == 0 ? "" : "; ", type->name);
            cir_describe_extensions(&known, type->extensions);
        }
    }

    CirError error;
    cir_error_set(&error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(unit->path.text),
                  "\"%s\" is not a kind of file that Cirrate compiles: %s",
                  cir_path_file_name(unit->path.text), cir_buffer_text(&known));
    cir_unit_fail(unit, &error);
    cir_buffer_free(&known);
}

// Blocks that have been written since they were recorded, as a copy of the cache is, are read.
static bool blocks_are_whole(const CirUnit *unit, const CirResult *result, uint64_t stamp)
{
    if (stamp == 0 || stamp == result->blocks_stamp) {
        return stamp != 0;
    }

    const CirWorkshop *workshop = unit->workshop;
    const CirPath path = cir_cache_blocks_path(&workshop->cache, unit->slot, result->key);
    CirBlockFile file;
    const bool is_whole =
        cir_block_file_load(&file, workshop->heap, workshop->registry, path.text, NULL) &&
        file.blocks.count == result->outputs.count;
    cir_block_file_free(&file);
    return is_whole;
}

bool cir_unit_write_result(const CirUnit *unit, CirError *error)
{
    const CirPath source = cir_sources_locate(&unit->workshop->sources, unit->path.text);
    return cir_cache_write_result(unit->cache, unit->slot, source.text, &unit->result, error);
}

bool cir_unit_dependency_holds(const CirUnit *unit, const CirDependency *dependency,
                               uint64_t *stamp)
{
    if (dependency->question != CIR_ASKED_RESOURCE) {
        return cir_dependency_holds(&unit->view, dependency, stamp);
    }

    const CirNeed need = {cir_resource_type_named(unit->workshop->registry, dependency->stamp),
                          cir_name(cir_text(&dependency->path))};
    CirAnswer answer;
    *stamp = dependency->stamp;
    return unit->host->ask(unit->host, &need, &answer) && !answer.is_fatal &&
           answer.hash == dependency->answer;
}

// Stamps are brought up to date in place, since the record is this unit's own copy.
static bool take_if_current(CirUnit *unit, const CirResult *result, bool is_newest)
{
    bool has_changed = !is_newest;
    CirDependency *dependencies = (CirDependency *)CIR_ITEMS(result->dependencies);

    for (uint32_t i = 0; i < result->dependencies.count; i++) {
        uint64_t stamp;
        if (!cir_unit_dependency_holds(unit, &dependencies[i], &stamp)) {
            return false;
        }
        has_changed |= stamp != dependencies[i].stamp;
        dependencies[i].stamp = stamp;
    }

    const uint64_t stamp = cir_cache_blocks_stamp(&unit->workshop->cache, unit->slot, result->key);
    if (!blocks_are_whole(unit, result, stamp)) {
        return false;
    }

    unit->status = CIR_UNIT_CACHED;
    unit->result = cir_result_borrow(result);
    unit->result.blocks_stamp = stamp;

    // Only so that the next look is quicker, so a failure does no harm.
    if (has_changed || stamp != result->blocks_stamp) {
        cir_unit_write_result(unit, NULL);
    }
    return true;
}

static bool find_in_cache(CirUnit *unit)
{
    const CirCache *cache = unit->cache;
    const CirRecord *record = cir_cache_read_record(cache, unit->slot, &unit->record);
    if (record == NULL || record->compiler != cache->compiler) {
        return false;
    }

    for (uint32_t i = 0; i < record->results.count; i++) {
        if (take_if_current(unit, &CIR_ITEMS(record->results)[i], i == 0)) {
            return true;
        }
    }
    return false;
}

static void prefer_variant(CirUnit *unit)
{
    const char *codes = cir_name_text(atomic_load(&unit->workshop->languages));
    const CirResourceType *type = unit->compiler.type;
    if (codes[0] == '\0' || type == NULL || !type->is_local) {
        return;
    }

    for (size_t length = 0; *codes != '\0'; codes += length + strspn(codes + length, " ")) {
        length = strcspn(codes, " ");
        const CirPath variant =
            cir_path_format(CIR_LOCALE_FOLDER "/%.*s/%s", (int)length, codes, unit->path.text);
        if (cir_sources_probe(&unit->view, variant.text).layer != NULL) {
            unit->path = variant;
            return;
        }
    }
}

void cir_unit_identify(CirUnit *unit)
{
    const CirWorkshop *workshop = unit->workshop;
    unit->arena.heap = workshop->heap;
    unit->record.heap = workshop->heap;

    const CirPath typed = cir_resource_name_path(cir_name_text(unit->name));
    unit->path = cir_path_complete(&unit->view, workshop->registry, unit->wanted_as,
                                   cir_path_normalize(typed.text).text);
    const CirPath options = cir_resource_name_options(cir_name_text(unit->name));
    unit->compiler = cir_workshop_compiler(workshop, unit->path.text, options.text);
    prefer_variant(unit);
    unit->cache = cache_for(workshop, unit->compiler.type);
    unit->slot = cir_cache_slot(&workshop->cache, unit->name, unit->path.text);
}

bool cir_unit_look_up(CirUnit *unit)
{
    if (unit->compiler.type != NULL && !unit->is_forced && find_in_cache(unit)) {
        return true;
    }

    if (cir_sources_probe(&unit->view, unit->path.text).layer == NULL) {
        const CirResourceType *type = unit->compiler.type ? unit->compiler.type : unit->wanted_as;
        const CirError error = cir_explain_missing(&unit->view, type, unit->path.text, CIR_NOWHERE);
        cir_unit_fail(unit, &error);
        unit->status = CIR_UNIT_MISSING;
        unit->result.key = unit->slot; // The same, whatever the hint.
        return true;
    }

    if (unit->compiler.type == NULL) {
        fail_unknown_kind(unit);
    }
    return unit->compiler.type == NULL;
}

bool cir_unit_store(CirUnit *unit, const CirBuffer *blocks, CirError *error)
{
    const CirCache *cache = &unit->workshop->cache;
    if (!cir_cache_write_blocks(cache, unit->slot, unit->result.key, blocks, error)) {
        return false;
    }

    unit->result.blocks_stamp = cir_cache_blocks_stamp(cache, unit->slot, unit->result.key);
    return cir_unit_write_result(unit, error);
}

void cir_unit_compile(CirUnit *unit, CirJobs *jobs)
{
    CirBuffer blocks = {.heap = unit->workshop->heap};
    unit->status = cir_job_run(unit, jobs, &blocks);

    CirError error;
    if (unit->status == CIR_UNIT_COMPILED && !cir_unit_store(unit, &blocks, &error)) {
        cir_error_set(&error, error.code, CIR_IN_FILE(unit->path.text),
                      "what this compiled to cannot be kept in \"%s\": %s",
                      cir_text(&unit->workshop->cache.roots->cache), error.message);
        cir_unit_fail(unit, &error);
    }
    cir_buffer_free(&blocks);
}

CirPath cir_unit_blocks_path(const CirUnit *unit)
{
    return cir_cache_blocks_path(&unit->workshop->cache, unit->slot, unit->result.key);
}

void cir_unit_free(CirUnit *unit)
{
    cir_arena_free(&unit->arena);
    cir_buffer_free(&unit->record);
}
