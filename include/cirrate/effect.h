// cirrate/effect.h: particle effects, which `.effect` files describe.
//
//     cir_effect_play(context, "core/effects/dust.effect", foot, (CirQuat){0}, 0, (CirVec4){0});
//
//     CirEffect fire = CIR_EFFECT_DEFAULTS;
//     fire.file = cir_name("core/effects/fire.effect");
//     cir_component_set(context, &cir_effect_component, torch, &fire);
//
// The component is state. Particles are not: no tick can learn of them, and no save holds them.
#pragma once

#include "cirrate/component.h"

typedef struct CirEffect {
    CirName file;
    CirVec4 tint;
    float rate;    // How fast its emitters run. 0: they wait.
    uint32_t seed; // 0: one of the entity's own.
    bool local;    // Its particles move with the entity.
    uint8_t reserved[7];
} CirEffect;

#define CIR_EFFECT_DEFAULTS                                                                        \
    {                                                                                              \
        .tint = {{1, 1, 1, 1}}, .rate = 1                                                          \
    }

extern const CirComponentType cir_effect_component;

// clang-format off
#define CIR_EFFECT_API(API)                                                                        \
    API(effect, play, CUE, VOID, "Plays an effect once, in the current world.",                    \
        (TEXT, path, "An `.effect` file."),                                                        \
        (VEC3, position, "Where."),                                                                \
        (ROTATION, rotation, "Turns it. Default: not at all.", .optional = true),                  \
        (FLOAT, scale, "Multiplies its sizes and speeds. Default: 1.", .optional = true),          \
        (VEC4, tint, "Multiplies its colours and alpha. Default: white.", .optional = true))       \
    API(effect, play_on, CUE, VOID, "Plays an effect once, from an entity as it moves.",           \
        (TEXT, path, "An `.effect` file."),                                                        \
        (ENTITY, entity, "The entity. If it is destroyed, no more particles are born."),           \
        (BOOL, carried, "Whether the particles move with it. Default: no.", .optional = true))     \
    API(effect, clear, CUE, VOID,                                                                  \
        "Removes the current world's particles, but for those of `effect` components.")            \
    API(effect, particle_count, LOCAL, UINT, "Gives the number of particles in all worlds.")
// clang-format on

CIR_EFFECT_API(CIR_API_DECLARE)
