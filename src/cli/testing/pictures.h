// cli/testing/pictures.h: holds a picture against its reference, `tests/pictures/NAME.png`.
#pragma once

#include "base/heap.h"
#include "cirrate/engine.h"

typedef struct CirPictureCheck {
    const char *project;
    const char *name;
    uint32_t tolerance; // How far a channel may be out, of 255, in a pixel that counts as the same.
    uint32_t pixels;    // How many may differ by more.
    bool accepts;       // A picture that would fail becomes the reference.
} CirPictureCheck;

// A failure leaves NAME.actual.png beside the reference, and NAME.difference.png if the two are of
// one size. A success removes them.
bool cir_picture_check(CirHeap *heap, const CirPicture *picture, const CirPictureCheck *check,
                       CirError *error);
