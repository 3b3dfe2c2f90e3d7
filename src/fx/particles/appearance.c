#include "fx/particles/appearance.h"

#include "fx/particles/chance.h"

#include <cglm/struct.h>

CirAppearance cir_appearance_of(const CirPlaying *playing, const CirLoadedSystem *system,
                                const CirAffine *transform, float lag)
{
    const CirAlignController *align = cir_stack_find(&system->stack, CIR_CONTROLLER_ALIGN);
    const CirPivotController *pivot = cir_stack_find(&system->stack, CIR_CONTROLLER_PIVOT);
    return (CirAppearance){
        .playing = playing,
        .system = system,
        .look = cir_system_look(system->values),
        .align = align != NULL && align->to != CIR_ALIGN_CAMERA ? align : NULL,
        .transform = *transform,
        .axis = align == NULL ? glms_vec3_zero() : cir_affine_direction(transform, align->axis),
        .pivot = pivot == NULL ? glms_vec3_zero() : pivot->point,
        .color = glms_vec4_mul(system->values->color, playing->tint),
        .scale = cir_transform_scale(transform),
        .lag = lag,
    };
}

static float angle_of(const CirSpinController *spin, CirChance chance, float seconds)
{
    const float first = cir_range_at(spin->angle, cir_chance_share(&chance));
    const float speed = cir_range_at(spin->speed, cir_chance_share(&chance));
    return (first + speed * seconds) * CIR_DEGREES;
}

static void run_controllers(const CirStack *stack, uint32_t seed, float spun_seconds,
                            CirSceneParticle *particle)
{
    for (uint32_t i = 0; i < stack->count; i++) {
        const void *values = stack->items[i].values;
        switch (stack->items[i].kind) {
        case CIR_CONTROLLER_SIZE:
            particle->size *= cir_life_curve_at(values, particle->life).x;
            break;
        case CIR_CONTROLLER_COLOR:
            particle->color =
                glms_vec4_mul(particle->color, cir_life_curve_at(values, particle->life));
            break;
        case CIR_CONTROLLER_SPIN:
            particle->angle +=
                angle_of(values, cir_chance_for(seed, CIR_CHANCE_CONTROLLERS + i), spun_seconds);
            break;
        default:
            break;
        }
    }
}

static float frame_of(const CirParticleLook *look, const CirSceneParticle *particle, float age)
{
    const uint32_t count = look->columns * look->rows;
    const float first = look->random_frame ? (float)(uint32_t)(particle->variety * count) : 0;
    if (look->frames_per_second > 0) {
        return first + age * look->frames_per_second;
    }
    return look->random_frame ? first : particle->life * (float)(count - 1);
}

static CirVec3 axis_of(const CirAppearance *appearance, CirVec3 velocity, float age)
{
    // A tail reaches no farther back than the spark has come.
    if (appearance->system->shape == CIR_PARTICLE_SPARK) {
        return glms_vec3_scale(velocity, CIR_MIN(appearance->look->stretch, age));
    }
    const bool follows = appearance->align != NULL && appearance->align->to == CIR_ALIGN_VELOCITY;
    return follows ? velocity : appearance->axis;
}

void cir_appearance_particle(const CirAppearance *appearance, const CirPage *page, uint32_t index,
                             CirSceneParticle *particle)
{
    const CirParticleArrays *arrays = page->arrays;
    const float birth = arrays->birth[index];
    const float now = cir_page_now(page, appearance->playing);
    const float moment = CIR_MAX(now - appearance->lag, birth);
    const float age = moment - birth;

    CirVec3 velocity = cir_page_velocity(arrays, index);
    CirVec3 position = glms_vec3_muladds(velocity, moment - now, cir_page_position(arrays, index));
    if (appearance->playing->is_local) {
        position = cir_affine_point(&appearance->transform, position);
        velocity = cir_affine_direction(&appearance->transform, velocity);
    }

    CirChance chance = cir_chance_for(arrays->seed[index], CIR_CHANCE_LOOK);
    const float size = cir_range_at(appearance->system->values->size, cir_chance_share(&chance));
    *particle = (CirSceneParticle){
        .position = position,
        .size = size * appearance->scale,
        .axis = axis_of(appearance, velocity, age),
        .color = appearance->color,
        .life = age / CIR_MAX(arrays->death[index] - birth, 1e-6f),
        .variety = cir_chance_share(&chance),
    };
    particle->frame = frame_of(appearance->look, particle, age);

    const float spun_seconds = CIR_MIN(moment, arrays->rest[index]) - birth;
    run_controllers(&appearance->system->stack, arrays->seed[index], spun_seconds, particle);
}

// One that is aligned has its Y along the axis, and spins about that. Any other tumbles.
static CirQuat rotation_of_mesh(const CirAppearance *appearance, const CirSceneParticle *particle,
                                uint32_t seed)
{
    const CirVec3 up = {{0, 1, 0}};
    if (appearance->align == NULL) {
        CirChance chance = cir_chance_for(cir_scramble(seed), CIR_CHANCE_LOOK);
        return glms_quatv(particle->angle, cir_chance_direction(&chance, -1));
    }

    const bool has_axis = glms_vec3_norm(particle->axis) > 1e-6f;
    const CirVec3 axis = has_axis ? glms_vec3_normalize(particle->axis) : up;
    const CirQuat tilt =
        axis.y < -0.9999f ? (CirQuat){{1, 0, 0, 0}} : (CirQuat){{axis.z, 0, -axis.x, 1 + axis.y}};
    return glms_quat_mul(glms_quat_normalize(tilt), glms_quatv(particle->angle, up));
}

CirAffine cir_appearance_mesh(const CirAppearance *appearance, const CirSceneParticle *particle,
                              uint32_t seed)
{
    CirAffine transform =
        cir_affine_compose(particle->position, rotation_of_mesh(appearance, particle, seed),
                           glms_vec3_broadcast(particle->size));
    const CirVec3 pivot = cir_affine_direction(&transform, appearance->pivot);
    for (int axis = 0; axis < 3; axis++) {
        transform.rows[axis].w -= pivot.raw[axis];
    }
    return transform;
}

float cir_appearance_reach(const CirAppearance *appearance, const CirSceneParticle *particle)
{
    const bool has_tail = appearance->system->shape == CIR_PARTICLE_SPARK;
    const float corner = 0.71f + fabsf(appearance->pivot.x) + fabsf(appearance->pivot.y);
    return particle->size * corner + (has_tail ? glms_vec3_norm(particle->axis) : 0);
}
