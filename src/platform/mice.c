#include "platform/mice.h"

#include <math.h>

#include "base/name.h"
#include "cirrate/input.h"
#include "platform/x11.h"

// One of the two axes of a tablet, or of the mouse of a virtual machine, which say where they are.
typedef struct AbsoluteAxis {
    double min;
    double range; // 0: the axis says how far it moved, as a plain mouse's does.
} AbsoluteAxis;

typedef struct Mouse {
    int device;   // 0: unplugged.
    CirName name; // 0: nothing has been here.
    AbsoluteAxis axes[2];
    CirVec2 position;
    uint32_t held; // One bit for each CirMouseButton.
} Mouse;

struct CirMice {
    CirHeap *heap;
    const CirWindow *window;
    CirX11 x11;
    CirXInput xinput;
    int opcode;
    Mouse players[CIR_MAX_PLAYERS];
};

static bool start(CirMice *mice, CirError *error)
{
    if (!cir_window_is_x11(mice->window)) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "several mice need an X11 window; set SDL_VIDEODRIVER=x11");
    }
    if (!cir_x11_open(&mice->x11, error) || !cir_xinput_load(&mice->xinput, error)) {
        return false;
    }

    // From version 2.1, raw events name their mouse and arrive while the pointer is captured.
    Display *display = mice->x11.display;
    int major = 2;
    int minor = 2;
    int unused = 0;
    if (!mice->x11.QueryExtension(display, "XInputExtension", &mice->opcode, &unused, &unused) ||
        mice->xinput.QueryVersion(display, &major, &minor) != Success || minor < 1) {
        return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                        "several mice need XInput 2.1, which this X server lacks");
    }

    unsigned char raw[XIMaskLen(XI_LASTEVENT)] = {0};
    unsigned char plugging[XIMaskLen(XI_LASTEVENT)] = {0};
    XISetMask(raw, XI_RawMotion);
    XISetMask(raw, XI_RawButtonPress);
    XISetMask(raw, XI_RawButtonRelease);
    XISetMask(plugging, XI_HierarchyChanged);
    XIEventMask masks[] = {
        {XIAllMasterDevices, sizeof raw, raw},
        {XIAllDevices, sizeof plugging, plugging},
    };
    mice->xinput.SelectEvents(display, DefaultRootWindow(display), masks, (int)CIR_COUNT(masks));
    mice->x11.Sync(display, False);
    return true;
}

CirMice *cir_mice_create(CirHeap *heap, const CirWindow *window, CirError *error)
{
    CirMice *mice = cir_heap_allocate(heap, sizeof *mice);
    if (mice == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    mice->heap = heap;
    mice->window = window;
    if (!start(mice, error)) {
        cir_mice_destroy(mice);
        return NULL;
    }
    return mice;
}

void cir_mice_destroy(CirMice *mice)
{
    if (mice != NULL) {
        cir_x11_close(&mice->x11);
        cir_heap_free(mice->heap, mice);
    }
}

// Plugging

static Mouse describe(const XIDeviceInfo *device)
{
    Mouse mouse = {.device = device->deviceid, .name = cir_name_hash(device->name) | 1};
    for (int i = 0; i < device->num_classes; i++) {
        const XIValuatorClassInfo *axis = (const void *)device->classes[i];
        if (axis->type == XIValuatorClass && axis->number < 2 && axis->mode == XIModeAbsolute) {
            mouse.axes[axis->number] = (AbsoluteAxis){axis->min, axis->max - axis->min};
        }
    }
    return mouse;
}

// Asking for the one device would be a fatal X error if it had just been unplugged.
static Mouse query(const CirMice *mice, int device)
{
    int count = 0;
    XIDeviceInfo *devices = mice->xinput.QueryDevice(mice->x11.display, XIAllDevices, &count);
    Mouse mouse = {0};
    for (int i = 0; i < count; i++) {
        if (devices[i].deviceid == device) {
            mouse = describe(&devices[i]);
        }
    }

    if (devices != NULL) {
        mice->xinput.FreeDeviceInfo(devices);
    }
    return mouse;
}

static uint32_t claim_on(const Mouse *slot, CirName name)
{
    if (slot->device != 0) {
        return 0;
    }
    if (slot->name == name) {
        return 3;
    }
    return slot->name == 0 ? 2 : 1;
}

// NULL if the device has gone, or every player has a mouse.
static Mouse *mouse_of(CirMice *mice, int device, CirVec2 picture)
{
    for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
        if (mice->players[i].device == device) {
            return &mice->players[i];
        }
    }

    const Mouse mouse = query(mice, device);
    Mouse *best = &mice->players[0];
    for (uint32_t i = 1; i < CIR_MAX_PLAYERS; i++) {
        if (claim_on(&mice->players[i], mouse.name) > claim_on(best, mouse.name)) {
            best = &mice->players[i];
        }
    }
    if (mouse.device == 0 || best->device != 0) {
        return NULL;
    }

    *best = mouse;
    best->position = (CirVec2){{picture.x / 2, picture.y / 2}};
    return best;
}

static void note_unplugged(CirMice *mice, const XIHierarchyEvent *change)
{
    for (int i = 0; i < change->num_info; i++) {
        const bool has_gone = change->info[i].flags & (XISlaveRemoved | XIDeviceDisabled);
        for (uint32_t player = 0; has_gone && player < CIR_MAX_PLAYERS; player++) {
            if (mice->players[player].device == change->info[i].deviceid) {
                mice->players[player].device = 0;
            }
        }
    }
}

// Events

static bool release_unplugged(CirMice *mice, CirEvent *event)
{
    for (uint32_t player = 0; player < CIR_MAX_PLAYERS; player++) {
        Mouse *mouse = &mice->players[player];
        if (mouse->device == 0 && mouse->held != 0) {
            const CirMouseButton button = (CirMouseButton)__builtin_ctz(mouse->held);
            mouse->held &= mouse->held - 1;
            *event =
                (CirEvent){CIR_EVENT_BUTTON, player, .button = button, .position = mouse->position};
            return true;
        }
    }
    return false;
}

static bool translate_motion(Mouse *mouse, const XIRawEvent *raw, CirVec2 picture, CirEvent *event)
{
    // The values are those of the axes that changed, in order. Later axes are wheels.
    const double *value = raw->valuators.values;
    for (int i = 0; i < 2 && raw->valuators.mask_len > 0; i++) {
        if (XIMaskIsSet(raw->valuators.mask, i)) {
            const AbsoluteAxis axis = mouse->axes[i];
            const float from = mouse->position.raw[i];
            const double to =
                axis.range > 0 ? (*value - axis.min) / axis.range * picture.raw[i] : from + *value;
            event->delta.raw[i] = (float)(to - from);
            mouse->position.raw[i] = fminf(fmaxf((float)to, 0), picture.raw[i]);
            value++;
        }
    }

    event->kind = CIR_EVENT_MOTION;
    event->position = mouse->position;
    return event->delta.x != 0 || event->delta.y != 0;
}

// X counts left, middle and right from 1, then four ways of the wheel, then back and forward.
static bool translate_button(Mouse *mouse, const XIRawEvent *raw, CirEvent *event)
{
    static const CirVec2 notches[] = {{{0, 1}}, {{0, -1}}, {{-1, 0}}, {{1, 0}}};
    const int number = raw->detail;
    event->is_down = raw->evtype == XI_RawButtonPress;
    event->position = mouse->position;

    if (number >= 4 && number <= 7) {
        event->kind = CIR_EVENT_WHEEL;
        event->delta = notches[number - 4];
        return event->is_down;
    }
    if (number < 1 || number > 9) {
        return false;
    }

    event->kind = CIR_EVENT_BUTTON;
    event->button = (CirMouseButton)(number < 4 ? number - 1 : number - 5);
    const uint32_t mask = 1u << event->button;
    mouse->held = event->is_down ? mouse->held | mask : mouse->held & ~mask;
    return true;
}

static bool translate(CirMice *mice, const XGenericEventCookie *cookie, CirEvent *event)
{
    if (cookie->evtype == XI_HierarchyChanged) {
        note_unplugged(mice, cookie->data);
        return release_unplugged(mice, event);
    }

    // Raw events come from the whole desktop.
    if (!cir_window_has_focus(mice->window)) {
        return false;
    }

    const XIRawEvent *raw = cookie->data;
    const CirWindowSize size = cir_window_drawable_size(mice->window);
    const CirVec2 picture = {{(float)size.width, (float)size.height}};
    Mouse *mouse = mouse_of(mice, raw->sourceid, picture);
    if (mouse == NULL) {
        return false;
    }

    *event = (CirEvent){.player = (uint32_t)(mouse - mice->players)};
    return cookie->evtype == XI_RawMotion ? translate_motion(mouse, raw, picture, event)
                                          : translate_button(mouse, raw, event);
}

bool cir_mice_poll(CirMice *mice, CirEvent *event)
{
    if (mice == NULL) {
        return false;
    }

    const CirX11 *x11 = &mice->x11;
    bool has_event = release_unplugged(mice, event);
    while (!has_event && x11->Pending(x11->display) > 0) {
        XEvent native;
        x11->NextEvent(x11->display, &native);
        if (native.type == GenericEvent && native.xcookie.extension == mice->opcode &&
            x11->GetEventData(x11->display, &native.xcookie)) {
            has_event = translate(mice, &native.xcookie, event);
            x11->FreeEventData(x11->display, &native.xcookie);
        }
    }
    return has_event;
}
