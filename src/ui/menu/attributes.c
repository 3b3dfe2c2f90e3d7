#include "ui/menu/attributes.h"

#include "base/name.h"
#include "base/schema_type.h"
#include "base/suggest.h"
#include "ui/locale/locale.h"

#include <string.h>

// A packed span only works where it lies, so each in the copy is made to point at the original's.
static void copy_unpacked(const CirType *type, const void *packed, void *copy)
{
    memcpy(copy, packed, type->size);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        const void *from = (const char *)packed + field->offset;
        void *to = (char *)copy + field->offset;
        const CirKind kind = field->type->kind;
        if (kind == CIR_KIND_STRUCT) {
            copy_unpacked(field->type, from, to);
        } else if (kind == CIR_KIND_TEXT || kind == CIR_KIND_LIST || kind == CIR_KIND_BYTES) {
            const CirSpan *span = from;
            *(CirSpan *)to = (CirSpan){.pointer = cir_span_items(span), .count = span->count};
        }
    }
}

bool cir_widget_read_classes(CirWidget *widget)
{
    static const char spaces[] = " \t\r\n";
    widget->cache->classes.count = 0;

    const char *next = cir_text(&widget->common.classes);
    for (next += strspn(next, spaces); *next != '\0'; next += strspn(next, spaces)) {
        CirName *name = CIR_ARRAY_PUSH(widget->menu->context->heap, widget->cache->classes);
        if (name == NULL) {
            return false;
        }

        const size_t length = strcspn(next, spaces);
        *name = cir_hash(next, length);
        next += length;
    }
    return true;
}

void cir_widget_follow_enabled(CirWidget *root)
{
    for (CirWidget *each = root; each != NULL; each = cir_widget_following(each, root, true)) {
        const CirWidget *parent = each->parent;
        const bool is_in_disabled = parent != NULL && (parent->states & CIR_WIDGET_DISABLED) != 0;
        cir_widget_set_state(each, CIR_WIDGET_DISABLED, is_in_disabled || !each->common.enabled);
    }
}

bool cir_widget_start_attributes(CirWidget *widget, void *attributes, const char *classes)
{
    const CirMenuNode *node = widget->node;
    const CirContext *context = widget->menu->context;
    widget->cache->value_text.heap = context->heap;
    widget->cache->markup.heap = context->heap;

    widget->attributes = attributes;
    if (node->attributes.tag == 0) {
        cir_type_initialize(widget->kind->attributes, attributes);
    } else {
        copy_unpacked(widget->kind->attributes, cir_span_items(&node->attributes.value),
                      attributes);
    }

    copy_unpacked(&cir_widget_common_type, &node->common, &widget->common);
    if (classes != NULL) {
        cir_scalar_store(&cir_type_text, &(CirScalar){.text = classes}, &widget->common.classes);
    }

    // The compiler has checked the value.
    (void)cir_widget_parse_value(widget->kind, cir_text(&node->common.value), &widget->value, NULL);
    cir_widget_set_state(widget, CIR_WIDGET_HIDDEN, !widget->common.visible);
    cir_widget_follow_enabled(widget);
    return cir_widget_read_classes(widget) || cir_report_memory(context->diagnostics);
}

void cir_widget_free_attributes(CirWidget *widget)
{
    CirHeap *heap = widget->menu->context->heap;
    CirWidgetCache *cache = widget->cache;
    for (uint32_t i = 0; i < cache->settings.count; i++) {
        cir_buffer_free(&cache->settings.items[i].text);
    }
    CIR_ARRAY_FREE(heap, cache->settings);
    CIR_ARRAY_FREE(heap, cache->classes);
    cir_heap_free(heap, cache->overrides);
    cir_buffer_free(&cache->value_text);
    cir_buffer_free(&cache->markup);
}

CirWidgetSetting *cir_widget_find_setting(const CirWidget *widget, CirName name)
{
    for (uint32_t i = 0; i < widget->cache->settings.count; i++) {
        if (widget->cache->settings.items[i].name == name) {
            return &widget->cache->settings.items[i];
        }
    }
    return NULL;
}

const CirMenuArgument *cir_widget_find_argument(const CirWidget *widget, CirName name)
{
    const CirMenuArgument *arguments = CIR_ITEMS(widget->node->arguments);
    for (uint32_t i = 0; i < widget->node->arguments.count; i++) {
        if (arguments[i].name == name) {
            return &arguments[i];
        }
    }
    return NULL;
}

bool cir_widget_find_attribute(const CirWidget *widget, CirName name, CirAttribute *found,
                               CirError *error)
{
    const char *text = cir_name_text(name);
    const CirType *schemas[] = {widget->kind->attributes, &cir_widget_common_type, &cir_style_type};
    for (uint32_t i = 0; i < CIR_COUNT(schemas); i++) {
        *found = (CirAttribute){schemas[i], cir_type_find_field(schemas[i], text)};
        if (found->field != NULL) {
            return true;
        }
    }

    CirSuggestion suggestion = {.typed = text, .whole_list = CIR_MENU_REFERENCE};
    for (uint32_t i = 0; i < widget->node->arguments.count; i++) {
        cir_suggestion_offer(&suggestion,
                             cir_name_text(CIR_ITEMS(widget->node->arguments)[i].name));
    }
    for (uint32_t i = 0; i < CIR_COUNT(schemas); i++) {
        for (uint32_t j = 0; j < schemas[i]->field_count; j++) {
            cir_suggestion_offer(&suggestion, schemas[i]->fields[j].name);
        }
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "<%s> has no attribute \"%s\"%s",
                    widget->kind->attributes->name, text, cir_suggestion_hint(&suggestion));
}

// Only a count need be a number. All else is shown as it was written, so "1.10" keeps its zero.
static CirAny written_value(const CirMenuArgument *argument)
{
    const char *text = cir_text(&argument->value);
    const bool is_count = argument->name == cir_name_hash(CIR_PHRASE_COUNT);
    return is_count ? cir_menu_value_guess(text) : (CirAny){&cir_type_text, {.text = text}};
}

bool cir_widget_get(const CirWidget *widget, CirName attribute, CirAny *value, CirError *error)
{
    if (attribute == cir_name_hash("value")) {
        *value = widget->value;
        return true;
    }

    const CirWidgetSetting *setting = cir_widget_find_setting(widget, attribute);
    const CirMenuArgument *argument = cir_widget_find_argument(widget, attribute);
    if (argument != NULL) {
        *value = setting != NULL ? setting->value : written_value(argument);
        return true;
    }

    CirAttribute found;
    if (!cir_widget_find_attribute(widget, attribute, &found, error)) {
        return false;
    }

    const CirType *type = found.field->type;
    const void *holder =
        found.schema == &cir_widget_common_type ? &widget->common : widget->attributes;
    if (found.schema == &cir_style_type) {
        if (setting != NULL) {
            *value = setting->value;
            return true;
        }
        holder = &widget->style;
    }
    if (type->kind == CIR_KIND_STRUCT || type->kind == CIR_KIND_LIST) {
        return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "\"%s\" is a %s, which cannot be read",
                        found.field->name, type->name);
    }

    *value = cir_any_load(type, (const char *)holder + found.field->offset);
    return true;
}
