// asset/publish.h: makes pending versions current. For the owner's thread, with the stock's lock.
#pragma once

#include "asset/stock.h"

// True if the resource, and all that its pending version names, has been answered.
bool cir_publish_is_settled(CirAssets *assets, CirResource *resource);

// Gives a settled resource, and those that it names, their first versions. Replaces none.
void cir_publish_first_version(CirAssets *assets, CirResource *resource);

// Swaps in every version that has settled, and retires every resource that is not used or spare.
void cir_publish_all(CirAssets *assets);

// Frees what the last cir_publish_all retired.
void cir_publish_free_retired(CirAssets *assets);
