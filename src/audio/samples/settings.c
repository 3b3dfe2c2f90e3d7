#include "audio/samples/settings.h"

static const CirType loading_type = {CIR_ENUM("loading", "auto", "stream", "whole")};

static const CirField settings_fields[] = {
    {CIR_FIELD(CirRecordingSettings, load, &loading_type),
     .doc = "`auto` streams a sound whose samples would take more than 1 MiB."},
    {CIR_FIELD(CirRecordingSettings, loop_start, &cir_type_uint),
     .doc = "The sample that a loop goes back to. What is before it plays once."},
    {CIR_FIELD(CirRecordingSettings, loop_end, &cir_type_uint),
     .doc = "The sample after the loop's last. 0: the end. If both are 0, the file's tags count."},
    {CIR_FIELD(CirRecordingSettings, place, &cir_type_place)},
};

const CirType cir_type_recording_settings = {
    CIR_STRUCT("import", CirRecordingSettings, settings_fields),
    .doc = "How a sound file is imported.",
};
