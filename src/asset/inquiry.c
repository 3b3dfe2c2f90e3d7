#include "asset/inquiry.h"

#include "asset/stock.h"
#include "base/name.h"
#include "base/text.h"

static void send_override(void *context, const CirOverride *each)
{
    const CirAssets *assets = context;
    cir_tether_send(assets->tether,
                    &(CirMessage){.kind = CIR_MESSAGE_OVERRIDE,
                                  .unit = cir_text_borrow(each->path),
                                  .text = cir_text_borrow(each->text ? each->text : ""),
                                  .is_missing = each->text == NULL});
}

void cir_inquiry_resend_overrides(CirAssets *assets)
{
    if (assets->inquiry.overrides != NULL) {
        cir_overrides_visit(assets->inquiry.overrides, send_override, assets);
    }
}

void cir_inquiry_resend_question(CirAssets *assets)
{
    const CirMessage refresh = {.kind = CIR_MESSAGE_REFRESH, .serial = assets->refresh_asked};
    const CirMessage *question = assets->inquiry.question;
    cir_tether_send(assets->tether, question != NULL ? question : &refresh);
}

// A unit may be compiled twice, if an earlier edit was still on its way. Its last word holds.
static void keep_notes(CirAssets *assets, const CirMessage *result)
{
    CirInquiry *inquiry = &assets->inquiry;
    const CirName unit = cir_name_hash(cir_text(&result->unit));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < inquiry->notes.count; i++) {
        if (inquiry->notes.items[i].unit != unit) {
            inquiry->notes.items[kept++] = inquiry->notes.items[i];
        }
    }
    inquiry->notes.count = kept;

    for (uint32_t i = 0; i < result->notes.count; i++) {
        CirUnitNote *note = CIR_ARRAY_PUSH(assets->heap, inquiry->notes);
        if (note == NULL) {
            assets->ran_out_of_memory = true;
            return;
        }
        *note = (CirUnitNote){unit, .error = cir_note_to_error(&CIR_ITEMS(result->notes)[i])};
    }
}

void cir_inquiry_listen(CirAssets *assets, const CirMessage *message)
{
    const CirInquiry *inquiry = &assets->inquiry;
    if (inquiry->question == NULL) {
        return;
    }

    if (message->kind == CIR_MESSAGE_RESULT) {
        keep_notes(assets, message);
    }
    if (message->kind != CIR_MESSAGE_DONE || message->serial != inquiry->question->serial) {
        return;
    }

    if (inquiry->answer != NULL) {
        cir_buffer_write_text(inquiry->answer, cir_text(&message->text));
    }

    // A file that was compiled only to be checked is not to be compiled again at each edit.
    const CirName checked = cir_name_hash(cir_text(&message->unit));
    if (checked != 0 && cir_map_find(&assets->units, checked) == NULL) {
        cir_tether_send(assets->tether,
                        &(CirMessage){.kind = CIR_MESSAGE_FORGET,
                                      .unit = cir_text_borrow(cir_text(&message->unit))});
    }
}

static void ask(CirAssets *assets, CirMessage question, CirBuffer *answer)
{
    CirInquiry *inquiry = &assets->inquiry;
    inquiry->notes.count = 0;
    if (assets->has_no_compiler) {
        return;
    }

    question.serial = ++assets->refresh_asked;
    inquiry->question = &question;
    inquiry->answer = answer;
    if (assets->has_started) {
        cir_tether_send(assets->tether, &question);
    }
    while (assets->refresh_done != assets->refresh_asked) {
        cir_stock_wait_for_loader(assets);
    }
    inquiry->question = NULL;
    inquiry->answer = NULL;
    cir_progress_clear(&assets->shows_progress);
}

// Each unit that includes a broken file has the same to say of it.
static CirProblems list_problems(CirAssets *assets)
{
    CirInquiry *inquiry = &assets->inquiry;
    CirMap seen = {.heap = assets->heap};
    inquiry->problems.count = 0;

    for (uint32_t i = 0; i < inquiry->notes.count; i++) {
        const CirError *error = &inquiry->notes.items[i].error;
        CirError *listed = cir_error_is_new(&seen, CIR_SAME_TEXT, error)
                               ? CIR_ARRAY_PUSH(assets->heap, inquiry->problems)
                               : NULL;
        if (listed != NULL) {
            *listed = *error;
        }
    }
    cir_map_free(&seen);
    return (CirProblems){inquiry->problems.items, inquiry->problems.count};
}

CirProblems cir_assets_check(CirAssets *assets, const char *path)
{
    cir_mutex_lock(&assets->mutex);
    ask(assets, (CirMessage){.kind = CIR_MESSAGE_CHECK, .unit = cir_text_borrow(path)}, NULL);
    const CirProblems problems = list_problems(assets);
    cir_mutex_unlock(&assets->mutex);
    return problems;
}

bool cir_assets_override(CirAssets *assets, const char *path, const char *text,
                         CirProblems *problems)
{
    CirInquiry *inquiry = &assets->inquiry;
    cir_mutex_lock(&assets->mutex);
    if (inquiry->overrides == NULL) {
        inquiry->overrides = cir_overrides_create(assets->heap);
    }

    // The lock is held until the question is open, so no result of the override is missed.
    const bool is_kept =
        inquiry->overrides != NULL && cir_overrides_set(inquiry->overrides, path, text);
    if (is_kept && assets->has_started) {
        send_override(assets, &(CirOverride){path, text});
    }
    if (is_kept) {
        ask(assets, (CirMessage){.kind = CIR_MESSAGE_CHECK, .unit = cir_text_borrow(path)}, NULL);
        *problems = list_problems(assets);
    }
    cir_mutex_unlock(&assets->mutex);
    return is_kept;
}

bool cir_assets_describe_sources(CirAssets *assets, CirBuffer *json)
{
    const size_t size = json->size;
    cir_mutex_lock(&assets->mutex);
    ask(assets, (CirMessage){.kind = CIR_MESSAGE_DESCRIBE}, json);
    cir_mutex_unlock(&assets->mutex);
    return json->size > size;
}

void cir_assets_load_without(CirAssets *assets, CirName name, const CirResourceType *const *types)
{
    cir_mutex_lock(&assets->mutex);
    assets->inquiry.trimmed = name;
    assets->inquiry.left_out = types;
    cir_mutex_unlock(&assets->mutex);
}

bool cir_inquiry_leaves_out(const CirAssets *assets, CirName name, const CirResourceType *type)
{
    const CirResourceType *const *each = assets->inquiry.left_out;
    for (; each != NULL && *each != NULL && name == assets->inquiry.trimmed; each++) {
        if (*each == type) {
            return true;
        }
    }
    return false;
}

const CirRegistry *cir_assets_registry(const CirAssets *assets)
{
    return assets->registry;
}
