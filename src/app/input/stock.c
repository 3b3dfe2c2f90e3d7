#include "app/input/stock.h"

// A table and not a file, so that a game which never reads them loads nothing for them.
// clang-format off
#define SPAN_OF(...) {{.pointer = (__VA_ARGS__), .count = CIR_COUNT((__VA_ARGS__))}}
#define NAME(text) {{.pointer = (text), .count = sizeof(text) - 1}}
#define CONTROLS(...) SPAN_OF((const CirControl[]){__VA_ARGS__})
#define PAD(control) (CIR_CONTROL_PAD + CIR_PAD_##control)
#define MOTION(way) (CIR_CONTROL_MOTION + CIR_WAY_##way)

static const CirActionDesc actions[] = {
    {NAME("brake"), CONTROLS(CIR_KEY_SPACE, PAD(A))},
    {NAME("crouch"), CONTROLS(CIR_KEY_LEFT_CONTROL, CIR_KEY_C, PAD(B))},
    {NAME("jump"), CONTROLS(CIR_KEY_SPACE, PAD(A))},
    {NAME("sprint"), CONTROLS(CIR_KEY_LEFT_SHIFT, PAD(LEFT_STICK))},
};

static const CirAxisDesc axes[] = {
    {NAME("look"), {
        .ways[CIR_WAY_LEFT] = CONTROLS(MOTION(LEFT), PAD(RIGHT_STICK_LEFT)),
        .ways[CIR_WAY_RIGHT] = CONTROLS(MOTION(RIGHT), PAD(RIGHT_STICK_RIGHT)),
        .ways[CIR_WAY_UP] = CONTROLS(MOTION(UP), PAD(RIGHT_STICK_UP)),
        .ways[CIR_WAY_DOWN] = CONTROLS(MOTION(DOWN), PAD(RIGHT_STICK_DOWN)),
        .dead_zone = 0.2f,
        .mouse_scale = 0.04f,
    }},
    {NAME("move"), {
        .ways[CIR_WAY_LEFT] = CONTROLS(CIR_KEY_A, CIR_KEY_LEFT, PAD(LEFT_STICK_LEFT)),
        .ways[CIR_WAY_RIGHT] = CONTROLS(CIR_KEY_D, CIR_KEY_RIGHT, PAD(LEFT_STICK_RIGHT)),
        .ways[CIR_WAY_UP] = CONTROLS(CIR_KEY_W, CIR_KEY_UP, PAD(LEFT_STICK_UP)),
        .ways[CIR_WAY_DOWN] = CONTROLS(CIR_KEY_S, CIR_KEY_DOWN, PAD(LEFT_STICK_DOWN), PAD(LEFT_TRIGGER)),
        .dead_zone = 0.2f,
        .mouse_scale = 1,
    }},
};
// clang-format on

const CirBindingsFile cir_stock_bindings = {.actions = SPAN_OF(actions), .axes = SPAN_OF(axes)};
