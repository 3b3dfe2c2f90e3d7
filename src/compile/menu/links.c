#include "compile/menu/links.h"

#include "base/name.h"
#include "base/path.h"
#include "base/suggest.h"
#include "compile/script/exports.h"
#include "script/cplus/program.h"
#include "script/lua/resource.h"
#include "ui/menu/handlers.h"

#include <string.h>

typedef struct Links {
    CirBuild *build;
    const char *menu;
    CirPath script;
    bool knows_functions; // If not, the game checks them when the menu opens.
    CirExport *functions;
} Links;

static bool check_file(void *data, const char *typed, CirError *error)
{
    const Links *links = data;
    if (cir_build_exists(links->build, cir_path_normalize(typed).text)) {
        return true;
    }

    const int folder_length = (int)(cir_path_file_name(links->menu) - links->menu);
    const CirPath beside =
        cir_path_normalize(cir_path_format("%.*s%s", folder_length, links->menu, typed).text);
    if (cir_build_exists(links->build, beside.text)) {
        return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE,
                        "there is no file \"%s\"; paths start from the project's folder: did you "
                        "mean \"%s\"?",
                        typed, beside.text);
    }
    return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_NOWHERE, "there is no file \"%s\"", typed);
}

static bool check_function(void *data, const char *name, uint32_t argument_count, CirError *error)
{
    (void)argument_count;
    const Links *links = data;
    if (!links->knows_functions) {
        return true;
    }

    CirSuggestion suggestion = {.typed = name};
    for (const CirExport *each = links->functions; each != NULL; each = each->next) {
        if (strcmp(each->name, name) == 0) {
            return true;
        }
        cir_suggestion_offer(&suggestion, each->name);
    }

    const bool is_lua = cir_path_has_extension(links->script.text, ".lua");
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "%s\"%s\"%s has no function \"%s\"%s",
                    is_lua ? "the table that " : "", links->script.text, is_lua ? " returns" : "",
                    name, cir_suggestion_hint(&suggestion));
}

static void report(void *data, CirPlace place, const CirError *error)
{
    const Links *links = data;
    cir_diagnostics_error(cir_build_diagnostics(links->build), error->code,
                          (CirPosition){links->menu, place}, "%s", error->message);
}

// NULL until the next round, and for one that is broken, which is reported as such.
static const void *find_script(const Links *links, const CirResourceType *type)
{
    const CirName name = cir_name(links->script.text);
    (void)cir_build_request(links->build, type, name);
    return cir_build_find(links->build, type, name);
}

static bool list_lua_functions(Links *links)
{
    const CirScriptData *script = find_script(links, &cir_script_resource);
    return script != NULL && cir_lua_list_exports(cir_build_arena(links->build),
                                                  cir_text(&script->source), &links->functions);
}

static bool list_cplus_functions(Links *links)
{
    const CirCplusProgram *program = find_script(links, &cir_cplus_resource);
    for (uint32_t i = 0; program != NULL && i < program->functions.count; i++) {
        CirExport *export = CIR_ARENA_NEW(cir_build_arena(links->build), CirExport, 1);
        if (export == NULL) {
            return cir_report_memory(cir_build_diagnostics(links->build));
        }

        const CirName name = CIR_ITEMS(program->functions)[i].name;
        *export = (CirExport){cir_name_text(name), links->functions};
        links->functions = export;
    }
    return program != NULL;
}

static bool read_script(Links *links, const char *typed, CirError *error)
{
    links->script = cir_path_normalize(typed);
    const bool is_lua = cir_path_has_extension(links->script.text, ".lua");
    if (!is_lua && !cir_path_has_extension(links->script.text, ".cplus")) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the script \"%s\" must be a .lua or a .cplus file", typed);
    }
    if (!check_file(links, typed, error)) {
        return false;
    }

    links->knows_functions = is_lua ? list_lua_functions(links) : list_cplus_functions(links);
    return true;
}

static void check_menu(CirBuild *build, CirName name, const CirMenuDocument *document)
{
    Links links = {build, cir_name_text(name)};
    const CirWord script = document->actions.script;
    CirError error;
    if (script.name != 0 && !read_script(&links, cir_name_text(script.name), &error)) {
        report(&links, script.place, &error);
    }

    const CirHandlerCheck check = {
        .data = &links,
        .check_function = script.name == 0 ? NULL : check_function,
        .check_file = check_file,
        .report = report,
    };
    (void)cir_menu_check_handlers(document, &check);
}

void cir_menus_check_links(CirBuild *build)
{
    CirBuilt menu = {0};
    while (cir_build_next(build, &cir_menu_resource, &menu)) {
        check_menu(build, menu.name, menu.data);
    }
}
