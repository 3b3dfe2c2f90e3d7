// The functions of cirrate/sprites.h that change the pen.
#include "base/name.h"
#include "base/path.h"
#include "cirrate/api_table.h"
#include "cirrate/sprites.h"
#include "render/views.h"
#include "ui/canvas_service.h"
#include "ui/placement.h"

#include <cglm/struct/quat.h>

#define DEFAULT_PIXELS_PER_METRE 100.0f

static const CirField plane_fields[] = {
    {CIR_FIELD(CirPlaneOptions, rotation, &cir_type_rotation),
     .doc = "Default: it is read from +Z, with +Y up."},
    {CIR_FIELD(CirPlaneOptions, pixels_per_metre, &cir_type_float), .doc = "Default: 100."},
    {CIR_FIELD(CirPlaneOptions, faces_camera, &cir_type_bool),
     .doc = "In place of `rotation`: it turns to each view."},
    {CIR_FIELD(CirPlaneOptions, on_top, &cir_type_bool),
     .doc = "Whether it shows through what is in front of it."},
};
const CirType cir_type_plane_options = {CIR_STRUCT("plane_options", CirPlaneOptions, plane_fields),
                                        .doc = "How flat drawing lies in the world."};

static void canvas_push(CirContext *context)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL && service->pushed_count == CIR_CANVAS_MAX_PUSHES) {
        cir_call_fail(context, CIR_ERROR_LIMIT,
                      "the pen has been pushed %d times; give each push its canvas.pop",
                      CIR_CANVAS_MAX_PUSHES);
    } else if (service != NULL) {
        service->pushed[service->pushed_count++] = service->pen;
    }
}

static void canvas_pop(CirContext *context)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL && service->pushed_count == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "there is no pen to go back to; push one first");
    } else if (service != NULL) {
        service->pen = service->pushed[--service->pushed_count];
    }
}

static void transform_pen(CirContext *context, CirCanvasTransform inner)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL) {
        service->pen.transform = cir_canvas_transform_join(&service->pen.transform, &inner);
    }
}

static void canvas_translate(CirContext *context, CirVec2 offset)
{
    transform_pen(context, (CirCanvasTransform){offset, {{1, 0}}, {{0, 1}}});
}

static void canvas_rotate(CirContext *context, float angle)
{
    transform_pen(context, cir_canvas_transform_turn(angle));
}

static void canvas_scale(CirContext *context, float factor, float vertical)
{
    const float down = vertical == 0 ? factor : vertical;
    transform_pen(context, (CirCanvasTransform){.right = {{factor, 0}}, .down = {{0, down}}});
}

static void canvas_set_tint(CirContext *context, CirVec4 color)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL) {
        service->pen.tint = color;
    }
}

static void canvas_set_pixelated(CirContext *context, bool enabled)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL) {
        service->pen.is_pixelated = enabled;
    }
}

static void canvas_set_additive(CirContext *context, bool enabled)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL) {
        service->pen.is_additive = enabled;
    }
}

static void aim_pen(CirCanvasService *service, CirCanvasTarget target)
{
    service->pen.target = target;
    service->pen.plane = (CirCanvasPlane){0};
}

static void canvas_set_layer(CirContext *context, const char *name)
{
    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL) {
        aim_pen(service, (CirCanvasTarget){.layer = name[0] == '\0' ? 0 : cir_name_hash(name)});
    }
}

static void canvas_set_surface(CirContext *context, const char *texture)
{
    const bool is_screen = texture[0] == '\0';
    if (!is_screen && !cir_path_has_extension(texture, ".view_texture")) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"%s\" cannot be drawn on; give a .view_texture file", texture);
        return;
    }

    CirCanvasService *service = cir_canvas_service(context);
    if (service != NULL) {
        const CirName name = is_screen ? 0
                                       : cir_sprite_library_name(&service->painter.sprites, texture,
                                                                 context->views->are_drawn);
        aim_pen(service, (CirCanvasTarget){.surface = name});
    }
}

static void canvas_set_plane(CirContext *context, CirVec3 position, const CirPlaneOptions *options)
{
    const CirPlaneOptions given = options == NULL ? (CirPlaneOptions){0} : *options;
    if (!(given.pixels_per_metre >= 0)) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"pixels_per_metre\" must be above 0, not %g",
                      given.pixels_per_metre);
        return;
    }

    CirCanvasService *service = cir_canvas_service(context);
    if (service == NULL) {
        return;
    }

    // Normalising makes a rotation that was left out, and so is zero, the identity.
    const CirQuat rotation =
        given.faces_camera ? glms_quat_identity() : glms_quat_normalize(given.rotation);
    const float pixel =
        1 / (given.pixels_per_metre == 0 ? DEFAULT_PIXELS_PER_METRE : given.pixels_per_metre);
    service->pen.target = (CirCanvasTarget){0};
    service->pen.plane = (CirCanvasPlane){
        .origin = position,
        .right = glms_quat_rotatev(rotation, (CirVec3){{pixel, 0, 0}}),
        .down = glms_quat_rotatev(rotation, (CirVec3){{0, -pixel, 0}}),
        .flags = CIR_QUAD_IN_WORLD | (given.faces_camera ? CIR_QUAD_FACES_EYE : 0) |
                 (given.on_top ? CIR_QUAD_ON_TOP : 0),
    };
}

CIR_API_DEFINE(cir_pen_api, CIR_PEN_API);
