// cirrate/sound.h: what the player hears. docs/sound.md is the manual.
//
//     cir_sound_play(context, "shot.ogg", muzzle, NULL);
//
//     CirSoundSource hum = {cir_name("hum.ogg"), CIR_SOUND_DEFAULTS};
//     cir_component_set(context, &cir_sound_component, generator, &hum);
//
// The components are state. Voices are not: no tick can learn of them, and no save holds them.
#pragma once

#include "cirrate/component.h"

// Each has a volume of its own, such as the variable `sound.music_volume`.
typedef enum CirBus {
    CIR_BUS_EFFECTS,
    CIR_BUS_MUSIC,
    CIR_BUS_SPEECH,
    CIR_BUS_AMBIENCE,
    CIR_BUS_MENU, // Never paused, and never ducked.
    CIR_BUS_COUNT,
} CirBus;

// Start from CIR_SOUND_DEFAULTS, since zero is silent.
typedef struct CirSoundSettings {
    float volume;
    float pitch;
    uint32_t bus; // CirBus
    int32_t priority;
    float ducking; // The share of their volume that it takes from the other buses.

    // For a sound with a place.
    float radius; // Within it, the volume is full.
    float range;  // Beyond it, nothing is heard.
    float cone;   // In degrees, about the entity's -Z.
    float rear_volume;
    float doppler;
    float occlusion; // The share of its volume that a wall takes.
    float reverb;
} CirSoundSettings;

#define CIR_SOUND_DEFAULTS                                                                         \
    {                                                                                              \
        .volume = 1, .pitch = 1, .radius = 2, .range = 60, .cone = 360, .rear_volume = 0.2f,       \
        .doppler = 1, .occlusion = 0.6f, .reverb = 1                                               \
    }

typedef struct CirSoundOptions {
    CirSoundSettings settings;
    CirName tag; // For cir_sound_stop.
} CirSoundOptions;

// The component `sound`, which loops.
typedef struct CirSoundSource {
    CirName file;
    CirSoundSettings settings;
    bool flat; // It has no place, as wind has none.
    uint8_t reserved[7];
} CirSoundSource;

typedef struct CirListener {
    float volume;
} CirListener;

typedef enum CirAcoustics {
    CIR_ACOUSTICS_ROOM,
    CIR_ACOUSTICS_BATHROOM,
    CIR_ACOUSTICS_CORRIDOR,
    CIR_ACOUSTICS_HALL,
    CIR_ACOUSTICS_CAVE,
    CIR_ACOUSTICS_HANGAR,
    CIR_ACOUSTICS_SEWER,
    CIR_ACOUSTICS_STREET,
    CIR_ACOUSTICS_FOREST,
    CIR_ACOUSTICS_UNDERWATER,
    CIR_ACOUSTICS_COUNT,
} CirAcoustics;

typedef struct CirReverbZone {
    uint32_t room; // CirAcoustics
    CirVec3 size;
    float fade; // In metres, outwards from the box.
    float volume;
    float decay; // In seconds. 0: the room's own.
} CirReverbZone;

extern const CirComponentType cir_sound_component;
extern const CirComponentType cir_listener_component;
extern const CirComponentType cir_reverb_zone_component;

extern const CirType cir_type_sound_options;
#define CIR_API_TYPE_SOUND_OPTIONS                                                                 \
    (const CirSoundOptions *, cir_type_sound_options, scalar.record, PLAIN)

// clang-format off
#define CIR_SOUND_PATH (TEXT, path, "A sound file, or a `.sound` file.")
#define CIR_SOUND_OPTIONS                                                                          \
    (SOUND_OPTIONS, options, "Such as `{ volume = 0.5, bus = \"speech\" }`.", .optional = true)

// Unlike other effects, these are not dropped when a tick is simulated again. They are compared
// with what its earlier run asked for, and only what is new is heard.
#define CIR_SOUND_API(API)                                                                         \
    API(sound, play, CUE, VOID, "Plays a sound once, at a place in the current world.",            \
        CIR_SOUND_PATH, (VEC3, position, "Where."), CIR_SOUND_OPTIONS)                             \
    API(sound, play_on, CUE, VOID, "Plays a sound once, from an entity as it moves.",              \
        CIR_SOUND_PATH,                                                                            \
        (ENTITY, entity, "The entity. If it is destroyed, the sound ends where it was."),          \
        CIR_SOUND_OPTIONS)                                                                         \
    API(sound, play_flat, CUE, VOID, "Plays a sound once, with no place: a click, a narrator.",    \
        CIR_SOUND_PATH, CIR_SOUND_OPTIONS)                                                         \
    API(sound, stop, CUE, VOID, "Stops sounds that were played. It leaves components and music.",  \
        (TEXT, tag, "Only those played with this `tag`. Default: any.", .optional = true),         \
        (ENTITY, entity, "Only those played on this entity. Default: any.", .optional = true))

#define CIR_SOUND_STATUS_API(API)                                                                  \
    API(sound, voice_count, LOCAL, UINT, "Gives the number of sounds that are being mixed.")       \
    API(sound, is_playing, LOCAL, BOOL, "Whether a sound that was played has yet to end.",         \
        (TEXT, tag, "The `tag` that it was played with."))
// clang-format on

CIR_SOUND_API(CIR_API_DECLARE)
CIR_SOUND_STATUS_API(CIR_API_DECLARE)
