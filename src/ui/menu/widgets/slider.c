#include <math.h>
#include <stdio.h>

#include "ui/menu/navigation/input.h"
#include "ui/menu/painter.h"
#include "ui/menu/widgets/kinds.h"

#define DEFAULT_LENGTH 160.0f
#define DEFAULT_THUMB_SIZE 16.0f
#define DEFAULT_TRACK_HEIGHT 4.0f
#define DEFAULT_READOUT_WIDTH 48.0f
#define LARGEST_NUMBER 1e9

enum {
    ARROW_STEPS = 20, // From end to end, for a slider with no `step`.
    STEPS_IN_PAGE = 5,
    MOST_DECIMALS = 4,
};

typedef enum Readout {
    READOUT_NONE,
    READOUT_NUMBER,
    READOUT_PERCENT,
} Readout;

typedef struct Slider {
    float min;
    float max;
    float step;
    Readout readout;
} Slider;

typedef struct SliderDrag {
    float grab; // From the middle of the thumb to where the pointer took hold of it.
} SliderDrag;

static const CirType readout_type = {CIR_ENUM("readout", "none", "number", "percent")};

static const CirField fields[] = {
    {CIR_FIELD(Slider, min, &cir_type_float), .min = -LARGEST_NUMBER, .max = LARGEST_NUMBER,
     .doc = "The value at its start."},
    {CIR_FIELD(Slider, max, &cir_type_float), .min = -LARGEST_NUMBER, .max = LARGEST_NUMBER,
     .doc = "The value at its end."},
    {CIR_FIELD(Slider, step, &cir_type_float), .min = 0, .max = LARGEST_NUMBER,
     .doc = "The distance between its values. With 0, a drag is smooth and an arrow moves it by a "
            "twentieth."},
    {CIR_FIELD(Slider, readout, &readout_type),
     .doc = "Shows the value at its end. As `percent`, 1 shows as 100%."},
};

static const CirType slider_type = {
    CIR_STRUCT("slider", Slider, fields),
    .doc = "A thumb that slides along a track. Its value is a number.",
    .defaults = &(const Slider){.max = 1},
};

static CirStyle part(const CirWidget *widget, const char *name)
{
    return cir_widget_part_style(widget, name, cir_widget_part_states(widget));
}

static float readout_width(const CirWidget *widget)
{
    const Slider *slider = widget->attributes;
    if (slider->readout == READOUT_NONE) {
        return 0;
    }

    const CirStyle readout = part(widget, "readout");
    return cir_part_size(&readout, DEFAULT_READOUT_WIDTH).x + widget->style.layout.gap;
}

static CirVec2 thumb_size(const CirWidget *widget)
{
    const CirStyle thumb = part(widget, "thumb");
    return cir_part_size(&thumb, DEFAULT_THUMB_SIZE);
}

// The content without the readout.
static CirBox lane(const CirWidget *widget)
{
    CirBox box = cir_widget_content(widget);
    const float readout = fminf(readout_width(widget), box.width);
    box.x += cir_widget_is_mirrored(widget) ? readout : 0;
    box.width -= readout;
    return box;
}

// Where the middle of the thumb is when the value is this far from `min` to `max`.
static float place_of(const CirWidget *widget, float fraction)
{
    const CirBox box = lane(widget);
    const float thumb = thumb_size(widget).x;
    const float from_left = cir_widget_is_mirrored(widget) ? 1 - fraction : fraction;
    return box.x + thumb / 2 + from_left * fmaxf(box.width - thumb, 1);
}

static float fraction_of(const Slider *slider, float value)
{
    const float range = slider->max - slider->min;
    return range == 0 ? 0 : fminf(fmaxf((value - slider->min) / range, 0), 1);
}

// `max` is always a stop, even if it is no whole number of steps from `min`.
static void slide_to(CirWidget *widget, double fraction, double step)
{
    const Slider *slider = widget->attributes;
    const double range = (double)slider->max - slider->min;
    const double length = fabs(range);
    double distance = fmin(fmax(fraction, 0), 1) * length;
    if (step > 0) {
        const double below = floor(distance / step) * step;
        const double above = fmin(below + step, length);
        distance = distance - below < above - distance ? below : above;
    }

    // Seven steps of the float nearest to 0.1 would not give the float nearest to 0.7.
    double value = slider->min + copysign(distance, range);
    if (step > 0 && length > 0) {
        const double unit = pow(10, floor(log10(fmin(step, length))) - 3);
        value = round(value / unit) * unit + 0.0;
    }
    value = fmin(fmax(value, fminf(slider->min, slider->max)), fmaxf(slider->min, slider->max));
    cir_widget_change(widget, (CirAny){&cir_type_float, {.number = (float)value}});
}

static bool obey(CirWidget *widget, const CirWidgetInput *input)
{
    const Slider *slider = widget->attributes;
    const double length = fabs((double)slider->max - slider->min);
    const double step = slider->step > 0 ? slider->step : length / ARROW_STEPS;
    const double pages = cir_input_is_command(input, CIR_COMMAND_PAGE_UP) -
                         cir_input_is_command(input, CIR_COMMAND_PAGE_DOWN);
    const double steps = cir_input_sideways(widget, input) + pages * STEPS_IN_PAGE;

    if (input->command == CIR_COMMAND_FIRST || input->command == CIR_COMMAND_LAST) {
        slide_to(widget, input->command == CIR_COMMAND_LAST, step);
    } else if (steps != 0 && length > 0) {
        // From between two stops, the first step goes only to the next of them.
        const double stop = fraction_of(slider, widget->value.as.number) * length / step;
        const double nearest = round(stop);
        const double behind = steps > 0 ? floor(stop) : ceil(stop);
        const double start = fabs(stop - nearest) < 0.01 ? nearest : behind;
        slide_to(widget, (start + steps) * step / length, step);
    } else if (input->command != CIR_COMMAND_ACCEPT) {
        return false;
    }

    cir_widget_emit(widget, CIR_MENU_SUBMIT);
    return true;
}

static void drag_to(CirWidget *widget, float x)
{
    const Slider *slider = widget->attributes;
    const SliderDrag *drag = widget->state;
    const float start = place_of(widget, 0);
    slide_to(widget, (x - drag->grab - start) / (place_of(widget, 1) - start), slider->step);
}

// Taking hold of the thumb moves nothing. A press beside it brings it to the pointer.
static void press(CirWidget *widget, float x)
{
    SliderDrag *drag = widget->state;
    const float grab =
        x - place_of(widget, fraction_of(widget->attributes, widget->value.as.number));
    const CirBox box = lane(widget);
    const bool is_past_end = cir_widget_is_mirrored(widget) ? x < box.x : x > box.x + box.width;
    const bool is_on_readout = is_past_end && readout_width(widget) > 0;
    const bool holds = fabsf(grab) <= thumb_size(widget).x / 2 || is_on_readout;

    *drag = (SliderDrag){.grab = holds ? grab : 0};
    if (!holds) {
        drag_to(widget, x);
    }
}

static bool handle(CirWidget *widget, const CirWidgetInput *input)
{
    switch (input->kind) {
    case CIR_WIDGET_COMMAND:
        return obey(widget, input);
    case CIR_WIDGET_PRESS:
        press(widget, input->point.x);
        return true;
    case CIR_WIDGET_DRAG:
        drag_to(widget, input->point.x);
        return true;
    case CIR_WIDGET_RELEASE:
        cir_widget_emit(widget, CIR_MENU_SUBMIT);
        return true;
    default:
        return false;
    }
}

static CirVec2 measure(CirWidget *widget, CirVec2 room)
{
    (void)room;
    return (CirVec2){{DEFAULT_LENGTH + readout_width(widget),
                      fmaxf(thumb_size(widget).y, cir_widget_line_height(widget))}};
}

// As few as tell its stops apart.
static int decimals_for(const Slider *slider, double factor)
{
    const double length = fabs((double)slider->max - slider->min) * factor;
    const double step = slider->step > 0 ? slider->step * factor : pow(10, ceil(log10(length)) - 2);
    int decimals = 0;
    for (double scaled = step; decimals < MOST_DECIMALS; decimals++) {
        if (scaled > 0.5 && fabs(scaled - round(scaled)) < 0.001) {
            break;
        }
        scaled *= 10;
    }
    return decimals;
}

static void paint_readout(const CirWidget *widget, CirMenuPainter *painter)
{
    const Slider *slider = widget->attributes;
    const bool is_percent = slider->readout == READOUT_PERCENT;
    const double factor = is_percent ? 100 : 1;
    char digits[64];
    snprintf(digits, sizeof digits, "%.*f%s", decimals_for(slider, factor),
             widget->value.as.number * factor, is_percent ? "%" : "");

    const CirStyle style = part(widget, "readout");
    CirBox box = cir_widget_content(widget);
    const float width = cir_part_size(&style, DEFAULT_READOUT_WIDTH).x;
    box.x += cir_widget_is_mirrored(widget) ? 0 : box.width - width;
    box.width = width;

    CirTextDesc text = cir_widget_describe_text(widget, &style, digits, width);
    text.direction = CIR_TEXT_LEFT_TO_RIGHT;
    text.align = cir_widget_is_mirrored(widget) ? CIR_TEXT_LEFT : CIR_TEXT_RIGHT;
    text.never_wraps = true;
    cir_menu_paint_text(painter, &text, box, style.look.color);
}

static void paint(CirWidget *widget, CirMenuPainter *painter)
{
    const Slider *slider = widget->attributes;
    const CirBox box = lane(widget);
    const float middle = box.y + box.height / 2;
    const float x = place_of(widget, fraction_of(slider, widget->value.as.number));

    const CirStyle track = part(widget, "track");
    const float height = cir_part_size(&track, DEFAULT_TRACK_HEIGHT).y;
    CirBox bar = {box.x, middle - height / 2, box.width, height};
    cir_menu_paint_box(painter, &track, bar);

    const CirStyle fill = part(widget, "fill");
    const bool is_mirrored = cir_widget_is_mirrored(widget);
    bar.x = is_mirrored ? x : box.x;
    bar.width = is_mirrored ? box.x + box.width - x : x - box.x;
    cir_menu_paint_box(painter, &fill, bar);

    const CirStyle thumb = part(widget, "thumb");
    const CirVec2 size = cir_part_size(&thumb, DEFAULT_THUMB_SIZE);
    cir_menu_paint_box(painter, &thumb,
                       (CirBox){x - size.x / 2, middle - size.y / 2, size.x, size.y});
    if (slider->readout != READOUT_NONE) {
        paint_readout(widget, painter);
    }
}

const CirWidgetKind cir_slider_kind = {
    .attributes = &slider_type,
    .value_type = &cir_type_float,
    .state_size = sizeof(SliderDrag),
    .parts = CIR_PARTS("track", "fill", "thumb", "readout"),
    .is_focusable = true,
    .measure = measure,
    .paint = paint,
    .handle = handle,
};
