#include "ui/menu/widgets/editor.h"

#include <string.h>
#include <utf8proc.h>

#include "ui/menu/widgets/graphemes.h"

enum {
    REPLACEMENT_CHARACTER = 0xFFFD
};

// A line that is being put together, before it joins the history.
typedef struct Draft {
    char bytes[CIR_EDITOR_MAX_BYTES + 1];
    uint32_t size;
} Draft;

static CirEditorVersion *present(CirEditor *editor)
{
    return &editor->versions[editor->current];
}

const char *cir_editor_text(const CirEditor *editor)
{
    return cir_buffer_text(&editor->versions[editor->current].text);
}

uint32_t cir_editor_caret(const CirEditor *editor)
{
    return editor->versions[editor->current].caret;
}

CirTextRange cir_editor_selection(const CirEditor *editor)
{
    const CirEditorVersion *version = &editor->versions[editor->current];
    return (CirTextRange){CIR_MIN(version->caret, version->anchor),
                          CIR_MAX(version->caret, version->anchor)};
}

static bool is_line_break(utf8proc_int32_t character)
{
    const utf8proc_category_t category = utf8proc_category(character);
    return character == '\n' || character == '\r' || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

// Makes one valid line of at most `room` bytes. A copied line often brings its line break along,
// so a run of those is one space, and only between other characters.
static void clean(const char *text, uint32_t room, Draft *draft)
{
    bool owes_space = false;
    draft->size = 0;
    while (*text != '\0') {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t read = utf8proc_iterate((const uint8_t *)text, -1, &character);
        text += CIR_MAX(read, 1);
        if (read < 0) {
            character = REPLACEMENT_CHARACTER;
        } else if (character == '\t') {
            character = ' ';
        } else if (is_line_break(character)) {
            owes_space = draft->size > 0;
            continue;
        } else if (utf8proc_category(character) == UTF8PROC_CATEGORY_CC) {
            continue;
        }

        uint8_t bytes[5] = {' '};
        const uint32_t size =
            owes_space + (uint32_t)utf8proc_encode_char(character, bytes + owes_space);
        if (draft->size + size > room) {
            break;
        }
        memcpy(draft->bytes + draft->size, bytes, size);
        draft->size += size;
        owes_space = false;
    }
    draft->bytes[draft->size] = '\0';
}

static void splice(const char *text, CirTextRange range, const Draft *added, Draft *result)
{
    const uint32_t tail_size = (uint32_t)strlen(text + range.end);
    memcpy(result->bytes, text, range.start);
    memcpy(result->bytes + range.start, added->bytes, added->size);
    memcpy(result->bytes + range.start + added->size, text + range.end, tail_size + 1);
    result->size = range.start + added->size + tail_size;
}

// Makes `version` hold the draft, or leaves it as it was.
static bool store(CirEditorVersion *version, const Draft *draft, uint32_t caret)
{
    CirBuffer *text = &version->text;
    if (draft->size > text->size && cir_buffer_extend(text, draft->size - text->size) == NULL) {
        text->failed = false;
        return false;
    }

    cir_buffer_clear(text);
    if (draft->size > 0) {
        cir_buffer_write(text, draft->bytes, draft->size);
    }

    // An edit can join its neighbours into one grapheme, and the caret goes after that.
    const uint32_t start = cir_grapheme_start(draft->bytes, caret);
    version->caret = start == caret ? caret : cir_grapheme_after(draft->bytes, start);
    version->anchor = version->caret;
    return true;
}

static void forget_oldest(CirEditor *editor)
{
    const CirEditorVersion oldest = editor->versions[0];
    memmove(editor->versions, editor->versions + 1, sizeof editor->versions - sizeof oldest);
    editor->versions[CIR_EDITOR_VERSIONS - 1] = oldest;
    editor->current--;
    editor->version_count--;
}

static bool commit(CirEditor *editor, const Draft *draft, uint32_t caret, CirEditKind kind)
{
    if (strcmp(draft->bytes, cir_editor_text(editor)) == 0) {
        cir_editor_place_caret(editor, caret, false);
        return false;
    }

    const bool joins_last = kind != CIR_EDIT_SINGLE && kind == editor->run;
    if (!joins_last && editor->current + 1 == CIR_EDITOR_VERSIONS) {
        forget_oldest(editor);
    }

    const uint32_t index = joins_last ? editor->current : editor->current + 1;
    if (!store(&editor->versions[index], draft, caret)) {
        return false;
    }
    editor->current = index;
    editor->version_count = index + 1;
    editor->run = kind;
    return true;
}

void cir_editor_reset(CirEditor *editor, CirHeap *heap, const char *text)
{
    Draft draft;
    clean(text, CIR_EDITOR_MAX_BYTES, &draft);

    for (uint32_t i = 0; i < CIR_EDITOR_VERSIONS; i++) {
        CirEditorVersion *version = &editor->versions[i];
        cir_buffer_clear(&version->text);
        version->text.heap = heap;
        version->caret = 0;
        version->anchor = 0;
    }
    editor->version_count = 1;
    editor->current = 0;
    editor->run = CIR_EDIT_SINGLE;
    store(present(editor), &draft, draft.size);
}

void cir_editor_free(CirEditor *editor)
{
    for (uint32_t i = 0; i < CIR_EDITOR_VERSIONS; i++) {
        cir_buffer_free(&editor->versions[i].text);
    }
    *editor = (CirEditor){0};
}

void cir_editor_place_caret(CirEditor *editor, uint32_t place, bool selects)
{
    CirEditorVersion *version = present(editor);
    version->caret = cir_grapheme_start(cir_editor_text(editor), place);
    if (!selects) {
        version->anchor = version->caret;
    }
    editor->run = CIR_EDIT_SINGLE;
}

void cir_editor_select_range(CirEditor *editor, CirTextRange range)
{
    cir_editor_place_caret(editor, range.start, false);
    cir_editor_place_caret(editor, range.end, true);
}

// Counts the whole result, since an accent that is typed alone adds no grapheme to a full line.
static void trim_to_length(const CirEditor *editor, CirTextRange range, Draft *added)
{
    Draft whole;
    splice(cir_editor_text(editor), range, added, &whole);
    const uint32_t length = cir_grapheme_count(whole.bytes, whole.size);
    if (editor->max_length == 0 || length <= editor->max_length) {
        return;
    }

    const uint32_t added_length = cir_grapheme_count(added->bytes, added->size);
    const uint32_t excess = CIR_MIN(length - editor->max_length, added_length);
    added->size = cir_grapheme_place(added->bytes, added_length - excess);
}

static void trim_to_bytes(const CirEditor *editor, uint32_t kept_size, Draft *added)
{
    if (editor->max_bytes > 0 && kept_size + added->size > editor->max_bytes) {
        const uint32_t room = editor->max_bytes - CIR_MIN(kept_size, editor->max_bytes);
        added->size = cir_grapheme_start(added->bytes, room);
    }
}

bool cir_editor_insert(CirEditor *editor, const char *text, CirEditKind kind)
{
    const CirTextRange range = cir_editor_selection(editor);
    const uint32_t kept_size = (uint32_t)present(editor)->text.size - (range.end - range.start);

    Draft added;
    clean(text, CIR_EDITOR_MAX_BYTES - kept_size, &added);
    trim_to_length(editor, range, &added);
    trim_to_bytes(editor, kept_size, &added);
    if (added.size == 0) {
        return false;
    }

    Draft result;
    splice(cir_editor_text(editor), range, &added, &result);
    const bool has_changed = commit(editor, &result, range.start + added.size, kind);
    if (added.bytes[added.size - 1] == ' ') {
        editor->run = CIR_EDIT_SINGLE;
    }
    return has_changed;
}

bool cir_editor_erase(CirEditor *editor, uint32_t place)
{
    CirTextRange range = cir_editor_selection(editor);
    CirEditKind kind = CIR_EDIT_SINGLE;
    if (range.start == range.end) {
        place = cir_grapheme_start(cir_editor_text(editor), place);
        range = (CirTextRange){CIR_MIN(range.start, place), CIR_MAX(range.end, place)};
        kind = CIR_EDIT_ERASING;
    }

    static const Draft nothing;
    Draft result;
    splice(cir_editor_text(editor), range, &nothing, &result);
    return commit(editor, &result, range.start, kind);
}

bool cir_editor_undo(CirEditor *editor)
{
    if (editor->current == 0) {
        return false;
    }
    editor->current--;
    editor->run = CIR_EDIT_SINGLE;
    return true;
}

bool cir_editor_redo(CirEditor *editor)
{
    if (editor->current + 1 >= editor->version_count) {
        return false;
    }
    editor->current++;
    editor->run = CIR_EDIT_SINGLE;
    return true;
}
