// net/transport/enet.h: UDP over IPv4, by ENet, which is loaded when this is first opened.
//
// Its addresses are those of net/transport/address.h. It keeps time by the system's clock.
#pragma once

#include "cirrate/transport.h"

extern const CirTransportType cir_enet_transport;
