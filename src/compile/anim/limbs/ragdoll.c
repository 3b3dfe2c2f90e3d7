// Orders a ragdoll's parts, and shares out its mass.
#include "compile/anim/limbs/fit.h"

// No part is lighter than this share of the mean: a joint between very unequal bodies stretches.
#define LEAST_SHARE 0.4f

static void sort_parts(CirRagdollPartDesc *parts, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const CirRagdollPartDesc part = parts[i];
        uint32_t place = i;
        for (; place > 0 && parts[place - 1].joint.index > part.joint.index; place--) {
            parts[place] = parts[place - 1];
        }
        parts[place] = part;
    }
}

static bool find_parent(const CirLimbFit *fit, CirRagdollPartDesc *parts, uint32_t index)
{
    CirRagdollPartDesc *part = &parts[index];
    const CirWord *word = &part->joint.word;
    if (cir_affine_determinant(&fit->poses[part->joint.index]) == 0) {
        return cir_fit_fail(fit, word->place, "the joint \"%s\" is scaled to nothing at rest",
                            cir_name_text(word->name));
    }
    if (index > 0 && parts[index - 1].joint.index == part->joint.index) {
        return cir_fit_fail(fit, word->place, "the joint \"%s\" is in `parts` twice",
                            cir_name_text(word->name));
    }

    part->parent = CIR_MODEL_NONE;
    for (uint32_t i = 0; i < index; i++) {
        if (cir_skeleton_is_within(fit->skeleton, part->joint.index, parts[i].joint.index)) {
            part->parent = i;
        }
    }
    return index == 0 || part->parent != CIR_MODEL_NONE ||
           cir_fit_fail(fit, word->place,
                        "the part \"%s\" is not below \"%s\"; add a joint that is above both",
                        cir_name_text(word->name), cir_name_text(parts[0].joint.word.name));
}

static bool link_parts(const CirLimbFit *fit, CirRagdollPartDesc *parts, uint32_t count)
{
    bool valid = true;
    for (uint32_t i = 0; i < count; i++) {
        valid &= cir_fit_find_joint(fit, &parts[i].joint);
    }

    sort_parts(parts, count);
    for (uint32_t i = 0; valid && i < count; i++) {
        valid = find_parent(fit, parts, i);
    }
    return valid;
}

// Leaves out the factor of pi.
static double volume_of(const CirRagdollPartDesc *part)
{
    const double radius = part->radius;
    return radius * radius * (glms_vec3_distance(part->ends[0], part->ends[1]) + radius * 4 / 3);
}

static void share_mass(CirRagdollPartDesc *parts, uint32_t count, float mass)
{
    double volume = 0;
    for (uint32_t i = 0; i < count; i++) {
        volume += volume_of(&parts[i]);
    }

    const double least = LEAST_SHARE * volume / count;
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += parts[i].mass == 0 ? CIR_MAX(volume_of(&parts[i]), least) : 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (parts[i].mass == 0) {
            parts[i].mass = (float)(mass * CIR_MAX(volume_of(&parts[i]), least) / sum);
        }
        parts[i].mass = glm_max(parts[i].mass, 1e-5f);
    }
}

static void move_into_joint(const CirLimbFit *fit, CirRagdollPartDesc *part)
{
    const CirAffine *rest = &fit->poses[part->joint.index];
    const CirAffine into_joint = cir_affine_inverse(rest);
    part->ends[0] = cir_affine_point(&into_joint, part->ends[0]);
    part->ends[1] = cir_affine_point(&into_joint, part->ends[1]);
    part->radius /= cir_affine_size(rest);
}

bool cir_fit_ragdoll(const CirLimbFit *fit, CirRagdollDesc *ragdoll)
{
    const uint32_t count = ragdoll->parts.count;
    CirRagdollPartDesc *parts = CIR_FIT_EDIT(fit, ragdoll->parts);
    if (parts == NULL) {
        return false;
    }
    if (count > CIR_MAX_RAGDOLL_PARTS) {
        return cir_fit_fail(fit, parts[CIR_MAX_RAGDOLL_PARTS].joint.word.place,
                            "a ragdoll has at most %d parts; leave out fingers and the like",
                            CIR_MAX_RAGDOLL_PARTS);
    }
    if (!link_parts(fit, parts, count) || !cir_fit_capsules(fit, parts, count)) {
        return false;
    }

    share_mass(parts, count, ragdoll->mass);
    bool valid = true;
    for (uint32_t i = 0; i < count; i++) {
        valid &= i == 0 || cir_fit_limits(fit, &parts[i], parts[parts[i].parent].joint.index);
        move_into_joint(fit, &parts[i]);
    }
    return valid;
}
