// `cirrate build`: compiles every source file, then what those name, then what `finish` asks for.
#include "compile/driver/build_state.h"

#include <stdlib.h>
#include <string.h>

#include "asset/resource_name.h"
#include "base/name.h"
#include "compile/driver/shard.h"

void cir_build_init(CirBuild *build, const CirWorkshop *workshop, CirDriver *driver,
                    CirDiagnostics *diagnostics)
{
    CirHeap *heap = workshop->heap;
    *build = (CirBuild){workshop,        driver,           diagnostics, .finish_arena = {heap},
                        .arena = {heap}, .by_name = {heap}};
    cir_mutex_init(&build->mutex);
}

void cir_build_free(CirBuild *build)
{
    for (uint32_t i = 0; i < build->units.count; i++) {
        if (build->units.items[i]->file != NULL) {
            cir_block_file_free(build->units.items[i]->file);
        }
    }

    CirHeap *heap = build->workshop->heap;
    CIR_ARRAY_FREE(heap, build->units);
    CIR_ARRAY_FREE(heap, build->held_back);
    CIR_ARRAY_FREE(heap, build->parts);
    CIR_ARRAY_FREE(heap, build->waiting);
    cir_map_free(&build->by_name);
    cir_arena_free(&build->arena);
    cir_arena_free(&build->finish_arena);
    cir_mutex_free(&build->mutex);
}

static CirName unit_of(CirName resource)
{
    const char *text = cir_name_text(resource);
    return strchr(text, '|') == NULL ? resource : cir_name(cir_resource_name_unit(text).text);
}

// With the lock held. False when memory runs out.
static bool add_use(CirBuild *build, CirBuildUse use)
{
    CirHeap *heap = build->workshop->heap;
    const CirName name = unit_of(use.reference.name);
    const bool is_part = name != use.reference.name;

    if (is_part) {
        CirBuildUse *kept = CIR_ARRAY_PUSH(heap, build->parts);
        if (kept == NULL) {
            return false;
        }
        *kept = use;
    }
    if (name == 0 || cir_map_find(&build->by_name, name) != NULL ||
        !cir_shard_takes(build->shard, build->workshop, name, use.user)) {
        return true;
    }

    CirBuildUnit *unit = CIR_ARENA_NEW(&build->arena, CirBuildUnit, 1);
    CirBuildUnit **listed = unit == NULL ? NULL : CIR_ARRAY_PUSH(heap, build->units);
    if (listed == NULL) {
        return false;
    }
    unit->name = name;
    *listed = unit;

    const CirResourceType *type =
        is_part ? NULL : cir_resource_type_named(build->workshop->registry, use.reference.type);
    return cir_map_put(&build->by_name, name, (CirMapValue){.pointer = unit}) &&
           cir_driver_request(build->driver, name, type, false);
}

static void request(CirBuild *build, CirBuildUse use)
{
    cir_mutex_lock(&build->mutex);
    build->ran_out_of_memory |= !add_use(build, use);
    cir_mutex_unlock(&build->mutex);
}

static void request_root(void *context, CirName path, const CirCompiler *compiler)
{
    CirBuild *build = context;
    if (!compiler->only_when_named) {
        request(build, (CirBuildUse){{path}});
        return;
    }

    CirReference *held = CIR_ARRAY_PUSH(build->workshop->heap, build->held_back);
    if (held == NULL) {
        cir_report_memory(build->diagnostics);
    } else {
        *held = (CirReference){path, cir_name_hash(compiler->type->name)};
    }
}

void cir_build_unit_finished(CirBuild *build, const CirUnit *unit)
{
    const CirResult *result = &unit->result;
    cir_mutex_lock(&build->mutex);

    // One that only another unit has needed so far joins the build, and is answered again.
    CirBuildUnit *built = cir_map_pointer(&build->by_name, unit->name);
    if (built == NULL) {
        const CirName type = unit->wanted_as == NULL ? 0 : cir_name_hash(unit->wanted_as->name);
        build->ran_out_of_memory |= !add_use(build, (CirBuildUse){{unit->name, type}});
        cir_mutex_unlock(&build->mutex);
        return;
    }

    built->outputs = cir_arena_copy(&build->arena, CIR_ITEMS(result->outputs),
                                    result->outputs.count * sizeof(CirReference));
    built->output_count = built->outputs == NULL ? 0 : result->outputs.count;
    built->has_succeeded = cir_unit_succeeded(unit);
    built->slot = unit->slot;
    built->key = result->key;
    build->ran_out_of_memory |= built->outputs == NULL;
    cir_mutex_unlock(&build->mutex);

    for (uint32_t i = 0; i < result->references.count; i++) {
        request(build, (CirBuildUse){CIR_ITEMS(result->references)[i], unit->name});
    }
}

static const CirReference *find_output(const CirBuildUnit *unit, CirName name)
{
    for (uint32_t i = 0; unit != NULL && i < unit->output_count; i++) {
        if (unit->outputs[i].name == name) {
            return &unit->outputs[i];
        }
    }
    return NULL;
}

static const void *load_output(CirBuild *build, CirBuildUnit *unit, CirName name)
{
    const CirWorkshop *workshop = build->workshop;

    if (unit->file == NULL) {
        unit->file = CIR_ARENA_NEW(&build->arena, CirBlockFile, 1);
        if (unit->file == NULL) {
            build->ran_out_of_memory = true;
            return NULL;
        }

        // It is compiled again by the next build, which finds it gone.
        const CirPath path = cir_cache_blocks_path(&workshop->cache, unit->slot, unit->key);
        if (!cir_block_file_load(unit->file, workshop->heap, workshop->registry, path.text, NULL)) {
            cir_file_remove(path.text);
        }
    }

    const CirBlock *block = cir_block_file_find(unit->file, name);
    return block == NULL ? NULL : block->data;
}

bool cir_build_next(CirBuild *build, const CirResourceType *type, CirBuilt *built)
{
    const CirName type_name = cir_name_hash(type->name);

    for (; built->unit < build->units.count; built->unit++, built->output = 0) {
        CirBuildUnit *unit = build->units.items[built->unit];
        while (built->output < unit->output_count) {
            const CirReference *output = &unit->outputs[built->output++];
            built->name = output->name;
            built->data = output->type == type_name ? load_output(build, unit, output->name) : NULL;
            if (built->data != NULL) {
                return true;
            }
        }
    }
    return false;
}

const void *cir_build_find(CirBuild *build, const CirResourceType *type, CirName name)
{
    CirBuildUnit *unit = name == 0 ? NULL : cir_map_pointer(&build->by_name, unit_of(name));
    const CirReference *output = find_output(unit, name);
    if (unit == NULL || output == NULL || output->type != cir_name_hash(type->name)) {
        return NULL;
    }
    return load_output(build, unit, name);
}

bool cir_build_request(CirBuild *build, const CirResourceType *type, CirName name)
{
    if (name == 0 || cir_map_find(&build->by_name, unit_of(name)) != NULL) {
        return false;
    }

    CirBuildUse *use = CIR_ARRAY_PUSH(build->workshop->heap, build->waiting);
    if (use == NULL) {
        build->ran_out_of_memory = true;
    } else {
        use->reference = (CirReference){name, type == NULL ? 0 : cir_name_hash(type->name)};
    }
    return use != NULL;
}

CirName cir_build_take_source(CirBuild *build, const CirResourceType *type)
{
    const CirName type_name = cir_name_hash(type->name);
    for (uint32_t i = build->held_back.count; i > 0; i--) {
        const CirReference held = build->held_back.items[i - 1];
        if (held.type == type_name) {
            build->held_back.items[i - 1] = build->held_back.items[--build->held_back.count];
            return held.name;
        }
    }
    return 0;
}

bool cir_build_exists(const CirBuild *build, const char *path)
{
    return cir_sources_probe(&(CirSourceView){&build->workshop->sources}, path).layer != NULL;
}

bool cir_build_has_folder(CirBuild *build, const char *folder)
{
    CirListing listing;
    const CirSourceView view = {&build->workshop->sources};
    build->ran_out_of_memory |= !cir_sources_list(&view, &build->finish_arena, folder, &listing);
    return listing.count > 0;
}

bool cir_build_read(CirBuild *build, const char *path, CirSource *source, CirError *error)
{
    const CirFound found = cir_sources_probe(&(CirSourceView){&build->workshop->sources}, path);
    if (found.layer == NULL) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(path), "there is no such file");
    }

    CirBuffer bytes = {.heap = build->workshop->heap};
    const bool was_read = cir_sources_read(found, path, &bytes, error);
    const char *kept = cir_arena_copy(&build->finish_arena, cir_buffer_text(&bytes), bytes.size);
    *source = (CirSource){path, kept, bytes.size};
    cir_buffer_free(&bytes);
    return was_read && (kept != NULL || cir_fail_memory(error));
}

CirDiagnostics *cir_build_diagnostics(CirBuild *build)
{
    return build->diagnostics;
}

CirArena *cir_build_arena(CirBuild *build)
{
    return &build->finish_arena;
}

const CirRegistry *cir_build_registry(const CirBuild *build)
{
    return build->workshop->registry;
}

static int compare_units(const void *left, const void *right)
{
    const CirName left_name = (*(CirBuildUnit *const *)left)->name;
    const CirName right_name = (*(CirBuildUnit *const *)right)->name;
    return (left_name > right_name) - (left_name < right_name);
}

static void ignore(void *context, const CirError *error)
{
    (void)context;
    (void)error;
}

// True if any hook asked for something new.
static bool run_finish_hooks(CirBuild *build)
{
    // What the hooks report should not depend on which thread came first.
    const uint32_t count_before = build->units.count;
    if (count_before > 0) {
        qsort(build->units.items, count_before, sizeof *build->units.items, compare_units);
    }

    // In a shard they would take what the other machines compile for missing.
    CirDiagnostics *diagnostics = build->diagnostics;
    CirDiagnostics unheard = {.receive = ignore};
    build->diagnostics = build->shard.count > 1 ? &unheard : diagnostics;

    for (const CirCompiler *const *each = build->workshop->compilers; *each != NULL; each++) {
        if ((*each)->finish != NULL) {
            (*each)->finish(build);
        }
    }
    build->diagnostics = diagnostics;

    cir_mutex_lock(&build->mutex);
    for (uint32_t i = 0; i < build->waiting.count; i++) {
        build->ran_out_of_memory |= !add_use(build, build->waiting.items[i]);
    }
    build->waiting.count = 0;
    const bool has_grown = build->units.count > count_before;
    cir_mutex_unlock(&build->mutex);
    return has_grown;
}

static void check_part(CirBuild *build, const CirBuildUse *use)
{
    const CirName name = use->reference.name;
    const CirBuildUnit *unit = cir_map_pointer(&build->by_name, unit_of(name));
    const CirReference *output = find_output(unit, name);
    const CirResourceType *type =
        cir_resource_type_named(build->workshop->registry, use->reference.type);

    const bool fits = output != NULL && (type == NULL || output->type == use->reference.type);
    if (unit != NULL && unit->has_succeeded && !fits) {
        const CirPath user = cir_resource_name_path(cir_name_text(use->user));
        cir_diagnostics_error(build->diagnostics, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(user.text),
                              "\"%s\" has no %s named \"%s\"", cir_name_text(unit->name),
                              type == NULL ? "part" : type->name,
                              cir_resource_name_part(cir_name_text(name)));
    }
}

uint32_t cir_build_run(CirBuild *build)
{
    const bool has_walked =
        cir_walk_project(build->workshop, build->diagnostics, request_root, build);

    do {
        if (!cir_driver_wait(build->driver, true)) {
            return 0;
        }
    } while (run_finish_hooks(build));

    for (uint32_t i = 0; i < build->parts.count; i++) {
        check_part(build, &build->parts.items[i]);
    }
    if (!has_walked || build->ran_out_of_memory) {
        cir_diagnostics_error(build->diagnostics, CIR_ERROR_MEMORY, CIR_NOWHERE, "out of memory");
    }

    uint32_t succeeded_count = 0;
    for (uint32_t i = 0; i < build->units.count; i++) {
        succeeded_count += build->units.items[i]->has_succeeded;
    }
    return succeeded_count;
}
