// A plug-in with one of each thing that a module can hold. Rebuild it while the game runs.
#include "tilt_shift.h"
#include "track.h"

// A component: a key in levels, and a target of entity.get and entity.set.

typedef struct Carriage {
    CirName track;
    float along;
    float speed;
} Carriage;

static const CirField carriage_fields[] = {
    {CIR_FIELD(Carriage, track, CIR_RESOURCE_OF(&track_resource)), .doc = "What it runs on."},
    {CIR_FIELD(Carriage, along, &cir_type_float), .doc = "Where it is, in points of the track."},
    {CIR_FIELD(Carriage, speed, &cir_type_float), .min = 0, .max = 10, .doc = "Points a second."},
};

static const CirType carriage_type = {
    CIR_STRUCT("carriage", Carriage, carriage_fields),
    .doc = "Runs along a track.",
    .defaults = &(const Carriage){.speed = 0.75f},
};

static const CirComponentType carriage_component = {.type = &carriage_type};

// A variable: --set railway.pace=2

static const CirVariableDesc pace_variable = {
    .name = "railway.pace",
    .doc = "Multiplies the speed of every carriage.",
    .initial = {&cir_type_float, {.number = 1}},
    .min = 0,
    .max = 10,
    .is_state = true,
};

// A system, with state of its own.

typedef struct Railway {
    uint32_t laps;
} Railway;

static const CirField railway_fields[] = {
    {CIR_FIELD(Railway, laps, &cir_type_uint)},
};
static const CirType railway_type = {CIR_STRUCT("railway", Railway, railway_fields)};

static void run_carriages(CirContext *context, void *data, float seconds)
{
    Railway *railway = data;
    const float pace = cir_variable_get(context, pace_variable.name).as.number;
    const CirComponentArray all = cir_component_array(context, &carriage_component);
    Carriage *carriages = all.items;

    for (uint32_t i = 0; i < all.count; i++) {
        Carriage *carriage = &carriages[i];
        const Track *track = cir_resource_read(context, &track_resource, carriage->track);
        if (track == NULL) {
            continue;
        }

        carriage->along += carriage->speed * pace * seconds;
        if (carriage->along >= (float)track->points.count) {
            carriage->along -= (float)track->points.count;
            railway->laps++;
        }
        track_place(context, track, all.entities[i], carriage->along);
    }
}

static const CirSystem railway_system = {
    .name = "railway",
    CIR_PLAIN_STATE(Railway, &railway_type),
    .tick = run_carriages,
};

// Functions, for C, Lua, the console and the socket.

// clang-format off
#define RAILWAY_API(API)                                                                           \
    API(railway, laps, READS, UINT, "Counts the times that a carriage has passed the start.")      \
    API(railway, place, WRITES, VOID, "Stands an entity on a track, facing along it.",             \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, track, "A `.track` file."),                                                         \
        (FLOAT, fraction, "How far round, from 0 to 1."))
// clang-format on

RAILWAY_API(CIR_API_DECLARE)

static uint32_t railway_laps(CirContext *context)
{
    const Railway *railway = cir_system_data(context, &railway_system);
    return railway->laps;
}

static void railway_place(CirContext *context, CirEntity entity, const char *path, float fraction)
{
    if (fraction < 0 || fraction > 1) {
        cir_call_fail(context, CIR_ERROR_VALUE, "\"fraction\" must be from 0 to 1, not %g",
                      fraction);
        return;
    }

    const Track *track = cir_resource_read(context, &track_resource, cir_name(path));
    if (track != NULL) {
        track_place(context, track, entity, fraction * (float)track->points.count);
    }
}

CIR_API_DEFINE(railway_api, RAILWAY_API);

static const CirModule railway_module = {
    .name = "railway",
    .resource_types = CIR_ALL(CirResourceType, &track_resource),
    .components = CIR_ALL(CirComponentType, &carriage_component),
    .systems = CIR_ALL(CirSystem, &railway_system),
    .modifiers = CIR_ALL(CirModifierType, &tilt_shift_modifier),
    .variables = CIR_ALL(CirVariableDesc, &pace_variable),
    .apis = CIR_ALL(CirApi, &railway_api),
};

CIR_PLUGIN(railway_module);
