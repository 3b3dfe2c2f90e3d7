// The buses' volumes, and their making way for each other.
#include "audio/mixer/mixer.h"

// To lose, and to win back, the whole of a bus's volume.
#define ATTACK_SECONDS 0.1
#define RELEASE_SECONDS 0.8

// A sound that is fainter than this ducks by less, so that a far-off voice leaves the music be.
#define FULLY_DUCKING_LOUDNESS 0.1f

float cir_buses_volume(const CirAudio *audio, CirBus bus)
{
    return *audio->variables.volume * *audio->variables.bus_volumes[bus];
}

static float ducking_of(const CirAudio *audio, const CirVoice *voice)
{
    const CirSoundSettings *settings = &voice->request.settings;
    const float least = settings->bus == CIR_BUS_SPEECH ? *audio->variables.speech_ducking : 0;
    const float full = FULLY_DUCKING_LOUDNESS * *audio->variables.volume;
    const float share = voice->loudness < full ? voice->loudness / full : 1;
    return CIR_MAX(settings->ducking, least) * share;
}

void cir_buses_duck(CirAudio *audio, double seconds)
{
    float demands[CIR_BUS_COUNT] = {0};
    for (uint32_t i = 0; i < audio->voices.count; i++) {
        const CirVoice *voice = &audio->voices.items[i];
        if (voice->channel != NULL) {
            float *demand = &demands[voice->request.settings.bus];
            *demand = CIR_MAX(*demand, ducking_of(audio, voice));
        }
    }

    for (uint32_t bus = 0; bus < CIR_BUS_COUNT; bus++) {
        float target = 0;
        for (uint32_t other = 0; other < CIR_BUS_COUNT && bus != CIR_BUS_MENU; other++) {
            target = other == bus ? target : CIR_MAX(target, demands[other]);
        }

        const double whole = target > audio->ducked[bus] ? ATTACK_SECONDS : RELEASE_SECONDS;
        audio->ducked[bus] = cir_approach(audio->ducked[bus], target, seconds / whole);
    }
}
