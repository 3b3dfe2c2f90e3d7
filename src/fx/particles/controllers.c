#include "fx/particles/controllers.h"

#include "asset/model.h"
#include "base/name.h"
#include "base/schema_read.h"

#include <cglm/struct.h>

#define LARGEST 1e6
#define ANY_SIGN .min = -LARGEST, .max = LARGEST
#define NOT_NEGATIVE .min = 0, .max = LARGEST
#define SHARE .min = 0, .max = 1
#define SHORTEST_REPEAT 0.001f

static const CirField rate_fields[] = {
    {CIR_FIELD(CirRateController, per_second, &cir_type_float), .min = 0, .max = 1e8,
     .required = true, .doc = "How many."},
    {CIR_FIELD(CirRateController, start, &cir_type_float), NOT_NEGATIVE,
     .doc = "The seconds before the first."},
    {CIR_FIELD(CirRateController, duration, &cir_type_float), NOT_NEGATIVE,
     .doc = "The seconds for which it runs. 0: it has no end."},
};

static const CirField burst_fields[] = {
    {CIR_FIELD(CirBurstController, count, &cir_type_uint), .min = 0, .max = 1 << 24,
     .required = true, .doc = "How many."},
    {CIR_FIELD(CirBurstController, start, &cir_type_float), NOT_NEGATIVE,
     .doc = "The seconds before it."},
    {CIR_FIELD(CirBurstController, every, &cir_type_float), NOT_NEGATIVE,
     .doc = "The seconds until it comes again, with no end. 0: it comes once."},
};

static const CirField box_fields[] = {
    {CIR_FIELD(CirBoxController, size, &cir_type_scale), NOT_NEGATIVE, .doc = "From side to side."},
    {CIR_FIELD(CirBoxController, center, &cir_type_vec3), ANY_SIGN, .doc = "Its middle."},
};

static const CirField sphere_fields[] = {
    {CIR_FIELD(CirSphereController, radius, &cir_type_float), NOT_NEGATIVE, .doc = "In metres."},
    {CIR_FIELD(CirSphereController, center, &cir_type_vec3), ANY_SIGN, .doc = "Its middle."},
    {CIR_FIELD(CirSphereController, hollow, &cir_type_bool), .doc = "Only on its surface."},
};

static const CirField mesh_fields[] = {
    {CIR_FIELD(CirMeshController, model, CIR_RESOURCE_OF(&cir_model_resource)), .required = true,
     .doc = "A model, in its rest pose."},
    {CIR_FIELD(CirMeshController, scale, &cir_type_float), NOT_NEGATIVE, .doc = "Of the model."},
};

static const CirField velocity_fields[] = {
    {CIR_FIELD(CirVelocityController, speed, &cir_type_range), ANY_SIGN,
     .doc = "In metres a second."},
    {CIR_FIELD(CirVelocityController, direction, &cir_type_vec3), ANY_SIGN,
     .doc = "It turns with the effect."},
    {CIR_FIELD(CirVelocityController, outward, &cir_type_bool),
     .doc = "In place of `direction`: out of the box, sphere or mesh that comes before it."},
    {CIR_FIELD(CirVelocityController, spread, &cir_type_float), .min = 0, .max = 180,
     .doc = "The most degrees by which it strays from that. 180 is every way."},
    {CIR_FIELD(CirVelocityController, inherit, &cir_type_float), ANY_SIGN,
     .doc = "The share of the entity's own velocity to add."},
};

static const CirField gravity_fields[] = {
    {CIR_FIELD(CirGravityController, acceleration, &cir_type_vec3), ANY_SIGN,
     .doc = "In the world's axes, whichever way the effect is turned."},
};

static const CirField drag_fields[] = {
    {CIR_FIELD(CirDragController, amount, &cir_type_float), NOT_NEGATIVE,
     .doc = "At 1, a particle loses 63% of its speed in a second; at 2, in half of one."},
    {CIR_FIELD(CirDragController, wind, &cir_type_vec3), ANY_SIGN,
     .doc = "The velocity of the air, in the world's axes."},
};

static const CirField noise_fields[] = {
    {CIR_FIELD(CirNoiseController, strength, &cir_type_float), NOT_NEGATIVE,
     .doc = "About the acceleration that it gives."},
    {CIR_FIELD(CirNoiseController, size, &cir_type_float), .min = 0.001, .max = LARGEST,
     .doc = "About the metres across an eddy."},
    {CIR_FIELD(CirNoiseController, frequency, &cir_type_float), .min = 0, .max = 1000,
     .doc = "About how many times a second the eddies change."},
};

static const CirField vortex_fields[] = {
    {CIR_FIELD(CirVortexController, axis, &cir_type_vec3), ANY_SIGN,
     .doc = "It turns with the effect."},
    {CIR_FIELD(CirVortexController, center, &cir_type_vec3), ANY_SIGN,
     .doc = "A point on the axis."},
    {CIR_FIELD(CirVortexController, strength, &cir_type_float), ANY_SIGN,
     .doc = "The acceleration around it, anticlockwise as seen from its tip."},
    {CIR_FIELD(CirVortexController, pull, &cir_type_float), ANY_SIGN,
     .doc = "The acceleration towards it."},
    {CIR_FIELD(CirVortexController, radius, &cir_type_float), .min = 0.001, .max = LARGEST,
     .doc = "Both are strongest this far from the axis, and weaken nearer and farther."},
};

static const CirField collide_fields[] = {
    {CIR_FIELD(CirCollideController, bounce, &cir_type_float), SHARE,
     .doc = "The share of its speed into a surface that it leaves with."},
    {CIR_FIELD(CirCollideController, friction, &cir_type_float), SHARE,
     .doc = "The share of its speed along the surface that it loses."},
    {CIR_FIELD(CirCollideController, radius, &cir_type_float), NOT_NEGATIVE,
     .doc = "How far from the surface it stops."},
    {CIR_FIELD(CirCollideController, kill, &cir_type_bool), .doc = "It dies there instead."},
};

// `numbers` are the time and then `width` values.
static bool read_key(CirReader *reader, const CirNode *node, uint32_t width, CirCurveKey *key)
{
    float numbers[5] = {0, 0, 0, 0, 1};
    const CirType type = {.kind = CIR_KIND_FLOATS, .size = (width + 1) * sizeof(float)};
    if (!cir_schema_read(reader, &type, node, numbers)) {
        return false;
    }

    *key = (CirCurveKey){numbers[0], {{numbers[1], numbers[2], numbers[3], numbers[4]}}};
    if (key->time < 0 || key->time > 1) {
        return cir_reader_fail(reader, CIR_ERROR_VALUE, node,
                               "a key starts with its share of a life, from 0 to 1, not %g",
                               key->time);
    }
    for (uint32_t i = 0; i < width; i++) {
        if (key->value.raw[i] < 0 || key->value.raw[i] > LARGEST) {
            return cir_reader_fail(reader, CIR_ERROR_VALUE, node,
                                   "a key's values must be from 0 to %g, not %g", LARGEST,
                                   key->value.raw[i]);
        }
    }
    return true;
}

static bool read_size_key(CirReader *reader, const CirNode *node, void *value)
{
    if (node->kind != CIR_NODE_ARRAY || node->child_count != 2) {
        return cir_reader_fail(reader, CIR_ERROR_TYPE, node,
                               "each key is [time size], as in curve = [[0 1] [1 2]]");
    }
    return read_key(reader, node, 1, value);
}

static bool read_color_key(CirReader *reader, const CirNode *node, void *value)
{
    if (node->kind != CIR_NODE_ARRAY || (node->child_count != 4 && node->child_count != 5)) {
        return cir_reader_fail(reader, CIR_ERROR_TYPE, node,
                               "each key is [time red green blue], with or without alpha, as in "
                               "curve = [[0 1 1 1] [1 1 0 0 0]]");
    }
    return read_key(reader, node, node->child_count - 1, value);
}

#define KEY_TYPE(type_name, reader)                                                                \
    &(const CirType)                                                                               \
    {                                                                                              \
        .kind = CIR_KIND_FLOATS, .name = (type_name), .size = sizeof(CirCurveKey),                 \
        .read = (reader)                                                                           \
    }

static const CirField size_fields[] = {
    {CIR_FIELD(CirCurveController, curve, CIR_LIST_OF(KEY_TYPE("curve key", read_size_key))),
     .required = true, .doc = "Keys of `[time size]`, with times from 0 at birth to 1 at death."},
};

static const CirField color_fields[] = {
    {CIR_FIELD(CirCurveController, curve, CIR_LIST_OF(KEY_TYPE("gradient key", read_color_key))),
     .required = true, .doc = "Keys of `[time red green blue alpha]`. Alpha may be left out."},
};

static const CirField spin_fields[] = {
    {CIR_FIELD(CirSpinController, angle, &cir_type_range), ANY_SIGN,
     .doc = "At birth, in degrees anticlockwise."},
    {CIR_FIELD(CirSpinController, speed, &cir_type_range), ANY_SIGN, .doc = "In degrees a second."},
};

static const CirType alignment_type = {
    CIR_ENUM("alignment", "camera", "velocity", "axis", "plane")};

static const CirField align_fields[] = {
    {CIR_FIELD(CirAlignController, to, &alignment_type), .required = true,
     .doc = "Its top points along its velocity or the axis; or it lies in the plane across that."},
    {CIR_FIELD(CirAlignController, axis, &cir_type_vec3), ANY_SIGN,
     .doc = "It turns with the effect."},
};

static const CirField pivot_fields[] = {
    {CIR_FIELD(CirPivotController, point, &cir_type_vec3), ANY_SIGN, .required = true,
     .doc = "In multiples of its size, from its middle. `[0 -0.5 0]` is a billboard's foot."},
};

static bool check_direction(CirVec3 direction, const char *key, CirError *error)
{
    return glms_vec3_norm(direction) > 1e-6f ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "\"%s\" has no length, so it points nowhere; up is [0 1 0]", key);
}

static bool check_velocity(const void *value, CirError *error)
{
    return check_direction(((const CirVelocityController *)value)->direction, "direction", error);
}

static bool check_vortex(const void *value, CirError *error)
{
    return check_direction(((const CirVortexController *)value)->axis, "axis", error);
}

static bool check_align(const void *value, CirError *error)
{
    return check_direction(((const CirAlignController *)value)->axis, "axis", error);
}

static bool check_burst(const void *value, CirError *error)
{
    const CirBurstController *burst = value;
    return burst->every == 0 || burst->every >= SHORTEST_REPEAT ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "\"every\" must be 0, or at least %g; for a stream, use the type \"rate\"",
                    SHORTEST_REPEAT);
}

static bool check_curve(const void *value, CirError *error)
{
    const CirCurveController *controller = value;
    const CirCurveKey *keys = CIR_ITEMS(controller->curve);
    for (uint32_t i = 1; i < controller->curve.count; i++) {
        if (keys[i].time < keys[i - 1].time) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "the keys of \"curve\" go in order of time, but %g comes after %g",
                            keys[i].time, keys[i - 1].time);
        }
    }
    return controller->curve.count > 0 ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"curve\" needs at least one key");
}

#define UP                                                                                         \
    {                                                                                              \
        {                                                                                          \
            0, 1, 0                                                                                \
        }                                                                                          \
    }

static const CirType *const types[CIR_CONTROLLER_KIND_COUNT] = {
    [CIR_CONTROLLER_RATE] = &(const CirType){CIR_STRUCT("rate", CirRateController, rate_fields),
                                             .doc = "Makes particles steadily."},
    [CIR_CONTROLLER_BURST] =
        &(const CirType){CIR_STRUCT("burst", CirBurstController, burst_fields),
                         .doc = "Makes particles all at once.", .check = check_burst},
    [CIR_CONTROLLER_BOX] =
        &(const CirType){CIR_STRUCT("box", CirBoxController, box_fields),
                         .doc = "Starts each anywhere in a box.",
                         .defaults = &(const CirBoxController){.size = {{1, 1, 1}}}},
    [CIR_CONTROLLER_SPHERE] =
        &(const CirType){CIR_STRUCT("sphere", CirSphereController, sphere_fields),
                         .doc = "Starts each anywhere in a sphere.",
                         .defaults = &(const CirSphereController){.radius = 0.5f}},
    [CIR_CONTROLLER_MESH] = &(const CirType){CIR_STRUCT("mesh", CirMeshController, mesh_fields),
                                             .doc = "Starts each anywhere on a model's triangles.",
                                             .defaults = &(const CirMeshController){.scale = 1}},
    [CIR_CONTROLLER_VELOCITY] =
        &(const CirType){CIR_STRUCT("velocity", CirVelocityController, velocity_fields),
                         .doc = "Adds to the velocity that each starts with.",
                         .defaults = &(const CirVelocityController){UP, {1, 1}},
                         .check = check_velocity},
    [CIR_CONTROLLER_GRAVITY] =
        &(const CirType){CIR_STRUCT("gravity", CirGravityController, gravity_fields),
                         .doc = "Makes them fall, or rise.",
                         .defaults = &(const CirGravityController){{{0, -9.81f, 0}}}},
    [CIR_CONTROLLER_DRAG] = &(const CirType){CIR_STRUCT("drag", CirDragController, drag_fields),
                                             .doc = "Slows them to the speed of the air.",
                                             .defaults = &(const CirDragController){.amount = 1}},
    [CIR_CONTROLLER_NOISE] = &(const CirType){CIR_STRUCT("noise", CirNoiseController, noise_fields),
                                              .doc = "Stirs them with eddies.",
                                              .defaults = &(const CirNoiseController){1, 1, 0.5f}},
    [CIR_CONTROLLER_VORTEX] =
        &(const CirType){CIR_STRUCT("vortex", CirVortexController, vortex_fields),
                         .doc = "Whirls them around a line.",
                         .defaults = &(const CirVortexController){UP, .strength = 1, .radius = 1},
                         .check = check_vortex},
    [CIR_CONTROLLER_COLLIDE] =
        &(const CirType){CIR_STRUCT("collide", CirCollideController, collide_fields),
                         .doc = "Bounces them off the colliders of the group `effects`.",
                         .defaults = &(const CirCollideController){0.3f, 0.2f}},
    [CIR_CONTROLLER_SIZE] = &(const CirType){CIR_STRUCT("size", CirCurveController, size_fields),
                                             .doc = "Multiplies the size of each, over its life.",
                                             .check = check_curve},
    [CIR_CONTROLLER_COLOR] =
        &(const CirType){CIR_STRUCT("color", CirCurveController, color_fields),
                         .doc = "Multiplies the colour of each, over its life.",
                         .check = check_curve},
    [CIR_CONTROLLER_SPIN] =
        &(const CirType){CIR_STRUCT("spin", CirSpinController, spin_fields),
                         .doc = "Turns a billboard in its plane, or tumbles a mesh.",
                         .defaults = &(const CirSpinController){.angle = {0, 360}}},
    [CIR_CONTROLLER_ALIGN] =
        &(const CirType){CIR_STRUCT("align", CirAlignController, align_fields),
                         .doc = "Says which way a billboard or a mesh stands.",
                         .defaults = &(const CirAlignController){.axis = UP}, .check = check_align},
    [CIR_CONTROLLER_PIVOT] =
        &(const CirType){CIR_STRUCT("pivot", CirPivotController, pivot_fields),
                         .doc = "Moves the point that each hangs from, and turns about."},
};

static const CirType *type_at(const CirRegistry *registry, uint32_t index)
{
    (void)registry;
    return index < CIR_COUNT(types) ? types[index] : NULL;
}

const CirType cir_type_particle_controller = {
    .kind = CIR_KIND_VARIANT,
    .name = "controller",
    .size = sizeof(CirVariant),
    .case_at = type_at,
};

void cir_stack_read(CirStack *stack, const CirParticleSystem *system)
{
    stack->count = 0;
    for (uint32_t i = 0; i < system->controllers.count; i++) {
        const CirVariant *variant = &CIR_ITEMS(system->controllers)[i];
        CirControllerKind kind = 0;
        while (kind < CIR_COUNT(types) && cir_name_hash(types[kind]->name) != variant->tag) {
            kind++;
        }
        if (kind < CIR_COUNT(types) && variant->value.count == 1) {
            stack->items[stack->count++] = (CirController){kind, cir_span_items(&variant->value)};
        }
    }
}

const void *cir_stack_find(const CirStack *stack, CirControllerKind kind)
{
    for (uint32_t i = stack->count; i > 0; i--) {
        if (stack->items[i - 1].kind == kind) {
            return stack->items[i - 1].values;
        }
    }
    return NULL;
}

CirVec4 cir_life_curve_at(const CirCurveController *controller, float time)
{
    const CirCurveKey *keys = CIR_ITEMS(controller->curve);
    const uint32_t count = controller->curve.count;
    if (count == 0) {
        return glms_vec4_one();
    }

    uint32_t next = 0;
    while (next < count && keys[next].time <= time) {
        next++;
    }
    if (next == 0 || next == count) {
        return keys[next == 0 ? 0 : count - 1].value;
    }

    const CirCurveKey *before = &keys[next - 1];
    const float share = (time - before->time) / (keys[next].time - before->time);
    return glms_vec4_lerp(before->value, keys[next].value, share);
}
