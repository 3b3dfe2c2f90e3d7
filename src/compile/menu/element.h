// compile/menu/element.h: reads one element's attributes, by the schemas that declare them.
#pragma once

#include "compile/job.h"
#include "compile/menu/xml.h"
#include "ui/menu/widget.h"

// Fills all of `node` but its count of descendants. `menu_actions` is NULL except for <menu>.
// Reading goes on after an error, so that one run reports them all.
bool cir_element_read(CirReader *reader, const CirXmlElement *element, const CirWidgetKind *kind,
                      CirMenuNode *node, CirMenuActions *menu_actions);
