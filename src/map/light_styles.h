// map/light_styles.h: the state behind cirrate/light.h.
#pragma once

#include "base/array.h"
#include "cirrate/light.h"
#include "cirrate/system.h"

enum {
    CIR_MAX_LIGHT_STYLES = 1024,
    CIR_MAX_STYLE_LETTERS = 64,
    CIR_STOCK_STYLE_COUNT = 11,
};

typedef struct CirLightStyle {
    CirName name;
    float level;
    char pattern[CIR_MAX_STYLE_LETTERS + 1]; // Unless it is empty, it takes the place of `level`.
} CirLightStyle;

// The system's data.
typedef struct CirLightStyles {
    CIR_ARRAY(CirLightStyle) set; // Those that the game has set, oldest first.
    CirLightStyle stock[CIR_STOCK_STYLE_COUNT];
} CirLightStyles;

extern const CirSystem cir_light_style_system;
extern const CirApi cir_light_api;

// NULL for one that is neither set nor stock.
const CirLightStyle *cir_light_styles_find(const CirLightStyles *styles, CirName name);

// What its lights are multiplied by at a time on a world's clock. Accepts NULL, and gives 1.
float cir_light_style_level_at(const CirLightStyle *style, double seconds);
