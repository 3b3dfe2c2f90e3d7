#include <string.h>

#include "audio/samples/sound.h"
#include "base/json_writer.h"
#include "compile/sound/compiler.h"

static void inspect_recording(const CirRecording *recording, CirBuffer *json)
{
    cir_buffer_format(json, "\"format\": \"%s\", \"rate\": %u, \"channels\": %u, ",
                      cir_type_sound_format.choices[recording->format], recording->rate,
                      recording->file_channel_count);
    cir_buffer_format(json, "\"samples\": %u, \"seconds\": ", recording->frame_count);
    cir_json_write_float(json, (float)cir_recording_seconds(recording));
    cir_buffer_format(json, ", \"loop_start\": %u, \"loop_end\": %u, ", recording->loop_start,
                      recording->loop_end);
    cir_buffer_format(json, "\"streamed\": %s, \"bytes\": %u",
                      cir_recording_is_streamed(recording) ? "true" : "false",
                      recording->file.count + recording->samples.count);
}

static void inspect_range(const char *key, CirRange range, CirBuffer *json)
{
    cir_buffer_format(json, "\"%s\": [", key);
    cir_json_write_float(json, range.low);
    cir_buffer_write_text(json, ", ");
    cir_json_write_float(json, range.high);
    cir_buffer_write_text(json, "], ");
}

void cir_sound_inspect(const void *data, CirBuffer *json)
{
    const CirSound *sound = data;
    if (sound->variations.count == 0) {
        inspect_recording(&sound->recording, json);
        return;
    }

    inspect_range("volume", sound->volume, json);
    inspect_range("pitch", sound->pitch, json);
    cir_buffer_write_text(json, "\"variations\": [");
    for (uint32_t i = 0; i < sound->variations.count; i++) {
        const char *file = cir_name_text(CIR_ITEMS(sound->variations)[i].file);
        cir_buffer_write_text(json, i == 0 ? "" : ", ");
        cir_json_write_string(json, file, strlen(file));
    }
    cir_buffer_write_text(json, "]");
}
