#include "asset/unpacker.h"

#include <string.h>

#include "asset/bundle.h"
#include "asset/message_stream.h"
#include "asset/resource_name.h"
#include "base/name.h"
#include "base/text.h"

struct CirUnpacker {
    CirHeap *heap;
    CirBundle bundle;
    CirName languages;
    CirMap wanted; // From each unit that is in use to the entry that it was given, or NULL.

    size_t taken; // The bytes of the questions that have been dealt with.
    CirBuffer question;

    // While a REFRESH is being answered.
    bool is_refreshing;
    uint32_t refresh_serial;
    uint32_t next_slot;

    CirMessage answer;
    CirBuffer blocks;
    CirError error;
    CirNote note;
};

CirUnpacker *cir_unpacker_create(CirHeap *heap, const CirRoots *roots, CirError *error)
{
    CirUnpacker *unpacker = cir_heap_allocate(heap, sizeof *unpacker);
    if (unpacker == NULL) {
        (void)cir_fail_memory(error);
        return NULL;
    }

    *unpacker = (CirUnpacker){heap, .wanted = {heap}, .question = {heap}, .blocks = {heap}};
    if (!cir_bundle_mount(&unpacker->bundle, heap, roots, error)) {
        cir_unpacker_destroy(unpacker);
        return NULL;
    }
    return unpacker;
}

void cir_unpacker_destroy(CirUnpacker *unpacker)
{
    if (unpacker != NULL) {
        cir_bundle_close(&unpacker->bundle);
        cir_map_free(&unpacker->wanted);
        cir_buffer_free(&unpacker->question);
        cir_buffer_free(&unpacker->blocks);
        cir_heap_free(unpacker->heap, unpacker);
    }
}

static bool is_native_code(CirName unit)
{
    return strcmp(cir_resource_name_options(cir_name_text(unit)).text, "native") == 0;
}

static CirBundleItem find(const CirUnpacker *unpacker, CirName unit)
{
    // What lies over a bundle may be anybody's, so it brings no native code.
    const CirBundle *bundle = &unpacker->bundle;
    const uint32_t count = is_native_code(unit) ? bundle->own_count : bundle->packs.count;

    const char *codes = cir_name_text(unpacker->languages);
    for (size_t length = 0; *codes != '\0'; codes += length + strspn(codes + length, " ")) {
        length = strcspn(codes, " ");
        const CirName code = cir_name_hash(cir_path_format("%.*s", (int)length, codes).text);
        const CirBundleItem variant = cir_bundle_find(bundle, count, unit, code);
        if (variant.entry != NULL) {
            return variant;
        }
    }
    return cir_bundle_find(bundle, count, unit, 0);
}

static void add_note(CirUnpacker *unpacker)
{
    const CirError *error = &unpacker->error;
    unpacker->note = (CirNote){cir_text_borrow(error->path), cir_text_borrow(error->message),
                               .code = error->code};
    CIR_SET_ITEMS(unpacker->answer.notes, &unpacker->note, 1);
}

static void explain_missing(CirUnpacker *unpacker, const char *unit)
{
    cir_error_set(
        &unpacker->error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(cir_resource_name_path(unit).text),
        "the game was packed without \"%s\"; add that to `include` in " CIR_PROJECT_FILE, unit);
    add_note(unpacker);
}

static const CirMessage *give_result(CirUnpacker *unpacker, CirName unit, CirBundleItem item)
{
    // Forced from the start: a second reading would give the same bytes.
    CirMessage *answer = &unpacker->answer;
    *answer = (CirMessage){.kind = CIR_MESSAGE_RESULT,
                           .unit = cir_text_borrow(cir_name_text(unit)),
                           .key = item.entry == NULL ? unit : item.entry->key,
                           .is_forced = true,
                           .is_missing = item.entry == NULL};

    // A script that has no native code runs on the interpreter.
    if (item.entry == NULL && !is_native_code(unit)) {
        explain_missing(unpacker, cir_name_text(unit));
    } else if (item.entry == NULL) {
        return answer;
    } else if (cir_pack_file_read(item.pack, item.entry, &unpacker->blocks, &unpacker->error)) {
        CIR_SET_ITEMS(answer->block, unpacker->blocks.bytes, item.entry->size);
    } else {
        add_note(unpacker);
    }
    return answer;
}

// Only a change of language changes what a unit is.
static const CirMessage *go_on_refreshing(CirUnpacker *unpacker)
{
    while (unpacker->next_slot < unpacker->wanted.capacity) {
        CirMapSlot *slot = &unpacker->wanted.slots[unpacker->next_slot++];
        const CirBundleItem item = slot->key == 0 ? (CirBundleItem){0} : find(unpacker, slot->key);
        if (slot->key != 0 && item.entry != slot->value.pointer) {
            slot->value.pointer = (void *)item.entry;
            return give_result(unpacker, slot->key, item);
        }
    }

    unpacker->is_refreshing = false;
    unpacker->answer = (CirMessage){.kind = CIR_MESSAGE_DONE, .serial = unpacker->refresh_serial};
    return &unpacker->answer;
}

static const CirMessage *answer_request(CirUnpacker *unpacker, CirName unit)
{
    // With no memory to note it, it only misses a change of language.
    const CirBundleItem item = find(unpacker, unit);
    (void)cir_map_put(&unpacker->wanted, unit, (CirMapValue){.pointer = (void *)item.entry});
    return give_result(unpacker, unit, item);
}

// NULL for one that has no answer.
static const CirMessage *obey(CirUnpacker *unpacker, const CirMessage *question)
{
    const CirName unit = cir_name_hash(cir_text(&question->unit));

    switch (question->kind) {
    case CIR_MESSAGE_REQUEST:
        return answer_request(unpacker, unit);
    case CIR_MESSAGE_FORGET:
        cir_map_remove(&unpacker->wanted, unit);
        return NULL;
    case CIR_MESSAGE_LANGUAGES:
        unpacker->languages = cir_name(cir_text(&question->text));
        return NULL;
    case CIR_MESSAGE_OVERRIDE:
        return NULL;
    default:
        // The other questions are about sources. They end as a refresh does, with nothing to say.
        unpacker->is_refreshing = true;
        unpacker->refresh_serial = question->serial;
        unpacker->next_slot = 0;
        return go_on_refreshing(unpacker);
    }
}

const CirMessage *cir_unpacker_answer(CirUnpacker *unpacker, CirBuffer *questions)
{
    const CirMessage *answer = unpacker->is_refreshing ? go_on_refreshing(unpacker) : NULL;

    while (answer == NULL && unpacker->taken < questions->size) {
        CirMessageFrame frame;
        const uint8_t *bytes = questions->bytes + unpacker->taken;
        memcpy(&frame, bytes, sizeof frame);
        unpacker->taken += sizeof frame + frame.size;

        const CirMessage *question =
            cir_message_copy_in(bytes, sizeof frame + frame.size, &unpacker->question);
        if (question == NULL) {
            questions->failed = true;
            return NULL;
        }
        answer = obey(unpacker, question);
    }

    if (answer == NULL) {
        unpacker->taken = 0;
        cir_buffer_clear(questions);
        cir_buffer_free(&unpacker->blocks);
    }
    return answer;
}
