// app/input/bindings_file.h: a `.input` file, which names a game's actions and axes and binds them.
#pragma once

#include "app/input/controls.h"
#include "cirrate/module.h"

enum {
    CIR_MAX_BOUND_CONTROLS = 8, // Of one action, or one way of an axis.
    CIR_MAX_ACTION_NAME = 48,
};

typedef CIR_LIST(CirControl) CirControlList;

typedef struct CirActionDesc {
    CirText name;
    CirControlList controls;
} CirActionDesc;

typedef struct CirAxisSettings {
    CirControlList negative;
    CirControlList positive;
    CirControlList ways[CIR_WAY_COUNT];
    float dead_zone;
    float mouse_scale;
} CirAxisSettings;

typedef struct CirAxisDesc {
    CirText name;
    CirAxisSettings settings;
} CirAxisDesc;

typedef struct CirBindingsFile {
    CIR_LIST(CirActionDesc) actions;
    CIR_LIST(CirAxisDesc) axes;
    CirText cursor_axis;
    float cursor_speed;
} CirBindingsFile;

// 2 if any of left, right, up and down is bound, else 1.
uint32_t cir_axis_dimensions(const CirAxisSettings *settings);

extern const CirResourceType cir_bindings_resource;
