#include "world/choice.h"

#include "cirrate/events.h"
#include "world/state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

static bool is_word(const char *name)
{
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return length > 0 && length < CIR_CHOICE_NAME_BYTES && name[length] == '\0';
}

static bool is_utf8(const char *text)
{
    return utf8proc_decompose((const uint8_t *)text, 0, NULL, 0, UTF8PROC_NULLTERM) >= 0;
}

static bool set_text(CirChoice *choice, const char *text, CirError *error)
{
    const size_t length = strlen(text);
    if (length >= CIR_CHOICE_TEXT_BYTES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "the choice \"%s\" has %zu bytes of text, and the most is %d; send a "
                        "number or a short name that stands for it",
                        choice->name, length, CIR_CHOICE_TEXT_BYTES - 1);
    }
    if (!is_utf8(text)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the text of the choice \"%s\" must be UTF-8", choice->name);
    }

    choice->kind = CIR_CHOICE_TEXT;
    memcpy(choice->as.text, text, length);
    return true;
}

static bool set_value(CirChoice *choice, CirAny value, CirError *error)
{
    const CirKind kind = value.type->kind;
    if (kind == CIR_KIND_TEXT) {
        return set_text(choice, value.as.text, error);
    }

    if (kind == CIR_KIND_BOOL) {
        choice->kind = CIR_CHOICE_BOOL;
        choice->as.integer = value.as.boolean;
    } else if (kind == CIR_KIND_INT || (kind == CIR_KIND_UINT && value.as.natural <= INT32_MAX)) {
        choice->kind = CIR_CHOICE_INT;
        choice->as.integer = value.as.integer;
    } else if (kind == CIR_KIND_FLOAT && isfinite(value.as.number)) {
        choice->kind = CIR_CHOICE_FLOAT;
        choice->as.number = value.as.number;
    } else {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                        "the value of the choice \"%s\" must be a boolean, a finite number or text",
                        choice->name);
    }
    return true;
}

bool cir_choice_make(const char *name, CirAny value, CirChoice *choice, CirError *error)
{
    if (!is_word(name)) {
        return cir_fail(
            error, CIR_ERROR_VALUE, CIR_NOWHERE,
            "\"%.60s\" cannot name a choice; use 1 to %d letters, digits and underscores", name,
            CIR_CHOICE_NAME_BYTES - 1);
    }

    memset(choice, 0, sizeof *choice);
    memcpy(choice->name, name, strlen(name));
    const CirAny yes = {&cir_type_bool, {.boolean = true}};
    return set_value(choice, value.type == NULL ? yes : value, error);
}

CirAny cir_choice_value(const CirChoice *choice)
{
    const bool has_name = choice->name[0] != '\0' &&
                          choice->name[CIR_CHOICE_NAME_BYTES - 1] == '\0' && is_word(choice->name);
    if (!has_name) {
        return (CirAny){0};
    }

    if (choice->kind == CIR_CHOICE_BOOL) {
        return (CirAny){&cir_type_bool, {.boolean = choice->as.integer != 0}};
    }
    if (choice->kind == CIR_CHOICE_INT) {
        return (CirAny){&cir_type_int, {.integer = choice->as.integer}};
    }
    if (choice->kind == CIR_CHOICE_FLOAT && isfinite(choice->as.number)) {
        return (CirAny){&cir_type_float, {.number = choice->as.number}};
    }

    const bool is_text = choice->kind == CIR_CHOICE_TEXT &&
                         choice->as.text[CIR_CHOICE_TEXT_BYTES - 1] == '\0' &&
                         is_utf8(choice->as.text);
    return is_text ? (CirAny){&cir_type_text, {.text = choice->as.text}} : (CirAny){0};
}

void cir_choices_announce(CirWorld *world)
{
    for (int32_t player = 0; player < CIR_MAX_PLAYERS; player++) {
        const CirChoice *choice = &world->globals.players[player].choice;
        const CirAny arguments[] = {cir_choice_value(choice), {&cir_type_int, {.integer = player}}};
        if (arguments[0].type == NULL) {
            continue;
        }

        char event[sizeof CIR_CHOICE_GROUP + CIR_CHOICE_NAME_BYTES];
        snprintf(event, sizeof event, CIR_CHOICE_GROUP "%s", choice->name);
        cir_event_send(world->context, CIR_NO_ENTITY, event, arguments, CIR_COUNT(arguments));
        cir_call_report_errors(world->context, &world->reported);
    }
}
