// The engine's classes: calls of their functions, and a script's own declarations of them.
#include "compile/cplus/check/checker.h"
#include "compile/cplus/signature.h"

// A method's handle is left out, if it is `implied`.
static CirCplusSignature spell(const char *name, const CirCplusEntry *entry, uint32_t implied)
{
    CirCplusSignature signature = cir_cplus_signature_open(name);
    for (uint32_t i = implied; i < entry->parameter_count; i++) {
        cir_cplus_signature_add(&signature, entry->parameters[i].type, entry->parameters[i].name);
    }
    return signature;
}

static const CirCplusEntry *find_member(CirCplusChecker *checker, const CirCplusClass *owner,
                                        const char *member, CirCplusPlace place)
{
    const CirCplusEntry *entry = cir_cplus_find_entry(owner, member);
    if (entry != NULL || cir_cplus_report_is_full(checker->report)) {
        return entry;
    }

    CirSuggestion suggestion = {.typed = member, .whole_list = "docs/cplus_engine.md"};
    for (uint32_t i = 0; i < owner->entry_count; i++) {
        cir_suggestion_offer(&suggestion, owner->entries[i]->member);
    }
    cir_cplus_add_error(checker->report, CIR_ERROR_UNKNOWN, place, "%s has no function \"%s\"%s",
                        owner->name, member, cir_suggestion_hint(&suggestion));
    return NULL;
}

// Optional parameters may be left off, as they may in a call.
static bool matches(const CirCplusMethod *method, const CirCplusEntry *entry)
{
    uint32_t index = method->is_static ? 0 : 1;
    if ((!method->is_static && !entry->is_method) ||
        !cir_cplus_type_equals(method->signature.result, entry->result)) {
        return false;
    }

    for (const CirCplusVariable *each = method->signature.parameters; each; each = each->next) {
        if (index == entry->parameter_count ||
            !cir_cplus_type_equals(each->type, entry->parameters[index].type)) {
            return false;
        }
        index++;
    }
    return index == entry->parameter_count || entry->parameters[index].is_optional;
}

static void check_redeclaration(CirCplusChecker *checker,
                                const CirCplusClassDeclaration *declaration,
                                const CirCplusClass *owner)
{
    for (const CirCplusMethod *method = declaration->methods; method; method = method->next) {
        const CirCplusDefinition *signature = &method->signature;
        const CirCplusEntry *entry = find_member(checker, owner, signature->name, signature->place);
        if (entry != NULL && !matches(method, entry)) {
            cir_cplus_add_error(
                checker->report, CIR_ERROR_TYPE, signature->place,
                "the engine declares this as `%s%s %s`; match that, or leave it out",
                entry->is_method ? "" : "static ", cir_cplus_type_text(entry->result).text,
                spell(entry->member, entry, entry->is_method).text);
        }
    }
}

void cir_cplus_offer_classes(const CirCplusChecker *checker, CirSuggestion *suggestion)
{
    for (uint32_t i = 0; i < checker->catalogue->class_count; i++) {
        cir_suggestion_offer(suggestion, checker->catalogue->classes[i].name);
    }
}

void cir_cplus_check_classes(CirCplusChecker *checker)
{
    for (CirCplusClassDeclaration *each = checker->syntax->classes; each; each = each->next) {
        cir_cplus_add_named(checker, &checker->classes, each->name, each);

        const CirCplusClass *owner = cir_cplus_find_class(checker->catalogue, each->name);
        if (owner != NULL) {
            check_redeclaration(checker, each, owner);
        } else if (checker->report->warning_count < CIR_CPLUS_MAX_MESSAGES) {
            CirSuggestion suggestion = {.typed = each->name};
            cir_cplus_offer_classes(checker, &suggestion);
            cir_cplus_warn(checker->report, CIR_ERROR_UNKNOWN, each->place,
                           "neither the engine nor a plug-in has a class \"%s\", so its methods "
                           "cannot be called%s",
                           each->name, cir_cplus_near_hint(&suggestion));
        }
    }
}

// The class that `left` names in `left.name()`. Only a handle hides one, since no other variable
// has methods.
static const CirCplusClass *find_group(const CirCplusChecker *checker,
                                       const CirCplusExpression *left)
{
    if (left->kind != CIR_CPLUS_VARIABLE) {
        return NULL;
    }

    const CirCplusSymbol *symbol = cir_cplus_find_symbol(checker, left->text);
    const bool is_hidden =
        symbol != NULL && symbol->is_ready && symbol->variable->type.kind == CIR_CPLUS_HANDLE;
    return is_hidden ? NULL : cir_cplus_find_class(checker->catalogue, left->text);
}

static const CirCplusEntry *find_method(CirCplusChecker *checker, const CirCplusExpression *call)
{
    const CirCplusType type = call->left->type;
    if (type.kind != CIR_CPLUS_HANDLE || cir_cplus_is_none(type)) {
        const bool is_built_in = cir_cplus_is_built_in(call->text);
        cir_cplus_add_error(checker->report, CIR_ERROR_TYPE, call->place, "%s has no methods%s%s%s",
                            cir_cplus_describe(type).text, is_built_in ? "; write " : "",
                            is_built_in ? call->text : "", is_built_in ? "(value)" : "");
        return NULL;
    }

    const char *class_name = cir_name_text(type.class_name);
    const CirCplusClass *owner = cir_cplus_find_class(checker->catalogue, class_name);
    if (owner == NULL) {
        cir_cplus_add_error(checker->report, CIR_ERROR_UNKNOWN, call->place,
                            "neither the engine nor a plug-in provides %s.%s", class_name,
                            call->text);
        return NULL;
    }

    const CirCplusEntry *entry = find_member(checker, owner, call->text, call->place);
    if (entry != NULL && !entry->is_method) {
        cir_cplus_add_error(checker->report, CIR_ERROR_TYPE, call->place,
                            "\"%s\" is not called on a handle; write %s(...)", call->text,
                            entry->name);
        return NULL;
    }
    return entry;
}

static bool fit_argument(CirCplusChecker *checker, const CirCplusEntry *entry,
                         const CirCplusParameter *parameter, CirCplusExpression *argument)
{
    cir_cplus_note_use(checker, argument);
    if (!cir_cplus_parameter_takes(parameter, argument->type) &&
        !cir_cplus_convert(checker, argument, parameter->type, "\"%s\" of %s", parameter->name,
                           entry->name)) {
        return false;
    }

    CirError error;
    const bool is_text =
        argument->kind == CIR_CPLUS_LITERAL && argument->type.kind == CIR_CPLUS_STRING;
    return !is_text || cir_cplus_check_literal(parameter, argument->text, checker->arena, &error) ||
           cir_cplus_reject(checker->report, error.code, argument->place, "%s", error.message);
}

static bool check_count(CirCplusChecker *checker, const CirCplusExpression *call,
                        const CirCplusEntry *entry, uint32_t implied)
{
    const uint32_t count = cir_cplus_count_arguments(call) + implied;
    const bool is_short = count < entry->parameter_count && !entry->parameters[count].is_optional;
    if (!is_short && count <= entry->parameter_count) {
        return true;
    }

    return cir_cplus_reject(checker->report, CIR_ERROR_TYPE, call->place, "too %s arguments for %s",
                            is_short ? "few" : "many", spell(entry->name, entry, implied).text);
}

bool cir_cplus_check_engine_call(CirCplusChecker *checker, CirCplusExpression *call)
{
    CirCplusExpression *left = call->left;
    const CirCplusClass *group = find_group(checker, left);
    const CirCplusEntry *entry = NULL;
    if (group != NULL) {
        entry = find_member(checker, group, call->text, call->place);
    } else if (cir_cplus_check_value(checker, left)) {
        entry = find_method(checker, call);
    }

    if (!cir_cplus_check_arguments(checker, call) || entry == NULL ||
        !check_count(checker, call, entry, group == NULL)) {
        return false;
    }

    if (group == NULL) {
        left->next = call->arguments;
        call->arguments = left;
    }
    call->left = NULL;
    call->entry = entry;
    call->type = entry->result;
    call->has_effects = true;

    bool is_sound = true;
    const CirCplusParameter *parameter = entry->parameters;
    for (CirCplusExpression *argument = call->arguments; argument; argument = argument->next) {
        is_sound &= fit_argument(checker, entry, parameter++, argument);
    }
    return is_sound;
}
