// world/save/input_list.h: lists the input of a saved world's latest tick.
#pragma once

#include "cirrate/system.h"

// False, with nothing listed, if the bytes have another size by now.
bool cir_input_list(CirStateReader bytes, CirStateLister *lister);
