// ui/menu/widgets/editor.h: one line of text as it is edited, with its selection and its history.
//
//     CirEditor editor = {0};
//     cir_editor_reset(&editor, heap, "Ann");
//     cir_editor_insert(&editor, "a", CIR_EDIT_TYPING);
//     cir_editor_undo(&editor);
//     cir_editor_free(&editor);
//
// The text is always valid UTF-8 with no control characters. Places are in bytes, and always lie
// between graphemes: what a reader would call characters. An edit that finds no memory is left out.
#pragma once

#include "base/buffer.h"
#include "ui/text/caret.h"

enum {
    CIR_EDITOR_VERSIONS = 32,
    CIR_EDITOR_MAX_BYTES = 4096, // So that pasting a whole file cannot stall a frame.
};

typedef enum CirEditKind {
    CIR_EDIT_SINGLE, // Undone alone, as a paste is.
    CIR_EDIT_TYPING, // Undone a word at a time.
    CIR_EDIT_ERASING,
} CirEditKind;

typedef struct CirEditorVersion {
    CirBuffer text;
    uint32_t caret;
    uint32_t anchor; // The other end of the selection. With none, it is the caret.
} CirEditorVersion;

typedef struct CirEditor {
    uint32_t max_length; // In graphemes. 0: as many as fit.
    uint32_t max_bytes;  // 0: CIR_EDITOR_MAX_BYTES.

    // A line is short, so the history holds whole copies. Those after `current` can be redone.
    CirEditorVersion versions[CIR_EDITOR_VERSIONS];
    uint32_t version_count;
    uint32_t current;
    CirEditKind run; // What the next edit must be to join the last in one step of undoing.
} CirEditor;

// Starts again from `text`, with the caret at its end and nothing to undo.
void cir_editor_reset(CirEditor *editor, CirHeap *heap, const char *text);
void cir_editor_free(CirEditor *editor);

const char *cir_editor_text(const CirEditor *editor);
uint32_t cir_editor_caret(const CirEditor *editor);
CirTextRange cir_editor_selection(const CirEditor *editor);

// A place within a grapheme goes to its start.
void cir_editor_place_caret(CirEditor *editor, uint32_t place, bool selects);

// The caret goes to `end`, which may be the smaller.
void cir_editor_select_range(CirEditor *editor, CirTextRange range);

// Each of these gives true if it has changed the text.

// Puts as much of `text` as fits in place of the selection. Line breaks and tabs become spaces.
bool cir_editor_insert(CirEditor *editor, const char *text, CirEditKind kind);

// Erases the selection, or with none, all between the caret and `place`.
bool cir_editor_erase(CirEditor *editor, uint32_t place);

bool cir_editor_undo(CirEditor *editor);
bool cir_editor_redo(CirEditor *editor);
