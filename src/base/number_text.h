// base/number_text.h: a number as a player reads it.
#pragma once

typedef struct CirNumberText {
    char text[32];
} CirNumberText;

// Gives every whole digit, and a fraction to six digits in all, which hides a float's own error.
// The fraction gets at least one place and at most nine, and never ends in 0. Only a number from
// 2^53 up has an exponent. The text is in `room`.
const char *cir_number_text(double number, CirNumberText *room);
