#include "ui/menu/handlers.h"

#include "base/name.h"
#include "base/path.h"
#include "world/choice.h"

#include <string.h>

#define OPEN_PREFIX "open:"

static const char *const built_in_names[CIR_HANDLER_OPEN] = {"close", "quit", "stay"};

CirBuiltInHandler cir_handler_find_built_in(const char *name)
{
    for (uint32_t i = 0; i < CIR_COUNT(built_in_names); i++) {
        if (strcmp(built_in_names[i], name) == 0) {
            return i;
        }
    }

    const bool opens = strncmp(name, OPEN_PREFIX, strlen(OPEN_PREFIX)) == 0;
    return opens ? CIR_HANDLER_OPEN : CIR_HANDLER_NOT_BUILT_IN;
}

const char *cir_handler_file(const char *name)
{
    return name + strlen(OPEN_PREFIX);
}

static bool check_opening(const CirHandlerCheck *check, const char *name, CirError *error)
{
    const char *file = cir_handler_file(name);
    if (!cir_path_has_extension(file, ".menu")) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" must name a .menu file, as \"open:options.menu\" does", name);
    }
    return check->check_file == NULL || check->check_file(check->data, file, error);
}

static bool check_name(const CirHandlerCheck *check, const char *name, uint32_t argument_count,
                       CirError *error)
{
    const CirBuiltInHandler built_in = cir_handler_find_built_in(name);
    if (built_in != CIR_HANDLER_NOT_BUILT_IN) {
        return built_in != CIR_HANDLER_OPEN || check_opening(check, name, error);
    }
    if (check->check_function != NULL) {
        return check->check_function(check->data, name, argument_count, error);
    }

    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                    "there is no handler \"%s\"; give <menu> a `script` that has it, or use close, "
                    "quit, stay or open:FILE",
                    name);
}

static bool check_handler(const CirHandlerCheck *check, CirWord handler, uint32_t argument_count)
{
    CirError error;
    const bool is_good =
        handler.name == 0 || check_name(check, cir_name_text(handler.name), argument_count, &error);
    if (!is_good) {
        check->report(check->data, handler.place, &error);
    }
    return is_good;
}

static bool check_choice(const CirHandlerCheck *check, CirWord choice)
{
    CirError error;
    const bool is_good = choice.name == 0 || cir_choice_make(cir_name_text(choice.name),
                                                             (CirAny){0}, &(CirChoice){0}, &error);
    if (!is_good) {
        check->report(check->data, choice.place, &error);
    }
    return is_good;
}

bool cir_menu_check_handlers(const CirMenuDocument *document, const CirHandlerCheck *check)
{
    bool are_good = check_handler(check, document->actions.on_open, 0);
    are_good &= check_handler(check, document->actions.on_update, 1);
    are_good &= check_handler(check, document->actions.on_close, 0);

    for (uint32_t i = 0; i < document->nodes.count; i++) {
        const CirWidgetActions *actions = &CIR_ITEMS(document->nodes)[i].actions;
        are_good &= check_choice(check, actions->choice);
        for (uint32_t kind = 0; kind < CIR_MENU_EVENT_KIND_COUNT; kind++) {
            are_good &= check_handler(check, actions->handlers[kind], CIR_HANDLER_ARGUMENTS);
        }
    }
    return are_good;
}
