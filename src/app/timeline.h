// app/timeline.h: see cirrate/timeline.h.
#pragma once

#include "cirrate/timeline.h"
