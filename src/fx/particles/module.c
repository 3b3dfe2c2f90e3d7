// The component, the service and the API of cirrate/effect.h.
#include "fx/particles/particles.h"

#include "asset/resource_name.h"
#include "base/math.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "cirrate/engine.h"
#include "cirrate/resource.h"
#include "fx/cues.h"
#include "world/api/resource.h"
#include "world/orientation.h"
#include "world/state.h"

#include <cglm/struct.h>

#define LARGEST 1e6

static const CirField effect_fields[] = {
    {CIR_FIELD(CirEffect, file, CIR_RESOURCE_OF(&cir_effect_resource)),
     .doc = "An `.effect` file."},
    {CIR_FIELD(CirEffect, tint, &cir_type_color), .min = 0, .max = LARGEST,
     .doc = "Multiplies its colours and, with a fourth number, their alpha."},
    {CIR_FIELD(CirEffect, rate, &cir_type_float), .min = 0, .max = 1000,
     .doc = "How fast its emitters run. At 0 they wait, and its particles live on."},
    {CIR_FIELD(CirEffect, seed, &cir_type_uint),
     .doc = "Effects with the same one play alike. 0: one of the entity's own."},
    {CIR_FIELD(CirEffect, local, &cir_type_bool),
     .doc = "Its particles move with the entity. Otherwise they are left behind."},
};

static const CirType effect_type = {
    CIR_STRUCT("effect", CirEffect, effect_fields),
    .doc = "Makes particles for as long as the entity has it.",
    .defaults = &(const CirEffect)CIR_EFFECT_DEFAULTS,
    .shorthand = "file",
};

const CirComponentType cir_effect_component = {.type = &effect_type};

const CirVariableDesc cir_particle_budget_variable = {
    .name = "particles.budget",
    .doc = "The most particles that there is room for. A system takes room for 256 at a time.",
    .initial = {&cir_type_uint, {.natural = 1 << 18}},
    .min = 0,
    .max = 1 << 24,
};

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)error;
    CirParticles *particles = data;
    particles->swarm = cir_swarm_make(context);
    particles->is_on = desc->mode != CIR_ENGINE_NO_RENDER && context->assets != NULL;
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirParticles *particles = data;
    cir_swarm_free(&particles->swarm);
    CIR_ARRAY_FREE(context->heap, particles->has_effect);
    CIR_ARRAY_FREE(context->heap, particles->copies);
}

const CirService cir_particles_service = {
    .name = "particles",
    .size = sizeof(CirParticles),
    .create = create,
    .destroy = destroy,
};

CirParticles *cir_particles_of(CirContext *context)
{
    CirParticles *particles = cir_service_data(context, &cir_particles_service);
    return particles != NULL && particles->is_on ? particles : NULL;
}

// Keeps the file loaded for the next time, even where nothing is drawn, so that a game meets the
// same errors in every mode. 0 after failing the call.
static CirName load(CirContext *context, const char *path)
{
    CirPath clean;
    if (!cir_resource_clean_name(context, &cir_effect_resource, path, &clean)) {
        return 0;
    }
    if (!cir_extensions_match(cir_effect_resource.extensions, clean.text)) {
        cir_call_fail(context, CIR_ERROR_TYPE,
                      "\"%s\" is not an effect; give a path such as \"core/effects/dust.effect\"",
                      path);
        return 0;
    }

    cir_resource_preload(context, clean.text);
    const CirName name = cir_name_hash(clean.text);
    return cir_name_find(name) == NULL ? 0 : name;
}

// NULL if it has been played already, or is not to be seen.
static CirPlaying *play_once(CirContext *context, CirName file, CirWorldId world, CirVec3 position)
{
    const bool is_due = cir_particles_of(context) != NULL &&
                        cir_cue_is_due(context, (CirEffectCue){file, position});
    return is_due ? cir_particles_play(context, file, world) : NULL;
}

static void effect_play(CirContext *context, const char *path, CirVec3 position, CirQuat rotation,
                        float scale, CirVec4 tint)
{
    if (!cir_cue_is_live(context)) {
        return;
    }
    if (scale < 0 || glms_vec4_min(tint) < 0) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" cannot be below 0",
                      scale < 0 ? "scale" : "tint");
        return;
    }

    const CirName file = load(context, path);
    CirPlaying *playing =
        file == 0 ? NULL : play_once(context, file, cir_world_current(context), position);
    if (playing != NULL) {
        const CirQuat turn = cir_rotation_normalize(&rotation) ? rotation : CIR_QUAT_IDENTITY;
        const CirVec3 scales = glms_vec3_broadcast(scale == 0 ? 1 : scale);
        playing->transform = cir_affine_compose(position, turn, scales);
        playing->tint = glms_vec4_max(tint) == 0 ? glms_vec4_one() : tint;
    }
}

static void effect_play_on(CirContext *context, const char *path, CirEntity entity, bool carried)
{
    const bool can_play = cir_cue_is_live(context) && cir_world_check_entity(context, entity);
    const CirName file = can_play ? load(context, path) : 0;
    if (file == 0) {
        return;
    }

    const CirAffine transform = cir_transforms_matrix(&context->world->transforms, entity.index);
    CirPlaying *playing = play_once(context, file, cir_entity_world(context, entity),
                                    cir_affine_column(&transform, 3));
    if (playing != NULL) {
        playing->entity = entity;
        playing->is_local = carried;
        playing->transform = transform;
    }
}

static void effect_clear(CirContext *context)
{
    CirParticles *particles = cir_particles_of(context);
    const CirEffectCue cue = {.key = cir_name_hash("effect.clear")};
    if (particles == NULL || !cir_cue_is_due(context, cue)) {
        return;
    }

    for (uint32_t i = particles->swarm.playing.count; i > 0; i--) {
        const CirPlaying *playing = &particles->swarm.playing.items[i - 1];
        const bool has_component = playing->is_standing && isinf(playing->stop);
        if (!has_component && playing->world_slot == context->world->partitions.current) {
            cir_swarm_remove(&particles->swarm, i - 1);
        }
    }
}

static uint32_t effect_particle_count(CirContext *context)
{
    const CirParticles *particles = cir_particles_of(context);
    uint32_t count = 0;
    for (uint32_t i = 0; particles != NULL && i < particles->swarm.playing.count; i++) {
        count += cir_playing_count(&particles->swarm.playing.items[i]);
    }
    return count;
}

CIR_API_DEFINE(cir_effect_api, CIR_EFFECT_API);

const CirModule cir_particles_module = {
    .name = "particles",
    .resource_types = CIR_ALL(CirResourceType, &cir_effect_resource),
    .components = CIR_ALL(CirComponentType, &cir_effect_component),
    .services = CIR_ALL(CirService, &cir_particles_service),
    .variables = CIR_ALL(CirVariableDesc, &cir_particle_budget_variable),
    .apis = CIR_ALL(CirApi, &cir_effect_api),
};
