// render/setting.h: one setting, as a render_config declares it.
#pragma once

#include "base/literal.h"

typedef enum CirSettingUsage {
    CIR_SETTING_COLOR,
    CIR_SETTING_DATA,
} CirSettingUsage;

typedef struct CirSetting {
    CirLiteral value; // Its count is 0 if it was left out.
    CIR_LIST(CirName) choices;
    CirName texture;
    CirSettingUsage usage;
    float min;
    float max;
    CirText doc;
} CirSetting;

typedef struct CirNamedSetting {
    CirWord key;
    CirSetting setting;
} CirNamedSetting;

extern const CirType cir_type_named_setting;

static inline bool cir_setting_is_texture(const CirSetting *setting)
{
    return setting->value.count == 0 && setting->choices.count == 0;
}

// The count of choices if there is no such one.
uint32_t cir_setting_find_choice(const CirSetting *setting, CirName word);

// As GLSL sees it: a choice is its index, and a texture is 0.
CirLiteral cir_setting_default(const CirSetting *setting);

// The resource that an image's path stands for in this setting, given its `usage`.
CirName cir_setting_texture(const CirSetting *setting, CirName path);

// Whether the setting can have this value. The error has no position.
bool cir_setting_accepts(const CirNamedSetting *named, const CirLiteral *value, CirError *error);
