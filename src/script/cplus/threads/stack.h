// script/cplus/threads/stack.h: moves a thread between the machine's stack and its words.
//
// A waiting thread keeps only the locals of its sites, so it is small, and nothing in it depends on
// how its script was compiled.
#pragma once

#include "script/cplus/threads/version.h"

// The site at which a paused frame stands.
static inline uint32_t cir_cplus_site_index(const CirCplusVersion *version,
                                            const CirCplusFrame *frame)
{
    const CirCplusInstruction *instructions = CIR_ITEMS(version->code.program->instructions);
    return version->first_sites[frame->function] + instructions[frame->instruction].d.bits;
}

// Whether a run has paused just where its words were last packed, as a loop around a yield does.
static inline bool cir_cplus_stands_as_before(const CirCplusVersion *version,
                                              const CirCplusRun *run, const CirCplusWords *thread)
{
    bool is_same = run->frame_count == thread->frame_count;
    for (uint32_t i = 0; is_same && i < run->frame_count; i++) {
        is_same = run->frames[i].instruction == version->layouts[thread->items[i].bits].instruction;
    }
    return is_same;
}

// How many words a paused run packs into.
static inline uint64_t cir_cplus_count_words(const CirCplusVersion *version, const CirCplusRun *run)
{
    uint64_t count = run->frame_count;
    for (uint32_t i = 0; i < run->frame_count; i++) {
        count += version->layouts[cir_cplus_site_index(version, &run->frames[i])].word_count;
    }
    return count;
}

// How many slots of stack a waiting thread needs.
static inline uint32_t cir_cplus_count_slots(const CirCplusVersion *version,
                                             const CirCplusWords *thread)
{
    uint64_t base = 0;
    uint64_t count = 0;
    for (uint32_t i = 0; i < thread->frame_count; i++) {
        const CirCplusLayout *layout = &version->layouts[thread->items[i].bits];
        count = CIR_MAX(count, base + layout->frame_slots);
        base += layout->window;
    }
    return (uint32_t)CIR_MIN(count, INT32_MAX);
}

// Each uses only the run's `stack`, `frames` and `frame_count`. There must be room, and the words'
// sites must be the run's.
void cir_cplus_pack(const CirCplusVersion *version, const CirCplusBinding *binding,
                    const CirCplusRun *run, const CirCplusWords *thread);
void cir_cplus_unpack(const CirCplusVersion *version, const CirCplusWords *thread,
                      CirCplusRun *run);
