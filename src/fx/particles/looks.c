// The schemas of a system's `look`.
#include "fx/particles/file.h"

#include "asset/material.h"
#include "asset/model.h"
#include "asset/texture.h"
#include "base/name.h"

static const CirType sprite_type = {CIR_ENUM("sprite", "glow", "puff", "flame", "ring", "square")};

// clang-format off
#define FLAT_FIELDS                                                                                \
    {CIR_FIELD(CirParticleLook, sprite, &sprite_type),                                             \
     .doc = "The built-in picture that it has without a `texture`."},                              \
    {CIR_FIELD(CirParticleLook, texture, CIR_RESOURCE_OF(&cir_texture_resource)),                  \
     .doc = "An image with alpha."},                                                               \
    {CIR_FIELD(CirParticleLook, columns, &cir_type_uint), .min = 1, .max = 256,                    \
     .doc = "With `rows`, cuts the texture into a flip book, which is read as a page is."},        \
    {CIR_FIELD(CirParticleLook, rows, &cir_type_uint), .min = 1, .max = 256,                       \
     .doc = "Of the flip book."},                                                                  \
    {CIR_FIELD(CirParticleLook, frames_per_second, &cir_type_float), .min = 0, .max = 1000,        \
     .doc = "The flip book loops at this rate. 0: it plays once in a life."},                      \
    {CIR_FIELD(CirParticleLook, random_frame, &cir_type_bool),                                     \
     .doc = "Each starts at any frame, and with no `frames_per_second` keeps it."},                \
    {CIR_FIELD(CirParticleLook, lit, &cir_type_bool),                                              \
     .doc = "Whether lights, shadows and the sky fall on it."},                                    \
    {CIR_FIELD(CirParticleLook, additive, &cir_type_float), .min = 0, .max = 1,                    \
     .doc = "From 0, which covers what is behind it, to 1, which only adds light."},               \
    {CIR_FIELD(CirParticleLook, soft, &cir_type_float), .min = 0, .max = 1e6,                      \
     .doc = "It fades within this many metres of what is behind it, and of the camera."},          \
    {CIR_FIELD(CirParticleLook, sort, &cir_type_bool),                                             \
     .doc = "False: the system is sorted as a whole, and its newest are on top."}
// clang-format on

static const CirField flat_fields[] = {FLAT_FIELDS};

static const CirField spark_fields[] = {
    FLAT_FIELDS,
    {CIR_FIELD(CirParticleLook, stretch, &cir_type_float), .min = 0, .max = 1000,
     .doc = "Its tail is as long as the way that it goes in this many seconds."},
};

static const CirField mesh_fields[] = {
    {CIR_FIELD(CirParticleLook, model, CIR_RESOURCE_OF(&cir_model_resource)), .required = true,
     .doc = "The model to draw."},
    {CIR_FIELD(CirParticleLook, material, CIR_RESOURCE_OF(&cir_material_resource)),
     .doc = "Replaces all of the model's own materials."},
    {CIR_FIELD(CirParticleLook, cast_shadows, &cir_type_bool),
     .doc = "Whether it is drawn in shadows."},
};

static const CirParticleLook defaults = {.columns = 1, .rows = 1, .stretch = 0.03f, .sort = true};

static bool check_flip_book(const void *value, CirError *error)
{
    const CirParticleLook *look = value;
    return look->texture != 0 || look->columns * look->rows == 1 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "\"columns\" and \"rows\" cut up a \"texture\", and this look has none");
}

static const CirType *const looks[] = {
    [CIR_PARTICLE_BILLBOARD] =
        &(const CirType){CIR_STRUCT("billboard", CirParticleLook, flat_fields),
                         .doc = "A look: a square, which faces the camera.", .defaults = &defaults,
                         .check = check_flip_book},
    [CIR_PARTICLE_SPARK] =
        &(const CirType){CIR_STRUCT("spark", CirParticleLook, spark_fields),
                         .doc = "A look: a billboard that is stretched along its velocity.",
                         .defaults = &defaults, .check = check_flip_book},
    [CIR_PARTICLE_RIBBON] =
        &(const CirType){CIR_STRUCT("ribbon", CirParticleLook, flat_fields),
                         .doc = "A look: one strip through the particles, in order of birth.",
                         .defaults = &defaults, .check = check_flip_book},
    [CIR_PARTICLE_MESH] =
        &(const CirType){CIR_STRUCT("model", CirParticleLook, mesh_fields),
                         .doc = "A look: a mesh, which the particle's colour tints.",
                         .defaults = &defaults},
};

static const CirType *look_at(const CirRegistry *registry, uint32_t index)
{
    (void)registry;
    return index < CIR_COUNT(looks) ? looks[index] : NULL;
}

const CirType cir_type_particle_look = {
    .kind = CIR_KIND_VARIANT,
    .name = "look",
    .size = sizeof(CirVariant),
    .case_at = look_at,
};

CirParticleShape cir_system_shape(const CirParticleSystem *system)
{
    CirParticleShape shape = CIR_PARTICLE_MESH;
    while (shape > CIR_PARTICLE_BILLBOARD &&
           cir_name_hash(looks[shape]->name) != system->look.tag) {
        shape--;
    }
    return shape;
}
