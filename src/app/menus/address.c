// Finds the widget that a call names.
#include "app/menus/service.h"

#include "base/name.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

// `FILE#id[ROW].attribute`, of which only the id is needed.
typedef struct Address {
    CirPath file;
    char id[128];
    int32_t row; // -1: the first that has the id.
    const char *attribute;
} Address;

static bool parse_address(const char *text, Address *address)
{
    const char *mark = strchr(text, '#');
    address->file = cir_path_format("%.*s", mark == NULL ? 0 : (int)(mark - text), text);
    text = mark == NULL ? text : mark + 1;

    const size_t length = strcspn(text, "[.");
    if (length == 0 || length >= sizeof address->id) {
        return false;
    }
    memcpy(address->id, text, length);
    address->id[length] = '\0';
    text += length;

    address->row = -1;
    if (text[0] == '[') {
        const size_t digits = strspn(text + 1, "0123456789");
        if (digits == 0 || digits > 9 || text[digits + 1] != ']') {
            return false;
        }
        address->row = (int32_t)strtol(text + 1, NULL, 10);
        text += digits + 2;
    }

    address->attribute = text[0] == '.' ? text + 1 : "value";
    return text[0] == '.' || text[0] == '\0';
}

// Where a menu comes in a search: the one whose script is running, the stack, and then the rest.
typedef enum Rank {
    RANK_RUNNING,
    RANK_OPEN,
    RANK_SHOWN,
    RANK_NONE,
} Rank;

typedef struct Walk {
    Rank rank;
    uint32_t next; // Counts down.
} Walk;

static Rank rank_of(const CirShownMenu *menu)
{
    if (menu == menu->service->running) {
        return RANK_RUNNING;
    }
    if (menu->life != CIR_LIFE_SHOWING) {
        return RANK_NONE;
    }
    return menu->role == CIR_ROLE_OPEN ? RANK_OPEN : RANK_SHOWN;
}

static Walk begin_walk(const CirMenuService *service)
{
    return (Walk){RANK_RUNNING, service->shown.count};
}

// The newest first within each rank, and then NULL.
static CirShownMenu *next_candidate(const CirMenuService *service, Walk *walk)
{
    while (walk->rank != RANK_NONE) {
        if (walk->next == 0) {
            *walk = (Walk){walk->rank + 1, service->shown.count};
            continue;
        }

        CirShownMenu *menu = service->shown.items[--walk->next];
        if (rank_of(menu) == walk->rank) {
            return menu;
        }
    }
    return NULL;
}

// Offers each id that it passes.
static CirWidget *find_in(CirShownMenu *menu, const Address *address, CirSuggestion *suggestion)
{
    cir_shown_refresh(menu);
    CirWidget *root = cir_shown_has_widgets(menu) ? menu->tree->root : NULL;
    const CirName id = cir_name_hash(address->id);

    for (CirWidget *at = root; at != NULL; at = cir_widget_following(at, root, true)) {
        if (at->common.id == id && (address->row < 0 || at->row == address->row)) {
            return at;
        }
        if (suggestion != NULL && at->common.id != 0 && at->common.id != id && at->row <= 0) {
            cir_suggestion_offer(suggestion, cir_name_text(at->common.id));
        }
    }
    return NULL;
}

static bool search(CirMenuService *service, const Address *address, CirSuggestion *suggestion,
                   CirMenuTarget *target)
{
    const CirName file = cir_name_hash(cir_path_normalize(address->file.text).text);
    Walk walk = begin_walk(service);
    while ((target->menu = next_candidate(service, &walk)) != NULL) {
        const bool is_wanted = address->file.text[0] == '\0' || target->menu->name == file;
        target->widget = is_wanted ? find_in(target->menu, address, suggestion) : NULL;
        if (target->widget != NULL) {
            return true;
        }
    }
    return false;
}

static void fail_not_shown(CirContext *context, const char *file)
{
    cir_call_fail(context, CIR_ERROR_UNKNOWN, "\"%s\" is not open or shown, or has an error", file);
}

static void fail_not_found(CirMenuService *service, const char *text, const Address *address)
{
    if (address->file.text[0] != '\0' && cir_menus_find(service, address->file.text) == NULL) {
        fail_not_shown(service->context, address->file.text);
        return;
    }

    CirSuggestion suggestion = {.typed = address->id};
    search(service, address, &suggestion, &(CirMenuTarget){0});
    cir_call_fail(service->context, CIR_ERROR_UNKNOWN, "no menu that is shown has \"%s\"%s", text,
                  address->row >= 0 ? "; only the rows in view exist"
                                    : cir_suggestion_hint(&suggestion));
}

bool cir_menus_find_widget(CirContext *context, const char *text, CirMenuTarget *target)
{
    CirMenuService *service = cir_menu_service(context);
    Address address;
    if (service == NULL) {
        return false;
    }
    if (!parse_address(text, &address)) {
        cir_call_fail(context, CIR_ERROR_SYNTAX,
                      "\"%s\" must name a widget as \"volume\", \"title.text\", \"buy[2]\" or "
                      "\"shop.menu#buy\" does",
                      text);
        return false;
    }

    cir_menus_serve(service);
    if (!search(service, &address, NULL, target)) {
        fail_not_found(service, text, &address);
        return false;
    }

    CirError error;
    if (!cir_name_intern_made(address.attribute, &target->attribute, &error)) {
        cir_call_fail_with(context, &error);
        return false;
    }
    return true;
}

CirWidget *cir_menus_find_root(CirMenuService *service, const char *file)
{
    cir_menus_serve(service);
    Walk walk = begin_walk(service);
    CirShownMenu *menu =
        file[0] == '\0' ? next_candidate(service, &walk) : cir_menus_find(service, file);
    if (menu != NULL) {
        cir_shown_refresh(menu);
    }

    if (menu == NULL && file[0] == '\0') {
        cir_call_fail(service->context, CIR_ERROR_UNKNOWN, "no menu is open or shown");
    } else if (menu == NULL || !cir_shown_has_widgets(menu)) {
        fail_not_shown(service->context, menu == NULL ? file : cir_name_text(menu->name));
    } else {
        return menu->tree->root;
    }
    return NULL;
}
