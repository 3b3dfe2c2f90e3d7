// Keeps widgets and what they are bound to in step. Each binding is read in every frame, and
// only a value that differs from the last is converted and set.
#include "app/menus/service.h"

#include "app/input/input.h"
#include "base/name.h"
#include "base/schema_type.h"
#include "script/local/convert.h"

#include <string.h>

static CirName value_name(void)
{
    return cir_name_hash("value");
}

static CirBinding two_way_binding(const CirWidget *widget)
{
    const CirWord *bind = &widget->node->actions.bind;
    return (CirBinding){value_name(), cir_name_text(bind->name), bind->place, bind};
}

static void report(CirShownMenu *menu, const CirBinding *binding, const CirError *cause)
{
    CirError error = *cause;
    if (cause->path[0] == '\0') {
        cir_error_set(&error, cause->code, CIR_NOWHERE, "in the binding \"%s\": %s",
                      binding->source, cause->message);
        error.is_warning = cause->is_warning;
    }
    cir_shown_report(menu, binding->place, &error);
}

static bool is_argument(const CirWidget *widget, CirName attribute)
{
    for (uint32_t i = 0; i < widget->node->arguments.count; i++) {
        if (CIR_ITEMS(widget->node->arguments)[i].name == attribute) {
            return true;
        }
    }
    return false;
}

// CIR_KIND_ANY for an argument, and for the value of a widget that takes any. CIR_KIND_VOID for
// what is to get a value as it is.
static CirKind kind_of(const CirWidget *widget, CirName attribute)
{
    if (attribute == value_name()) {
        return widget->kind->value_type == NULL ? CIR_KIND_ANY : widget->kind->value_type->kind;
    }

    CirAny present;
    const bool has_type = !is_argument(widget, attribute) &&
                          cir_widget_get(widget, attribute, &present, NULL) && present.type != NULL;
    if (!has_type || present.type->kind == CIR_KIND_BOOL) {
        return has_type ? CIR_KIND_BOOL : CIR_KIND_ANY;
    }

    // A style key takes several forms, and gives back the one that it last got.
    const bool is_style = cir_type_find_field(&cir_style_type, cir_name_text(attribute)) != NULL;
    return is_style ? CIR_KIND_VOID : present.type->kind;
}

bool cir_widget_set_loosely(CirWidget *widget, CirName attribute, CirAny value, CirError *error)
{
    CirNumberText room;
    const CirKind kind = kind_of(widget, attribute);
    const bool is_blank = kind == CIR_KIND_ANY && value.type == NULL;
    value = cir_any_convert(value, is_blank ? CIR_KIND_TEXT : kind, &room);

    // Nothing stands for an absent colour or size, so that stays as it was.
    return value.type == NULL || cir_widget_set(widget, attribute, value, error);
}

static uint64_t hash_value(const CirWidget *widget, CirName attribute, CirAny value)
{
    const uint64_t subject[] = {(uintptr_t)widget, attribute, (uintptr_t)value.type};
    const uint64_t hash = cir_hash(subject, sizeof subject);
    if (value.type == NULL) {
        return hash;
    }
    return value.type->kind == CIR_KIND_TEXT
               ? cir_hash_more(hash, value.as.text, strlen(value.as.text))
               : cir_hash_more(hash, &value.as, CIR_MIN(value.type->size, sizeof value.as));
}

// Bindings are read in the same order in each frame, so each finds its last value in the same
// place.
static bool is_as_before(CirShownMenu *menu, const CirWidget *widget, CirName attribute,
                         CirAny value)
{
    if (cir_widget_is_editable(widget) && attribute == value_name()) {
        return false;
    }

    const uint32_t index = menu->next_bound++;
    if (index >= menu->bound_hashes.count &&
        !CIR_ARRAY_RESIZE(menu->service->context->heap, menu->bound_hashes, index + 1)) {
        return false;
    }

    const uint64_t before = menu->bound_hashes.items[index];
    menu->bound_hashes.items[index] = hash_value(widget, attribute, value);
    return menu->bound_hashes.items[index] == before;
}

static void read_binding(CirShownMenu *menu, CirWidget *widget, const CirBinding *binding,
                         bool has_new_row)
{
    CirAny value;
    CirError error;
    if (!cir_source_read(menu, widget, binding, &value, &error)) {
        report(menu, binding, &error);
        if (!error.is_warning) {
            return;
        }
    }
    if (!has_new_row && is_as_before(menu, widget, binding->attribute, value)) {
        return;
    }
    if (!cir_widget_set_loosely(widget, binding->attribute, value, &error)) {
        report(menu, binding, &error);
    }
}

// What the player is changing must not jump back to a value that has yet to follow.
static bool is_ahead_of_source(CirShownMenu *menu, const CirWidget *widget,
                               const CirBinding *binding)
{
    const CirMenu *tree = menu->tree;
    if ((widget != tree->focused && widget != tree->pressed) || menu->is_fresh ||
        !cir_widget_is_editable(widget) || binding->attribute != value_name()) {
        return false;
    }

    const bool is_written_at_once =
        widget->node->actions.bind.name != 0 && !cir_source_is_state(menu, widget, binding);
    return !is_written_at_once && (widget == tree->pressed || widget->states & CIR_WIDGET_EDITING ||
                                   cir_input_has_choices(menu->service->context));
}

static void check_can_write(CirShownMenu *menu, const CirWidget *widget, const CirBinding *binding)
{
    if (widget->node->actions.choice.name == 0 && cir_widget_is_editable(widget) &&
        cir_source_is_state(menu, widget, binding)) {
        CirError error;
        cir_error_set(&error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                      "only a tick can change the game; add a `choice`, and handle it there");
        report(menu, binding, &error);
    }
}

static void bind_widget(CirShownMenu *menu, CirWidget *widget, bool has_new_row)
{
    const CirMenuNode *node = widget->node;
    for (uint32_t i = 0; i < node->bindings.count; i++) {
        const CirMenuBinding *written = &CIR_ITEMS(node->bindings)[i];
        const CirBinding binding = {written->attribute, cir_text(&written->source), written->place,
                                    written};
        if (has_new_row || !is_ahead_of_source(menu, widget, &binding)) {
            read_binding(menu, widget, &binding, has_new_row);
        }
    }
    if (node->actions.bind.name == 0) {
        return;
    }

    const CirBinding binding = two_way_binding(widget);
    if (menu->is_fresh || has_new_row) {
        check_can_write(menu, widget, &binding);
    }
    if (has_new_row || !is_ahead_of_source(menu, widget, &binding)) {
        read_binding(menu, widget, &binding, has_new_row);
    }
}

static CirShownMenu *begin_binding(CirShownMenu *menu)
{
    menu->service->binding_depth++;
    return cir_shown_enter(menu);
}

static void end_binding(CirShownMenu *menu, CirShownMenu *outer)
{
    menu->service->binding_depth--;
    cir_shown_leave(menu, outer);
}

void cir_shown_read_bindings(CirShownMenu *menu)
{
    // A change that has not been passed on yet would be lost.
    cir_shown_dispatch(menu);

    menu->next_bound = 0;
    CirShownMenu *outer = begin_binding(menu);
    for (uint32_t i = 0; i < menu->tree->bound.count; i++) {
        bind_widget(menu, menu->tree->bound.items[i], false);
    }
    end_binding(menu, outer);
    menu->bound_hashes.count = CIR_MIN(menu->bound_hashes.count, menu->next_bound);
    menu->is_fresh = false;
}

void cir_shown_forget_bound(CirShownMenu *menu)
{
    menu->bound_hashes.count = 0;
}

void cir_shown_bind_row(void *menu, CirWidget *widget)
{
    CirShownMenu *outer = begin_binding(menu);
    bind_widget(menu, widget, true);
    cir_shown_forget_bound(menu);
    end_binding(menu, outer);
}

void cir_shown_write_binding(CirShownMenu *menu, const CirWidget *widget)
{
    if (widget->node->actions.bind.name == 0) {
        return;
    }

    CirError error;
    const CirBinding binding = two_way_binding(widget);
    CirShownMenu *outer = begin_binding(menu);
    if (!cir_source_is_state(menu, widget, &binding) &&
        !cir_source_write(menu, widget, &binding, &error)) {
        report(menu, &binding, &error);
    }
    end_binding(menu, outer);
}

void cir_shown_carry_values(CirShownMenu *menu)
{
    for (uint32_t i = 0; i < menu->tree->bound.count; i++) {
        const CirWidget *widget = menu->tree->bound.items[i];
        const CirName bind = widget->node->actions.bind.name;
        if (bind != 0 && strncmp(cir_name_text(bind), "script.", strlen("script.")) == 0) {
            cir_shown_write_binding(menu, widget);
        }
    }
}
