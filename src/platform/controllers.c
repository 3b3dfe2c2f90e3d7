#include "platform/controllers.h"

#include <math.h>
#include <string.h>

#include "base/name.h"
#include "cirrate/input.h"
#include "platform/sdl.h"

#define LONGEST_RUMBLE_SECONDS 60

// What tells one controller from another, across an unplugging.
typedef struct Identity {
    uint64_t device; // Its model and serial number. 0: nothing has been here.
    uint64_t path;   // Tells apart two of a model that have no serial numbers.
} Identity;

typedef struct Slot {
    SDL_GameController *native; // NULL: unplugged.
    SDL_JoystickID instance;
    Identity identity;
    float values[CIR_PAD_CONTROL_COUNT];
} Slot;

struct CirControllers {
    CirHeap *heap;
    CirSdl sdl;
    bool has_started;
    bool is_polling;
    Slot slots[CIR_MAX_PLAYERS];

    // What the events so far have said. Each difference from the slots is one more event.
    float reported[CIR_MAX_PLAYERS][CIR_PAD_CONTROL_COUNT];
};

static bool start(CirControllers *controllers, CirError *error)
{
    const CirSdl *sdl = &controllers->sdl;
    sdl->SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // A button is a place, as a key is, whatever letter the maker prints on it.
    sdl->SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");

    controllers->has_started = sdl->InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    return controllers->has_started || cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                                                "cannot use game controllers: %s", sdl->GetError());
}

CirControllers *cir_controllers_create(CirHeap *heap, CirError *error)
{
    CirControllers *controllers = cir_heap_allocate(heap, sizeof *controllers);
    if (controllers == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    controllers->heap = heap;
    if (!cir_sdl_load(&controllers->sdl, error) || !start(controllers, error)) {
        cir_controllers_destroy(controllers);
        return NULL;
    }
    return controllers;
}

void cir_controllers_destroy(CirControllers *controllers)
{
    if (controllers == NULL) {
        return;
    }

    // This closes each controller too.
    if (controllers->has_started) {
        controllers->sdl.QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    cir_heap_free(controllers->heap, controllers);
}

// Plugging

static Slot *slot_of(CirControllers *controllers, SDL_JoystickID instance)
{
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        Slot *slot = &controllers->slots[i];
        if (slot->native != NULL && slot->instance == instance) {
            return slot;
        }
    }
    return NULL;
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return text == NULL ? hash : cir_hash_more(hash, text, strlen(text));
}

static Identity identify(const CirSdl *sdl, int index, SDL_GameController *native)
{
    const SDL_JoystickGUID model = sdl->JoystickGetDeviceGUID(index);
    const uint64_t model_hash = cir_hash(&model, sizeof model);
    return (Identity){
        .device = hash_text(model_hash, sdl->GameControllerGetSerial(native)) | 1,
        .path = hash_text(0, sdl->GameControllerPath(native)),
    };
}

// A stranger gets the place of one that is unplugged only when there is no other.
static uint32_t claim_on(const Slot *slot, Identity identity)
{
    if (slot->native != NULL) {
        return 0;
    }
    if (slot->identity.device == identity.device) {
        return slot->identity.path == identity.path ? 4 : 3;
    }
    return slot->identity.device == 0 ? 2 : 1;
}

static void plug(CirControllers *controllers, int index)
{
    const CirSdl *sdl = &controllers->sdl;
    const SDL_JoystickID instance = sdl->JoystickGetDeviceInstanceID(index);
    SDL_GameController *native =
        slot_of(controllers, instance) == NULL ? sdl->GameControllerOpen(index) : NULL;
    if (native == NULL) {
        return;
    }

    const Identity identity = identify(sdl, index, native);
    Slot *best = &controllers->slots[0];
    for (uint32_t i = 1; i < CIR_MAX_PLAYERS; i++) {
        if (claim_on(&controllers->slots[i], identity) > claim_on(best, identity)) {
            best = &controllers->slots[i];
        }
    }

    if (best->native != NULL) {
        sdl->GameControllerClose(native);
        return;
    }
    *best = (Slot){native, instance, identity, {0}};
    sdl->GameControllerSetPlayerIndex(native, (int)(best - controllers->slots));
}

static void unplug(CirControllers *controllers, Slot *slot)
{
    controllers->sdl.GameControllerClose(slot->native);
    *slot = (Slot){.identity = slot->identity};
}

// Events

static void move_axis(Slot *slot, const SDL_ControllerAxisEvent *motion)
{
    const float value = fmaxf((float)motion->value / SDL_JOYSTICK_AXIS_MAX, -1);

    // SDL's order is ours: x then y of each stick, with y down, and then the triggers.
    if (motion->axis <= SDL_CONTROLLER_AXIS_RIGHTY) {
        float *ways = &slot->values[CIR_PAD_LEFT_STICK_LEFT + 2 * motion->axis];
        ways[0] = fmaxf(-value, 0);
        ways[1] = fmaxf(value, 0);
    } else if (motion->axis <= SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        const int trigger = motion->axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        slot->values[CIR_PAD_LEFT_TRIGGER + trigger] = fmaxf(value, 0);
    }
}

static void apply(CirControllers *controllers, const SDL_Event *native)
{
    if (native->type == SDL_CONTROLLERDEVICEADDED) {
        plug(controllers, native->cdevice.which);
        return;
    }

    // Each of these events starts as a device's does.
    Slot *slot = slot_of(controllers, native->cdevice.which);
    const bool is_button =
        native->type == SDL_CONTROLLERBUTTONDOWN || native->type == SDL_CONTROLLERBUTTONUP;
    if (slot == NULL) {
        return;
    }

    if (native->type == SDL_CONTROLLERDEVICEREMOVED) {
        unplug(controllers, slot);
    } else if (native->type == SDL_CONTROLLERAXISMOTION) {
        move_axis(slot, &native->caxis);
    } else if (is_button && native->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
        // SDL numbers its buttons in the same order.
        slot->values[native->cbutton.button] = native->cbutton.state == SDL_PRESSED ? 1 : 0;
    }
}

static bool report_change(CirControllers *controllers, CirEvent *event)
{
    for (uint32_t player = 0; player < CIR_MAX_PLAYERS; player++) {
        for (uint32_t pad = 0; pad < CIR_PAD_CONTROL_COUNT; pad++) {
            const float value = controllers->slots[player].values[pad];
            if (value != controllers->reported[player][pad]) {
                controllers->reported[player][pad] = value;
                *event = (CirEvent){CIR_EVENT_PAD, player, .pad = pad, .value = value};
                return true;
            }
        }
    }
    return false;
}

bool cir_controllers_poll(CirControllers *controllers, CirEvent *event)
{
    if (controllers == NULL) {
        return false;
    }

    const CirSdl *sdl = &controllers->sdl;
    if (!controllers->is_polling) {
        sdl->GameControllerUpdate();
    }

    controllers->is_polling = true;
    while (!report_change(controllers, event)) {
        SDL_Event native;
        if (sdl->PeepEvents(&native, 1, SDL_GETEVENT, CIR_SDL_FIRST_CONTROLLER_EVENT,
                            CIR_SDL_LAST_CONTROLLER_EVENT) <= 0) {
            controllers->is_polling = false;
            return false;
        }
        apply(controllers, &native);
    }
    return true;
}

// Players

const char *cir_controllers_name(const CirControllers *controllers, uint32_t player)
{
    if (controllers == NULL || controllers->slots[player].native == NULL) {
        return NULL;
    }

    const char *name = controllers->sdl.GameControllerName(controllers->slots[player].native);
    return name == NULL ? "Controller" : name;
}

static float clamp(float value, float most)
{
    return fminf(fmaxf(value, 0), most);
}

void cir_controllers_rumble(CirControllers *controllers, uint32_t player, float low, float high,
                            float seconds)
{
    if (controllers == NULL || controllers->slots[player].native == NULL) {
        return;
    }

    // SDL takes no time at all as for ever.
    const uint32_t milliseconds = (uint32_t)(clamp(seconds, LONGEST_RUMBLE_SECONDS) * 1000);
    const float full = milliseconds == 0 ? 0 : UINT16_MAX;
    controllers->sdl.GameControllerRumble(controllers->slots[player].native,
                                          (uint16_t)(clamp(low, 1) * full),
                                          (uint16_t)(clamp(high, 1) * full), milliseconds);
}

void cir_controllers_swap(CirControllers *controllers, uint32_t player, uint32_t other)
{
    if (controllers == NULL) {
        return;
    }

    const Slot moved = controllers->slots[player];
    controllers->slots[player] = controllers->slots[other];
    controllers->slots[other] = moved;

    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        if (controllers->slots[i].native != NULL) {
            controllers->sdl.GameControllerSetPlayerIndex(controllers->slots[i].native, (int)i);
        }
    }
}
