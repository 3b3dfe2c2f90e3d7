// fx/particles/file.h: what an `.effect` file holds. Its controllers are in controllers.h.
#pragma once

#include "base/range.h"
#include "cirrate/module.h"

enum {
    CIR_EFFECT_MAX_SYSTEMS = 16,
    CIR_SYSTEM_MAX_CONTROLLERS = 32,
};

#define CIR_LONGEST_LIFE 3600

typedef enum CirParticleShape {
    CIR_PARTICLE_BILLBOARD,
    CIR_PARTICLE_SPARK,
    CIR_PARTICLE_RIBBON,
    CIR_PARTICLE_MESH,
} CirParticleShape;

// Every type of look fills one of these, and has keys for only some of it.
typedef struct CirParticleLook {
    CirName texture;
    CirName model;
    CirName material;
    uint32_t sprite; // One of those that core/shaders/particles/sprites.glsl paints.
    uint32_t columns;
    uint32_t rows;
    float frames_per_second;
    float additive;
    float soft;
    float stretch;
    bool random_frame;
    bool lit;
    bool sort;
    bool cast_shadows;
} CirParticleLook;

typedef struct CirParticleSystem {
    uint32_t capacity;
    CirRange life;
    CirRange size;
    CirVec4 color;
    CIR_LIST(CirVariant) controllers;
    CirVariant look;
} CirParticleSystem;

typedef struct CirNamedParticleSystem {
    CirWord key;
    CirParticleSystem system;
} CirNamedParticleSystem;

typedef struct CirEffectFile {
    CIR_LIST(CirNamedParticleSystem) systems;
    float duration;
    float warm_up;
} CirEffectFile;

extern const CirResourceType cir_effect_resource;

static inline const CirParticleSystem *cir_effect_system(const CirEffectFile *file, uint32_t index)
{
    return &CIR_ITEMS(file->systems)[index].system;
}

// The longest that any of its particles may live.
float cir_effect_longest_life(const CirEffectFile *file);

// looks.c

extern const CirType cir_type_particle_look;

CirParticleShape cir_system_shape(const CirParticleSystem *system);

static inline const CirParticleLook *cir_system_look(const CirParticleSystem *system)
{
    return cir_span_items(&system->look.value);
}
