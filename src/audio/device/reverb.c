#include "audio/device/reverb.h"

#include <AL/efx-presets.h>
#include <math.h>

typedef struct Parameter {
    ALenum name;
    size_t offset; // In a preset.
} Parameter;

#define PARAMETER(name, member)                                                                    \
    {                                                                                              \
        AL_REVERB_##name, offsetof(EFXEAXREVERBPROPERTIES, member)                                 \
    }

enum {
    DECAY_INDEX
};

static const Parameter parameters[CIR_REVERB_PARAMETER_COUNT] = {
    [DECAY_INDEX] = PARAMETER(DECAY_TIME, flDecayTime),
    PARAMETER(DECAY_HFRATIO, flDecayHFRatio),
    PARAMETER(DENSITY, flDensity),
    PARAMETER(DIFFUSION, flDiffusion),
    PARAMETER(GAIN, flGain),
    PARAMETER(GAINHF, flGainHF),
    PARAMETER(REFLECTIONS_GAIN, flReflectionsGain),
    PARAMETER(REFLECTIONS_DELAY, flReflectionsDelay),
    PARAMETER(LATE_REVERB_GAIN, flLateReverbGain),
    PARAMETER(LATE_REVERB_DELAY, flLateReverbDelay),
};

static const EFXEAXREVERBPROPERTIES presets[CIR_ACOUSTICS_COUNT] = {
    [CIR_ACOUSTICS_ROOM] = EFX_REVERB_PRESET_ROOM,
    [CIR_ACOUSTICS_BATHROOM] = EFX_REVERB_PRESET_BATHROOM,
    [CIR_ACOUSTICS_CORRIDOR] = EFX_REVERB_PRESET_STONECORRIDOR,
    [CIR_ACOUSTICS_HALL] = EFX_REVERB_PRESET_CONCERTHALL,
    [CIR_ACOUSTICS_CAVE] = EFX_REVERB_PRESET_CAVE,
    [CIR_ACOUSTICS_HANGAR] = EFX_REVERB_PRESET_HANGAR,
    [CIR_ACOUSTICS_SEWER] = EFX_REVERB_PRESET_SEWERPIPE,
    [CIR_ACOUSTICS_STREET] = EFX_REVERB_PRESET_ALLEY,
    [CIR_ACOUSTICS_FOREST] = EFX_REVERB_PRESET_FOREST,
    [CIR_ACOUSTICS_UNDERWATER] = EFX_REVERB_PRESET_UNDERWATER,
};

CirReverb cir_reverb_of_room(CirAcoustics room, float decay)
{
    CirReverb reverb;
    for (uint32_t i = 0; i < CIR_REVERB_PARAMETER_COUNT; i++) {
        reverb.values[i] = *(const float *)((const char *)&presets[room] + parameters[i].offset);
    }
    if (decay > 0) {
        reverb.values[DECAY_INDEX] = CIR_MAX(decay, AL_REVERB_MIN_DECAY_TIME);
    }
    return reverb;
}

CirReverb cir_reverb_blend(const CirReverb *from, const CirReverb *to, float share)
{
    // In doubles, so that no rounding takes a value past the end of its range.
    CirReverb reverb;
    for (uint32_t i = 0; i < CIR_REVERB_PARAMETER_COUNT; i++) {
        const double change = (double)to->values[i] - from->values[i];
        reverb.values[i] = (float)(from->values[i] + change * share);
    }
    return reverb;
}

bool cir_reverb_is_like(const CirReverb *left, const CirReverb *right)
{
    for (uint32_t i = 0; i < CIR_REVERB_PARAMETER_COUNT; i++) {
        if (fabsf(left->values[i] - right->values[i]) > 0.02f * right->values[i]) {
            return false;
        }
    }
    return true;
}

float cir_reverb_seconds(const CirReverb *reverb)
{
    return reverb->values[DECAY_INDEX];
}

void cir_reverb_apply(const CirReverb *reverb, const CirOpenAl *al, ALuint effect)
{
    al->Effecti(effect, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    for (uint32_t i = 0; i < CIR_REVERB_PARAMETER_COUNT; i++) {
        al->Effectf(effect, parameters[i].name, reverb->values[i]);
    }
}
