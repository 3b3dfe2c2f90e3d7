// Calls of the script's own functions, and of events.
#include "compile/cplus/check/checker.h"
#include "script/cplus/game/engine_events.h"

#include <stdio.h>
#include <string.h>

bool cir_cplus_check_arguments(CirCplusChecker *checker, CirCplusExpression *call)
{
    bool is_sound = true;
    for (CirCplusExpression *argument = call->arguments; argument; argument = argument->next) {
        is_sound &= cir_cplus_check_value(checker, argument);
    }
    return is_sound;
}

uint32_t cir_cplus_count_arguments(const CirCplusExpression *call)
{
    uint32_t count = 0;
    for (const CirCplusExpression *argument = call->arguments; argument;
         argument = argument->next) {
        count++;
    }
    return count;
}

bool cir_cplus_check_count(CirCplusChecker *checker, const CirCplusExpression *call,
                           uint32_t fewest, uint32_t most)
{
    const uint32_t count = cir_cplus_count_arguments(call);
    if (count >= fewest && count <= most) {
        return true;
    }

    const uint32_t bound = count < fewest ? fewest : most;
    const char *manner = count < fewest ? "at least " : "at most ";
    return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, call->place,
                            "\"%s\" takes %s%u argument%s, but is given %u", call->text,
                            fewest == most ? "" : manner, bound, bound == 1 ? "" : "s", count);
}

// The callee may have put a fresh handle in each variable that it was given by reference.
static void note_references_set(CirCplusChecker *checker, const CirCplusExpression *call)
{
    const CirCplusVariable *parameter = call->function->parameters;
    for (const CirCplusExpression *argument = call->arguments; argument;
         argument = argument->next) {
        const bool may_be_set = parameter->type.is_reference && !parameter->is_constant;
        if (may_be_set && argument->type.kind == CIR_CPLUS_HANDLE) {
            cir_cplus_note_set(checker, cir_cplus_find_symbol(checker, argument->text));
        }
        parameter = parameter->next;
    }
}

static bool match_parameters(CirCplusChecker *checker, CirCplusExpression *call,
                             const CirCplusDefinition *callee)
{
    uint32_t count = 0;
    for (const CirCplusVariable *each = callee->parameters; each != NULL; each = each->next) {
        count++;
    }
    if (!cir_cplus_check_count(checker, call, count, count)) {
        cir_cplus_check_arguments(checker, call);
        return false;
    }

    bool is_sound = true;
    CirCplusExpression *argument = call->arguments;
    for (const CirCplusVariable *each = callee->parameters; each != NULL; each = each->next) {
        if (each->type.is_reference) {
            is_sound &= cir_cplus_check_reference(checker, call, argument, each);
        } else {
            is_sound &= cir_cplus_check_value(checker, argument) && !each->is_broken &&
                        cir_cplus_convert(checker, argument, each->type, "\"%s\" of %s", each->name,
                                          call->text);
        }
        argument = argument->next;
    }
    return is_sound;
}

static bool report_start_of_plain(CirCplusChecker *checker, const CirCplusExpression *call)
{
    return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, call->place,
                            "start needs a thread function, and \"%s\" is not marked `thread`",
                            call->text);
}

bool cir_cplus_check_call(CirCplusChecker *checker, CirCplusExpression *call)
{
    CirCplusDefinition *callee = cir_cplus_find_named(&checker->functions, call->text);
    if (callee == NULL && cir_cplus_is_built_in(call->text)) {
        return call->kind == CIR_CPLUS_START ? report_start_of_plain(checker, call)
                                             : cir_cplus_check_built_in(checker, call);
    }
    if (callee == NULL) {
        cir_cplus_report_unknown_function(checker, call);
        cir_cplus_check_arguments(checker, call);
        return false;
    }
    if (call->kind == CIR_CPLUS_START && !callee->is_thread) {
        return report_start_of_plain(checker, call);
    }

    const bool is_in_thread = checker->function != NULL && checker->function->is_thread;
    if (callee->is_thread && !is_in_thread) {
        call->kind = CIR_CPLUS_START;
    }

    const bool is_started = call->kind == CIR_CPLUS_START;
    call->function = callee;
    call->type = is_started ? CIR_CPLUS_PLAIN(CIR_CPLUS_VOID) : callee->result;
    call->has_effects = true;
    if (!match_parameters(checker, call, callee)) {
        return false;
    }

    if (callee->is_thread && !is_started) {
        cir_cplus_note_pause(checker);
    }
    note_references_set(checker, call);
    return !callee->has_unknown_result;
}

// No declaration says what an event of another script takes, so its arguments go as they are.
static bool check_unmatched_event(CirCplusChecker *checker, CirCplusExpression *call)
{
    if (!cir_cplus_check_arguments(checker, call) ||
        !cir_cplus_check_count(checker, call, 0, CIR_CPLUS_MAX_PARAMETERS)) {
        return false;
    }

    for (CirCplusExpression *argument = call->arguments; argument; argument = argument->next) {
        cir_cplus_note_use(checker, argument);
        if (cir_cplus_is_none(argument->type)) {
            argument->type = cir_cplus_entity_type();
        }
    }
    return true;
}

// Someone who knows C++ may write `entity::find(...)`, which would quietly do nothing.
static void warn_if_meant_for_engine(CirCplusChecker *checker, const CirCplusExpression *call)
{
    const char *separator = strstr(call->text, "::");
    char group[128];
    snprintf(group, sizeof group, "%.*s", (int)(separator - call->text), call->text);

    const CirCplusClass *owner = cir_cplus_find_class(checker->catalogue, group);
    const CirCplusEntry *entry = owner == NULL ? NULL : cir_cplus_find_entry(owner, separator + 2);
    if (entry != NULL && call->left == NULL) {
        cir_cplus_warn(checker->report, CIR_ERROR_UNKNOWN, call->place,
                       "%s calls an event; the engine's function is written %s", call->text,
                       entry->name);
    }
}

bool cir_cplus_check_event_call(CirCplusChecker *checker, CirCplusExpression *call)
{
    const bool has_target =
        call->left == NULL ||
        (cir_cplus_check_value(checker, call->left) &&
         cir_cplus_convert(checker, call->left, cir_cplus_entity_type(), "an event's target"));

    call->type = CIR_CPLUS_PLAIN(CIR_CPLUS_VOID);
    call->has_effects = true;

    // A handler of the engine's events may take fewer arguments than are sent.
    const CirCplusDefinition *handler = cir_cplus_find_named(&checker->functions, call->text);
    if (handler == NULL) {
        handler = cir_cplus_find_named(&checker->prototypes, call->text);
    }
    if (handler != NULL && !cir_cplus_is_engine_event(call->text)) {
        return match_parameters(checker, call, handler) && has_target;
    }

    warn_if_meant_for_engine(checker, call);
    if (!cir_cplus_is_engine_event(call->text)) {
        cir_cplus_warn_of_near_event(checker, call);
    }
    return check_unmatched_event(checker, call) && has_target;
}
