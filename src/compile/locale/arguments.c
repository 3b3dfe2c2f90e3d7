#include "compile/locale/arguments.h"

#include "ui/locale/template.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_DIRECTIVES = 32
};

static bool is_count(CirTemplatePiece piece)
{
    return piece.length == strlen(CIR_PHRASE_COUNT) &&
           memcmp(piece.text, CIR_PHRASE_COUNT, piece.length) == 0;
}

static bool has_name(const char *template, CirTemplatePiece piece)
{
    return cir_template_has_name(template, piece.text, piece.length);
}

static bool check_names(const CirPoEntry *entry, const char *form, CirError *error)
{
    const bool is_plural = entry->plural.text != NULL;
    const char *source = entry->source.text;
    const char *plural = is_plural ? entry->plural.text : source;

    CirTemplatePiece piece;
    for (const char *rest = form; cir_template_next(&rest, &piece);) {
        const bool is_given = !piece.is_name || has_name(source, piece) ||
                              has_name(plural, piece) || (is_plural && is_count(piece));
        if (!is_given) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "the translation has the argument {%.*s}, which \"%.80s\" lacks; keep "
                            "the names in braces as the source has them",
                            (int)piece.length, piece.text, plural);
        }
    }

    for (const char *rest = source; cir_template_next(&rest, &piece);) {
        const bool is_needed =
            piece.is_name && has_name(plural, piece) && !(is_plural && is_count(piece));
        if (is_needed && !has_name(form, piece)) {
            return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                            "the translation lacks the argument {%.*s} of \"%.80s\"; put it in",
                            (int)piece.length, piece.text, source);
        }
    }
    return true;
}

// One such as `%d`, `%2$s` or `%(name)s`.
typedef struct Directive {
    const char *text;
    int length;
    char argument[32]; // Its name, or its number from 1.
    char conversion;
} Directive;

typedef struct Directives {
    Directive items[MOST_DIRECTIVES];
    uint32_t count;
} Directives;

// `text` starts with the percent sign.
static Directive read_directive(const char *text, uint32_t number)
{
    Directive directive = {text};
    const char *at = text + 1;
    const size_t digit_count = strspn(at, "0123456789");
    const size_t name_length = *at == '(' ? strcspn(at, ")") : digit_count;

    if ((*at == '(' && at[name_length] == ')') || (digit_count > 0 && at[digit_count] == '$')) {
        snprintf(directive.argument, sizeof directive.argument, "%.*s", (int)name_length, at);
        at += name_length + 1;
    } else {
        snprintf(directive.argument, sizeof directive.argument, "%u", number);
    }

    at += strspn(at, "-+ #'.0123456789hlz");
    directive.conversion = (char)(*at == 'i' ? 'd' : *at);
    directive.length = (int)(at - text) + (*at != '\0');
    return directive;
}

static Directives read_directives(const char *text)
{
    Directives found = {0};
    while ((text = strchr(text, '%')) != NULL && found.count < MOST_DIRECTIVES) {
        const Directive directive = read_directive(text, found.count + 1);
        if (directive.conversion != '%') {
            found.items[found.count++] = directive;
        }
        text += directive.length;
    }
    return found;
}

// The first of `some` that `others` lack, or NULL.
static const Directive *find_unmatched(const Directives *some, const Directives *others)
{
    for (uint32_t i = 0; i < some->count; i++) {
        const Directive *directive = &some->items[i];
        bool is_matched = false;
        for (uint32_t j = 0; j < others->count; j++) {
            is_matched |= others->items[j].conversion == directive->conversion &&
                          strcmp(others->items[j].argument, directive->argument) == 0;
        }
        if (!is_matched) {
            return directive;
        }
    }
    return NULL;
}

static bool check_directives(const CirPoEntry *entry, const char *form, CirError *error)
{
    const bool is_plural = entry->plural.text != NULL;
    const char *source = is_plural ? entry->plural.text : entry->source.text;
    const Directives given = read_directives(source);
    const Directives used = read_directives(form);

    const Directive *extra = find_unmatched(&used, &given);
    if (extra != NULL) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the translation's argument %.*s matches none of \"%.80s\"; keep their "
                        "kinds and their order",
                        extra->length, extra->text, source);
    }

    const Directive *missing = is_plural ? NULL : find_unmatched(&given, &used);
    return missing == NULL ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "the translation lacks the argument %.*s of \"%.80s\"; put it in",
                    missing->length, missing->text, source);
}

bool cir_po_check_arguments(const CirPoEntry *entry, const char *form, CirError *error)
{
    return (entry->has_no_braces || check_names(entry, form, error)) &&
           (!entry->is_printf || check_directives(entry, form, error));
}
