#include "fx/particles/file.h"

#include "base/schema_read.h"
#include "fx/particles/controllers.h"

static const CirField system_fields[] = {
    {CIR_FIELD(CirParticleSystem, capacity, &cir_type_uint), .min = 1, .max = 1 << 24,
     .doc = "The most that are alive at once."},
    {CIR_FIELD(CirParticleSystem, life, &cir_type_range), .min = 0.001, .max = CIR_LONGEST_LIFE,
     .doc = "In seconds."},
    {CIR_FIELD(CirParticleSystem, size, &cir_type_range), .min = 0, .max = 1e6,
     .doc = "The width in metres, or a mesh's scale."},
    {CIR_FIELD(CirParticleSystem, color, &cir_type_color), .min = 0, .max = 1e6,
     .doc = "In linear light, so above 1 it glows. A fourth number is alpha."},
    {CIR_FIELD(CirParticleSystem, controllers, CIR_LIST_OF(&cir_type_particle_controller)),
     .required = true, .doc = "What makes, moves and changes the particles, in order."},
    {CIR_FIELD(CirParticleSystem, look, &cir_type_particle_look), .required = true,
     .doc = "How they are drawn."},
};

static bool check_system(const void *value, CirError *error)
{
    const CirParticleSystem *system = value;
    if (system->controllers.count > CIR_SYSTEM_MAX_CONTROLLERS) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "a system can have %d controllers, and this one has %u",
                        CIR_SYSTEM_MAX_CONTROLLERS, system->controllers.count);
    }

    CirStack stack;
    cir_stack_read(&stack, system);
    if (cir_stack_find(&stack, CIR_CONTROLLER_RATE) == NULL &&
        cir_stack_find(&stack, CIR_CONTROLLER_BURST) == NULL) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "this system makes no particles; add a controller of the type \"rate\" or "
                        "\"burst\"");
    }
    return true;
}

static const CirType system_type = {
    CIR_STRUCT("system", CirParticleSystem, system_fields),
    .doc = "Particles of one kind.",
    .defaults =
        &(const CirParticleSystem){
            .capacity = 10000, .life = {1, 1}, .size = {0.1f, 0.1f}, .color = {{1, 1, 1, 1}}},
    .check = check_system,
};

static const CirField named_fields[] = {
    {CIR_FIELD(CirNamedParticleSystem, key, &cir_type_word)},
    {CIR_FIELD(CirNamedParticleSystem, system, &system_type)},
};
static const CirType named_type = {CIR_STRUCT("system", CirNamedParticleSystem, named_fields)};

static const CirField file_fields[] = {
    {CIR_FIELD(CirEffectFile, systems, CIR_LIST_OF(&named_type, .keyed = true)), .required = true,
     .doc = "Each under a name of your choice."},
    {CIR_FIELD(CirEffectFile, duration, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "When it is played once: the seconds for which emitters with no end run."},
    {CIR_FIELD(CirEffectFile, warm_up, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "In a component: it starts as if it had run for this many seconds."},
};

static bool check_file(const void *value, CirError *error)
{
    const CirEffectFile *file = value;
    if (file->systems.count == 0 || file->systems.count > CIR_EFFECT_MAX_SYSTEMS) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "an effect needs from 1 to %d \"systems\", and this one has %u",
                        CIR_EFFECT_MAX_SYSTEMS, file->systems.count);
    }
    return true;
}

// Compiled data passes through none of the reader's checks.
static bool check_compiled(const void *data, CirError *error)
{
    const CirEffectFile *file = data;
    bool is_valid = check_file(file, error);
    for (uint32_t i = 0; is_valid && i < file->systems.count; i++) {
        const CirParticleSystem *system = cir_effect_system(file, i);
        is_valid = check_system(system, error) &&
                   (system->look.value.count == 1 ||
                    cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "a system has no \"look\""));
    }
    return is_valid;
}

static const CirType file_type = {
    CIR_STRUCT("effect", CirEffectFile, file_fields),
    .doc = "The file itself.",
    .defaults = &(const CirEffectFile){.duration = 1},
    .check = check_file,
};

const CirResourceType cir_effect_resource = {
    .name = "effect",
    .doc = "Systems of particles.",
    .extensions = CIR_EXTENSIONS(".effect"),
    .data = &file_type,
    .is_local = true,
    .check = check_compiled,
};

float cir_effect_longest_life(const CirEffectFile *file)
{
    float longest = 0;
    for (uint32_t i = 0; i < file->systems.count; i++) {
        longest = CIR_MAX(longest, cir_effect_system(file, i)->life.high);
    }
    return longest;
}
