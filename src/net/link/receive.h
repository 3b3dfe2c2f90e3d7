// net/link/receive.h: decides what becomes of each thing that a transport delivers.
#pragma once

#include "net/link/connection.h"

// True, with `event` filled, if the link's caller should hear of it now. A connection that this
// ends is reported later.
bool cir_link_receive(CirLink *link, const CirTransportEvent *arrival, CirLinkEvent *event);
