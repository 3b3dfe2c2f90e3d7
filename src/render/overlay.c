#include "render/overlay.h"

// The first refresh asks for the programs, and the second builds from them.
static void build_now(CirDevice *device, CirSetup *setup)
{
    if (setup != NULL) {
        cir_setup_refresh(device, setup);
        cir_device_wait_for_programs(device);
        cir_setup_refresh(device, setup);
    }
}

static void follow_config(CirOverlay *overlay, CirDevice *device, const CirRegistry *registry)
{
    const CirResource *config = overlay->config;
    if (config == NULL || cir_resource_version(config) == overlay->config_version) {
        return;
    }

    overlay->config_version = cir_resource_version(config);
    CirSetup *setup =
        cir_setup_create(device, registry, cir_resource_name(config), cir_resource_data(config), 0);
    if (setup != NULL) {
        build_now(device, setup);
        cir_setup_destroy(device, overlay->setup);
        overlay->setup = setup;
    }
}

void cir_overlay_load(CirOverlay *overlay, CirDevice *device, const CirRegistry *registry,
                      CirSetup *game)
{
    device->draws_canvas = true;
    overlay->config = cir_assets_acquire(device->assets, &cir_render_config_resource,
                                         cir_name(CIR_OVERLAY_CONFIG));
    cir_assets_wait(device->assets, overlay->config);

    follow_config(overlay, device, registry);
    build_now(device, game);
}

void cir_overlay_refresh(CirOverlay *overlay, CirDevice *device, const CirRegistry *registry)
{
    follow_config(overlay, device, registry);
    if (overlay->setup != NULL) {
        cir_setup_refresh(device, overlay->setup);
    }
}

void cir_overlay_free(CirOverlay *overlay, CirDevice *device)
{
    cir_setup_destroy(device, overlay->setup);
    cir_assets_release(device->assets, overlay->config);
}
