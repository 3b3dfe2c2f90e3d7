// ui/locale/pseudo.h: a made-up language, which shows up text that is clipped or never translated.
#pragma once

#include "base/buffer.h"

#define CIR_PSEUDO_LANGUAGE "pseudo"
#define CIR_PSEUDO_MIRRORED_LANGUAGE "pseudo_rtl"

// Adds the template with accents, in brackets, and as long as a wordy language would make it:
// "[Šåvé ~~~~]". Its markup, its names and any `%s` stay as they are.
void cir_pseudo_translate(const char *template, CirBuffer *result);
