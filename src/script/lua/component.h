// script/lua/component.h: the `script` component. Its objects live in runtime/scripts.lua.
#pragma once

#include "cirrate/component.h"

typedef struct CirScriptComponent {
    CirName class_file; // 0: none yet.
} CirScriptComponent;

extern const CirComponentType cir_script_component;
