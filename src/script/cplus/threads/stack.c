#include "script/cplus/threads/stack.h"

#include "script/cplus/binding/calls.h"
#include "script/cplus/threads/values.h"

#include <string.h>

// Beyond any stack, so using it is a fault.
#define NO_ADDRESS (CIR_CPLUS_GLOBAL_ADDRESS - 1)

// Most frames hold a few values, which two moves that overlap copy sooner than a call would.
static inline void copy_slots(CirCplusSlot *to, const CirCplusSlot *from, uint32_t count)
{
    if (count == 1) {
        to[0] = from[0];
    } else if (count < 4) {
        memcpy(to, from, 2 * sizeof *to);
        to[count - 1] = from[count - 1];
    } else if (count <= 8) {
        memcpy(to, from, 4 * sizeof *to);
        memcpy(&to[count - 4], &from[count - 4], 4 * sizeof *to);
    } else {
        memcpy(to, from, count * sizeof *to);
    }
}

// Fills in the item and the part, if the slot is within the variable.
static bool locate(uint32_t slot, uint32_t first_slot, CirCplusType type,
                   CirCplusReference *reference)
{
    if (slot < first_slot || slot - first_slot >= cir_cplus_type_slots(type)) {
        return false;
    }

    const uint32_t item_slots = cir_cplus_kind_slots(type.kind);
    reference->item = (slot - first_slot) / item_slots;
    reference->part = (slot - first_slot) % item_slots;
    return true;
}

static CirCplusReference refer_to_global(const CirCplusProgram *program, uint32_t slot)
{
    for (uint32_t i = 0; i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        CirCplusReference reference = {CIR_CPLUS_OWNER_GLOBALS, i, 0, 0};
        if (locate(slot, global->slot, global->type, &reference)) {
            return reference;
        }
    }
    return (CirCplusReference){0};
}

// The innermost frame, up to `last`, that starts at or below an address.
static uint32_t find_frame(const CirCplusRun *run, uint32_t last, uint32_t address)
{
    uint32_t first = 0;
    while (first < last) {
        const uint32_t middle = last - (last - first) / 2;
        if (run->frames[middle].base <= address) {
            first = middle;
        } else {
            last = middle - 1;
        }
    }
    return first;
}

static CirCplusReference refer_to_local(const CirCplusVersion *version, const CirCplusRun *run,
                                        uint32_t holder, uint32_t address)
{
    const uint32_t frame = find_frame(run, holder, address);
    const uint32_t site = cir_cplus_site_index(version, &run->frames[frame]);
    for (uint32_t i = 0; i < version->shape.sites[site].locals.count; i++) {
        const CirCplusLocal *local = version->layouts[site].locals[i];
        CirCplusReference reference = {CIR_CPLUS_OWNER_FRAMES + frame, i, 0, 0};
        if (locate(address - run->frames[frame].base, local->slot, local->type, &reference)) {
            return reference;
        }
    }
    return (CirCplusReference){0};
}

__attribute__((noinline)) static void pack_references(const CirCplusVersion *version,
                                                      const CirCplusRun *run,
                                                      const CirCplusWords *thread, uint32_t frame,
                                                      CirCplusSlot *words)
{
    const uint32_t site = thread->items[frame].bits;
    const CirCplusVariables *locals = &version->shape.sites[site].locals;
    for (uint32_t i = 0; i < locals->count; i++) {
        const CirCplusVariable *local = &locals->items[i];
        if (!local->type.is_reference) {
            continue;
        }

        const uint32_t slot = run->frames[frame].base + version->layouts[site].locals[i]->slot;
        const uint32_t address = run->stack[slot].bits;
        CirCplusReference reference =
            address & CIR_CPLUS_GLOBAL_ADDRESS
                ? refer_to_global(version->code.program, address & ~CIR_CPLUS_GLOBAL_ADDRESS)
                : refer_to_local(version, run, frame, address);

        const CirCplusVariable *referent =
            cir_cplus_referent(&version->shape, thread, frame, reference);
        if (!cir_cplus_may_refer(local->type, referent, reference)) {
            reference = (CirCplusReference){0};
        }
        memcpy(&words[local->offset], &reference, sizeof reference);
    }
}

__attribute__((noinline)) static void make_handles_stale(const CirCplusBinding *binding,
                                                         const CirCplusVariables *locals,
                                                         CirCplusSlot *words)
{
    for (uint32_t i = 0; i < locals->count; i++) {
        const CirCplusType type = locals->items[i].type;
        if (type.is_reference || !cir_cplus_is_passing(binding, type)) {
            continue;
        }

        CirCplusSlot *handle = &words[locals->items[i].offset];
        for (uint64_t k = 0; k < cir_cplus_type_items(type); k++) {
            if (handle[1].bits != 0) {
                cir_cplus_stale_handle(handle);
            }
            handle += CIR_CPLUS_HANDLE_SLOTS;
        }
    }
}

void cir_cplus_pack(const CirCplusVersion *version, const CirCplusBinding *binding,
                    const CirCplusRun *run, const CirCplusWords *thread)
{
    CirCplusSlot *words = &thread->items[run->frame_count];
    for (uint32_t frame = 0; frame < run->frame_count; frame++) {
        const uint32_t site = thread->items[frame].bits;
        const CirCplusLayout *layout = &version->layouts[site];
        const CirCplusSlot *slots = &run->stack[run->frames[frame].base];

        for (uint32_t i = 0; i < layout->copy_count; i++) {
            const CirCplusCopy copy = layout->copies[i];
            copy_slots(&words[copy.offset], &slots[copy.slot], copy.count);
        }
        if (layout->has_references) {
            pack_references(version, run, thread, frame, words);
        }
        if (layout->has_passing_handles) {
            make_handles_stale(binding, &version->shape.sites[site].locals, words);
        }
        words += layout->word_count;
    }
}

static uint32_t address_of(const CirCplusVersion *version, const CirCplusWords *thread,
                           const CirCplusRun *run, CirCplusReference reference)
{
    if (reference.owner == CIR_CPLUS_OWNER_NOBODY) {
        return NO_ADDRESS;
    }

    if (reference.owner == CIR_CPLUS_OWNER_GLOBALS) {
        const CirCplusGlobal *global =
            &CIR_ITEMS(version->code.program->globals)[reference.variable];
        const uint32_t item = reference.item * cir_cplus_kind_slots(global->type.kind);
        return CIR_CPLUS_GLOBAL_ADDRESS | (global->slot + item + reference.part);
    }

    const uint32_t frame = reference.owner - CIR_CPLUS_OWNER_FRAMES;
    const CirCplusLocal *local =
        version->layouts[thread->items[frame].bits].locals[reference.variable];
    const uint32_t item = reference.item * cir_cplus_kind_slots(local->type.kind);
    return run->frames[frame].base + local->slot + item + reference.part;
}

__attribute__((noinline)) static void unpack_references(const CirCplusVersion *version,
                                                        const CirCplusWords *thread,
                                                        const CirCplusSlot *words, uint32_t frame,
                                                        CirCplusRun *run)
{
    const uint32_t site = thread->items[frame].bits;
    const CirCplusVariables *locals = &version->shape.sites[site].locals;
    for (uint32_t i = 0; i < locals->count; i++) {
        if (locals->items[i].type.is_reference) {
            CirCplusReference reference;
            memcpy(&reference, &words[locals->items[i].offset], sizeof reference);
            const uint32_t slot = run->frames[frame].base + version->layouts[site].locals[i]->slot;
            run->stack[slot].bits = address_of(version, thread, run, reference);
        }
    }
}

void cir_cplus_unpack(const CirCplusVersion *version, const CirCplusWords *thread, CirCplusRun *run)
{
    const CirCplusSlot *words = &thread->items[thread->frame_count];
    uint32_t base = 0;
    run->frame_count = thread->frame_count;
    for (uint32_t frame = 0; frame < thread->frame_count; frame++) {
        const CirCplusLayout *layout = &version->layouts[thread->items[frame].bits];
        run->frames[frame] = (CirCplusFrame){layout->function, layout->instruction, base};

        for (uint32_t i = 0; i < layout->copy_count; i++) {
            const CirCplusCopy copy = layout->copies[i];
            copy_slots(&run->stack[base + copy.slot], &words[copy.offset], copy.count);
        }
        if (layout->has_references) {
            unpack_references(version, thread, words, frame, run);
        }
        words += layout->word_count;
        base += layout->window;
    }
}
