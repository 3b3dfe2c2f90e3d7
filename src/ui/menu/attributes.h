// ui/menu/attributes.h: a widget's own copy of its attributes, and finding one by name.
#pragma once

#include "ui/menu/cache.h"

// An attribute, and the schema that declares it.
typedef struct CirAttribute {
    const CirType *schema;
    const CirField *field;
} CirAttribute;

// Copies what `widget->node` gives. `classes`, unless NULL, stand in for its own.
bool cir_widget_start_attributes(CirWidget *widget, void *attributes, const char *classes);
void cir_widget_free_attributes(CirWidget *widget);

// NULL if it has not been set.
CirWidgetSetting *cir_widget_find_setting(const CirWidget *widget, CirName name);

// NULL if its element has no such argument.
const CirMenuArgument *cir_widget_find_argument(const CirWidget *widget, CirName name);

// Looks among its kind's attributes, the common ones and the style keys.
bool cir_widget_find_attribute(const CirWidget *widget, CirName name, CirAttribute *found,
                               CirError *error);

// Takes `class` apart into names. False when memory runs out.
bool cir_widget_read_classes(CirWidget *widget);

// Sets or clears `:disabled`, on `root` and all inside it.
void cir_widget_follow_enabled(CirWidget *root);
