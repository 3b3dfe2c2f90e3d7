// compile/model/settings.h: a model's import settings, which are in `FILE.import` beside it.
//
// They go by name, so they survive a new export. A name that matches nothing is a warning.
#pragma once

#include "compile/model/lods.h"
#include "compile/texture/import.h"

typedef enum CirUpAxis {
    CIR_UP_FROM_FILE,
    CIR_UP_X,
    CIR_UP_Y,
    CIR_UP_Z,
} CirUpAxis;

typedef struct CirMaterialRemap {
    CirWord source;
    CirName material;
} CirMaterialRemap;

typedef struct CirClipSettings {
    CirWord source;
    CirName name; // 0: the source's.
    float start;
    float end; // 0: the source's.
    bool drop;
} CirClipSettings;

typedef struct CirColliderSettings {
    CirWord mesh; // Empty: all.
    CirModelColliderShape shape;
    bool hidden;
} CirColliderSettings;

typedef struct CirModelSettings {
    float scale;
    CirUpAxis up;
    CIR_LIST(CirMaterialRemap) materials;
    CIR_LIST(CirClipSettings) clips;
    CIR_LIST(CirColliderSettings) colliders;
    CirLodSettings lods;
    CirTextureSettings textures;
} CirModelSettings;

extern const CirType cir_model_settings_type;

// Applies all but `lods` and `textures` to a scene that is prepared but not yet converted.
bool cir_import_apply_settings(CirImport *scene, const CirModelSettings *settings);
