// The schemas of cirrate/sound.h.
#include "cirrate/sound.h"

#include "audio/samples/sound.h"

#define LARGEST 1e6

static const CirType bus_type = {CIR_ENUM("bus", "effects", "music", "speech", "ambience", "menu")};

#define SETTING(Struct, name, type) CIR_FIELD_NAMED(#name, Struct, settings.name, type)

// clang-format off
#define SETTING_FIELDS(Struct)                                                                     \
    {SETTING(Struct, volume, &cir_type_float), .min = 0, .max = 16,                                \
     .doc = "Multiplies the file's own."},                                                         \
    {SETTING(Struct, pitch, &cir_type_float), .min = 0.01, .max = 16,                              \
     .doc = "How fast it plays: 2 is an octave up."},                                              \
    {SETTING(Struct, bus, &bus_type), .doc = "Whose volume it goes by."},                          \
    {SETTING(Struct, priority, &cir_type_int), .min = -1000, .max = 1000,                          \
     .doc = "With more sounds than `sound.voices`, the highest are heard, and then the loudest."}, \
    {SETTING(Struct, ducking, &cir_type_float), .min = 0, .max = 1,                                \
     .doc = "The share of their volume that the other buses lose while it is heard."},             \
    {SETTING(Struct, radius, &cir_type_float), .min = 0.01, .max = LARGEST,                        \
     .doc = "Its volume is full within this many metres, and half at twice as many."},             \
    {SETTING(Struct, range, &cir_type_float), .min = 0.01, .max = LARGEST,                         \
     .doc = "It is silent beyond this many metres, and fades over the last quarter of them."},     \
    {SETTING(Struct, cone, &cir_type_float), .min = 0, .max = 360,                                 \
     .doc = "The degrees, from side to side of its entity's -Z, in which its volume is full."},    \
    {SETTING(Struct, rear_volume, &cir_type_float), .min = 0, .max = 1,                            \
     .doc = "What its volume falls to outside the `cone`, straight behind."},                      \
    {SETTING(Struct, doppler, &cir_type_float), .min = 0, .max = 10,                               \
     .doc = "Multiplies the speeds that bend its pitch."},                                         \
    {SETTING(Struct, occlusion, &cir_type_float), .min = 0, .max = 1,                              \
     .doc = "The share of its volume that a wall takes. It also sounds duller."},                  \
    {SETTING(Struct, reverb, &cir_type_float), .min = 0, .max = 1,                                 \
     .doc = "How much of it rings in a `reverb_zone`."}
// clang-format on

static const CirField options_fields[] = {
    SETTING_FIELDS(CirSoundOptions),
    {CIR_FIELD(CirSoundOptions, tag, &cir_type_name), .doc = "A name for `sound.stop` to go by."},
};

const CirType cir_type_sound_options = {
    CIR_STRUCT("sound_options", CirSoundOptions, options_fields),
    .doc = "How a sound is played.",
    .defaults = &(const CirSoundOptions){.settings = CIR_SOUND_DEFAULTS},
};

static const CirField source_fields[] = {
    {CIR_FIELD(CirSoundSource, file, CIR_RESOURCE_OF(&cir_sound_resource)),
     .doc = "A sound file, or a `.sound` file."},
    SETTING_FIELDS(CirSoundSource),
    {CIR_FIELD(CirSoundSource, flat, &cir_type_bool),
     .doc = "It has no place, and is heard alike all through its world."},
};

static const CirType source_type = {
    CIR_STRUCT("sound", CirSoundSource, source_fields),
    .doc = "Loops a sound for as long as the entity has it.",
    .defaults = &(const CirSoundSource){.settings = CIR_SOUND_DEFAULTS},
    .shorthand = "file",
};

const CirComponentType cir_sound_component = {.type = &source_type};

static const CirField listener_fields[] = {
    {CIR_FIELD(CirListener, volume, &cir_type_float), .min = 0, .max = 16,
     .doc = "Multiplies that of each sound that has a place."},
};

static const CirType listener_type = {
    CIR_STRUCT("listener", CirListener, listener_fields),
    .doc = "Hears its world, in place of the camera. Of several, the nearest hears each sound.",
    .defaults = &(const CirListener){.volume = 1},
};

const CirComponentType cir_listener_component = {.type = &listener_type, .keeps_order = true};

static const CirType room_type = {CIR_ENUM("kind of room", "room", "bathroom", "corridor", "hall",
                                           "cave", "hangar", "sewer", "street", "forest",
                                           "underwater")};

static const CirField zone_fields[] = {
    {CIR_FIELD(CirReverbZone, room, &room_type), .doc = "What it sounds like."},
    {CIR_FIELD(CirReverbZone, size, &cir_type_scale), .min = 1e-4, .max = LARGEST,
     .doc = "The box that it fills, before the entity's scale; or one number for all."},
    {CIR_FIELD(CirReverbZone, fade, &cir_type_float), .min = 0, .max = LARGEST,
     .doc = "It blends with what is around it for this many metres outside the box."},
    {CIR_FIELD(CirReverbZone, volume, &cir_type_float), .min = 0, .max = 1,
     .doc = "Of the echoes. 0 makes a dry place within a larger zone."},
    {CIR_FIELD(CirReverbZone, decay, &cir_type_float), .min = 0, .max = 20,
     .doc = "The seconds that echoes take to die. 0: those of the `room`."},
};

static const CirType zone_type = {
    CIR_STRUCT("reverb_zone", CirReverbZone, zone_fields),
    .doc = "Makes sounds echo while the listener is in it. Where two overlap, the smaller holds.",
    .defaults = &(const CirReverbZone){.size = {{10, 10, 10}}, .fade = 2, .volume = 1},
    .shorthand = "room",
};

const CirComponentType cir_reverb_zone_component = {.type = &zone_type};
