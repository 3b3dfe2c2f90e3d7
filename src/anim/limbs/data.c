#include "anim/limbs/data.h"

#include "asset/model.h"
#include "cirrate/physics.h"

#define FADE_DOC "The seconds in which it takes hold, and lets go."

static const CirField joint_name_fields[] = {
    {CIR_FIELD_NAMED("name", CirJointName, word, &cir_type_word), .required = true},
    {CIR_FIELD(CirJointName, index, &cir_type_uint), .derived = true},
};
static const CirType joint_name_type = {CIR_STRUCT("joint_name", CirJointName, joint_name_fields),
                                        .shorthand = "name"};

static const CirField limb_fields[] = {
    {CIR_FIELD_NAMED("joint", CirLimb, end, &joint_name_type), .required = true,
     .doc = "The wrist or the ankle, which is put on the target."},
    {CIR_FIELD(CirLimb, middle, &joint_name_type),
     .doc = "The elbow or the knee. Default: the parent of `joint`."},
    {CIR_FIELD(CirLimb, root, &joint_name_type),
     .doc = "The shoulder or the hip. Default: the parent of `middle`."},
    {CIR_FIELD(CirLimb, pole, &cir_type_vec3), .min = -1e6, .max = 1e6,
     .doc = "The way that `middle` moves when a straight limb bends. Default: as in the clips."},
    {CIR_FIELD(CirLimb, fade, &cir_type_float), .min = 0, .max = 60, .doc = FADE_DOC},
    {CIR_FIELD_NAMED("plant", CirLimb, plants, &cir_type_bool),
     .doc = "It is a leg, whose foot follows the ground."},
    {CIR_FIELD(CirLimb, plant_range, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "How far up or down that may be. Default: half the length of the leg."},
    {CIR_FIELD(CirLimb, rest_rotation, &cir_type_vec4), .derived = true},
};
static const CirType limb_type = {CIR_STRUCT("limb", CirLimb, limb_fields), .shorthand = "joint",
                                  .defaults = &(const CirLimb){.fade = 0.2f}};

static const CirField named_limb_fields[] = {
    {CIR_FIELD(CirNamedLimb, name, &cir_type_word)},
    {CIR_FIELD(CirNamedLimb, limb, &limb_type)},
};
static const CirType named_limb_type = {CIR_STRUCT("named_limb", CirNamedLimb, named_limb_fields)};

static const CirField look_fields[] = {
    {CIR_FIELD(CirLookChain, place, &cir_type_place)},
    {CIR_FIELD(CirLookChain, joints, CIR_LIST_OF(&joint_name_type)), .required = true,
     .doc = "Those that turn, from the top down. The last one is aimed."},
    {CIR_FIELD(CirLookChain, shares, CIR_LIST_OF(&cir_type_float)),
     .doc = "How much of the turn each takes. Default: all the same."},
    {CIR_FIELD(CirLookChain, forward, &cir_type_vec3), .min = -1e6, .max = 1e6,
     .doc = "The way that the model looks at rest. Default: +Z, as in glTF."},
    {CIR_FIELD(CirLookChain, yaw, &cir_type_float), .min = 0, .max = 180,
     .doc = "The most degrees to either side of that."},
    {CIR_FIELD(CirLookChain, pitch, &cir_type_float), .min = 0, .max = 89,
     .doc = "The most degrees above or below it."},
    {CIR_FIELD(CirLookChain, smoothing, &cir_type_float), .min = 0, .max = 60,
     .doc = "The seconds by which it lags behind a target that moves."},
    {CIR_FIELD(CirLookChain, fade, &cir_type_float), .min = 0, .max = 60, .doc = FADE_DOC},
    {CIR_FIELD(CirLookChain, joint_forward, &cir_type_vec3), .derived = true},
};
static const CirType look_type = {
    CIR_STRUCT("look_chain", CirLookChain, look_fields),
    .shorthand = "joints",
    .defaults =
        &(const CirLookChain){
            .forward = {{0, 0, 1}}, .yaw = 70, .pitch = 45, .smoothing = 0.1f, .fade = 0.2f},
};

static const CirField named_look_fields[] = {
    {CIR_FIELD(CirNamedLookChain, name, &cir_type_word)},
    {CIR_FIELD(CirNamedLookChain, chain, &look_type)},
};
static const CirType named_look_type = {
    CIR_STRUCT("named_look_chain", CirNamedLookChain, named_look_fields)};

static const CirField part_fields[] = {
    {CIR_FIELD(CirRagdollPartDesc, joint, &joint_name_type), .required = true,
     .doc = "It carries this joint, and those below that are not in another part."},
    {CIR_FIELD(CirRagdollPartDesc, radius, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "Of its capsule, in the model's units. Default: fitted to the mesh."},
    {CIR_FIELD(CirRagdollPartDesc, mass, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "In kilograms. Default: a share of the ragdoll's, by its size."},
    {CIR_FIELD(CirRagdollPartDesc, swing, &cir_type_float), .min = 0, .max = 175,
     .doc = "The degrees that it may tilt by. Default: fitted to the clips."},
    {CIR_FIELD(CirRagdollPartDesc, twist, &cir_type_float), .min = 0, .max = 175,
     .doc = "The same about its own length."},
    {CIR_FIELD(CirRagdollPartDesc, bend, &cir_type_vec2), .min = -175, .max = 175,
     .doc = "Makes it a hinge, with these least and most degrees."},
    {CIR_FIELD(CirRagdollPartDesc, toward, &cir_type_vec3), .min = -1e6, .max = 1e6,
     .doc = "The way that a hinge's far end moves as it bends. Default: as in the clips."},
    {CIR_FIELD(CirRagdollPartDesc, parent, &cir_type_uint), .derived = true},
    {CIR_FIELD_NAMED("first_end", CirRagdollPartDesc, ends[0], &cir_type_vec3), .derived = true},
    {CIR_FIELD_NAMED("second_end", CirRagdollPartDesc, ends[1], &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirRagdollPartDesc, axis, &cir_type_vec3), .derived = true},
    {CIR_FIELD(CirRagdollPartDesc, neutral, &cir_type_affine), .derived = true},
};

static bool check_part(const void *value, CirError *error)
{
    const CirRagdollPartDesc *part = value;
    if (part->bend.x > part->bend.y) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"bend\" is the least angle and then the most, such as [0 140]");
    }
    if (part->bend.x != part->bend.y && (part->swing != 0 || part->twist != 0)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "a part with a \"bend\" is a hinge, so it has no \"swing\" or \"twist\"");
    }
    return true;
}

static const CirType part_type = {CIR_STRUCT("part", CirRagdollPartDesc, part_fields),
                                  .shorthand = "joint", .check = check_part};

static const CirField ragdoll_fields[] = {
    {CIR_FIELD(CirRagdollDesc, parts, CIR_LIST_OF(&part_type)), .required = true,
     .doc = "The joints that get a body. One must be above all the others."},
    {CIR_FIELD(CirRagdollDesc, mass, &cir_type_float), .min = 0.001, .max = 1e6,
     .doc = "The kilograms that are shared among the parts that give none."},
    {CIR_FIELD(CirRagdollDesc, stiffness, &cir_type_float), .min = 0, .max = 100,
     .doc = "The friction of its joints: at 1, a part just holds itself out level."},
    {CIR_FIELD(CirRagdollDesc, fade, &cir_type_float), .min = 0, .max = 60,
     .doc = "The seconds in which it gives way to the animation when it is stopped."},
    {CIR_FIELD(CirRagdollDesc, material, CIR_RESOURCE_OF(&cir_physics_material_resource)),
     .doc = "As a collider's."},
    {CIR_FIELD(CirRagdollDesc, groups, &cir_type_groups),
     .doc = "As a collider's. Default: `dynamics ballistics melee`, so characters walk through."},
    {CIR_FIELD(CirRagdollDesc, collides_with, &cir_type_groups), .doc = "As a collider's."},
};

const CirType cir_ragdoll_desc_type = {
    CIR_STRUCT("ragdoll", CirRagdollDesc, ragdoll_fields),
    .shorthand = "parts",
    .defaults = &(const CirRagdollDesc){.mass = 70, .stiffness = 0.3f, .fade = 0.4f},
};

const CirType cir_ik_list_type = {.kind = CIR_KIND_LIST,
                                  .name = "list",
                                  .size = sizeof(CirSpan),
                                  .element = &named_limb_type,
                                  .keyed = true};

const CirType cir_look_list_type = {.kind = CIR_KIND_LIST,
                                    .name = "list",
                                    .size = sizeof(CirSpan),
                                    .element = &named_look_type,
                                    .keyed = true};

static const CirField limbs_fields[] = {
    {CIR_FIELD(CirLimbs, ik, &cir_ik_list_type)},
    {CIR_FIELD(CirLimbs, look, &cir_look_list_type)},
    {CIR_FIELD(CirLimbs, ragdoll, &cir_ragdoll_desc_type)},
    {CIR_FIELD(CirLimbs, hips, &cir_type_uint), .derived = true},
};
const CirType cir_limbs_type = {CIR_STRUCT("limbs", CirLimbs, limbs_fields)};

static bool limb_is_sound(const CirLimbs *limbs, const CirLimb *limb, uint32_t joint_count)
{
    const bool has_hips = limbs->hips < joint_count || limbs->hips == CIR_MODEL_NONE;
    return has_hips && limb->root.index < joint_count && limb->middle.index < joint_count &&
           limb->end.index < joint_count;
}

static bool chain_is_sound(const CirLookChain *chain, uint32_t joint_count)
{
    bool is_sound = chain->joints.count > 0 && chain->shares.count == chain->joints.count;
    for (uint32_t i = 0; i < chain->joints.count; i++) {
        is_sound &= CIR_ITEMS(chain->joints)[i].index < joint_count;
    }
    return is_sound;
}

static bool ragdoll_is_sound(const CirRagdollDesc *ragdoll, uint32_t joint_count)
{
    bool is_sound = ragdoll->parts.count <= CIR_MAX_RAGDOLL_PARTS;
    for (uint32_t i = 0; i < ragdoll->parts.count; i++) {
        const CirRagdollPartDesc *part = &CIR_ITEMS(ragdoll->parts)[i];
        const bool is_in_order =
            i == 0 || (part->parent < i && part[-1].joint.index < part->joint.index);
        is_sound &= is_in_order && part->joint.index < joint_count;
    }
    return is_sound;
}

bool cir_limbs_check(const CirLimbs *limbs, const CirSkeleton *skeleton, CirError *error)
{
    const uint32_t joint_count = skeleton->joints.count;
    bool is_sound = ragdoll_is_sound(&limbs->ragdoll, joint_count);
    for (uint32_t i = 0; i < limbs->ik.count; i++) {
        is_sound &= limb_is_sound(limbs, &CIR_ITEMS(limbs->ik)[i].limb, joint_count);
    }
    for (uint32_t i = 0; i < limbs->look.count; i++) {
        is_sound &= chain_is_sound(&CIR_ITEMS(limbs->look)[i].chain, joint_count);
    }
    return is_sound ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "a limb does not fit the skeleton");
}

const CirLimb *cir_limbs_find_limb(const CirLimbs *limbs, CirName name)
{
    for (uint32_t i = 0; i < limbs->ik.count; i++) {
        if (CIR_ITEMS(limbs->ik)[i].name.name == name) {
            return &CIR_ITEMS(limbs->ik)[i].limb;
        }
    }
    return NULL;
}

const CirLookChain *cir_limbs_find_look(const CirLimbs *limbs, CirName name)
{
    for (uint32_t i = 0; i < limbs->look.count; i++) {
        if (CIR_ITEMS(limbs->look)[i].name.name == name) {
            return &CIR_ITEMS(limbs->look)[i].chain;
        }
    }
    return NULL;
}
