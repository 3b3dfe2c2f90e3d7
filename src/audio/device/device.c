#include "audio/device/device.h"

#include <math.h>
#include <string.h>

#include "base/log.h"
#include "base/name.h"

// The waits between looking for a device. Looking holds up a frame.
#define SHORTEST_RETRY_SECONDS 0.5
#define LONGEST_RETRY_SECONDS 8.0

typedef struct Attributes {
    ALCint pairs[16];
} Attributes;

static Attributes attributes_of(const CirDevice *device)
{
    // clang-format off
    return (Attributes){{
        ALC_HRTF_SOFT, device->uses_hrtf,
        ALC_MONO_SOURCES, CIR_CHANNEL_COUNT,
        ALC_MAX_AUXILIARY_SENDS, 1,
        ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,

        // For speakers the list ends here, since they have a format of their own.
        device->is_loopback ? ALC_FREQUENCY : 0, CIR_LOOPBACK_RATE,
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
    }};
    // clang-format on
}

static bool open_context(CirDevice *device, CirError *error)
{
    CirOpenAl *al = &device->al;
    if (!cir_openal_load(al, error)) {
        return false;
    }

    const Attributes attributes = attributes_of(device);
    al->device = device->is_loopback ? al->LoopbackOpenDeviceSOFT(NULL) : al->OpenDevice(NULL);
    al->context = al->device == NULL ? NULL : al->CreateContext(al->device, attributes.pairs);
    if (al->context != NULL) {
        return true;
    }

    if (al->device != NULL) {
        al->CloseDevice(al->device);
        al->device = NULL;
    }
    return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "no sound device could be opened");
}

static void wait_longer(CirDevice *device, double now)
{
    const double doubled = CIR_MAX(2 * device->retry_seconds, SHORTEST_RETRY_SECONDS);
    device->retry_seconds = CIR_MIN(doubled, LONGEST_RETRY_SECONDS);
    device->retry_time = now + device->retry_seconds;
}

// Never 0. The names lie end to end, up to an empty one.
static uint64_t hash_device_names(const CirOpenAl *al)
{
    uint64_t hash = 0;
    const char *name = al->GetString(NULL, ALC_ALL_DEVICES_SPECIFIER);
    for (; name != NULL && name[0] != '\0'; name += strlen(name) + 1) {
        hash = cir_hash_more(hash, name, strlen(name));
    }
    return hash | 1;
}

static void note_refusal(CirDevice *device, double now, const CirError *error)
{
    wait_longer(device, now);
    if (device->has_been_open) {
        return;
    }

    if (device->refusing_devices == 0) {
        cir_log(CIR_LOG_INFO, "%s, so the game goes on in silence", error->message);
    }
    if (device->al.is_loaded) {
        device->refusing_devices = hash_device_names(&device->al);
    } else {
        device->retry_time = INFINITY;
    }
}

static void open_device(CirDevice *device, double now)
{
    // On a machine with none, the drivers complain at each try. Listing the devices is quiet.
    if (device->refusing_devices != 0 &&
        device->refusing_devices == hash_device_names(&device->al)) {
        wait_longer(device, now);
        return;
    }

    CirError error;
    if (!open_context(device, &error)) {
        note_refusal(device, now, &error);
        return;
    }
    device->has_been_open = true;
    device->refusing_devices = 0;

    const CirOpenAl *al = &device->al;
    cir_openal_use(al);
    al->DistanceModel(AL_NONE);
    al->GenFilters(1, &device->filter);
    al->Filteri(device->filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    al->GenEffects(1, &device->reverb_effect);
    al->GenAuxiliaryEffectSlots(1, &device->reverb_slot);
}

void cir_device_prepare(CirDevice *device, double now, bool uses_hrtf)
{
    const bool has_changed = device->uses_hrtf != uses_hrtf;
    device->uses_hrtf = uses_hrtf;

    if (!cir_device_is_open(device) && now >= device->retry_time) {
        open_device(device, now);
    } else if (cir_device_is_open(device) && has_changed) {
        const Attributes attributes = attributes_of(device);
        device->al.ResetDeviceSOFT(device->al.device, attributes.pairs);
    }
}

bool cir_device_is_lost(const CirDevice *device)
{
    ALCint is_connected = ALC_TRUE;
    if (cir_device_is_open(device)) {
        device->al.GetIntegerv(device->al.device, ALC_CONNECTED, 1, &is_connected);
    }
    return !is_connected;
}

void cir_device_give_up(CirDevice *device, double now)
{
    cir_log(CIR_LOG_INFO, "the sound device is gone, so the game is silent until it finds another");
    cir_device_close(device);

    // One that lasted is sought again at once, and one that keeps failing less and less often.
    if (now - device->retry_time > LONGEST_RETRY_SECONDS) {
        device->retry_seconds = 0;
    }
    wait_longer(device, now);
}

void cir_device_close(CirDevice *device)
{
    if (!cir_device_is_open(device)) {
        return;
    }

    CirOpenAl *al = &device->al;
    cir_openal_use(al);
    cir_channels_close(device);
    cir_streamer_destroy(device->streamer);
    al->DeleteAuxiliaryEffectSlots(1, &device->reverb_slot);
    al->DeleteEffects(1, &device->reverb_effect);
    al->DeleteFilters(1, &device->filter);

    al->SetThreadContext(NULL);
    al->DestroyContext(al->context);
    al->CloseDevice(al->device);
    al->context = NULL;
    al->device = NULL;
    device->streamer = NULL;
    device->reverb = (CirReverb){0};
}

// Between the two, changes are held back, so that no block is mixed with half of them.
void cir_device_begin_update(CirDevice *device, double now)
{
    device->now = now;
    cir_openal_use(&device->al);
    cir_channels_collect(device);
    device->al.DeferUpdatesSOFT();
}

void cir_device_end_update(CirDevice *device)
{
    device->al.ProcessUpdatesSOFT();
}

void cir_device_set_reverb(CirDevice *device, const CirReverb *reverb)
{
    const CirOpenAl *al = &device->al;
    const float ringing_seconds = cir_reverb_seconds(&device->reverb);
    if (reverb != NULL) {
        device->reverb_time = device->now;
    }

    if (reverb != NULL && !cir_reverb_is_like(&device->reverb, reverb)) {
        device->reverb = *reverb;
        cir_reverb_apply(reverb, al, device->reverb_effect);
        al->AuxiliaryEffectSloti(device->reverb_slot, AL_EFFECTSLOT_EFFECT,
                                 (ALint)device->reverb_effect);
    } else if (ringing_seconds > 0 && device->now - device->reverb_time > 2 * ringing_seconds + 1) {
        device->reverb = (CirReverb){0};
        al->AuxiliaryEffectSloti(device->reverb_slot, AL_EFFECTSLOT_EFFECT, AL_EFFECT_NULL);
    }
}

void cir_device_render(CirDevice *device, float *samples, uint32_t frame_count)
{
    if (!cir_device_is_open(device)) {
        memset(samples, 0, sizeof *samples * 2 * frame_count);
        return;
    }

    if (device->streamer != NULL) {
        cir_streamer_refill(device->streamer);
    }
    device->al.RenderSamplesSOFT(device->al.device, samples, (ALCsizei)frame_count);
}
