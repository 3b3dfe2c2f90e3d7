// asset/spares.h: keeps resources loaded after their last use, in case they are wanted again.
//
// A spare has no users, but still holds what it names. An edit drops them all, so that a file which
// nothing uses is never reloaded or reported. For the owner's thread, with the stock's lock.
#pragma once

#include "asset/stock.h"

// Whether any resource is spare, or is waiting to become so.
bool cir_spares_exist(const CirAssets *assets);

// Makes spares of the unused, and leaves in `first_unused` only those that are to be unloaded.
void cir_spares_update(CirAssets *assets);
