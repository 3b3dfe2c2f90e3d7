// net/line.h: makes a stranger's text safe to show, log and hand to a script.
#pragma once

#include "cirrate/types.h"

// Fills `size` bytes with as many whole characters of `text` as fit, and then zeros. Broken UTF-8
// becomes `?`, and whatever could start a line, steer a terminal or turn the text after it around
// becomes spaces. No more than `size` bytes of `text` are read, and it may be `line` itself. NULL
// is no text.
void cir_line_copy(char *line, size_t size, const char *text);
