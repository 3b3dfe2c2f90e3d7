// What the machine asks of the runtime: engine calls, events and new threads.
#include "script/cplus/threads/state.h"

#include "base/name.h"
#include "script/cplus/binding/calls.h"

static CirCplusRuntime *runtime_of(const CirCplusRun *run)
{
    return (CirCplusRuntime *)((char *)run->machine - offsetof(CirCplusRuntime, machine));
}

static bool find_target(CirCplusRun *run, CirName event, CirCplusArguments *given,
                        CirEntity *target)
{
    *target = (CirEntity){given->slots[0].bits, given->slots[1].bits};
    *given = (CirCplusArguments){given->types + 1, given->slots + CIR_CPLUS_HANDLE_SLOTS,
                                 given->count - 1};

    if (cir_entity_is_null(*target)) {
        return cir_cplus_fault(run, CIR_ERROR_HANDLE, "\"%s\" is called on an entity that is none",
                               cir_name_text(event));
    }
    if (!cir_entities_contain(&runtime_of(run)->context->world->entities, *target)) {
        return cir_cplus_fault(run, CIR_ERROR_HANDLE,
                               "\"%s\" is called on a stale handle: its entity has been destroyed; "
                               "test it with entity.exists",
                               cir_name_text(event));
    }
    return true;
}

static bool call_event(CirCplusRun *run, const CirCplusImport *import,
                       const CirCplusSlot *arguments)
{
    CirCplusRuntime *runtime = runtime_of(run);
    CirCplusArguments given = {CIR_ITEMS(import->arguments), arguments, import->arguments.count};
    CirEntity target = CIR_NO_ENTITY;
    if (import->kind == CIR_CPLUS_IMPORT_EVENT_TARGET &&
        !find_target(run, import->name, &given, &target)) {
        return false;
    }

    if (runtime->desc.before_event != NULL) {
        runtime->desc.before_event(runtime->context);
    }

    CirError error;
    if (!cir_cplus_send(runtime, target, import->name, given, &error)) {
        return cir_cplus_fault(run, error.code, "%s", error.message);
    }
    if (runtime->desc.pass_on != NULL) {
        runtime->desc.pass_on(runtime->context, target, import->name, given);
    }
    return true;
}

static bool call_out(CirCplusRun *run, uint32_t index, CirCplusSlot *arguments)
{
    const CirCplusImport *import = &CIR_ITEMS(run->code->program->imports)[index];
    const bool is_event =
        import->kind == CIR_CPLUS_IMPORT_EVENT || import->kind == CIR_CPLUS_IMPORT_EVENT_TARGET;
    const bool goes_on =
        is_event ? call_event(run, import, arguments)
                 : cir_cplus_call_engine(runtime_of(run)->binding, run, index, arguments);

    cir_cplus_freshen(run->owner);
    return goes_on;
}

static bool take_same_values(const CirCplusFunction *left, const CirCplusFunction *right)
{
    bool are_same = left->parameter_count == right->parameter_count;
    for (uint32_t i = 0; are_same && i < left->parameter_count; i++) {
        const CirCplusType type = CIR_ITEMS(left->locals)[i].type;
        are_same =
            !type.is_reference && cir_cplus_type_equals(type, CIR_ITEMS(right->locals)[i].type);
    }
    return are_same;
}

// What old code starts runs the new code if it can, or a thread that restarts itself never would.
static void prefer_latest(CirCplusCall *call)
{
    CirCplusHome *latest = &call->home->instance->home;
    const CirCplusFunction *namesake =
        cir_cplus_version_function(latest->version, call->function->name);
    if (namesake != NULL && take_same_values(call->function, namesake)) {
        call->home = latest;
        call->function = namesake;
    }
}

static bool start(CirCplusRun *run, uint32_t function, const CirCplusSlot *arguments)
{
    CirCplusHome *home = run->owner;
    CirCplusCall call = {
        .home = home,
        .function = &CIR_ITEMS(run->code->program->functions)[function],
        .arguments = arguments,
    };
    if (home != &home->instance->home) {
        prefer_latest(&call);
    }

    CirError error;
    const bool has_begun = cir_cplus_call(runtime_of(run), &call, &error);
    cir_cplus_freshen(home);
    return has_begun || cir_cplus_fault(run, error.code, "%s", error.message);
}

const CirCplusHost cir_cplus_host = {.call_out = call_out, .start = start};
