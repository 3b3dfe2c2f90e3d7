#include "compile/cplus/generate/generator.h"

static void begin(CirCplusGenerator *generator, const CirCplusDefinition *definition)
{
    cir_arena_reset(&generator->scratch);
    generator->definition = definition;
    generator->code.count = 0;
    generator->labels.count = 0;
    generator->locals.count = 0;
    generator->sites.count = 0;
    generator->setting = (CirCplusSetting){.place = definition->place};
    generator->top = 0;

    // An outermost call leaves its result at the start of its frame.
    generator->frame_slots = cir_cplus_kind_slots(definition->result.kind);
}

static void resolve_labels(const CirCplusGenerator *generator, CirCplusDraft draft)
{
    for (uint32_t i = 0; i < draft.count; i++) {
        CirCplusInstruction *instruction = &draft.items[i].instruction;
        if (cir_cplus_is_jump(instruction)) {
            instruction->a.bits = generator->labels.items[instruction->a.bits];
        }
    }
}

static void optimise(CirCplusGenerator *generator, CirCplusDraft draft)
{
    cir_cplus_thread_jumps(draft);
    if (cir_cplus_had_memory(generator, cir_cplus_remove_dead_code(draft, &generator->scratch))) {
        cir_cplus_fuse(draft, generator->rules);
    }
}

// For each index in the draft, and for its end: how many instructions are left before that.
static const uint32_t *number_survivors(CirCplusGenerator *generator, CirCplusDraft draft)
{
    uint32_t *numbers =
        cir_arena_push_uncleared(&generator->scratch, (draft.count + 1) * sizeof *numbers);
    if (!cir_cplus_had_memory(generator, numbers != NULL)) {
        return NULL;
    }

    numbers[0] = 0;
    for (uint32_t i = 0; i < draft.count; i++) {
        numbers[i + 1] = numbers[i] + !draft.items[i].is_removed;
    }
    return numbers;
}

// Adds what is left to the program.
static void publish_code(CirCplusGenerator *generator, CirCplusDraft draft, const uint32_t *numbers)
{
    for (uint32_t i = 0; i < draft.count; i++) {
        if (draft.items[i].is_removed) {
            continue;
        }

        CirCplusInstruction instruction = draft.items[i].instruction;
        if (cir_cplus_is_jump(&instruction)) {
            instruction.a.bits = numbers[instruction.a.bits] - numbers[i];
        }
        if (cir_cplus_is_site(&instruction)) {
            generator->sites.items[instruction.d.bits].instruction = numbers[i];
        }

        (void)CIR_CPLUS_APPEND(generator, generator->instructions, instruction);
        (void)CIR_CPLUS_APPEND(generator, generator->places, draft.items[i].place);
    }
}

static void publish(CirCplusGenerator *generator, CirCplusDraft draft, CirCplusFunction *function)
{
    const uint32_t *numbers = number_survivors(generator, draft);
    if (numbers == NULL) {
        return;
    }

    function->code = (CirCplusRange){generator->instructions.count, numbers[draft.count]};
    function->frame_slots = generator->frame_slots;
    publish_code(generator, draft, numbers);

    for (uint32_t i = 0; i < generator->locals.count; i++) {
        CirCplusLocal *local = &generator->locals.items[i];
        local->begin = numbers[local->begin];
        local->end = numbers[local->end];
    }
    CIR_CPLUS_KEEP(generator, function->locals, generator->locals);
    CIR_CPLUS_KEEP(generator, function->sites, generator->sites);
}

void cir_cplus_generate_function(CirCplusGenerator *generator, const CirCplusDefinition *definition,
                                 CirCplusFunction *function)
{
    *function = (CirCplusFunction){
        .name = cir_name(definition->name),
        .result = definition->result,
        .place = definition->place,
        .is_thread = definition->is_thread,
        .is_event = definition->is_event,
    };

    begin(generator, definition);
    cir_cplus_lay_out_frame(generator, function);
    cir_cplus_emit_body(generator);
    cir_cplus_close_locals(generator, (CirCplusFrameMark){0});
    if (generator->has_failed) {
        return;
    }

    const CirCplusDraft draft = {generator->code.items, generator->code.count};
    resolve_labels(generator, draft);
    if (!generator->is_plain) {
        optimise(generator, draft);
    }
    publish(generator, draft, function);
}
