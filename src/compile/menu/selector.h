// compile/menu/selector.h: reads selectors, such as `dialog slider.wide:focus::thumb`.
#pragma once

#include "base/schema_read.h"
#include "ui/menu/style.h"

// Reads from `*cursor`, which is in the text of `key`, up to a comma or the end, and fills all of
// `rule` but its patch.
bool cir_selector_read(CirReader *reader, const CirNode *key, const char **cursor,
                       CirStyleRule *rule);

// A heavier rule wins. Ids count most, then classes and states, then kinds.
uint64_t cir_selector_weight(const CirStyleRule *rule);
