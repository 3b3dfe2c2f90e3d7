#include "script/cplus/threads/state.h"

#include "script/cplus/threads/values.h"

#include <string.h>

// A map's key may not be 0, which the null entity's would be.
static uint64_t key_of(CirEntity entity)
{
    return cir_entity_is_null(entity) ? 1 : (uint64_t)entity.generation << 32 | entity.index;
}

static size_t home_size(const CirCplusProgram *program)
{
    return program->global_slots * sizeof(CirCplusSlot) + program->globals.count * sizeof(bool);
}

static bool open_home(CirCplusRuntime *runtime, CirCplusInstance *instance,
                      CirCplusVersion *version, CirCplusHome *home)
{
    const CirCplusProgram *program = version->code.program;
    CirCplusSlot *globals = cir_cplus_pool_take(&runtime->pool, home_size(program));
    if (globals == NULL) {
        return false;
    }

    memset(globals, 0, home_size(program));
    for (uint32_t i = 0; i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        if (global->initial.count > 0) {
            cir_cplus_initialise(&globals[global->slot], global->type, &global->initial.span);
        }
    }

    *home = (CirCplusHome){
        .instance = instance,
        .version = version,
        .globals = globals,
        .is_set = (bool *)&globals[program->global_slots],
    };
    version->use_count++;
    return true;
}

static void close_home(CirCplusRuntime *runtime, CirCplusHome *home)
{
    home->version->use_count--;
    cir_cplus_pool_give_back(&runtime->pool, home->globals, home_size(home->version->code.program));
}

CirCplusInstance *cir_cplus_make_instance(CirCplusRuntime *runtime, CirEntity entity,
                                          CirCplusVersion *version)
{
    CirCplusInstance *instance = cir_cplus_pool_take(&runtime->pool, sizeof *instance);
    if (instance == NULL) {
        return NULL;
    }

    *instance = (CirCplusInstance){.freshest = &instance->home, .entity = entity};
    CirHeap *heap = runtime->context->heap;
    if (CIR_ARRAY_RESERVE(heap, runtime->instances, runtime->instances.count + 1) &&
        open_home(runtime, instance, version, &instance->home)) {
        if (cir_map_put(&runtime->instance_by_entity, key_of(entity),
                        (CirMapValue){.pointer = instance})) {
            runtime->instances.items[runtime->instances.count++] = instance;
            return instance;
        }
        close_home(runtime, &instance->home);
    }

    cir_cplus_pool_give_back(&runtime->pool, instance, sizeof *instance);
    return NULL;
}

CirCplusHome *cir_cplus_add_home(CirCplusRuntime *runtime, CirCplusInstance *instance,
                                 CirCplusVersion *version)
{
    CirCplusHome *home = cir_cplus_pool_take(&runtime->pool, sizeof *home);
    if (home == NULL || !open_home(runtime, instance, version, home)) {
        cir_cplus_pool_give_back(&runtime->pool, home, sizeof *home);
        return NULL;
    }

    // An order that follows from the state alone, since they are saved in it.
    CirCplusHome **link = &instance->home.next;
    while (*link != NULL && (*link)->version->shape.hash < version->shape.hash) {
        link = &(*link)->next;
    }
    home->next = *link;
    *link = home;
    return home;
}

CirCplusInstance *cir_cplus_instance_add(CirCplusRuntime *runtime, CirEntity entity, CirName script)
{
    CirCplusInstance *replaced = cir_cplus_instance_of(runtime, entity);
    if (replaced != NULL) {
        cir_cplus_instance_remove(runtime, replaced);
    }

    CirError error;
    const CirCplusScript *found = cir_cplus_script(runtime, script, &error);
    if (found == NULL) {
        cir_diagnostics_add(runtime->context->diagnostics, &error);
        return NULL;
    }

    CirCplusInstance *instance = cir_cplus_make_instance(runtime, entity, found->latest);
    if (instance == NULL) {
        (void)cir_report_memory(runtime->context->diagnostics);
    }
    return instance;
}

// Its threads are left for a sweep, since finding them means looking at all.
void cir_cplus_instance_remove(CirCplusRuntime *runtime, CirCplusInstance *instance)
{
    if (instance->is_removed) {
        return;
    }

    for (const CirCplusHome *home = &instance->home; home != NULL; home = home->next) {
        runtime->thread_count -= home->thread_count;
    }
    runtime->thread_bytes -= instance->thread_bytes;
    instance->is_removed = true;
    cir_map_remove(&runtime->instance_by_entity, key_of(instance->entity));
}

static void free_idle_homes(CirCplusRuntime *runtime, CirCplusInstance *instance)
{
    CirCplusHome **link = &instance->home.next;
    while (*link != NULL) {
        CirCplusHome *home = *link;
        if (home->thread_count > 0) {
            link = &home->next;
        } else {
            *link = home->next;
            close_home(runtime, home);
            cir_cplus_pool_give_back(&runtime->pool, home, sizeof *home);
        }
    }
}

void cir_cplus_sweep_instances(CirCplusRuntime *runtime)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < runtime->instances.count; i++) {
        CirCplusInstance *instance = runtime->instances.items[i];
        free_idle_homes(runtime, instance);
        if (instance->is_removed) {
            close_home(runtime, &instance->home);
            cir_cplus_pool_give_back(&runtime->pool, instance, sizeof *instance);
        } else {
            runtime->instances.items[kept++] = instance;
        }
    }
    runtime->instances.count = kept;
}

// An int that has become a float is not shared, since the old code could not take it back.
static void copy_shared(const CirCplusHome *from, const CirCplusHome *to)
{
    const CirCplusVariables *sources = &from->version->shape.globals;
    const CirCplusGlobal *source_globals = CIR_ITEMS(from->version->code.program->globals);
    const CirCplusProgram *program = to->version->code.program;

    for (uint32_t i = 0; i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        const CirCplusVariable *source = cir_cplus_find_variable(sources, global->name, i);
        if (source != NULL && source->role != CIR_CPLUS_ROLE_CONSTANT && !global->is_constant &&
            source->type.kind == global->type.kind &&
            cir_cplus_can_convert(source->type, global->type)) {
            const uint32_t slot = source_globals[source - sources->items].slot;
            cir_cplus_convert_value(source->type, &from->globals[slot], global->type,
                                    &to->globals[global->slot]);
        }
    }
}

void cir_cplus_share_globals(CirCplusHome *home)
{
    CirCplusInstance *instance = home->instance;
    if (instance->freshest != &instance->home) {
        copy_shared(instance->freshest, &instance->home);
    }
    if (home != &instance->home) {
        copy_shared(&instance->home, home);
    }
    instance->freshest = home;
}

CirCplusInstance *cir_cplus_instance_of(CirCplusRuntime *runtime, CirEntity entity)
{
    return cir_map_pointer(&runtime->instance_by_entity, key_of(entity));
}

CirName cir_cplus_instance_script(const CirCplusInstance *instance)
{
    return instance->home.version->script;
}

const CirCplusProgram *cir_cplus_instance_program(const CirCplusInstance *instance)
{
    return instance->home.version->is_blank ? NULL : instance->home.version->code.program;
}

CirCplusSlot *cir_cplus_instance_globals(CirCplusInstance *instance)
{
    cir_cplus_freshen(&instance->home);
    return instance->home.globals;
}

void cir_cplus_instance_mark_set(CirCplusInstance *instance, uint32_t global)
{
    instance->home.is_set[global] = true;
}

void cir_cplus_instance_reset(CirCplusInstance *instance, uint32_t global)
{
    const CirCplusGlobal *declared =
        &CIR_ITEMS(instance->home.version->code.program->globals)[global];
    CirCplusSlot *slots = &cir_cplus_instance_globals(instance)[declared->slot];
    cir_cplus_initialise(slots, declared->type, &declared->initial.span);
    instance->home.is_set[global] = false;
}
