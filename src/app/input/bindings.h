// app/input/bindings.h: the bindings in force: those of the file, with the player's changes on top.
#pragma once

#include "app/input/bindings_file.h"
#include "base/array.h"
#include "base/map.h"
#include "cirrate/input.h"

// An action, or one way of an axis.
typedef struct CirBinding {
    CirName name;
    uint32_t count;
    CirControl controls[CIR_MAX_BOUND_CONTROLS];
} CirBinding;

typedef struct CirAxis {
    CirName name;
    uint32_t dimensions;
    uint32_t first_value;   // In a record's `axes`.
    uint32_t first_binding; // Each dimension has two: the negative way, then the positive.
    float dead_zone;
    float mouse_scale;
} CirAxis;

typedef struct CirBindings {
    CirHeap *heap;
    uint32_t action_count; // The actions are the first bindings, numbered as in a record.
    uint32_t count;
    CirBinding from_file[CIR_MAX_ACTIONS + 2 * CIR_MAX_AXIS_VALUES];
    CirBinding in_force[CIR_MAX_ACTIONS + 2 * CIR_MAX_AXIS_VALUES];
    uint32_t first_stock_action; // The stock bindings follow the file's: see stock.h.
    uint32_t first_stock_way;
    bool uses_controller; // Whether any of the file's does.

    uint32_t axis_count;
    CirAxis axes[CIR_MAX_AXIS_VALUES];
    const CirAxis *cursor_axis; // NULL: none.
    float cursor_speed;

    CirMap binding_by_name;
    CirMap axis_by_name;
    CIR_ARRAY(CirBinding) changes; // By name, so they outlast an edit of the file.
} CirBindings;

void cir_bindings_init(CirBindings *bindings, CirHeap *heap);
void cir_bindings_free(CirBindings *bindings);

// Takes a checked file, or NULL for none. False when memory runs out.
bool cir_bindings_load(CirBindings *bindings, const CirBindingsFile *file);

bool cir_bindings_is_stock(const CirBindings *bindings, uint32_t index);

// One bit for each value of an axis that the file binds to the wheel or to the mouse's motion.
uint32_t cir_bindings_relative_axes(const CirBindings *bindings);

// Puts `binding` over the file's one of that name. False when memory runs out.
bool cir_bindings_change(CirBindings *bindings, const CirBinding *binding);

// Drops the change of one binding, or of all for the name 0.
void cir_bindings_undo(CirBindings *bindings, CirName name);

// Each fails the API call in progress, with the nearest name, if there is no such thing.
bool cir_bindings_find_action(CirContext *context, const CirBindings *bindings, const char *name,
                              uint32_t *action);
const CirBinding *cir_bindings_find(CirContext *context, const CirBindings *bindings,
                                    const char *name);
const CirAxis *cir_bindings_find_axis(CirContext *context, const CirBindings *bindings,
                                      const char *name);

// An axis's value in a record. With one dimension, y is 0.
CirVec2 cir_axis_value(const CirAxis *axis, const CirInput *record);
