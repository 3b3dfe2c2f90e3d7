// audio/samples/settings.h: what `NAME.import` may say of a sound file.
#pragma once

#include "cirrate/schema.h"

typedef enum CirSoundLoading {
    CIR_SOUND_LOAD_AUTO,
    CIR_SOUND_LOAD_STREAM,
    CIR_SOUND_LOAD_WHOLE,
} CirSoundLoading;

typedef struct CirRecordingSettings {
    CirSoundLoading load;
    uint32_t loop_start;
    uint32_t loop_end;
    CirPlace place;
} CirRecordingSettings;

extern const CirType cir_type_recording_settings;
