// The API of cirrate/canvas.h.
#include "cirrate/canvas.h"

#include "asset/resource_name.h"
#include "base/math.h"
#include "base/name.h"
#include "base/path.h"
#include "cirrate/api_table.h"
#include "cirrate/transform.h"
#include "cirrate/variables.h"
#include "ui/canvas_service.h"
#include "ui/shapes.h"
#include "ui/text/colors.h"
#include "ui/text/font.h"

#include <cglm/struct.h>
#include <string.h>

enum {
    SMALLEST_FONT = 4,
    LARGEST_FONT = CIR_TEXT_LARGEST_SIZE,
    WIDEST_LINE = 64,
};

static void canvas_line(CirContext *context, CirVec3 from, CirVec3 to, CirVec4 color, float seconds,
                        bool on_top)
{
    const CirCanvasItem item = {CIR_CANVAS_LINE, on_top, from, to, color};
    cir_canvas_service_add(cir_canvas_service(context), item, seconds, NULL);
}

static void draw_shape(CirContext *context, const CirShape *shape, CirVec4 color, float seconds,
                       bool on_top)
{
    CirCanvasService *service = cir_canvas_service(context);
    for (uint32_t i = 0; i < shape->count; i++) {
        const CirVec3 *ends = shape->lines[i];
        const CirCanvasItem item = {CIR_CANVAS_LINE, on_top, ends[0], ends[1], color};
        cir_canvas_service_add(service, item, seconds, NULL);
    }
}

static void canvas_arrow(CirContext *context, CirVec3 from, CirVec3 to, CirVec4 color,
                         float seconds, bool on_top)
{
    CirShape shape = {0};
    cir_shape_add_arrow(&shape, from, to);
    draw_shape(context, &shape, color, seconds, on_top);
}

// Normalising makes a rotation that was left out, and so is zero, the identity.
static CirAffine pose_of(CirVec3 position, CirQuat rotation, CirVec3 scale)
{
    return cir_affine_compose(position, glms_quat_normalize(rotation), scale);
}

static void canvas_box(CirContext *context, CirVec3 center, CirVec3 size, CirVec4 color,
                       float seconds, bool on_top, CirQuat rotation)
{
    const CirAffine transform = pose_of(center, rotation, size);
    CirShape shape = {0};
    cir_shape_add_box(&shape, &transform);
    draw_shape(context, &shape, color, seconds, on_top);
}

static void canvas_circle(CirContext *context, CirVec3 center, float radius, CirVec4 color,
                          float seconds, bool on_top, CirVec3 normal)
{
    CirShape shape = {0};
    cir_shape_add_circle(&shape, center, radius, normal);
    draw_shape(context, &shape, color, seconds, on_top);
}

static void canvas_sphere(CirContext *context, CirVec3 center, float radius, CirVec4 color,
                          float seconds, bool on_top)
{
    CirShape shape = {0};
    for (int axis = 0; axis < 3; axis++) {
        cir_shape_add_circle(&shape, center, radius, cir_affine_column(&CIR_AFFINE_IDENTITY, axis));
    }
    draw_shape(context, &shape, color, seconds, on_top);
}

static void canvas_axis(CirContext *context, CirVec3 position, CirQuat rotation, float length,
                        float seconds, bool on_top)
{
    static const CirVec4 colors[] = {
        {{1, 0.05f, 0.05f, 1}},
        {{0.1f, 0.8f, 0.05f, 1}},
        {{0.05f, 0.2f, 1, 1}},
    };
    const CirAffine pose = pose_of(position, rotation, glms_vec3_fill(length == 0 ? 1 : length));
    for (int axis = 0; axis < 3; axis++) {
        const CirVec3 tip = glms_vec3_add(position, cir_affine_column(&pose, axis));
        canvas_arrow(context, position, tip, colors[axis], seconds, on_top);
    }
}

static void canvas_frustum(CirContext *context, CirEntity camera, CirVec4 color, float seconds,
                           bool on_top, float aspect)
{
    const CirCamera *values = cir_component_get(context, &cir_camera_component, camera);
    if (values == NULL) {
        cir_call_fail(context, CIR_ERROR_VALUE, "the entity given as \"camera\" has no camera");
        return;
    }

    const CirAffine pose = pose_of(cir_entity_position(context, camera),
                                   cir_entity_rotation(context, camera), glms_vec3_one());
    CirShape shape = {0};
    cir_shape_add_frustum(&shape, &pose, values, aspect == 0 ? 16.0f / 9 : aspect);
    draw_shape(context, &shape, color, seconds, on_top);
}

static void canvas_text(CirContext *context, CirVec3 position, const char *text, CirVec4 color,
                        float seconds, bool hides)
{
    const CirCanvasItem item = {CIR_CANVAS_LABEL, !hides, position, .color = color};
    cir_canvas_service_add(cir_canvas_service(context), item, seconds, text);
}

static CirVec3 on_screen(CirVec2 point)
{
    return (CirVec3){{point.x, point.y, 0}};
}

static void canvas_rectangle(CirContext *context, CirVec2 position, CirVec2 size, CirVec4 color,
                             float seconds)
{
    const CirCanvasItem item = {CIR_CANVAS_RECTANGLE, .from = on_screen(position),
                                .to = on_screen(glms_vec2_add(position, size)), .color = color};
    cir_canvas_service_add(cir_canvas_service(context), item, seconds, NULL);
}

static void canvas_screen_line(CirContext *context, CirVec2 from, CirVec2 to, CirVec4 color,
                               float seconds)
{
    const CirCanvasItem item = {CIR_CANVAS_SCREEN_LINE, .from = on_screen(from),
                                .to = on_screen(to), .color = color};
    cir_canvas_service_add(cir_canvas_service(context), item, seconds, NULL);
}

static void canvas_screen_text(CirContext *context, CirVec2 position, const char *text,
                               CirVec4 color, float seconds, float width)
{
    const CirCanvasItem item = {CIR_CANVAS_SCREEN_TEXT, .from = on_screen(position), .color = color,
                                .wrap_width = width};
    cir_canvas_service_add(cir_canvas_service(context), item, seconds, text);
}

static CirVec2 canvas_measure(CirContext *context, const char *text, float width)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service == NULL) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "this world is not being run by an engine");
        return (CirVec2){{0}};
    }

    const CirTextDesc desc = cir_painter_describe_text(&service->pen, text, width);
    return cir_text_lay_out(cir_typesetter(context), &desc)->size;
}

// 0 after failing the call.
static CirName name_font(CirContext *context, const char *font)
{
    const char *built_in = cir_font_find_built_in(font);
    if (built_in != NULL) {
        return cir_name(built_in);
    }

    const CirPath path = cir_path_normalize(font);
    if (!cir_extensions_match(cir_font_resource.extensions, path.text)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" is no font; give \"sans\", \"mono\" or a .ttf, .otf or .font file",
                      font);
        return 0;
    }
    if (cir_path_leaves_root(path.text)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" is outside the project; give a path from the project's folder", font);
        return 0;
    }

    CirName name = 0;
    CirError error;
    if (!cir_name_intern_made(path.text, &name, &error)) {
        cir_call_fail(context, error.code, "%s", error.message);
    }
    return name;
}

static void canvas_set_font(CirContext *context, const char *font, float size)
{
    if (size != 0 && (size < SMALLEST_FONT || size > LARGEST_FONT)) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"size\" must be from %d to %d, not %g",
                      SMALLEST_FONT, LARGEST_FONT, size);
        return;
    }

    const CirName name = name_font(context, font);
    CirCanvasService *service = cir_canvas_service(context);
    if (name != 0 && service != NULL) {
        service->pen.font = name;
        service->pen.font_size = size == 0 ? CIR_CANVAS_FONT_SIZE : (uint32_t)lroundf(size);
    }
}

static void canvas_set_markup(CirContext *context, bool enabled)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL) {
        service->pen.ignores_markup = !enabled;
    }
}

static void canvas_set_line_width(CirContext *context, float pixels)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (pixels <= 0 || pixels > WIDEST_LINE) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"pixels\" must be above 0 and at most %d, not %g",
                      WIDEST_LINE, pixels);
    } else if (service != NULL) {
        service->pen.line_width = pixels;
    }
}

static uint16_t to_edge(float pixels)
{
    return (uint16_t)lroundf(glm_clamp(pixels, 0, UINT16_MAX));
}

static void canvas_set_clip(CirContext *context, CirVec2 position, CirVec2 size)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL) {
        const CirVec2 corner = glms_vec2_add(position, size);
        service->pen.clip = (CirCanvasClip){to_edge(position.x), to_edge(position.y),
                                            to_edge(corner.x), to_edge(corner.y)};
    }
}

static void canvas_set_world(CirContext *context, CirWorldId world)
{
    if (!cir_entity_is_null(world) && !cir_world_exists(context, world)) {
        cir_call_fail(context, CIR_ERROR_HANDLE,
                      "the world no longer exists; test a handle that is kept with world.exists");
        return;
    }

    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL) {
        service->pen.world = world;
    }
}

static void canvas_set_user_color(CirContext *context, const char *letter, CirVec3 color)
{
    if (letter[0] < 'A' || letter[0] > 'Z' || letter[1] != '\0') {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"letter\" must be one capital from A to Z, not \"%s\"", letter);
        return;
    }

    const char *variable = cir_user_color_variables[letter[0] - 'A']->name;
    cir_variable_set(context, variable, (CirAny){&cir_type_vec3, {.vec3 = color}});
}

static void canvas_reset(CirContext *context)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL) {
        cir_canvas_service_reset_pen(service);
    }
}

static void canvas_clear(CirContext *context)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL) {
        service->canvas.items.count = 0;
        service->canvas.texts.count = 0;
    }
}

CIR_API_DEFINE(cir_canvas_api, CIR_CANVAS_API);
