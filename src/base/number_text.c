#include "base/number_text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define LARGEST_WHOLE_NUMBER 0x1p53

enum {
    MOST_DECIMALS = 9
};

const char *cir_number_text(double number, CirNumberText *room)
{
    if (!(fabs(number) < LARGEST_WHOLE_NUMBER)) {
        snprintf(room->text, sizeof room->text, "%g", number);
        return room->text;
    }

    const double whole_digits = number == 0 ? 1 : floor(log10(fabs(number))) + 1;
    const int decimals = (int)fmin(fmax(FLT_DIG - whole_digits, 1), MOST_DECIMALS);
    int length = snprintf(room->text, sizeof room->text, "%.*f", decimals, number);
    while (room->text[length - 1] == '0') {
        length--;
    }
    if (room->text[length - 1] == '.') {
        length--;
    }
    room->text[length] = '\0';

    return strcmp(room->text, "-0") == 0 ? room->text + 1 : room->text;
}
