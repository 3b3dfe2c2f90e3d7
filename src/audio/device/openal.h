// audio/device/openal.h: OpenAL Soft, which is loaded only when a game first makes a sound.
//
//     cir_openal_use(al);
//     al->SourcePlay(source);
//
// Threads: any that has called cir_openal_use. They share one error flag, so none may rely on it.
#pragma once

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include "cirrate/error.h"

// Named without their prefix, `al`.
#define CIR_AL_FUNCTIONS(FUNCTION)                                                                 \
    FUNCTION(AuxiliaryEffectSloti)                                                                 \
    FUNCTION(DeferUpdatesSOFT)                                                                     \
    FUNCTION(BufferData)                                                                           \
    FUNCTION(Bufferiv)                                                                             \
    FUNCTION(DeleteAuxiliaryEffectSlots)                                                           \
    FUNCTION(DeleteBuffers)                                                                        \
    FUNCTION(DeleteEffects)                                                                        \
    FUNCTION(DeleteFilters)                                                                        \
    FUNCTION(DeleteSources)                                                                        \
    FUNCTION(DistanceModel)                                                                        \
    FUNCTION(Effectf)                                                                              \
    FUNCTION(Effecti)                                                                              \
    FUNCTION(Filterf)                                                                              \
    FUNCTION(Filteri)                                                                              \
    FUNCTION(GenAuxiliaryEffectSlots)                                                              \
    FUNCTION(GenBuffers)                                                                           \
    FUNCTION(GenEffects)                                                                           \
    FUNCTION(GenFilters)                                                                           \
    FUNCTION(GenSources)                                                                           \
    FUNCTION(GetBufferi)                                                                           \
    FUNCTION(GetSourcei)                                                                           \
    FUNCTION(ProcessUpdatesSOFT)                                                                   \
    FUNCTION(Source3f)                                                                             \
    FUNCTION(Source3i)                                                                             \
    FUNCTION(SourcePlay)                                                                           \
    FUNCTION(SourceQueueBuffers)                                                                   \
    FUNCTION(SourceRewind)                                                                         \
    FUNCTION(SourceStop)                                                                           \
    FUNCTION(SourceUnqueueBuffers)                                                                 \
    FUNCTION(Sourcef)                                                                              \
    FUNCTION(Sourcei)

// Named without their prefix, `alc`.
#define CIR_ALC_FUNCTIONS(FUNCTION)                                                                \
    FUNCTION(CloseDevice)                                                                          \
    FUNCTION(CreateContext)                                                                        \
    FUNCTION(DestroyContext)                                                                       \
    FUNCTION(GetIntegerv)                                                                          \
    FUNCTION(GetString)                                                                            \
    FUNCTION(LoopbackOpenDeviceSOFT)                                                               \
    FUNCTION(OpenDevice)                                                                           \
    FUNCTION(RenderSamplesSOFT)                                                                    \
    FUNCTION(ResetDeviceSOFT)                                                                      \
    FUNCTION(SetThreadContext)

#define CIR_AL_MEMBER(name) __typeof__(al##name) *name;
#define CIR_ALC_MEMBER(name) __typeof__(alc##name) *name;

typedef struct CirOpenAl {
    CIR_AL_FUNCTIONS(CIR_AL_MEMBER)
    CIR_ALC_FUNCTIONS(CIR_ALC_MEMBER)
    bool is_loaded;
    ALCdevice *device;
    ALCcontext *context;
} CirOpenAl;

// Fills in the functions, once. audio/device/device.h opens the rest.
bool cir_openal_load(CirOpenAl *al, CirError *error);

// Has this thread's calls go to this context, so that two engines can share a process.
static inline void cir_openal_use(const CirOpenAl *al)
{
    al->SetThreadContext(al->context);
}
