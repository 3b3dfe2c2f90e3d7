// A render modifier: one entry of a render_config that becomes the two passes of a blur.
#pragma once

#include <cirrate/cirrate.h>

extern const CirModifierType tilt_shift_modifier;
