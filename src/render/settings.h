// render/settings.h: the values that a config's settings have in one view.
//
//     cir_settings_reset(setup);                   // The config's defaults,
//     ... cir_settings_put ...                     // then the shading environment,
//     cir_settings_override(setup, values, count); // then variables that are set, then the view's.
//
// They end up in the setup's `rows` and `textures`. A texture's row is 1 if it has an image.
#pragma once

#include "render/setup.h"

// The count of settings if there is no such one.
uint32_t cir_setting_index(const CirSetup *setup, CirName name);

// The same, but an unknown name fills `error` and gives NULL.
const CirNamedSetting *cir_settings_find(const CirSetup *setup, const char *name, CirError *error);

// Makes a variable of each. That may change their values, so not for a setup on trial. A variable
// that was set loses its value when its default changes, unless `keeps_set_values`.
void cir_settings_declare(CirDevice *device, CirSetup *setup, CirVariables *variables,
                          bool keeps_set_values);

void cir_settings_reset(CirSetup *setup);

// A word is a choice, or the path of an image. Ignores a value that the setting cannot have.
void cir_settings_put(CirSetup *setup, uint32_t index, const CirLiteral *value);

// Ignores names that the config lacks. Starts loading each image that a setting now names.
void cir_settings_override(CirDevice *device, CirSetup *setup, const CirNamedLiteral *values,
                           uint32_t count);
