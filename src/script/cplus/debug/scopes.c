#include "script/cplus/debug/scopes.h"

#include <stdio.h>
#include <string.h>

#include "base/name.h"
#include "script/cplus/binding/values.h"
#include "script/cplus/debug/expression.h"

typedef enum Kind {
    KIND_FRAME,
    KIND_LOCALS,
    KIND_PROPERTIES,
    KIND_GLOBALS,
    KIND_PARTS, // Of an array or a vector.
} Kind;

typedef struct Branch {
    CirCplusDebugFrame frame;
    Kind kind;
    CirCplusDatum whole; // For parts. Its `slots` are stale.
} Branch;

// One request, to be done while the frame's memory is at hand.
typedef struct Errand {
    const Branch *branch;
    bool (*run)(struct Errand *errand);
    CirError *error;
    CirCplusScope scope;
    bool has_succeeded;

    CirDebugPage *page; // For listing. NULL: looking for the child called `name`.
    const char *name;
    CirCplusDatum child;

    CirDebugQuestion question;
    CirDebugValue *result;
} Errand;

static const CirDebugBranchType branch_type;

static CirDebugProbe *probe_of(const Errand *errand)
{
    return errand->branch->frame.debug->probe;
}

static CirDebugBranch make_branch(CirCplusDebugFrame frame, Kind kind, CirCplusDatum whole)
{
    const Branch branch = {frame, kind, whole};
    return cir_debug_branch(frame.debug->probe, &branch_type, &branch, sizeof branch);
}

static const char *printed_text(const Errand *errand, CirCplusDatum datum)
{
    CirDebugProbe *probe = probe_of(errand);
    CirCplusBinding *binding = cir_cplus_runtime_binding(errand->branch->frame.debug->runtime);
    CirBuffer printed = {.heap = probe->context->heap};
    cir_cplus_write_value(binding, datum.type, datum.slots, &printed);

    const char *text = cir_debug_text(probe, "%s", cir_buffer_text(&printed));
    probe->lacks_memory |= printed.failed;
    cir_buffer_free(&printed);
    return text;
}

static CirDebugValue describe(const Errand *errand, CirCplusDatum datum)
{
    CirDebugProbe *probe = probe_of(errand);
    const CirCplusSlot *slots = datum.slots;
    const CirCplusKind kind = datum.type.rows == 0 ? datum.type.kind : CIR_CPLUS_VOID;

    CirDebugValue value = {.item_count = datum.type.rows};
    if (kind == CIR_CPLUS_VECTOR) {
        const float numbers[] = {slots[0].number, slots[1].number, slots[2].number};
        value = cir_debug_vector(probe, "vector", numbers, CIR_COUNT(numbers));
    } else if (kind == CIR_CPLUS_FLOAT) {
        value.text = cir_debug_float_text(probe, slots->number);
    } else if (kind == CIR_CPLUS_STRING) {
        value.text = cir_debug_text(probe, "%.*s", CIR_CPLUS_MAX_STRING_BYTES, (const char *)slots);
        value.is_string = true;
    } else {
        value.text = printed_text(errand, datum);
    }

    if (kind == CIR_CPLUS_HANDLE && datum.type.class_name == cir_name_hash("entity")) {
        value.entity = (CirEntity){.index = slots[0].bits, .generation = slots[1].bits};
    }
    if (datum.is_variable && (kind == CIR_CPLUS_VECTOR || datum.type.rows != 0)) {
        value.children = make_branch(errand->branch->frame, KIND_PARTS, datum);
    }

    const bool is_none = kind == CIR_CPLUS_HANDLE && datum.type.class_name == 0;
    value.type = is_none ? "" : cir_debug_text(probe, "%s", cir_cplus_type_text(datum.type).text);
    value.is_true = cir_cplus_datum_is_true(datum);
    return value;
}

// For a child that the page wants, if there is a page.
static void offer(Errand *errand, const char *name, CirCplusDatum datum)
{
    if (datum.slots != NULL && errand->page != NULL) {
        cir_debug_add_value(probe_of(errand), errand->page, name, describe(errand, datum));
    } else if (errand->name != NULL && strcmp(name, errand->name) == 0) {
        errand->child = datum;
    }
}

static bool wants_field(const Errand *errand)
{
    return errand->page == NULL || cir_debug_page_wants(errand->page, false);
}

static void offer_locals(Errand *errand)
{
    const CirCplusScope *scope = &errand->scope;
    for (uint32_t i = 0; i < scope->function->locals.count; i++) {
        const CirCplusLocal *local = &CIR_ITEMS(scope->function->locals)[i];
        const char *name = cir_name_text(local->name);
        const size_t length = cir_cplus_local_name_length(local);
        if (cir_cplus_scope_find_local(scope, name, length) == local && wants_field(errand)) {
            offer(errand, cir_debug_text(probe_of(errand), "%.*s", (int)length, name),
                  cir_cplus_scope_local(scope, local));
        }
    }

    CirCplusSlot self[] = {{.bits = scope->self.index}, {.bits = scope->self.generation}};
    const CirCplusType entity = {cir_name("entity"), CIR_CPLUS_HANDLE};
    if (errand->page != NULL && wants_field(errand)) {
        offer(errand, "self", (CirCplusDatum){entity, self});
    }
}

static void offer_globals(Errand *errand, bool are_properties)
{
    const CirCplusProgram *program = errand->scope.program;
    for (uint32_t i = 0; i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        if ((global->is_property != 0) == are_properties && wants_field(errand)) {
            offer(errand, cir_name_text(global->name),
                  cir_cplus_scope_global(&errand->scope, global));
        }
    }
}

static void offer_parts(Errand *errand)
{
    static const char *const components[] = {"x", "y", "z"};
    CirCplusDatum whole = errand->branch->whole;
    whole.slots = cir_cplus_scope_at(&errand->scope, whole.type, whole.address).slots;

    for (uint32_t i = 0; whole.slots != NULL && i < whole.type.rows; i++) {
        char name[16];
        if (errand->page == NULL || cir_debug_page_wants(errand->page, true)) {
            snprintf(name, sizeof name, "[%u]", i);
            offer(errand,
                  errand->page == NULL ? name : cir_debug_text(probe_of(errand), "%s", name),
                  cir_cplus_datum_item(whole, i));
        }
    }
    for (uint32_t i = 0; whole.slots != NULL && whole.type.rows == 0 && i < 3; i++) {
        if (wants_field(errand)) {
            offer(errand, components[i], cir_cplus_datum_component(whole, i));
        }
    }
}

static void add_scope(const Errand *errand, const char *name, Kind kind)
{
    const CirDebugBranch scope = make_branch(errand->branch->frame, kind, (CirCplusDatum){0});
    cir_debug_add_value(probe_of(errand), errand->page, name, (CirDebugValue){.children = scope});
}

static bool offer_children(Errand *errand)
{
    const Kind kind = errand->branch->kind;
    if (kind == KIND_FRAME && errand->page != NULL) {
        add_scope(errand, "Locals", KIND_LOCALS);
        add_scope(errand, "Properties", KIND_PROPERTIES);
        add_scope(errand, "Globals", KIND_GLOBALS);
    } else if (kind == KIND_LOCALS) {
        offer_locals(errand);
    } else if (kind == KIND_PARTS) {
        offer_parts(errand);
    } else {
        offer_globals(errand, kind == KIND_PROPERTIES);
    }
    return true;
}

static bool set_child(Errand *errand)
{
    offer_children(errand);
    if (errand->child.slots == NULL) {
        return cir_fail(errand->error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                        "there is no variable \"%.100s\" here to set", errand->name);
    }

    CirCplusDatum value;
    if (!cir_cplus_evaluate(&errand->scope, &probe_of(errand)->arena, errand->question.text, NULL,
                            &value, errand->error) ||
        !cir_cplus_datum_assign(errand->child, value, errand->error)) {
        return false;
    }

    cir_debug_note_write(probe_of(errand));
    *errand->result = describe(errand, errand->child);
    return true;
}

static bool answer_question(Errand *errand)
{
    CirCplusDatum value;
    bool has_written = false;
    if (!cir_cplus_evaluate(&errand->scope, &probe_of(errand)->arena, errand->question.text,
                            errand->question.may_write ? &has_written : NULL, &value,
                            errand->error)) {
        return false;
    }

    if (has_written) {
        cir_debug_note_write(probe_of(errand));
    }
    *errand->result = describe(errand, value);
    return true;
}

static void run_in(void *data, const CirCplusThreadView *view)
{
    Errand *errand = data;
    const CirCplusDebugFrame *address = &errand->branch->frame;
    if (view->number != address->thread || address->index >= view->frame_count) {
        return;
    }

    const CirCplusFrame *frame = &view->frames[address->index];
    const CirCplusFunction *function = &CIR_ITEMS(view->program->functions)[frame->function];
    errand->scope = (CirCplusScope){
        .program = view->program,
        .function = function,
        .instruction = frame->instruction - function->code.first,
        .globals = view->globals,
        .stack = view->stack,
        .base = frame->base,
        .self = view->self,
    };
    errand->has_succeeded = errand->run(errand);
}

static bool run_errand(Errand *errand)
{
    const CirCplusDebugFrame *frame = &errand->branch->frame;
    const CirCplusRun *run = frame->run;
    cir_error_set(errand->error, CIR_ERROR_HANDLE, CIR_NOWHERE, "the thread has ended");

    if (run == NULL) {
        cir_cplus_visit_threads(frame->debug->runtime, run_in, errand);
    } else {
        run_in(errand, &(CirCplusThreadView){0, run->self, run->code->program, run->globals,
                                             run->stack, run->frames, run->frame_count});
    }
    return errand->has_succeeded;
}

static bool list(CirDebugProbe *probe, void *data, CirDebugPage *page, CirError *error)
{
    (void)probe;
    return run_errand(&(Errand){data, offer_children, error, .page = page});
}

static bool set(CirDebugProbe *probe, void *data, const char *name, const char *expression,
                CirDebugValue *result, CirError *error)
{
    (void)probe;
    return run_errand(&(Errand){data, set_child, error, .name = name, .question = {expression},
                                .result = result});
}

static bool evaluate(CirDebugProbe *probe, void *data, CirDebugQuestion question,
                     CirDebugValue *result, CirError *error)
{
    (void)probe;
    return run_errand(
        &(Errand){data, answer_question, error, .question = question, .result = result});
}

static const CirDebugBranchType branch_type = {list, set, evaluate};

CirDebugBranch cir_cplus_debug_scopes(CirCplusDebugFrame frame)
{
    return make_branch(frame, KIND_FRAME, (CirCplusDatum){0});
}
