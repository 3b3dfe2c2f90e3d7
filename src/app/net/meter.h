// app/net/meter.h: figures of the last whole second, which hold still for long enough to be read.
#pragma once

#include "net/link/link.h"

// Zero has measured nothing.
typedef struct CirMeter {
    float bytes_sent; // In a second.
    float bytes_received;
    uint32_t rollback_depth; // The greatest.

    // Of the second that is being measured.
    bool has_begun;
    double began_at;
    CirLinkTraffic traffic_before;
    uint32_t depth_so_far;
} CirMeter;

// Once a frame, with the ticks that it has simulated again.
void cir_meter_update(CirMeter *meter, double now, CirLinkTraffic traffic, uint32_t depth);
