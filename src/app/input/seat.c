#include "app/input/seat.h"

#include <math.h>
#include <string.h>

// How far a vector with y up goes one way, or 0.
static float along(float x, float y, uint32_t way)
{
    const float ways[CIR_WAY_COUNT] = {-x, x, y, -y};
    return fmaxf(ways[way], 0);
}

// For the wheel and the mouse's motion, which have no place of rest. 0 for other controls.
static float travel_of(CirVec2 wheel, CirVec2 motion, CirControl control)
{
    if (control < CIR_CONTROL_WHEEL || control >= CIR_CONTROL_PAD) {
        return 0;
    }
    return control < CIR_CONTROL_MOTION ? along(wheel.x, wheel.y, control - CIR_CONTROL_WHEEL)
                                        : along(motion.x, -motion.y, control - CIR_CONTROL_MOTION);
}

static bool has_control(const CirButtons *buttons, CirControl control)
{
    if (control < CIR_CONTROL_MOUSE) {
        return cir_buttons_have_key(buttons, control);
    }
    return cir_buttons_have_mouse(buttons, control - CIR_CONTROL_MOUSE);
}

// Actions

static bool is_down(const CirSeat *seat, CirControl control)
{
    if (control >= CIR_CONTROL_PAD) {
        return seat->pad_held >> (control - CIR_CONTROL_PAD) & 1;
    }
    return has_control(&seat->record.held, control);
}

// What is bound to the wheel or the motion is down only for the moment of their event.
static void set_actions(CirSeat *seat, const CirBindings *bindings, CirVec2 wheel, CirVec2 motion)
{
    for (uint32_t action = 0; action < bindings->action_count; action++) {
        const CirBinding *binding = &bindings->in_force[action];
        bool is_held = seat->injected_actions >> action & 1;
        for (uint32_t i = 0; i < binding->count; i++) {
            const CirControl control = binding->controls[i];
            is_held |= is_down(seat, control) || travel_of(wheel, motion, control) > 0;
        }
        cir_input_set_action(&seat->record, action, is_held);
    }
}

void cir_seat_update_actions(CirSeat *seat, const CirBindings *bindings)
{
    set_actions(seat, bindings, (CirVec2){0}, (CirVec2){0});
}

void cir_seat_renumber(CirSeat *seat, const CirBindings *bindings)
{
    CirInput *record = &seat->record;
    seat->injected_actions = 0;
    memset(seat->injected_axes, 0, sizeof seat->injected_axes);
    memset(record->held.actions, 0, sizeof record->held.actions);

    cir_seat_update_actions(seat, bindings);
    memset(record->pressed.actions, 0, sizeof record->pressed.actions);
    memset(record->released.actions, 0, sizeof record->released.actions);
}

// Events

static void place_cursor(CirInput *record, CirVec2 position, CirVec2 picture)
{
    const float height = fmaxf(picture.y, 1);
    record->flags |= CIR_INPUT_HAS_CURSOR;
    record->mouse_position = position;
    record->mouse_point =
        (CirVec2){{(2 * position.x - picture.x) / height, 1 - 2 * position.y / height}};
}

static void accumulate(CirVec2 *sum, CirVec2 delta)
{
    sum->x += delta.x;
    sum->y += delta.y;
}

static void set_pad(CirSeat *seat, CirPadControl control, float value)
{
    if ((uint32_t)control >= CIR_PAD_CONTROL_COUNT) {
        return;
    }

    seat->pad[control] = value;
    if (value >= CIR_PAD_PRESS_POINT) {
        seat->pad_held |= 1u << control;
    } else if (value < CIR_PAD_RELEASE_POINT) {
        seat->pad_held &= ~(1u << control);
    }
}

void cir_seat_add_event(CirSeat *seat, const CirBindings *bindings, const CirEvent *event,
                        CirVec2 picture)
{
    CirInput *record = &seat->record;
    switch (event->kind) {
    case CIR_EVENT_KEY:
        // A key that is still down from a layer above does not become a press by repeating.
        if (!event->is_repeat) {
            cir_input_set_key(record, event->key, event->is_down);
        }
        break;
    case CIR_EVENT_TEXT:
        cir_buffer_write_text(&seat->text, event->text);
        break;
    case CIR_EVENT_BUTTON:
        if (event->is_down || cir_buttons_have_mouse(&record->held, event->button)) {
            place_cursor(record, event->position, picture);
            cir_input_set_mouse_button(record, event->button, event->is_down);
        }
        break;
    case CIR_EVENT_MOTION:
        place_cursor(record, event->position, picture);
        accumulate(&record->mouse_motion, event->delta);
        set_actions(seat, bindings, (CirVec2){0}, event->delta);
        break;
    case CIR_EVENT_WHEEL:
        accumulate(&record->mouse_wheel, event->delta);
        set_actions(seat, bindings, event->delta, (CirVec2){0});
        break;
    case CIR_EVENT_PAD:
        set_pad(seat, event->pad, event->value);
        break;
    case CIR_EVENT_COMPOSITION:
        break;
    }
    cir_seat_update_actions(seat, bindings);
}

void cir_seat_release_all(CirSeat *seat)
{
    cir_input_release_all(&seat->record);
    *seat = (CirSeat){.record = seat->record, .text = seat->text};
}

void cir_seat_clear(CirSeat *seat)
{
    cir_buffer_clear(&seat->text);
    *seat = (CirSeat){.text = seat->text};
}

// Axes

// What pushes an axis, kept apart by kind, since only sticks have a dead zone, and only the mouse
// has no limit.
typedef struct Push {
    CirVec2 keys;
    CirVec2 pad;
    CirVec2 travel;
} Push;

static void add_way(Push *push, const CirSeat *seat, const CirBinding *binding, uint32_t dimension,
                    float sign)
{
    const CirInput *record = &seat->record;
    bool has_key = false;
    float pad = 0;

    for (uint32_t i = 0; i < binding->count; i++) {
        const CirControl control = binding->controls[i];
        if (control >= CIR_CONTROL_PAD) {
            pad = fmaxf(pad, seat->pad[control - CIR_CONTROL_PAD]);
        }

        // A tap counts for one tick.
        has_key |= has_control(&record->held, control) || has_control(&record->pressed, control);
        push->travel.raw[dimension] +=
            sign * travel_of(record->mouse_wheel, record->mouse_motion, control);
    }
    push->keys.raw[dimension] += has_key ? sign : 0;
    push->pad.raw[dimension] += sign * pad;
}

static float length_of(CirVec2 vector)
{
    return sqrtf(vector.x * vector.x + vector.y * vector.y);
}

CirVec2 cir_seat_axis_so_far(const CirSeat *seat, const CirBindings *bindings, const CirAxis *axis,
                             float fraction)
{
    Push push = {0};
    for (uint32_t i = 0; i < axis->dimensions; i++) {
        const CirBinding *pair = &bindings->in_force[axis->first_binding + 2 * i];
        add_way(&push, seat, &pair[0], i, -1);
        add_way(&push, seat, &pair[1], i, 1);
    }

    // The dead zone is round, so that a stick does not snap to the four main ways.
    const float tilt = length_of(push.pad);
    const float live = (tilt - axis->dead_zone) / (1 - axis->dead_zone);
    const float gain = live > 0 ? live / tilt : 0;
    const CirVec2 sum = {{push.keys.x + push.pad.x * gain, push.keys.y + push.pad.y * gain}};

    // Two keys at once are no faster than one.
    const float limit = fmaxf(length_of(sum), 1);
    return (CirVec2){{
        sum.x / limit * fraction + push.travel.x * axis->mouse_scale,
        sum.y / limit * fraction + push.travel.y * axis->mouse_scale,
    }};
}

static void fill_axis(CirSeat *seat, const CirBindings *bindings, const CirAxis *axis)
{
    const CirVec2 value = cir_seat_axis_so_far(seat, bindings, axis, 1);
    for (uint32_t i = 0; i < axis->dimensions; i++) {
        const uint32_t index = axis->first_value + i;
        seat->record.axes[index] = value.raw[i] + seat->injected_axes[index];
    }
}

// Taking

static void steer_cursor(CirInput *record, const CirBindings *bindings, float seconds,
                         CirVec2 picture)
{
    const CirVec2 way = cir_axis_value(bindings->cursor_axis, record);
    const bool has_cursor = record->flags & CIR_INPUT_HAS_CURSOR;
    if (way.x == 0 && way.y == 0) {
        return;
    }

    const CirVec2 from =
        has_cursor ? record->mouse_position : (CirVec2){{picture.x / 2, picture.y / 2}};
    const float step = bindings->cursor_speed * picture.y * seconds;
    const CirVec2 to = {{
        fminf(fmaxf(from.x + way.x * step, 0), picture.x),
        fminf(fmaxf(from.y - way.y * step, 0), picture.y),
    }};
    place_cursor(record, to, picture);
}

static void fill_text(CirSeat *seat)
{
    CirBuffer *text = &seat->text;
    if (text->size == 0 || text->failed) {
        cir_buffer_clear(text);
        return;
    }

    // UTF-8 has at most three bytes after the first of a character.
    size_t size = CIR_MIN(text->size, CIR_INPUT_TEXT_BYTES - 1);
    for (int i = 0; i < 3 && size > 1 && (text->bytes[size] & 0xc0) == 0x80; i++) {
        size--;
    }

    memcpy(seat->record.text, text->bytes, size);
    text->size -= size;
    memmove(text->bytes, text->bytes + size, text->size + 1);
}

CirInput cir_seat_take(CirSeat *seat, const CirBindings *bindings, float seconds, CirVec2 picture)
{
    cir_seat_update_actions(seat, bindings);
    for (uint32_t i = 0; i < bindings->axis_count; i++) {
        fill_axis(seat, bindings, &bindings->axes[i]);
    }
    if (bindings->cursor_axis != NULL) {
        steer_cursor(&seat->record, bindings, seconds, picture);
    }
    fill_text(seat);

    const CirInput record = seat->record;
    cir_input_next_tick(&seat->record);
    return record;
}
