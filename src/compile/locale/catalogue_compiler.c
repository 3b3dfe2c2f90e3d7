#include "compile/locale/compilers.h"

#include "base/array.h"
#include "base/map.h"
#include "base/name.h"
#include "base/sort.h"
#include "base/text.h"
#include "compile/locale/arguments.h"
#include "compile/locale/plural_rule.h"
#include "ui/locale/catalogue.h"

#define PLURAL_FORMS_KEY "Plural-Forms:"

typedef struct Draft {
    CirCompileJob *job;
    CirSource source;
    CirPluralRule rule;
    bool has_stated_rule;
    bool has_broken_rule;
    CirPlace unfilled_rule; // Of a template's placeholder, until that has been warned of.
    CirMap lines;           // From the hash of a context and a source to the line that has them.
    CIR_ARRAY(CirTranslation) translations;
} Draft;

static CirPosition position_of(const Draft *draft, CirPoText text)
{
    return (CirPosition){draft->job->path, text.place};
}

static bool report_at(const Draft *draft, CirPosition position, const CirError *error)
{
    return cir_report(draft->job->diagnostics, error->code, position, "%s", error->message);
}

// The header is one text over many lines, so the rule's own is found in the file.
static CirPosition find_rule(const Draft *draft, const CirPoEntry *header)
{
    const char *key = strstr(draft->source.bytes, "\"" PLURAL_FORMS_KEY);
    return key == NULL ? position_of(draft, header->forms[0])
                       : cir_source_position(&draft->source, (size_t)(key - draft->source.bytes));
}

// It counts even if it is fuzzy, as in gettext. A new template has placeholders for a rule.
static bool read_header(Draft *draft, const CirPoEntry *header)
{
    const char *key = strstr(header->forms[0].text, PLURAL_FORMS_KEY);
    if (key == NULL) {
        return true;
    }
    if (strstr(key, "nplurals=INTEGER") != NULL) {
        draft->unfilled_rule = find_rule(draft, header).place;
        return true;
    }

    CirError error;
    draft->has_stated_rule = true;
    draft->has_broken_rule = !cir_plural_rule_read(
        draft->job->arena, key + strlen(PLURAL_FORMS_KEY), &draft->rule, &error);
    return !draft->has_broken_rule || report_at(draft, find_rule(draft, header), &error);
}

static bool check_unique(Draft *draft, const CirPoEntry *entry, const char *context)
{
    const uint64_t context_hash = cir_hash(context, strlen(context));
    const uint64_t key =
        cir_hash_more(context_hash, entry->source.text, strlen(entry->source.text)) | 1U;

    const CirMapValue *earlier = cir_map_find(&draft->lines, key);
    if (earlier != NULL) {
        return cir_report(draft->job->diagnostics, CIR_ERROR_VALUE,
                          position_of(draft, entry->source),
                          "\"%.80s\" is already on line %u; remove one, or give one a msgctxt",
                          entry->source.text, (uint32_t)earlier->number);
    }
    return cir_map_put(&draft->lines, key, (CirMapValue){.number = entry->source.place.line}) ||
           cir_report_memory(draft->job->diagnostics);
}

static bool check_forms(const Draft *draft, const CirPoEntry *entry)
{
    const uint32_t wanted = entry->plural.text == NULL ? 1 : draft->rule.form_count;
    if (entry->form_count != wanted && !draft->has_broken_rule) {
        return cir_report(draft->job->diagnostics, CIR_ERROR_VALUE,
                          position_of(draft, entry->forms[0]),
                          "this needs %u plural form%s, not %u%s", wanted, wanted == 1 ? "" : "s",
                          entry->form_count,
                          draft->has_stated_rule ? ", as the header's nplurals says"
                                                 : ", unless the header has a Plural-Forms line");
    }

    for (uint32_t i = 0; i < entry->form_count; i++) {
        CirError error;
        const CirPoText form = entry->forms[i];
        if (form.text[0] != '\0' && !cir_po_check_arguments(entry, form.text, &error)) {
            return report_at(draft, position_of(draft, form), &error);
        }
    }
    return true;
}

// msginit leaves the placeholder for a language whose rule it lacks, such as Arabic.
static void warn_of_unfilled_rule(Draft *draft)
{
    if (draft->unfilled_rule.line != 0) {
        CirError warning;
        cir_error_set(&warning, CIR_ERROR_VALUE,
                      (CirPosition){draft->job->path, draft->unfilled_rule},
                      "Plural-Forms is not filled in, so plurals are chosen as in English; write "
                      "this language's rule there");
        warning.is_warning = true;
        cir_job_report(draft->job, &warning);
        draft->unfilled_rule = (CirPlace){0};
    }
}

static bool add_entry(Draft *draft, const CirPoEntry *entry)
{
    const char *context = entry->context.text == NULL ? "" : entry->context.text;
    if (!check_unique(draft, entry, context)) {
        return false;
    }
    if (context[0] == '\0' && entry->source.text[0] == '\0') {
        return read_header(draft, entry);
    }
    if (entry->is_fuzzy || entry->forms[0].text[0] == '\0') {
        return true;
    }

    if (entry->plural.text != NULL) {
        warn_of_unfilled_rule(draft);
    }

    CirText *forms = CIR_ARENA_NEW(draft->job->arena, CirText, entry->form_count);
    CirTranslation *translation = CIR_ARRAY_PUSH(draft->job->heap, draft->translations);
    if (forms == NULL || translation == NULL) {
        return cir_report_memory(draft->job->diagnostics);
    }

    for (uint32_t i = 0; i < entry->form_count; i++) {
        forms[i] = cir_text_borrow(entry->forms[i].text);
    }
    *translation = (CirTranslation){cir_text_borrow(context), cir_text_borrow(entry->source.text)};
    CIR_SET_ITEMS(translation->forms, forms, entry->form_count);
    return check_forms(draft, entry);
}

// Goes on after a bad entry, so that a translator sees them all; but not after bad syntax.
static bool read_entries(Draft *draft)
{
    CirError error;
    CirPoReader reader;
    CirPoEntry entry;
    bool is_good = true;
    bool is_read =
        cir_plural_rule_read(draft->job->arena, CIR_USUAL_PLURAL_FORMS, &draft->rule, &error) &&
        cir_po_open(&reader, draft->job->arena, draft->source, &error) &&
        cir_po_read(&reader, &entry, &error);

    while (is_read && entry.source.text != NULL) {
        is_good &= add_entry(draft, &entry);
        is_read = cir_po_read(&reader, &entry, &error);
    }
    if (!is_read) {
        cir_job_report(draft->job, &error);
    }
    return is_read && is_good;
}

static bool compile(CirCompileJob *job)
{
    Draft draft = {job, .lines = {.heap = job->heap}};
    bool is_compiled =
        cir_job_read_bytes(job, job->path, CIR_NOWHERE, &draft.source) && read_entries(&draft);

    if (is_compiled) {
        cir_sort(draft.translations.items, draft.translations.count, sizeof(CirTranslation),
                 cir_translation_compare);
        CirCatalogue catalogue = {draft.rule};
        CIR_SET_ITEMS(catalogue.translations, draft.translations.items, draft.translations.count);
        is_compiled = cir_job_emit(job, &catalogue);
    }

    cir_map_free(&draft.lines);
    CIR_ARRAY_FREE(job->heap, draft.translations);
    return is_compiled;
}

static void inspect(const void *data, CirBuffer *json)
{
    const CirCatalogue *catalogue = data;
    cir_buffer_format(json, "\"messages\": %u, \"plural_forms\": %u", catalogue->translations.count,
                      catalogue->plural_rule.form_count);
}

const CirCompiler cir_catalogue_compiler = {
    .type = &cir_catalogue_resource,
    .compile = compile,
    .inspect = inspect,
};
