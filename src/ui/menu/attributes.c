// A widget's own copy of its attributes, and changes to them: see widget.h.
#include "base/name.h"
#include "base/schema_type.h"
#include "base/suggest.h"
#include "ui/menu/cache.h"

#include <string.h>

// An attribute, and the schema that declares it.
typedef struct Attribute {
    const CirType *schema;
    const CirField *field;
} Attribute;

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

static bool read_classes(CirWidget *widget)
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

static void follow_enabled(CirWidget *root)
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
    follow_enabled(widget);
    return read_classes(widget) || cir_report_memory(context->diagnostics);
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

static const CirMenuArgument *find_argument(const CirWidget *widget, CirName name)
{
    const CirMenuArgument *arguments = CIR_ITEMS(widget->node->arguments);
    for (uint32_t i = 0; i < widget->node->arguments.count; i++) {
        if (arguments[i].name == name) {
            return &arguments[i];
        }
    }
    return NULL;
}

static bool find_attribute(const CirWidget *widget, CirName name, Attribute *found, CirError *error)
{
    const char *text = cir_name_text(name);
    const CirType *schemas[] = {widget->kind->attributes, &cir_widget_common_type, &cir_style_type};
    for (uint32_t i = 0; i < CIR_COUNT(schemas); i++) {
        *found = (Attribute){schemas[i], cir_type_find_field(schemas[i], text)};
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

// Has a text value live in `buffer`, which it may already be a part of.
static bool own_text(CirAny *value, CirBuffer *buffer)
{
    if (value->type == NULL || value->type->kind != CIR_KIND_TEXT) {
        return true;
    }

    const size_t length = strlen(value->as.text);
    if (length <= buffer->size && buffer->bytes != NULL) {
        memmove(buffer->bytes, value->as.text, length + 1);
        buffer->size = length;
    } else if (cir_buffer_extend(buffer, length - buffer->size) != NULL) {
        memcpy(buffer->bytes, value->as.text, length);
    } else {
        // The old text is still whole, and still in use.
        buffer->failed = false;
        return false;
    }

    value->as.text = cir_buffer_text(buffer);
    return true;
}

// Keeps the value, for its text's sake and for the next reload. NULL when memory runs out.
static CirWidgetSetting *remember(CirWidget *widget, CirName name, CirAny value)
{
    CirHeap *heap = widget->menu->context->heap;
    CirWidgetSetting *setting = cir_widget_find_setting(widget, name);
    if (setting == NULL) {
        setting = CIR_ARRAY_PUSH(heap, widget->cache->settings);
    }
    if (setting == NULL) {
        return NULL;
    }

    setting->text.heap = heap;
    if (!own_text(&value, &setting->text)) {
        return NULL;
    }
    setting->name = name;
    setting->value = value;
    return setting;
}

static void tell_kind(CirWidget *widget, CirName name)
{
    if (widget->cache->is_created && widget->kind->changed != NULL) {
        widget->kind->changed(widget, name);
    }
}

static void invalidate_text(CirWidget *widget)
{
    widget->cache->has_markup = false;
    cir_widget_invalidate(widget, CIR_CHANGED_SIZE);
}

static bool set_value(CirWidget *widget, CirAny value, bool *has_changed, CirError *error)
{
    CirDigits digits;
    if (!cir_menu_value_convert(widget->kind->value_type, "value", &value, &digits, error)) {
        return false;
    }
    if (cir_menu_values_equal(&value, &widget->value)) {
        return true;
    }
    if (!own_text(&value, &widget->cache->value_text)) {
        return cir_fail_memory(error);
    }

    *has_changed = true;
    widget->value = value;
    cir_widget_invalidate(widget, CIR_CHANGED_LOOK);
    if (strstr(cir_text(&widget->common.text), "{value}") != NULL) {
        invalidate_text(widget);
    }
    tell_kind(widget, cir_name_hash("value"));
    return true;
}

static bool set_argument(CirWidget *widget, CirName name, CirAny value, CirError *error)
{
    const CirWidgetSetting *setting = cir_widget_find_setting(widget, name);
    if (setting != NULL && cir_menu_values_equal(&value, &setting->value)) {
        return true;
    }

    CirDigits digits;
    if (!cir_menu_value_convert(NULL, cir_name_text(name), &value, &digits, error)) {
        return false;
    }
    if (setting != NULL && cir_menu_values_equal(&value, &setting->value)) {
        return true;
    }
    if (remember(widget, name, value) == NULL) {
        return cir_fail_memory(error);
    }

    invalidate_text(widget);
    tell_kind(widget, name);
    return true;
}

static bool set_style_key(CirWidget *widget, CirName name, const CirField *key, CirAny value,
                          CirError *error)
{
    const CirWidgetSetting *setting = cir_widget_find_setting(widget, name);
    if (setting != NULL && cir_menu_values_equal(&value, &setting->value)) {
        return true;
    }

    CirScalar stored = {.vec4 = {{0}}};
    if (!cir_menu_value_store(&value, key, &stored, error)) {
        return false;
    }

    CirWidgetCache *cache = widget->cache;
    if (cache->overrides == NULL) {
        cache->overrides = cir_heap_allocate(widget->menu->context->heap, sizeof(CirStylePatch));
    }
    if (cache->overrides == NULL || remember(widget, name, value) == NULL) {
        return cir_fail_memory(error);
    }

    memcpy((char *)&cache->overrides->values + key->offset, &stored, key->size);
    cir_style_patch_mark(cache->overrides, key);
    cir_widget_invalidate_style(widget);
    return true;
}

static void *address_of(CirWidget *widget, Attribute attribute)
{
    const bool is_common = attribute.schema == &cir_widget_common_type;
    return (char *)(is_common ? &widget->common : widget->attributes) + attribute.field->offset;
}

// Brings all that follows from a common or own attribute up to date.
static bool follow(CirWidget *widget, CirName name, const void *address, CirError *error)
{
    bool is_done = true;
    if (address == &widget->common.classes) {
        is_done = read_classes(widget) || cir_fail_memory(error);
        cir_widget_invalidate_style(widget);
    } else if (address == &widget->common.enabled) {
        follow_enabled(widget);
    } else if (address == &widget->common.visible) {
        cir_widget_set_state(widget, CIR_WIDGET_HIDDEN, !widget->common.visible);
        cir_widget_invalidate(widget, CIR_CHANGED_SIZE);
    } else {
        invalidate_text(widget);
    }

    tell_kind(widget, name);
    return is_done;
}

static bool set_text(CirWidget *widget, CirName name, Attribute attribute, CirAny value,
                     bool is_phrase, CirError *error)
{
    CirDigits digits;
    if (!cir_menu_value_convert(&cir_type_text, attribute.field->name, &value, &digits, error)) {
        return false;
    }

    CirWidgetSetting *setting = cir_widget_find_setting(widget, name);
    if (setting != NULL && setting->is_phrase == is_phrase &&
        cir_menu_values_equal(&value, &setting->value)) {
        return true;
    }
    setting = remember(widget, name, value);
    if (setting == NULL) {
        return cir_fail_memory(error);
    }

    void *address = address_of(widget, attribute);
    setting->is_phrase = is_phrase;
    cir_scalar_store(&cir_type_text, &setting->value.as, address);
    return follow(widget, name, address, error);
}

static bool set_scalar(CirWidget *widget, CirName name, Attribute attribute, CirAny value,
                       CirError *error)
{
    CirScalar stored = {.vec4 = {{0}}};
    if (!cir_menu_value_store(&value, attribute.field, &stored, error)) {
        return false;
    }

    void *address = address_of(widget, attribute);
    if (memcmp(address, &stored, attribute.field->size) == 0) {
        return true;
    }
    if (remember(widget, name, value) == NULL) {
        return cir_fail_memory(error);
    }

    memcpy(address, &stored, attribute.field->size);
    return follow(widget, name, address, error);
}

bool cir_widget_set(CirWidget *widget, CirName attribute, CirAny value, CirError *error)
{
    if (attribute == cir_name_hash("value")) {
        bool has_changed = false;
        return set_value(widget, value, &has_changed, error);
    }
    if (find_argument(widget, attribute) != NULL) {
        return set_argument(widget, attribute, value, error);
    }

    Attribute found;
    if (!find_attribute(widget, attribute, &found, error)) {
        return false;
    }
    if (!cir_attribute_can_change(found.field)) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "\"%s\" can only be written in the menu's file", found.field->name);
    }

    if (found.schema == &cir_style_type) {
        return set_style_key(widget, attribute, found.field, value, error);
    }
    return found.field->type->kind == CIR_KIND_TEXT
               ? set_text(widget, attribute, found, value, false, error)
               : set_scalar(widget, attribute, found, value, error);
}

bool cir_widget_set_phrase(CirWidget *widget, const char *phrase, CirError *error)
{
    const CirType *common = &cir_widget_common_type;
    const Attribute text = {common, cir_type_find_field(common, "text")};
    const CirAny value = {&cir_type_text, {.text = phrase}};
    return set_text(widget, cir_name("text"), text, value, true, error);
}

bool cir_widget_get(const CirWidget *widget, CirName attribute, CirAny *value, CirError *error)
{
    if (attribute == cir_name_hash("value")) {
        *value = widget->value;
        return true;
    }

    const CirWidgetSetting *setting = cir_widget_find_setting(widget, attribute);
    const CirMenuArgument *argument = find_argument(widget, attribute);
    if (argument != NULL) {
        *value =
            setting != NULL ? setting->value : cir_menu_value_guess(cir_text(&argument->value));
        return true;
    }

    Attribute found;
    if (!find_attribute(widget, attribute, &found, error)) {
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

void cir_widget_change(CirWidget *widget, CirAny value)
{
    CirError error;
    bool has_changed = false;
    if (!set_value(widget, value, &has_changed, &error)) {
        cir_diagnostics_add(widget->menu->context->diagnostics, &error);
    } else if (has_changed) {
        cir_widget_emit(widget, CIR_MENU_CHANGE);
    }
}

void cir_widget_set_visible(CirWidget *widget, bool is_visible)
{
    if (widget->common.visible != is_visible) {
        widget->common.visible = is_visible;
        (void)follow(widget, cir_name_hash("visible"), &widget->common.visible, NULL);
    }
}
