// `cirrate reference`
#include "app/modules.h"
#include "base/suggest.h"
#include "cli/command.h"
#include "cli/reference/pages.h"

#include <string.h>

typedef struct Page {
    const char *name;
    const char *title; // NULL: it is not Markdown.
    void (*write)(CirBuffer *page, const CirRegistry *registry);
} Page;

static const Page pages[] = {
    {"functions", "Functions", cir_reference_write_functions},
    {"components", "Components", cir_reference_write_components},
    {"render_config", "render_config keys", cir_reference_write_render_config},
    {"effects", "Effect keys", cir_reference_write_effects},
    {"atlases", "Atlas keys", cir_reference_write_atlases},
    {"distance_fields", "Distance field keys", cir_reference_write_fields},
    {"menus", "Widgets and style keys", cir_reference_write_menus},
    {"sounds", "Sound keys", cir_reference_write_sounds},
    {"variables", "Variables", cir_reference_write_variables},
    {"lua", NULL, cir_reference_write_lua},
    {"cplus", NULL, cir_reference_write_cplus},
    {"man", NULL, cir_reference_write_manual_page},
    {"bash", NULL, cir_reference_write_bash},
    {"fish", NULL, cir_reference_write_fish},
    {"zsh", NULL, cir_reference_write_zsh},
};

static CirExitStatus print_page(const Page *page, CirHeap *heap)
{
    CirBuffer text = {.heap = heap};
    if (page->title != NULL) {
        cir_buffer_format(&text, "# %s\n\n<!-- Written by `cirrate reference %s`. -->\n\n",
                          page->title, page->name);
    }
    page->write(&text, &cir_builtin_registry);

    const CirExitStatus status = cir_command_print(&text);
    cir_buffer_free(&text);
    return status;
}

static CirExitStatus run(const CirInvocation *invocation)
{
    CirSuggestion suggestion = {.typed = invocation->operand};
    for (uint32_t i = 0; i < CIR_COUNT(pages); i++) {
        if (strcmp(pages[i].name, invocation->operand) == 0) {
            return print_page(&pages[i], invocation->heap);
        }
        cir_suggestion_offer(&suggestion, pages[i].name);
    }
    return cir_command_misuse(invocation->command, "there is no page \"%s\"%s", invocation->operand,
                              cir_suggestion_hint(&suggestion));
}

const CirCommand cir_reference_command = {
    .name = "reference",
    .operand = "PAGE",
    .needs_operand = true,
    .summary = "Print a page of the reference.",
    .description =
        "PAGE is functions, components, render_config, effects, atlases, menus,\n"
        "distance_fields, sounds or variables; or lua, for the definitions that the Lua\n"
        "language server reads; or cplus, for a C+ header; or man, for the manual page; or\n"
        "bash, fish or zsh, for that shell's completion.",
    .run = run,
};
