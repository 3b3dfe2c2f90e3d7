// The schemas of the components that give light from all around.
#include "asset/texture.h"
#include "cirrate/draw.h"

#include <float.h>
#include <math.h>

static const CirField sky_fields[] = {
    {CIR_FIELD(CirSky, zenith, &cir_type_vec3), .min = 0, .max = FLT_MAX,
     .doc = "The gradient's colour straight up."},
    {CIR_FIELD(CirSky, horizon, &cir_type_vec3), .min = 0, .max = FLT_MAX,
     .doc = "The gradient's colour at the horizon."},
    {CIR_FIELD(CirSky, ground, &cir_type_vec3), .min = 0, .max = FLT_MAX,
     .doc = "The gradient's colour straight down, and that of the land under an atmosphere."},
    {CIR_FIELD(CirSky, intensity, &cir_type_float), .min = 0, .max = FLT_MAX,
     .doc = "Multiplies all its light."},
    {CIR_FIELD(CirSky, hidden, &cir_type_bool),
     .doc = "The background is black, though the sky still gives light."},
    {CIR_FIELD(CirSky, atmosphere, &cir_type_bool),
     .doc = "Air that the sun lights, in place of the gradient."},
    {CIR_FIELD(CirSky, haze, &cir_type_float), .min = 0, .max = 100,
     .doc = "The dust and mist in the atmosphere. 1 is a clear day."},
    {CIR_FIELD(CirSky, sun_size, &cir_type_float), .min = 0, .max = 90,
     .doc = "The degrees across the sun's disc, in the atmosphere. 0 shows none."},
    {CIR_FIELD(CirSky, texture, CIR_RESOURCE_OF(&cir_texture_resource)),
     .doc = "An equirectangular panorama or a cube map, in place of the gradient or atmosphere."},
    {CIR_FIELD(CirSky, rotation, &cir_type_float),
     .doc = "Turns the `texture` by this many degrees, as an entity's yaw does."},
};

static const CirType sky_type = {
    CIR_STRUCT("sky", CirSky, sky_fields),
    .doc = "The background and the light from all around. A world without one has the defaults.",
    .defaults = &(const CirSky)CIR_SKY_DEFAULTS,
    .shorthand = "texture",
};

static const CirField probe_fields[] = {
    {CIR_FIELD(CirReflectionProbe, size, &cir_type_vec3), .min = 0.0078125, .max = 1e5,
     .doc = "The sides of its box, in metres. The entity's scale plays no part."},
    {CIR_FIELD(CirReflectionProbe, offset, &cir_type_vec3),
     .doc = "From the middle of the box to the point that it is captured from."},
    {CIR_FIELD(CirReflectionProbe, blend_distance, &cir_type_float), .min = 0, .max = 1e5,
     .doc = "It fades out over this many metres outside its box."},
    {CIR_FIELD(CirReflectionProbe, priority, &cir_type_int),
     .doc = "Where boxes overlap the higher one wins; or else the smaller."},
    {CIR_FIELD(CirReflectionProbe, intensity, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "Multiplies its light."},
    {CIR_FIELD(CirReflectionProbe, box_projection, &cir_type_bool),
     .doc = "Takes what it sees to lie on its box, rather than far away."},
    {CIR_FIELD(CirReflectionProbe, interior, &cir_type_bool),
     .doc = "In its capture, `ambient` lights the surfaces in its box, and the sky does not."},
    {CIR_FIELD(CirReflectionProbe, ambient, &cir_type_vec3), .min = 0, .max = 1e6,
     .doc = "See `interior`."},
    {CIR_FIELD(CirReflectionProbe, continuous, &cir_type_bool),
     .doc = "It is captured again and again, a little in each frame."},
    {CIR_FIELD(CirReflectionProbe, revision, &cir_type_int),
     .doc = "Change this to have it captured again."},
};

static bool check_probe(const void *value, CirError *error)
{
    const CirReflectionProbe *probe = value;
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(probe->offset.raw[axis]) > probe->size.raw[axis] / 2) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "\"offset\" is %g along %c, which is outside a \"size\" of %g",
                            probe->offset.raw[axis], "XYZ"[axis], probe -> size.raw[axis]);
        }
    }
    return true;
}

static const CirType probe_type = {
    CIR_STRUCT("reflection_probe", CirReflectionProbe, probe_fields),
    .doc = "Gives what is in its box reflections and ambient light, from a picture taken there.",
    .defaults = &(const CirReflectionProbe)CIR_REFLECTION_PROBE_DEFAULTS,
    .check = check_probe,
};

const CirComponentType cir_sky_component = {.type = &sky_type, .keeps_order = true};
const CirComponentType cir_reflection_probe_component = {.type = &probe_type};
