// Changes a widget's value and attributes while its menu runs: see widget.h.
#include "base/name.h"
#include "base/schema_type.h"
#include "ui/menu/attributes.h"

#include <string.h>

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
    CirNumberText digits;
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
    if (strstr(cir_text(&widget->common.text), "{value") != NULL) {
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

    CirNumberText digits;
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

static void *address_of(CirWidget *widget, CirAttribute attribute)
{
    const bool is_common = attribute.schema == &cir_widget_common_type;
    return (char *)(is_common ? &widget->common : widget->attributes) + attribute.field->offset;
}

// Brings all that follows from a common or own attribute up to date.
static bool follow(CirWidget *widget, CirName name, const void *address, CirError *error)
{
    bool is_done = true;
    if (address == &widget->common.classes) {
        is_done = cir_widget_read_classes(widget) || cir_fail_memory(error);
        cir_widget_invalidate_style(widget);
    } else if (address == &widget->common.enabled) {
        cir_widget_follow_enabled(widget);
    } else if (address == &widget->common.visible) {
        cir_widget_set_state(widget, CIR_WIDGET_HIDDEN, !widget->common.visible);
        cir_widget_invalidate(widget, CIR_CHANGED_SIZE);
    } else {
        invalidate_text(widget);
    }

    tell_kind(widget, name);
    return is_done;
}

static bool set_text(CirWidget *widget, CirName name, CirAttribute attribute, CirAny value,
                     bool is_phrase, CirError *error)
{
    CirNumberText digits;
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

static bool set_scalar(CirWidget *widget, CirName name, CirAttribute attribute, CirAny value,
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
    if (cir_widget_find_argument(widget, attribute) != NULL) {
        return set_argument(widget, attribute, value, error);
    }

    CirAttribute found;
    if (!cir_widget_find_attribute(widget, attribute, &found, error)) {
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
    const CirAttribute text = {common, cir_type_find_field(common, "text")};
    const CirAny value = {&cir_type_text, {.text = phrase}};
    return set_text(widget, cir_name("text"), text, value, true, error);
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
