#include "script/debug/probe.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/json_writer.h"

enum {
    LONGEST_TEXT = 4096
};

typedef struct Vector {
    float numbers[4];
    uint32_t count;
} Vector;

CirDebugProbe *cir_debug_join(CirContext *context, const CirDebugLanguage *language, void *machine)
{
    CirDebugProbe *probe = cir_service_data(context, &cir_debug_probe_service);
    for (uint32_t i = 0; probe != NULL && i < CIR_DEBUG_LANGUAGE_COUNT; i++) {
        if (probe->sides[i].language == language || probe->sides[i].language == NULL) {
            probe->sides[i] = (CirDebugSide){language, machine};
            probe->has_new_code = true;
            return probe;
        }
    }
    return NULL;
}

void cir_debug_leave(CirDebugProbe *probe, const void *machine)
{
    for (uint32_t i = 0; probe != NULL && i < CIR_DEBUG_LANGUAGE_COUNT; i++) {
        if (probe->sides[i].machine == machine) {
            probe->sides[i].machine = NULL;
        }
    }
}

void cir_debug_reach_line(CirDebugProbe *probe, const CirDebugLine *line)
{
    probe->is_busy = true;
    probe->watcher.at_line(probe->watcher.data, line);
    probe->is_busy = false;
}

void cir_debug_reach_fault(CirDebugProbe *probe, const CirError *fault)
{
    probe->is_busy = true;
    probe->watcher.at_fault(probe->watcher.data, fault);
    probe->is_busy = false;
}

void cir_debug_note_write(CirDebugProbe *probe)
{
    probe->watcher.note_write(probe->watcher.data);
}

void cir_debug_switch(CirDebugProbe *probe, bool is_on)
{
    probe->is_on = is_on;
    for (uint32_t i = 0; i < CIR_DEBUG_LANGUAGE_COUNT; i++) {
        const CirDebugSide *side = &probe->sides[i];
        if (side->machine != NULL && side->language->follow_probe != NULL) {
            side->language->follow_probe(side->machine);
        }
    }
}

void cir_debug_forget(CirDebugProbe *probe)
{
    for (uint32_t i = 0; i < CIR_DEBUG_LANGUAGE_COUNT; i++) {
        const CirDebugSide *side = &probe->sides[i];
        if (side->machine != NULL && side->language->forget != NULL) {
            side->language->forget(side->machine);
        }
    }
    cir_arena_reset(&probe->arena);
}

const char *cir_debug_text(CirDebugProbe *probe, const char *format, ...)
{
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    if (length >= LONGEST_TEXT) {
        memcpy(text + sizeof text - sizeof "...", "...", sizeof "...");
    }

    const char *copy = cir_arena_copy_string(&probe->arena, text);
    probe->lacks_memory |= copy == NULL;
    return copy == NULL ? "" : copy;
}

CirDebugBranch cir_debug_branch(CirDebugProbe *probe, const CirDebugBranchType *type,
                                const void *data, size_t size)
{
    void *copy = cir_arena_copy(&probe->arena, data, size);
    probe->lacks_memory |= copy == NULL;
    return (CirDebugBranch){copy == NULL ? NULL : type, copy};
}

void cir_debug_add_frame(CirDebugProbe *probe, CirDebugStack *stack, CirDebugFrame frame)
{
    CirDebugFrame *added = CIR_ARRAY_PUSH(probe->context->heap, stack->frames);
    probe->lacks_memory |= added == NULL;
    if (added != NULL) {
        *added = frame;
    }
}

void cir_debug_add_value(CirDebugProbe *probe, CirDebugPage *page, const char *name,
                         CirDebugValue value)
{
    CirDebugValue *added = CIR_ARRAY_PUSH(probe->context->heap, page->values);
    probe->lacks_memory |= added == NULL;
    if (added != NULL) {
        *added = value;
        added->name = name;
    }
}

bool cir_debug_page_wants(CirDebugPage *page, bool is_item)
{
    if (is_item ? page->skips_items : page->skips_fields) {
        return false;
    }

    const uint32_t position = page->passed++;
    return position >= page->start && position - page->start < page->count;
}

const char *cir_debug_float_text(CirDebugProbe *probe, float number)
{
    if (!isfinite(number)) {
        return cir_debug_text(probe, "%g", isnan(number) ? NAN : number);
    }

    CirBuffer digits = {.heap = probe->context->heap};
    cir_json_write_float(&digits, number);
    const char *text = cir_debug_text(probe, "%s", cir_buffer_text(&digits));
    probe->lacks_memory |= digits.failed;
    cir_buffer_free(&digits);
    return text;
}

static bool list_components(CirDebugProbe *probe, void *data, CirDebugPage *page, CirError *error)
{
    (void)error;
    static const char *const names[] = {"x", "y", "z", "w"};
    const Vector *vector = data;

    for (uint32_t i = 0; i < vector->count; i++) {
        if (cir_debug_page_wants(page, false)) {
            const char *text = cir_debug_float_text(probe, vector->numbers[i]);
            cir_debug_add_value(probe, page, names[i],
                                (CirDebugValue){.type = "float", .text = text});
        }
    }
    return true;
}

CirDebugValue cir_debug_vector(CirDebugProbe *probe, const char *type, const float *numbers,
                               uint32_t count)
{
    static const CirDebugBranchType components = {.list = list_components};
    Vector vector = {.count = count};

    const char *list = "";
    for (uint32_t i = 0; i < count; i++) {
        vector.numbers[i] = numbers[i];
        list = cir_debug_text(probe, "%s%s%s", list, i == 0 ? "" : ", ",
                              cir_debug_float_text(probe, numbers[i]));
    }

    return (CirDebugValue){
        .type = type,
        .text = cir_debug_text(probe, "%s(%s)", type, list),
        .is_true = true,
        .children = cir_debug_branch(probe, &components, &vector, sizeof vector),
    };
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    (void)error;
    *(CirDebugProbe *)data = (CirDebugProbe){.context = context, .arena = {.heap = context->heap}};
    return true;
}

static void destroy(CirContext *context, void *data)
{
    (void)context;
    CirDebugProbe *probe = data;
    cir_arena_free(&probe->arena);
}

const CirService cir_debug_probe_service = {
    .name = "debug_probe",
    .size = sizeof(CirDebugProbe),
    .create = create,
    .destroy = destroy,
};
