#include "audio/device/channels.h"

#include <string.h>

#include "audio/device/device.h"
#include "base/log.h"

// OpenAL moves a gain to its new value over the next block that it mixes. This outlasts a block.
#define FADE_SECONDS 0.06

// In metres. A sound spreads as it comes this near, and does not leap from ear to ear.
#define SOURCE_RADIUS 0.2f

#define LOUDEST_GAIN 16.0f

static CirSampleBuffer *find_buffer(CirDevice *device, uint64_t checksum)
{
    for (uint32_t i = 0; i < device->buffers.count; i++) {
        if (device->buffers.items[i].checksum == checksum) {
            return &device->buffers.items[i];
        }
    }
    return NULL;
}

// Those of files that have been edited or unloaded.
static void drop_stale_buffers(CirDevice *device)
{
    for (uint32_t i = device->buffers.count; i-- > 0;) {
        CirSampleBuffer *buffer = &device->buffers.items[i];
        const CirResource *resource = cir_assets_find(device->assets, buffer->file);
        if (buffer->user_count == 0 && cir_resource_checksum(resource) != buffer->checksum) {
            device->al.DeleteBuffers(1, &buffer->name);
            *buffer = device->buffers.items[--device->buffers.count];
        }
    }
}

static CirSampleBuffer *add_buffer(CirDevice *device, const CirResource *resource)
{
    drop_stale_buffers(device);
    CirSampleBuffer *buffer = CIR_ARRAY_PUSH(device->heap, device->buffers);
    if (buffer == NULL) {
        return NULL;
    }
    buffer->file = cir_resource_name(resource);
    buffer->checksum = cir_resource_checksum(resource);

    const CirOpenAl *al = &device->al;
    const CirRecording *recording = &((const CirSound *)cir_resource_data(resource))->recording;
    const ALenum format = recording->channel_count == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
    const ALint loop[] = {(ALint)recording->loop_start, (ALint)recording->loop_end};
    al->GenBuffers(1, &buffer->name);
    al->BufferData(buffer->name, format, cir_recording_samples(recording),
                   (ALsizei)recording->samples.count, (ALsizei)recording->rate);
    al->Bufferiv(buffer->name, AL_LOOP_POINTS_SOFT, loop);
    return buffer;
}

static void stop(CirDevice *device, CirChannel *channel)
{
    if (channel->buffer_key != 0) {
        find_buffer(device, channel->buffer_key)->user_count--;
    } else if (channel->feed != NULL) {
        cir_streamer_stop(device->streamer, channel->feed);
    }

    device->al.SourceRewind(channel->source);
    device->al.Sourcei(channel->source, AL_BUFFER, 0);
    device->al.Sourcei(channel->source, AL_LOOPING, AL_FALSE);
    *channel = (CirChannel){.source = channel->source};
}

static void make_source(CirDevice *device, CirChannel *channel)
{
    const CirOpenAl *al = &device->al;
    al->GenSources(1, &channel->source);
    al->Sourcei(channel->source, AL_SOURCE_RELATIVE, AL_TRUE);
    al->Sourcef(channel->source, AL_ROLLOFF_FACTOR, 0);
    al->Sourcef(channel->source, AL_MAX_GAIN, LOUDEST_GAIN);
}

// With none free, the one that has been fading longest is cut short.
static CirChannel *take_channel(CirDevice *device)
{
    CirChannel *oldest = NULL;
    for (uint32_t i = 0; i < CIR_CHANNEL_COUNT; i++) {
        CirChannel *channel = &device->channels[i];
        if (channel->state == CIR_CHANNEL_FREE && channel->source == 0) {
            make_source(device, channel);
        }
        if (channel->state == CIR_CHANNEL_FREE && channel->source != 0) {
            return channel;
        }
        if (channel->state == CIR_CHANNEL_FADING &&
            (oldest == NULL || channel->release_time < oldest->release_time)) {
            oldest = channel;
        }
    }

    if (oldest != NULL) {
        stop(device, oldest);
    }
    return oldest;
}

// A source copies a filter's values, so one filter serves them all.
static ALint filter_of(const CirDevice *device, float gain, float treble)
{
    device->al.Filterf(device->filter, AL_LOWPASS_GAIN, gain);
    device->al.Filterf(device->filter, AL_LOWPASS_GAINHF, treble);
    return (ALint)device->filter;
}

static void apply(CirDevice *device, CirChannel *channel, const CirChannelMix *mix)
{
    const CirOpenAl *al = &device->al;
    const ALuint source = channel->source;
    if (channel->state == CIR_CHANNEL_FREE || channel->mix.is_placed != mix->is_placed) {
        al->Sourcef(source, AL_SOURCE_RADIUS, mix->is_placed ? SOURCE_RADIUS : 0);
        al->Sourcei(source, AL_SOURCE_SPATIALIZE_SOFT, (ALint)mix->is_placed);
        al->Sourcei(source, AL_DIRECT_CHANNELS_SOFT, !mix->is_placed);
    }
    channel->mix = *mix;

    al->Sourcef(source, AL_PITCH, mix->pitch);
    al->Source3f(source, AL_POSITION, mix->direction.x, mix->direction.y, mix->direction.z);

    // A filter can only take away, so the source has the greater of the two gains.
    const float gain = CIR_MAX(mix->dry_gain, mix->wet_gain);
    const float dry_share = gain > 0 ? mix->dry_gain / gain : 0;
    const float wet_share = gain > 0 ? mix->wet_gain / gain : 0;
    al->Sourcef(source, AL_GAIN, gain);
    al->Sourcei(source, AL_DIRECT_FILTER, filter_of(device, dry_share, mix->treble));
    al->Source3i(source, AL_AUXILIARY_SEND_FILTER, wet_share > 0 ? (ALint)device->reverb_slot : 0,
                 0, filter_of(device, wet_share, 1));
}

static bool play_samples(CirDevice *device, CirChannel *channel, const CirChannelDesc *desc,
                         uint32_t first_frame)
{
    CirSampleBuffer *buffer = find_buffer(device, cir_resource_checksum(desc->recording));
    buffer = buffer != NULL ? buffer : add_buffer(device, desc->recording);
    if (buffer == NULL) {
        return false;
    }
    buffer->user_count++;
    channel->buffer_key = buffer->checksum;

    const CirOpenAl *al = &device->al;
    al->Sourcei(channel->source, AL_BUFFER, (ALint)buffer->name);
    al->Sourcei(channel->source, AL_LOOPING, desc->loops);
    al->Sourcei(channel->source, AL_SAMPLE_OFFSET, (ALint)first_frame);
    al->SourcePlay(channel->source);
    return true;
}

static bool play_stream(CirDevice *device, CirChannel *channel, const CirChannelDesc *desc,
                        uint32_t first_frame)
{
    CirError error;
    if (device->streamer == NULL) {
        device->streamer = cir_streamer_create(device->heap, device->assets, &device->al,
                                               !device->is_loopback, &error);
    }
    if (device->streamer != NULL) {
        const CirFeedDesc feed = {desc->recording, channel->source, first_frame, desc->loops};
        channel->feed = cir_streamer_start(device->streamer, &feed, &error);
    }

    // It is tried again in each update.
    if (channel->feed == NULL && !device->has_failed_to_stream) {
        device->has_failed_to_stream = true;
        cir_log(CIR_LOG_WARNING, "\"%s\" cannot be played: %s",
                cir_name_text(cir_resource_name(desc->recording)), error.message);
    }
    return channel->feed != NULL;
}

CirChannel *cir_channel_start(CirDevice *device, const CirChannelDesc *desc)
{
    const CirSound *sound = cir_resource_data(desc->recording);
    const CirRecording *recording = &sound->recording;
    const uint32_t first_frame = cir_recording_frame_at(recording, desc->seconds, desc->loops);
    CirChannel *channel = first_frame < recording->frame_count ? take_channel(device) : NULL;
    if (channel == NULL) {
        return NULL;
    }

    apply(device, channel, &desc->mix);
    const bool has_started = cir_recording_needs_stream(recording, desc->loops)
                                 ? play_stream(device, channel, desc, first_frame)
                                 : play_samples(device, channel, desc, first_frame);
    if (!has_started) {
        return NULL;
    }

    channel->state = CIR_CHANNEL_PLAYING;
    return channel;
}

void cir_channel_set(CirDevice *device, CirChannel *channel, const CirChannelMix *mix)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst, it is applied for nothing.
    if (memcmp(&channel->mix, mix, sizeof *mix) != 0) {
        apply(device, channel, mix);
    }
}

bool cir_channel_has_ended(CirDevice *device, const CirChannel *channel)
{
    if (channel->feed != NULL) {
        return cir_feed_has_ended(channel->feed);
    }

    ALint state = AL_STOPPED;
    cir_openal_use(&device->al);
    device->al.GetSourcei(channel->source, AL_SOURCE_STATE, &state);
    return state != AL_PLAYING;
}

void cir_channel_release(CirDevice *device, CirChannel *channel)
{
    cir_openal_use(&device->al);
    device->al.Sourcef(channel->source, AL_GAIN, 0);
    channel->state = CIR_CHANNEL_FADING;
    channel->release_time = 0;
}

void cir_channels_collect(CirDevice *device)
{
    for (uint32_t i = 0; i < CIR_CHANNEL_COUNT; i++) {
        CirChannel *channel = &device->channels[i];
        if (channel->state != CIR_CHANNEL_FADING) {
            continue;
        }

        channel->release_time = channel->release_time == 0 ? device->now : channel->release_time;
        if (device->now - channel->release_time >= FADE_SECONDS) {
            stop(device, channel);
        }
    }
}

void cir_channels_close(CirDevice *device)
{
    for (uint32_t i = 0; i < CIR_CHANNEL_COUNT; i++) {
        CirChannel *channel = &device->channels[i];
        if (channel->source != 0) {
            stop(device, channel);
            device->al.DeleteSources(1, &channel->source);
            channel->source = 0;
        }
    }

    for (uint32_t i = 0; i < device->buffers.count; i++) {
        device->al.DeleteBuffers(1, &device->buffers.items[i].name);
    }
    CIR_ARRAY_FREE(device->heap, device->buffers);
}
