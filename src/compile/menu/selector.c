#include "compile/menu/selector.h"

#include "base/name.h"
#include "base/suggest.h"
#include "ui/menu/widget.h"

#include <ctype.h>
#include <string.h>

#define SPACES " \t\r\n"

enum {
    MOST_STEPS = 16,
    MOST_CLASSES = 8,
};

typedef struct Scan {
    CirReader *reader;
    const CirNode *key;
    const char *next;
    CirStyleRule *rule;
} Scan;

#define fail(scan, code, ...) cir_reader_fail((scan)->reader, code, (scan)->key, __VA_ARGS__)

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '-' || (uint8_t)byte >= 0x80;
}

static bool fail_syntax(const Scan *scan)
{
    return fail(scan, CIR_ERROR_SYNTAX,
                "cannot read the selector \"%.100s\"; write it as \"kind.class#id:state::part\", "
                "with a space for \"inside\" and a comma for \"or\"",
                scan->key->text);
}

static bool skip(Scan *scan, const char *sign)
{
    const bool is_there = strncmp(scan->next, sign, strlen(sign)) == 0;
    scan->next += is_there ? strlen(sign) : 0;
    return is_there;
}

static bool read_word(Scan *scan, CirName *name)
{
    const char *start = scan->next;
    while (is_in_word(*scan->next)) {
        scan->next++;
    }
    if (scan->next == start) {
        return fail_syntax(scan);
    }

    CirError error;
    return cir_name_intern(start, (size_t)(scan->next - start), name, &error) ||
           fail(scan, error.code, "%s", error.message);
}

static bool read_kind(Scan *scan, CirName *name)
{
    if (!read_word(scan, name)) {
        return false;
    }
    if (cir_widget_kind_find(*name) != NULL) {
        return true;
    }

    CirSuggestion suggestion = {.typed = cir_name_text(*name), .whole_list = CIR_MENU_REFERENCE};
    for (uint32_t i = 0; cir_widget_kind_at(i) != NULL; i++) {
        cir_suggestion_offer(&suggestion, cir_widget_kind_at(i)->attributes->name);
    }
    return fail(scan, CIR_ERROR_UNKNOWN, "unknown widget \"%s\" (a class starts with a dot)%s",
                suggestion.typed, cir_suggestion_hint(&suggestion));
}

static bool read_state(Scan *scan, uint32_t *states)
{
    CirName name = 0;
    if (!read_word(scan, &name)) {
        return false;
    }

    CirSuggestion suggestion = {.typed = cir_name_text(name)};
    for (uint32_t i = 0; cir_widget_state_names[i] != NULL; i++) {
        if (cir_name_hash(cir_widget_state_names[i]) == name) {
            *states |= 1U << i;
            return true;
        }
        cir_suggestion_offer(&suggestion, cir_widget_state_names[i]);
    }
    return fail(scan, CIR_ERROR_UNKNOWN, "unknown state \":%s\"%s", suggestion.typed,
                cir_suggestion_hint(&suggestion));
}

// With no kind named, any kind's part will do.
static bool read_part(Scan *scan, CirName kind_name)
{
    CirName *part = &scan->rule->part;
    if (!read_word(scan, part)) {
        return false;
    }

    CirSuggestion suggestion = {.typed = cir_name_text(*part), .whole_list = CIR_MENU_REFERENCE};
    for (uint32_t i = 0; cir_widget_kind_at(i) != NULL; i++) {
        const CirWidgetKind *kind = cir_widget_kind_at(i);
        const bool is_meant = kind_name == 0 || kind_name == cir_name_hash(kind->attributes->name);
        for (uint32_t j = 0; is_meant && kind->parts != NULL && kind->parts[j] != NULL; j++) {
            if (cir_name_hash(kind->parts[j]) == *part) {
                return true;
            }
            cir_suggestion_offer(&suggestion, kind->parts[j]);
        }
    }
    return fail(scan, CIR_ERROR_UNKNOWN, "%s has no part \"::%s\"%s",
                kind_name == 0 ? "a widget" : cir_name_text(kind_name), suggestion.typed,
                cir_suggestion_hint(&suggestion));
}

static bool ends_step(char byte)
{
    return byte == '\0' || strchr(SPACES ",", byte) != NULL;
}

static bool read_step(Scan *scan, CirSelectorStep *step)
{
    CirName *classes = CIR_ARENA_NEW(scan->reader->arena, CirName, MOST_CLASSES);
    if (classes == NULL) {
        return cir_report_memory(scan->reader->diagnostics);
    }
    CIR_SET_ITEMS(step->classes, classes, 0);

    CirStyleRule *rule = scan->rule;
    bool is_valid = skip(scan, "*") || !is_in_word(*scan->next) || read_kind(scan, &step->kind);
    while (is_valid && !ends_step(*scan->next)) {
        const bool has_part = rule->part != 0;
        if (!has_part && skip(scan, "::")) {
            is_valid = read_part(scan, step->kind);
        } else if (skip(scan, ":")) {
            is_valid = read_state(scan, has_part ? &rule->part_states : &step->states);
        } else if (!has_part && step->id == 0 && skip(scan, "#")) {
            is_valid = read_word(scan, &step->id);
        } else if (!has_part && step->classes.count < MOST_CLASSES && skip(scan, ".")) {
            is_valid = read_word(scan, &classes[step->classes.count++]);
        } else {
            is_valid = fail_syntax(scan);
        }
    }
    return is_valid;
}

bool cir_selector_read(CirReader *reader, const CirNode *key, const char **cursor,
                       CirStyleRule *rule)
{
    CirSelectorStep *steps = CIR_ARENA_NEW(reader->arena, CirSelectorStep, MOST_STEPS);
    if (steps == NULL) {
        return cir_report_memory(reader->diagnostics);
    }
    CIR_SET_ITEMS(rule->steps, steps, 0);

    Scan scan = {reader, key, *cursor + strspn(*cursor, SPACES), rule};
    while (!ends_step(*scan.next)) {
        if (rule->part != 0 || rule->steps.count == MOST_STEPS) {
            return fail_syntax(&scan);
        }
        if (!read_step(&scan, &steps[rule->steps.count++])) {
            return false;
        }
        scan.next += strspn(scan.next, SPACES);
    }

    *cursor = scan.next;
    return rule->steps.count > 0 || fail_syntax(&scan);
}

uint64_t cir_selector_weight(const CirStyleRule *rule)
{
    uint64_t ids = 0;
    uint64_t classes = (uint64_t)__builtin_popcount(rule->part_states);
    uint64_t kinds = 0;
    for (uint32_t i = 0; i < rule->steps.count; i++) {
        const CirSelectorStep *step = &CIR_ITEMS(rule->steps)[i];
        ids += step->id != 0;
        classes += step->classes.count + (uint64_t)__builtin_popcount(step->states);
        kinds += step->kind != 0;
    }
    return ids << 32 | classes << 16 | kinds;
}
