// base/error_lines.h: an error's further lines, and the form in which errors are printed.
//
//     door.cplus:4:10: error: unknown name "sped"; did you mean "speed"?
//         4 |     move(sped);
//           |          ^
//
// They are a part of the message, so they reach the cache, the HUD and the socket with it.
#pragma once

#include "base/source.h"

// Starts each line of a message after the first. Any other line break is printed as a space.
#define CIR_ERROR_LINE_BREAK "\n    "

// Adds the line of `source` that the error is on, and a caret under its column, if there is room.
void cir_error_quote_source(CirError *error, const CirSource *source);

typedef enum CirErrorForm {
    CIR_ERROR_FORM_GNU,           // path:line:col: error:
    CIR_ERROR_FORM_VISUAL_STUDIO, // path(line,col): error:
} CirErrorForm;

// Decides how cir_error_print writes from now on, in the whole process.
void cir_error_set_form(CirErrorForm form);
