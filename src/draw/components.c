// The schemas of the components in cirrate/draw.h, but for those in surroundings.c.
#include "asset/environment.h"
#include "asset/material.h"
#include "asset/model.h"
#include "asset/texture.h"
#include "draw/area.h"
#include "draw/dynamic_mesh.h"
#include "draw/light_sets.h"
#include "draw/sockets.h"

#include <float.h>

static const CirField mesh_fields[] = {
    {CIR_FIELD(CirMesh, model, CIR_RESOURCE_OF(&cir_model_resource)), .doc = "The model to draw."},
    {CIR_FIELD(CirMesh, material, CIR_RESOURCE_OF(&cir_material_resource)),
     .doc = "Replaces all of the model's own materials."},
    {CIR_FIELD(CirMesh, tint, &cir_type_color), .min = 0, .max = FLT_MAX,
     .doc = "Multiplies the base colour and, with a fourth number, its alpha."},
    {CIR_FIELD(CirMesh, custom, &cir_type_vec4), .doc = "Four numbers for a game's own shaders."},
    {CIR_FIELD(CirMesh, light_sets, &cir_type_light_sets), .min = 0, .max = CIR_ALL_LIGHT_SETS,
     .doc = "Only lights that share a set touch it. A list such as [0 2], or a bit for each."},
    {CIR_FIELD(CirMesh, lod_bias, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "Multiplies the distances at which its triangles and shaders become coarser. 0: 1."},
    {CIR_FIELD(CirMesh, cast_shadows, &cir_type_bool), .doc = "Whether it is drawn in shadows."},
    {CIR_FIELD(CirMesh, hidden, &cir_type_bool), .doc = "Not drawn. Its children still are."},
    {CIR_FIELD(CirMesh, first_person, &cir_type_bool),
     .doc = "Below a camera: it and all below it are seen only by that camera, in front of all "
            "else."},
    {CIR_FIELD(CirMesh, own_body, &cir_type_bool),
     .doc = "Beside a camera: that camera sees only the shadows of it and of all below it."},
};

static const CirType mesh_type = {
    CIR_STRUCT("mesh", CirMesh, mesh_fields),
    .doc = "Draws a model.",
    .defaults = &(const CirMesh)CIR_MESH_DEFAULTS,
    .shorthand = "model",
};

static const CirField camera_fields[] = {
    {CIR_FIELD(CirCamera, fov, &cir_type_float), .min = 0.125, .max = 179,
     .doc = "The vertical field of view, in degrees."},
    {CIR_FIELD_NAMED("near", CirCamera, near_distance, &cir_type_float),
     .doc = "Nothing nearer than this many metres is drawn."},
    {CIR_FIELD_NAMED("far", CirCamera, far_distance, &cir_type_float),
     .doc = "Nothing farther than this many metres is drawn."},
    {CIR_FIELD(CirCamera, orthographic_height, &cir_type_float), .min = 0, .max = FLT_MAX,
     .doc = "The metres from the bottom of the picture to its top. 0 gives perspective."},
    {CIR_FIELD(CirCamera, focal_length, &cir_type_float), .min = 0, .max = 10000,
     .doc = "In millimetres, on a picture 24 high. It replaces `fov`, unless it is 0."},
    {CIR_FIELD(CirCamera, aperture, &cir_type_float), .min = 0, .max = 1000,
     .doc = "The f-number, for depth of field: 1.4 blurs much, 16 little, and 0 nothing."},
    {CIR_FIELD(CirCamera, focus_distance, &cir_type_float), .min = 0, .max = 1e9,
     .doc = "The metres in front of the camera at which things are sharp."},
    {CIR_FIELD(CirCamera, order, &cir_type_int),
     .doc = "Among cameras with an area, a viewport or a texture, a higher one draws later."},
    {CIR_FIELD(CirCamera, area, &cir_type_vec4),
     .doc = "Where it draws: left, top, width and height, as fractions of the screen."},
    {CIR_FIELD(CirCamera, viewport, &cir_type_name),
     .doc = "The render_config's viewport that it draws through. Left out: `default`."},
    {CIR_FIELD(CirCamera, texture, CIR_RESOURCE_OF(&cir_texture_resource)),
     .doc = "A `.view_texture` to draw on, in place of the screen."},
    {CIR_FIELD(CirCamera, first_person_fov, &cir_type_float), .min = 0, .max = 179,
     .doc = "The `fov` that its first-person meshes are drawn with. 0: the camera's own."},
};

static bool check_camera(const void *value, CirError *error)
{
    const CirCamera *camera = value;
    if (camera->orthographic_height == 0 && camera->near_distance <= 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"near\" is %g, but must be above 0 for a camera with perspective",
                        camera->near_distance);
    }
    if (camera->far_distance <= camera->near_distance) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"far\" is %g, but must be beyond \"near\", which is %g",
                        camera->far_distance, camera->near_distance);
    }
    return cir_area_check(camera->area, error);
}

static const CirType camera_type = {
    CIR_STRUCT("camera", CirCamera, camera_fields),
    .doc = "Looks along its entity's -Z. The first draws, and so does each with an area, a "
           "viewport or a texture.",
    .defaults = &(const CirCamera)CIR_CAMERA_DEFAULTS,
    .check = check_camera,
};

static const CirField environment_fields[] = {
    {CIR_FIELD(CirEnvironment, file, CIR_RESOURCE_OF(&cir_shading_environment_resource)),
     .doc = "A `.shading_environment`. With none, the render_config's defaults."},
    {CIR_FIELD(CirEnvironment, target, CIR_RESOURCE_OF(&cir_shading_environment_resource)),
     .doc = "The one that `blend` leads to. With none, the defaults too."},
    {CIR_FIELD(CirEnvironment, blend, &cir_type_float), .min = 0, .max = 1,
     .doc = "From 0, all `file`, to 1, all `target`."},
};

static const CirType environment_type = {
    CIR_STRUCT("environment", CirEnvironment, environment_fields),
    .doc = "Sets the post effects of its entity's camera; or, with no camera, of the world.",
    .shorthand = "file",
};

static const CirType light_type_type = {CIR_ENUM("light_type", "directional", "point", "spot")};
static const CirType light_mode_type = {CIR_ENUM("light_mode", "dynamic", "baked", "both")};

static const CirField light_fields[] = {
    {CIR_FIELD(CirLight, type, &light_type_type),
     .doc = "Directional and spot lights shine along their entity's -Z."},
    {CIR_FIELD(CirLight, color, &cir_type_vec3), .min = 0, .max = FLT_MAX,
     .doc = "Linear red, green and blue."},
    {CIR_FIELD(CirLight, intensity, &cir_type_float), .min = 0, .max = FLT_MAX,
     .doc = "In lux for a directional light, and in candela for the others."},
    {CIR_FIELD(CirLight, range, &cir_type_float), .min = 0, .max = FLT_MAX,
     .doc = "The metres at which a point or spot light has faded to nothing. 0 sets no limit."},
    {CIR_FIELD(CirLight, inner_angle, &cir_type_float), .min = 0, .max = 90,
     .doc = "The degrees from a spot light's axis at which it starts to fade."},
    {CIR_FIELD(CirLight, outer_angle, &cir_type_float), .min = 0, .max = 90,
     .doc = "The degrees from a spot light's axis at which it ends."},
    {CIR_FIELD(CirLight, light_sets, &cir_type_light_sets), .min = 0, .max = CIR_ALL_LIGHT_SETS,
     .doc = "It touches only meshes that share a set. A list such as [0 2], or a bit for each."},
    {CIR_FIELD(CirLight, shadows, &cir_type_bool),
     .doc = "Asks for shadows, from a pipeline that draws them."},
    {CIR_FIELD(CirLight, mode, &light_mode_type),
     .doc = "In a level with `baked_light`. With `both` it is drawn live, and its bounces baked."},
    {CIR_FIELD(CirLight, radius, &cir_type_float), .min = 0, .max = 1000,
     .doc = "Softens its baked shadows. In metres; for a directional light, in degrees."},
    {CIR_FIELD(CirLight, style, &cir_type_name),
     .doc = "Lights of one style are switched, dimmed or flickered by `light.set_style`."},
};

static const CirType light_type = {
    CIR_STRUCT("light", CirLight, light_fields),
    .doc = "A directional, point or spot light.",
    .defaults = &(const CirLight)CIR_LIGHT_DEFAULTS,
};

const CirComponentType cir_mesh_component = {.type = &mesh_type};
const CirComponentType cir_camera_component = {.type = &camera_type, .keeps_order = true};
const CirComponentType cir_environment_component = {.type = &environment_type, .keeps_order = true};
const CirComponentType cir_light_component = {.type = &light_type};

const CirModule cir_draw_module = {
    .name = "draw",
    .resource_types = CIR_ALL(CirResourceType, &cir_shading_environment_resource),
    .components =
        CIR_ALL(CirComponentType, &cir_mesh_component, &cir_camera_component, &cir_light_component,
                &cir_sky_component, &cir_dynamic_mesh_component, &cir_environment_component,
                &cir_reflection_probe_component, &cir_attachment_component),
    .systems = CIR_ALL(CirSystem, &cir_socket_system),
    .apis = CIR_ALL(CirApi, &cir_socket_api),
};
