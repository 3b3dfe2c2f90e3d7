// ui/text/service.h: gives an engine its typesetter.
#pragma once

#include "cirrate/module.h"

// The service and its variable.
extern const CirModule cir_text_module;
