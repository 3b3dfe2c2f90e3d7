#include "ui/menu/widget.h"

const CirWidgetKind *const cir_control_kinds[] = {
    NULL,
};
