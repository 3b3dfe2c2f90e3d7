#include "fx/decals/api.h"

#include "asset/material.h"
#include "base/math.h"
#include "cirrate/api_table.h"
#include "cirrate/engine.h"
#include "cirrate/resource.h"
#include "fx/cues.h"
#include "fx/decals/decals.h"
#include "fx/decals/module.h"
#include "world/api/resource.h"
#include "world/orientation.h"
#include "world/state.h"

#include <cglm/struct.h>

#define DEFAULT_MATERIAL "core/decals/bullet_hole.material"
#define DEFAULT_SIDE 0.2f
#define DEFAULT_FADE_SHARE 0.25f
#define LEAST_SIDE 0.001f
#define MOST_SIDE 1000.0f
#define MOST_SECONDS 1e9f

#define MATERIAL_DOC "One with `decal = true`."
#define TINT_DOC "Multiplies the base colour and its alpha."
#define SIZE_DOC "Width and height, in metres."
#define DEPTH_DOC "How far it reaches in front of its plane and behind. 0: half its longer side."
#define ORDER_DOC "Where decals overlap, a higher one covers a lower."
#define MIRRORED_DOC "Swaps the picture's left and right."

static const CirField component_fields[] = {
    {CIR_FIELD(CirDecal, material, CIR_RESOURCE_OF(&cir_material_resource)), .doc = MATERIAL_DOC,
     .required = true},
    {CIR_FIELD(CirDecal, tint, &cir_type_color), .min = 0, .max = 1, .doc = TINT_DOC},
    {CIR_FIELD(CirDecal, size, &cir_type_vec2), .min = 0.001, .max = MOST_SIDE,
     .doc = SIZE_DOC " The entity's scale plays no part."},
    {CIR_FIELD(CirDecal, depth, &cir_type_float), .min = 0, .max = MOST_SIDE, .doc = DEPTH_DOC},
    {CIR_FIELD(CirDecal, order, &cir_type_int), .doc = ORDER_DOC},
    {CIR_FIELD(CirDecal, mirrored, &cir_type_bool), .doc = MIRRORED_DOC},
};

static const CirType component_type = {
    CIR_STRUCT("decal", CirDecal, component_fields),
    .doc = "Lays a picture on the surfaces that are at the entity, and that its -Z points into.",
    .defaults = &(const CirDecal)CIR_DECAL_DEFAULTS,
    .shorthand = "material",
};

const CirComponentType cir_decal_component = {.type = &component_type, .keeps_order = true};

static const CirField option_fields[] = {
    {CIR_FIELD(CirDecalOptions, material, CIR_RESOURCE_OF(&cir_material_resource)),
     .doc = MATERIAL_DOC " Default: a bullet hole."},
    {CIR_FIELD(CirDecalOptions, tint, &cir_type_color), .doc = TINT_DOC},
    {CIR_FIELD(CirDecalOptions, size, &cir_type_vec2), .doc = SIZE_DOC " Default: 0.2 each."},
    {CIR_FIELD(CirDecalOptions, depth, &cir_type_float), .doc = DEPTH_DOC},
    {CIR_FIELD(CirDecalOptions, order, &cir_type_int), .doc = ORDER_DOC},
    {CIR_FIELD(CirDecalOptions, mirrored, &cir_type_bool), .doc = MIRRORED_DOC},
    {CIR_FIELD(CirDecalOptions, up, &cir_type_vec3),
     .doc = "Where the top of the picture points. Default: upwards, or on a floor to -Z."},
    {CIR_FIELD(CirDecalOptions, lifetime, &cir_type_float),
     .doc = "In seconds. Default: until the budget needs its place."},
    {CIR_FIELD(CirDecalOptions, fade, &cir_type_float),
     .doc = "The seconds at the end of that in which it fades. Default: a quarter of them."},
    {CIR_FIELD(CirDecalOptions, ignore, &cir_type_entities),
     .doc = "An entity, or a list. It lands on none of them, nor on what is below them."},
};

const CirType cir_type_decal_options = {
    CIR_STRUCT("decal_options", CirDecalOptions, option_fields),
    .doc = "How a decal looks, and how long it lasts.",
};

static bool note_mode(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)context;
    (void)error;

    bool *is_unseen = data;
    *is_unseen = desc->mode == CIR_ENGINE_NO_RENDER;
    return true;
}

const CirService cir_decal_service = {"decals", sizeof(bool), .create = note_mode};

static bool check_range(CirContext *context, const char *name, const float *numbers, uint32_t count,
                        float least, float most)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!(numbers[i] >= least && numbers[i] <= most)) {
            cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" must be from %g to %g, not %g", name,
                          least, most, numbers[i]);
            return false;
        }
    }
    return true;
}

static bool read_look(CirContext *context, const CirDecalOptions *options, CirDecal *decal)
{
    const CirVec2 default_size = {{DEFAULT_SIDE, DEFAULT_SIDE}};
    *decal = (CirDecal){
        .tint = glms_vec4_eq(options->tint, 0) ? glms_vec4_one() : options->tint,
        .size = options->size.x == 0 && options->size.y == 0 ? default_size : options->size,
        .depth = options->depth,
        .order = options->order,
        .mirrored = options->mirrored,
    };

    CirError error;
    const char *path = options->material == 0 ? DEFAULT_MATERIAL : cir_name_text(options->material);
    if (!cir_resource_make_name(context->registry, &cir_material_resource, path, &decal->material,
                                &error)) {
        cir_call_fail(context, error.code, "%s", error.message);
        return false;
    }
    return check_range(context, "tint", decal->tint.raw, 4, 0, 1) &&
           check_range(context, "size", decal->size.raw, 2, LEAST_SIDE, MOST_SIDE) &&
           check_range(context, "depth", &decal->depth, 1, 0, MOST_SIDE);
}

static bool read_life(CirContext *context, const CirDecalOptions *options, CirDecalLife *life)
{
    const CirWorld *world = context->world;
    const CirPartition *clock = &world->partitions.items[world->partitions.current];
    const double now = clock->ticks * cir_world_tick_seconds(world);
    const float lifetime = options->lifetime;
    *life = (CirDecalLife){
        .born_tick = cir_world_tick(world),
        .end = lifetime > 0 ? now + lifetime : INFINITY,
        .fade =
            options->fade > 0 ? CIR_MIN(options->fade, lifetime) : DEFAULT_FADE_SHARE * lifetime,
    };

    if (options->fade > 0 && lifetime == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"fade\" is the end of a decal's \"lifetime\", so give that too");
        return false;
    }
    return check_range(context, "lifetime", &lifetime, 1, 0, MOST_SECONDS) &&
           check_range(context, "fade", &options->fade, 1, 0, MOST_SECONDS);
}

static bool read_frame(CirContext *context, CirVec3 position, CirVec3 normal, CirVec3 up,
                       CirAffine *frame)
{
    if (!cir_call_check_finite(context, "up", &up, sizeof up)) {
        return false;
    }

    CirQuat rotation;
    const CirVec3 wanted_up = glms_vec3_eq(up, 0) ? (CirVec3){{0, 1, 0}} : up;
    if (!cir_rotation_look(glms_vec3_negate(normal), wanted_up, &rotation)) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "\"normal\" has no length; give the direction out of the surface");
        return false;
    }
    *frame = cir_affine_compose(position, rotation, glms_vec3_one());
    return true;
}

static void decal_add(CirContext *context, CirVec3 position, CirVec3 normal,
                      const CirDecalOptions *given)
{
    static const CirDecalOptions defaults = {0};
    const CirDecalOptions *options = given != NULL ? given : &defaults;
    CirDecalSite site = {
        .world_slot = context->world->partitions.current,
        .ignore = CIR_ITEMS(options->ignore),
        .ignore_count = options->ignore.count,
    };

    if (!cir_cue_is_live(context) || !read_look(context, options, &site.patch.decal) ||
        !read_life(context, options, &site.patch.life) ||
        !read_frame(context, position, normal, options->up, &site.frame)) {
        return;
    }

    // Even where nothing is drawn, so that a game meets the same errors in every mode.
    cir_resource_preload(context, cir_name_text(site.patch.decal.material));

    const bool *is_unseen = cir_service_data(context, &cir_decal_service);
    const bool is_drawn = is_unseen == NULL || !*is_unseen;
    if (is_drawn && !cir_marks_add(context, cir_system_data(context, &cir_decal_system), &site)) {
        cir_call_fail_memory(context);
    }
}

static void decal_clear(CirContext *context)
{
    cir_decals_forget(context);
}

CIR_API_DEFINE(cir_decal_api, CIR_DECAL_API);
