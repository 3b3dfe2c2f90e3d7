// What a tool has lent the game over a WebSocket, which is its unsaved texts and its camera, goes
// when that closes. So a tool that crashes leaves a game as it found it.
#include "app/editor/editor.h"

#include "app/editor/state.h"
#include "app/engine.h"
#include "app/socket/socket.h"
#include "base/name.h"

static void forget(CirEditor *editor, uint32_t index)
{
    editor->loans.items[index] = editor->loans.items[--editor->loans.count];
}

bool cir_loans_note_text(CirContext *context, CirEditor *editor, CirName file, bool is_overridden)
{
    for (uint32_t i = editor->loans.count; i-- > 0;) {
        if (editor->loans.items[i].file == file) {
            forget(editor, i);
        }
    }

    const uint64_t lender = cir_socket_caller(context);
    if (!is_overridden || lender == 0) {
        return true;
    }

    CirLoan *loan = CIR_ARRAY_PUSH(context->heap, editor->loans);
    if (loan != NULL) {
        *loan = (CirLoan){file, lender};
    }
    return loan != NULL;
}

static bool take_back_camera(CirContext *context, CirEditor *editor)
{
    if (editor->camera_lender == 0 || cir_socket_is_connected(context, editor->camera_lender)) {
        return false;
    }

    editor->camera_lender = 0;
    editor->has_asked = false;
    return true;
}

static bool take_back_texts(CirContext *context, CirEditor *editor)
{
    const uint32_t count = editor->loans.count;
    for (uint32_t i = count; i-- > 0;) {
        const CirLoan loan = editor->loans.items[i];
        if (!cir_socket_is_connected(context, loan.lender) &&
            cir_assets_override(context->assets, cir_name_text(loan.file), NULL,
                                &(CirProblems){0})) {
            forget(editor, i);
        }
    }
    if (editor->loans.count == count) {
        return false;
    }

    cir_content_apply(context->engine, true);
    cir_staged_follow(context, &editor->shown);
    return true;
}

void cir_editor_end_loans(CirContext *context)
{
    CirEditor *editor = cir_editor_of(context);
    const bool had_camera = take_back_camera(context, editor);
    const bool had_texts = take_back_texts(context, editor);
    if (had_camera || had_texts) {
        context->engine->change_count++;
        context->engine->needs_drawing = true;
    }
}
