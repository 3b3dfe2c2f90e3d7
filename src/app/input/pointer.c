// Decides when the mouse is captured: as the game says, or else while a camera rig is shown.
#include "app/input/hub.h"
#include "app/input/input.h"

void cir_input_show_rig(CirContext *context, bool is_shown)
{
    cir_hub(context)->pointer.has_rig = is_shown;
}

void cir_input_capture_mouse(CirContext *context, bool is_captured)
{
    cir_hub(context)->pointer.choice = is_captured ? CIR_POINTER_CAPTURED : CIR_POINTER_FREE;
}

bool cir_input_wants_mouse(CirContext *context)
{
    return cir_pointer_is_wanted(&cir_hub(context)->pointer);
}

bool cir_pointer_is_wanted(const CirPointer *pointer)
{
    if (pointer->choice == CIR_POINTER_AUTOMATIC) {
        return pointer->has_rig && !pointer->has_escaped;
    }
    return pointer->choice == CIR_POINTER_CAPTURED;
}

void cir_pointer_filter(CirPointer *pointer, CirEvent *event)
{
    if (pointer->choice != CIR_POINTER_AUTOMATIC || !pointer->has_rig) {
        return;
    }

    if (event->kind == CIR_EVENT_KEY && event->key == CIR_KEY_ESCAPE && event->is_down) {
        pointer->has_escaped = true;
    } else if (event->kind == CIR_EVENT_BUTTON && event->is_down) {
        pointer->has_escaped = false;
    } else if (event->kind == CIR_EVENT_MOTION && pointer->has_escaped) {
        event->delta = (CirVec2){0};
    }
}
