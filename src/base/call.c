// The checks that every API call passes through, whoever makes it.
#include "cirrate/api_table.h"

#include "base/context.h"
#include "base/error_filter.h"
#include "cirrate/service.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void cir_call_fail(CirContext *context, CirErrorCode code, const char *format, ...)
{
    CirError *error = &context->call_error;
    if (error->code != CIR_OK) {
        return;
    }

    *error = (CirError){.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void cir_call_fail_with(CirContext *context, const CirError *error)
{
    if (error->place.line == 0) {
        const bool adds_path = error->path[0] != '\0';
        cir_call_fail(context, error->code, "%s%s%s", adds_path ? error->path : "",
                      adds_path ? ": " : "", error->message);
    } else if (context->call_error.code == CIR_OK) {
        context->call_error = *error;
    }
}

bool cir_call_take_error(CirContext *context, CirError *error)
{
    if (context->call_error.code == CIR_OK) {
        return false;
    }

    if (error != NULL) {
        *error = context->call_error;
    }
    context->call_error.code = CIR_OK;
    return true;
}

void cir_call_report_errors(CirContext *context, CirMap *seen)
{
    CirError error;
    if (context->effect_error.code != CIR_OK) {
        error = context->effect_error;
        context->effect_error.code = CIR_OK;
        cir_diagnostics_add_once(context->diagnostics, seen, CIR_SAME_CAUSE, &error);
    }
    if (cir_call_take_error(context, &error)) {
        cir_diagnostics_add_once(context->diagnostics, seen, CIR_SAME_CAUSE, &error);
    }
}

static bool is_in_tick(const CirContext *context)
{
    return context->phase == CIR_PHASE_TICK || context->phase == CIR_PHASE_TICK_AGAIN;
}

// An error that is recorded already stays the first, so the effect cannot change it.
bool cir_call_begin_effect(const CirContext *context)
{
    return is_in_tick(context) && context->call_error.code == CIR_OK;
}

void cir_call_end_effect(CirContext *context, const char *function)
{
    CirError error;
    if (cir_call_take_error(context, &error) && context->effect_error.code == CIR_OK) {
        context->effect_error = error;
        snprintf(context->effect_error.message, sizeof error.message, "%.80s: %.400s", function,
                 error.message);
    }
}

const char *cir_access_name(CirAccess access)
{
    static const char *const names[] = {
        [CIR_ACCESS_READS] = "reads",   [CIR_ACCESS_WRITES] = "writes",
        [CIR_ACCESS_EFFECT] = "effect", [CIR_ACCESS_LOCAL] = "local",
        [CIR_ACCESS_PURE] = "pure",     [CIR_ACCESS_TOOL] = "tool",
        [CIR_ACCESS_SHOWS] = "shows",   [CIR_ACCESS_CUE] = "cue",
    };
    return names[access];
}

// The one place that says in which run of a tick each kind of effect happens.
static bool happens_now(CirContext *context, CirAccess access)
{
    const bool is_first_run = context->phase != CIR_PHASE_TICK_AGAIN;
    if (access != CIR_ACCESS_EFFECT) {
        return access != CIR_ACCESS_SHOWS || is_first_run;
    }

    if (context->certainty == CIR_TICK_GUESSED) {
        context->has_held_back = true;
        return false;
    }
    return is_first_run || context->certainty == CIR_TICK_CONFIRMING;
}

bool cir_call_is_allowed(CirContext *context, CirAccess access, const char *function)
{
    const CirPhase phase = context->phase;
    if (access == CIR_ACCESS_WRITES && phase == CIR_PHASE_DRAW) {
        cir_call_fail(context, CIR_ERROR_ACCESS,
                      "%s changes the game, which drawing may not do; call it from update",
                      function);
        return false;
    }
    if (access == CIR_ACCESS_LOCAL && is_in_tick(context)) {
        cir_call_fail(context, CIR_ERROR_ACCESS,
                      "%s depends on this machine, which a tick may not do; call it from draw",
                      function);
        return false;
    }
    if (access == CIR_ACCESS_TOOL && phase != CIR_PHASE_OUTSIDE) {
        cir_call_fail(context, CIR_ERROR_ACCESS,
                      "%s runs only between ticks, so a game may not call it; use the console, "
                      "the socket or a test",
                      function);
        return false;
    }
    if (access == CIR_ACCESS_WRITES && phase == CIR_PHASE_OUTSIDE && context->refuses_writes) {
        cir_call_fail(context, CIR_ERROR_ACCESS,
                      "%s changes the game, which in network play only a tick may do; leave the "
                      "match first",
                      function);
        return false;
    }
    if (access == CIR_ACCESS_WRITES && phase == CIR_PHASE_OUTSIDE) {
        context->has_outside_write = true;
    }
    return happens_now(context, access);
}

bool cir_call_check_finite(CirContext *context, const char *parameter, const void *floats,
                           size_t size)
{
    const float *numbers = floats;
    for (size_t i = 0; i < size / sizeof(float); i++) {
        if (!isfinite(numbers[i])) {
            cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" must be finite, but holds %s",
                          parameter, isnan(numbers[i]) ? "NaN" : "an infinity");
            return false;
        }
    }
    return true;
}

bool cir_call_check_text(CirContext *context, const char *parameter, const char *text)
{
    if (text == NULL) {
        cir_call_fail(context, CIR_ERROR_TYPE, "\"%s\" must be text, not NULL", parameter);
    }
    return text != NULL;
}

bool cir_call_check_any(CirContext *context, const char *parameter, const CirAny *any)
{
    switch (any->type == NULL ? CIR_KIND_VOID : any->type->kind) {
    case CIR_KIND_FLOAT:
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
        return cir_call_check_finite(context, parameter, &any->as,
                                     CIR_MIN(any->type->size, sizeof any->as));
    case CIR_KIND_TEXT:
        return cir_call_check_text(context, parameter, any->as.text);
    default:
        return true;
    }
}

void *cir_service_data(CirContext *context, const CirService *service)
{
    return cir_map_pointer(&context->services, (uintptr_t)service);
}
