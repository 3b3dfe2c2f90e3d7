// platform/mice.h: each mouse as one player's, with a cursor of its own, through XInput 2.
//
// Mice go to the players in the order that they are first used. One that is unplugged and plugged
// in again is the same player's. They need not have a pointer each on the desktop.
// Destroying and polling accept NULL. Threads: the window's.
#pragma once

#include "platform/window.h"

typedef struct CirMice CirMice;

// Fails unless the window is X11's. The window must outlive the mice.
CirMice *cir_mice_create(CirHeap *heap, const CirWindow *window, CirError *error);
void cir_mice_destroy(CirMice *mice);

// Takes the next button, motion or wheel event. There are none unless the window has the focus.
bool cir_mice_poll(CirMice *mice, CirEvent *event);
