#include "render/chart/drawn.h"

#include "render/renderer_state.h"

static uint64_t area_of(const CirPlacedView *view)
{
    return view == NULL ? 0 : (uint64_t)view->shown.width * view->shown.height;
}

const CirPlacedView *cir_largest_drawn_view(CirRenderer *renderer)
{
    cir_renderer_join(renderer);
    const CirPlacedView *largest = NULL;
    for (uint32_t i = 0; i < renderer->layout.count; i++) {
        const CirPlacedView *view = &renderer->layout.views[i];
        largest = area_of(view) > area_of(largest) ? view : largest;
    }
    return largest;
}

const CirChart *cir_chart_of_last_frame(CirRenderer *renderer, CirArena *arena)
{
    // The setup may have been replaced since that frame.
    const CirPlacedView *largest = cir_largest_drawn_view(renderer);
    CirSetup *setup = renderer->setup;
    if (largest == NULL || setup == NULL || largest->viewport >= setup->viewport_count ||
        setup->viewports[largest->viewport].schedule.step_count == 0) {
        return NULL;
    }

    return cir_chart_make(&(CirChartDesc){
        .arena = arena,
        .device = &renderer->device,
        .setup = setup,
        .variables = renderer->desc.variables,
        .viewport = &setup->viewports[largest->viewport],
        .width = largest->width,
        .height = largest->height,
        .drawn = largest,
    });
}
