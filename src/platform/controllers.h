// platform/controllers.h: game controllers, each of which is one player's.
//
//     CirControllers *controllers = cir_controllers_create(heap, &error);
//     for (CirEvent event; cir_controllers_poll(controllers, &event);) {
//         ...
//     }
//
// A new controller goes to the first player who has never had one. One that is unplugged lets go of
// all it held, and is the same player's when it comes back.
// Every function accepts NULL, as no controllers. Threads: the one that made them.
#pragma once

#include "base/heap.h"
#include "cirrate/focus.h"

typedef struct CirControllers CirControllers;

// Slow: it looks at every input device of the system.
CirControllers *cir_controllers_create(CirHeap *heap, CirError *error);

// Before the window is destroyed, if there is one.
void cir_controllers_destroy(CirControllers *controllers);

// Takes the next CIR_EVENT_PAD, or gives false if none is waiting.
bool cir_controllers_poll(CirControllers *controllers, CirEvent *event);

// NULL while the player has none plugged in.
const char *cir_controllers_name(const CirControllers *controllers, uint32_t player);

// The strengths of the slow and the fast motor are from 0 to 1.
void cir_controllers_rumble(CirControllers *controllers, uint32_t player, float low, float high,
                            float seconds);

void cir_controllers_swap(CirControllers *controllers, uint32_t player, uint32_t other);
