// Writes the engine's classes and events for an editor of C+.
#include "cli/reference/pages.h"

#include "script/cplus/binding/catalogue.h"
#include "script/cplus/game/engine_events.h"

// They are comments, since a script defines only those that it wants.
static void write_event(CirBuffer *page, const CirCplusEngineEvent *event)
{
    cir_buffer_format(page, "//\n// event void %s(", event->name);
    for (uint32_t i = 0; i < event->parameter_count; i++) {
        const CirCplusEventParameter *parameter = &event->parameters[i];
        cir_buffer_format(page, "%s%s %s", i == 0 ? "" : ", ",
                          cir_cplus_type_text(cir_cplus_event_parameter_type(parameter)).text,
                          parameter->name);
    }
    cir_buffer_format(page, ")\n//     %s\n", event->doc);
}

void cir_reference_write_cplus(CirBuffer *page, const CirRegistry *registry)
{
    CirArena arena = {.heap = page->heap};
    const CirCplusCatalogue *catalogue = cir_cplus_catalogue_create(registry, &arena);
    if (catalogue != NULL) {
        cir_cplus_write_header(catalogue, page);
    } else {
        page->failed = true;
    }
    cir_arena_free(&arena);

    cir_buffer_write_text(page, "\n// The events that the engine raises:\n");
    for (uint32_t i = 0; cir_cplus_engine_event(i) != NULL; i++) {
        write_event(page, cir_cplus_engine_event(i));
    }
}
