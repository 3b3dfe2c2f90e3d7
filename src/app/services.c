#include "app/services.h"

bool cir_services_create(CirContext *context, const CirEngineDesc *desc, CirError *error)
{
    context->services.heap = context->heap;
    const CirService *service = NULL;
    while ((service = cir_registry_service(context->registry, context->services.count)) != NULL) {
        void *data = cir_heap_allocate(context->heap, service->size);
        if (data == NULL ||
            !cir_map_put(&context->services, (uintptr_t)service, (CirMapValue){.pointer = data})) {
            cir_heap_free(context->heap, data);
            return cir_fail_memory(error);
        }
        if (service->create != NULL && !service->create(context, data, desc, error)) {
            return false;
        }
    }
    return true;
}

// They were created in the registry's order, so the first `count` of it are those that exist.
void cir_services_destroy_from(CirContext *context, uint32_t first)
{
    while (context->services.count > first) {
        const CirService *service =
            cir_registry_service(context->registry, context->services.count - 1);
        void *data = cir_service_data(context, service);
        if (service->destroy != NULL) {
            service->destroy(context, data);
        }
        cir_map_remove(&context->services, (uintptr_t)service);
        cir_heap_free(context->heap, data);
    }
}

void cir_services_destroy(CirContext *context)
{
    cir_services_destroy_from(context, 0);
    cir_map_free(&context->services);
}

static void call_each(CirContext *context, CirPhase phase)
{
    const CirPhase outer = context->phase;
    context->phase = phase;

    for (uint32_t i = 0; i < context->services.count; i++) {
        const CirService *service = cir_registry_service(context->registry, i);
        void (*callback)(CirContext *, void *) =
            phase == CIR_PHASE_DRAW ? service->draw : service->between_ticks;
        if (callback != NULL) {
            callback(context, cir_service_data(context, service));
        }

        CirError error;
        if (cir_call_take_error(context, &error)) {
            cir_diagnostics_add(context->diagnostics, &error);
        }
    }
    context->phase = outer;
}

void cir_services_between_ticks(CirContext *context)
{
    call_each(context, CIR_PHASE_OUTSIDE);
}

void cir_services_draw(CirContext *context)
{
    call_each(context, CIR_PHASE_DRAW);

    for (uint32_t i = 0; i < context->services.count; i++) {
        const CirService *service = cir_registry_service(context->registry, i);
        if (service->after_draw != NULL) {
            service->after_draw(context, cir_service_data(context, service));
        }
    }
}
