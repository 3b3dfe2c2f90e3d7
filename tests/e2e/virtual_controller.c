// A plug-in that gives a running game one of SDL's virtual controllers, for a test to press.
#define SDL_MAIN_HANDLED
#include <SDL2/SDL.h>

#include "cirrate/api_table.h"
#include "cirrate/plugin.h"

// clang-format off
#define VIRTUAL_API(API)                                                                           \
    API(virtual, plug, TOOL, BOOL, "Plugs it in. False until the game looks for controllers.")     \
    API(virtual, hold, TOOL, VOID, "Holds a button down, or lets it go.",                          \
        (TEXT, button, "As SDL names it, such as `dpdown`."), (BOOL, is_down, "False lets go."))
// clang-format on

VIRTUAL_API(CIR_API_DECLARE)

static SDL_Joystick *joystick;

static bool virtual_plug(CirContext *context)
{
    (void)context;
    const SDL_VirtualJoystickDesc desc = {
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .vendor_id = 0x1234,
        .product_id = 1,
        .name = "Virtual",
    };
    if (SDL_WasInit(SDL_INIT_GAMECONTROLLER) != 0) {
        joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc));
    }
    return joystick != NULL;
}

// SDL makes the event at once, so that no tap is too short to be seen.
static void virtual_hold(CirContext *context, const char *button, bool is_down)
{
    const SDL_GameControllerButton number = SDL_GameControllerGetButtonFromString(button);
    if (SDL_JoystickSetVirtualButton(joystick, number, is_down) != 0) {
        cir_call_fail(context, CIR_ERROR_SYSTEM, "%s", SDL_GetError());
    }
    SDL_JoystickUpdate();
}

CIR_API_DEFINE(virtual_api, VIRTUAL_API);

static const CirModule virtual_module = {.name = "virtual", .apis = CIR_ALL(CirApi, &virtual_api)};
CIR_PLUGIN(virtual_module);
