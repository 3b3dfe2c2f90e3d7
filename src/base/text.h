// base/text.h: makes the CirText of a value that is being built.
#pragma once

#include <string.h>

#include "cirrate/schema.h"

// Points to `text`, which must last until the value is packed.
static inline CirText cir_text_borrow(const char *text)
{
    return (CirText){{.pointer = text, .count = (uint32_t)strlen(text)}};
}
