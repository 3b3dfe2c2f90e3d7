#include "cli/extract/phrase_list.h"

#include "base/name.h"
#include "ui/locale/template.h"

#include <string.h>

struct CirListedUse {
    CirPhraseUse use;
    CirListedUse *next; // Of the same phrase.
};

static const char header[] = "# Written by `cirrate extract`. Start a translation from this, with "
                             "msginit or an editor of .po files.\n"
                             "msgid \"\"\n"
                             "msgstr \"\"\n"
                             "\"Project-Id-Version: PACKAGE VERSION\\n\"\n"
                             "\"Language: \\n\"\n"
                             "\"MIME-Version: 1.0\\n\"\n"
                             "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                             "\"Content-Transfer-Encoding: 8bit\\n\"\n"
                             "\"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n\"\n";

CirPhraseList cir_phrase_list_make(CirHeap *heap, CirDiagnostics *diagnostics)
{
    return (CirPhraseList){{.heap = heap}, diagnostics, {.heap = heap}};
}

void cir_phrase_list_free(CirPhraseList *list)
{
    CIR_ARRAY_FREE(list->arena.heap, list->phrases);
    cir_map_free(&list->by_key);
    cir_arena_free(&list->arena);
}

// NULL when memory runs out.
static CirListedUse *copy_use(CirArena *arena, const CirPhraseUse *use)
{
    CirListedUse *copy = CIR_ARENA_NEW(arena, CirListedUse, 1);
    if (copy == NULL) {
        return NULL;
    }

    copy->use = *use;
    const char **texts[] = {&copy->use.text, &copy->use.plural, &copy->use.context, &copy->use.note,
                            &copy->use.position.path};
    for (uint32_t i = 0; i < CIR_COUNT(texts); i++) {
        *texts[i] = cir_arena_copy_string(arena, *texts[i]);
        if (*texts[i] == NULL) {
            return NULL;
        }
    }
    return copy;
}

// gettext has one entry for a text, so its uses must agree on the plural.
static void add_later_use(CirPhraseList *list, CirListedUse *first, CirListedUse *later)
{
    const char *plural = later->use.plural;
    if (first->use.plural[0] == '\0') {
        first->use.plural = plural;
    } else if (plural[0] != '\0' && strcmp(plural, first->use.plural) != 0) {
        cir_warn(list->diagnostics, CIR_ERROR_VALUE, later->use.position,
                 "\"%s\" already has the plural \"%s\"; use that, or give this one a context",
                 first->use.text, first->use.plural);
    }

    CirListedUse *last = first;
    while (last->next != NULL) {
        last = last->next;
    }
    last->next = later;
}

static bool add_first_use(CirPhraseList *list, uint64_t key, CirListedUse *first)
{
    CirListedUse **listed = CIR_ARRAY_PUSH(list->arena.heap, list->phrases);
    if (listed != NULL) {
        *listed = first;
    }
    return listed != NULL && cir_map_put(&list->by_key, key, (CirMapValue){.pointer = first});
}

void cir_phrase_list_add(CirPhraseList *list, const CirPhraseUse *use)
{
    if (!cir_phrase_has_words(use->text)) {
        return;
    }

    const uint64_t context_hash = cir_hash(use->context, strlen(use->context));
    const uint64_t key = cir_hash_more(context_hash, use->text, strlen(use->text)) | 1U;
    CirListedUse *first = cir_map_pointer(&list->by_key, key);
    CirListedUse *copy = copy_use(&list->arena, use);

    if (copy != NULL && first != NULL) {
        add_later_use(list, first, copy);
    } else if (copy == NULL || !add_first_use(list, key, copy)) {
        (void)cir_report_memory(list->diagnostics);
    }
}

// A text of several lines gets a string for each, as gettext's own tools write it.
static void write_field(CirBuffer *pot, const char *keyword, const char *text)
{
    const char *first_break = strchr(text, '\n');
    const bool has_lines = first_break != NULL && first_break[1] != '\0';
    cir_buffer_format(pot, "%s %s\"", keyword, has_lines ? "\"\"\n" : "");

    for (; *text != '\0'; text++) {
        if (*text == '\n') {
            cir_buffer_write_text(pot, text[1] == '\0' ? "\\n" : "\\n\"\n\"");
        } else if (*text == '\t') {
            cir_buffer_write_text(pot, "\\t");
        } else if ((uint8_t)*text < ' ') {
            cir_buffer_format(pot, "\\%03o", (unsigned)*text);
        } else {
            cir_buffer_format(pot, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
        }
    }
    cir_buffer_write_text(pot, "\"\n");
}

static void write_notes(CirBuffer *pot, const CirListedUse *first)
{
    for (const CirListedUse *each = first; each != NULL; each = each->next) {
        const CirListedUse *same = first;
        while (strcmp(same->use.note, each->use.note) != 0) {
            same = same->next;
        }

        for (const char *line = each->use.note; same == each && *line != '\0';) {
            const size_t length = strcspn(line, "\n");
            cir_buffer_format(pot, "#. %.*s\n", (int)length, line);
            line += length + (line[length] == '\n');
        }
    }
}

static void write_places(CirBuffer *pot, const CirListedUse *each)
{
    do {
        const CirPosition position = each->use.position;
        if (position.place.line == 0) {
            cir_buffer_format(pot, "#: %s\n", position.path);
        } else {
            cir_buffer_format(pot, "#: %s:%u\n", position.path, position.place.line);
        }
        each = each->next;
    } while (each != NULL);
}

static bool has_arguments(const char *template)
{
    for (CirTemplatePiece piece; cir_template_next(&template, &piece);) {
        if (piece.is_name) {
            return true;
        }
    }
    return false;
}

static void write_entry(CirBuffer *pot, const CirListedUse *first)
{
    cir_buffer_write_text(pot, "\n");
    write_notes(pot, first);
    write_places(pot, first);

    // The name under which translators' editors know `{name}`, and so check it.
    const CirPhraseUse *use = &first->use;
    if (has_arguments(use->text) || has_arguments(use->plural)) {
        cir_buffer_write_text(pot, "#, python-brace-format\n");
    }

    if (use->context[0] != '\0') {
        write_field(pot, "msgctxt", use->context);
    }
    write_field(pot, "msgid", use->text);
    if (use->plural[0] != '\0') {
        write_field(pot, "msgid_plural", use->plural);
    }
    cir_buffer_write_text(pot, use->plural[0] == '\0' ? "msgstr \"\"\n"
                                                      : "msgstr[0] \"\"\nmsgstr[1] \"\"\n");
}

void cir_phrase_list_write(const CirPhraseList *list, CirBuffer *pot)
{
    cir_buffer_write_text(pot, header);
    for (uint32_t i = 0; i < list->phrases.count; i++) {
        write_entry(pot, list->phrases.items[i]);
    }
}
