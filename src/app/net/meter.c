#include "app/net/meter.h"

void cir_meter_update(CirMeter *meter, double now, CirLinkTraffic traffic, uint32_t depth)
{
    meter->depth_so_far = CIR_MAX(meter->depth_so_far, depth);
    meter->rollback_depth = CIR_MAX(meter->rollback_depth, depth);

    const double seconds = now - meter->began_at;
    if (meter->has_begun && seconds < 1) {
        return;
    }

    if (meter->has_begun) {
        const CirLinkTraffic *before = &meter->traffic_before;
        meter->bytes_sent = (float)((double)(traffic.bytes_sent - before->bytes_sent) / seconds);
        meter->bytes_received =
            (float)((double)(traffic.bytes_received - before->bytes_received) / seconds);
        meter->rollback_depth = meter->depth_so_far;
    }

    meter->has_begun = true;
    meter->began_at = now;
    meter->traffic_before = traffic;
    meter->depth_so_far = 0;
}
