#include "compile/shader/spirv.h"

#include <spirv-tools/libspirv.h>
#include <string.h>

enum {
    ID_BOUND_WORD = 3,
    HEADER_WORDS = 5,
    ENTRY_POINT_FIRST_VARIABLE = 5, // After its model, its id and the two words of "main".
};

typedef struct UseScan {
    bool *is_used;
    bool has_reached_functions; // They come last.
} UseScan;

static spv_result_t note_uses(void *context, const spv_parsed_instruction_t *instruction)
{
    UseScan *scan = context;
    scan->has_reached_functions |= instruction->opcode == SpvOpFunction;

    for (uint32_t i = 0; scan->has_reached_functions && i < instruction->num_operands; i++) {
        const spv_parsed_operand_t *operand = &instruction->operands[i];
        if (operand->type == SPV_OPERAND_TYPE_ID) {
            scan->is_used[instruction->words[operand->offset]] = true;
        }
    }
    return SPV_SUCCESS;
}

// Fills the error from what SPIRV-Tools said, and frees that.
static bool conclude(spv_result_t result, spv_diagnostic diagnostic, CirError *error)
{
    if (result != SPV_SUCCESS) {
        const char *text = diagnostic == NULL ? "" : diagnostic->error;
        cir_error_set(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                      "Vulkan does not allow this program: %.*s", (int)strcspn(text, "\n"), text);
    }
    spvDiagnosticDestroy(diagnostic);
    return result == SPV_SUCCESS;
}

bool cir_spirv_open(CirSpirv *spirv, CirArena *arena, const void *code, size_t size,
                    CirError *error)
{
    *spirv = (CirSpirv){cir_arena_copy(arena, code, size), (uint32_t)(size / sizeof(uint32_t))};
    if (spirv->words != NULL) {
        spirv->is_used = CIR_ARENA_NEW(arena, bool, spirv->words[ID_BOUND_WORD]);
    }
    if (spirv->is_used == NULL) {
        return cir_fail_memory(error);
    }

    UseScan scan = {.is_used = spirv->is_used};
    spv_diagnostic diagnostic = NULL;
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    const spv_result_t result = spvBinaryParse(context, &scan, spirv->words, spirv->word_count,
                                               NULL, note_uses, &diagnostic);
    spvContextDestroy(context);
    return conclude(result, diagnostic, error);
}

static SpvOp opcode_at(const CirSpirv *spirv, uint32_t at)
{
    return (SpvOp)(spirv->words[at] & SpvOpCodeMask);
}

static uint32_t length_at(const CirSpirv *spirv, uint32_t at)
{
    return spirv->words[at] >> SpvWordCountShift;
}

static void remove_words(CirSpirv *spirv, uint32_t at, uint32_t count)
{
    spirv->word_count -= count;
    memmove(spirv->words + at, spirv->words + at + count,
            (spirv->word_count - at) * sizeof(uint32_t));
}

// Where the instruction starts, or 0.
static uint32_t find_decoration(const CirSpirv *spirv, uint32_t id, SpvDecoration decoration)
{
    for (uint32_t at = HEADER_WORDS; at < spirv->word_count; at += length_at(spirv, at)) {
        if (opcode_at(spirv, at) == SpvOpDecorate && spirv->words[at + 1] == id &&
            spirv->words[at + 2] == (uint32_t)decoration) {
            return at;
        }
    }
    return 0;
}

uint32_t *cir_spirv_decoration(const CirSpirv *spirv, uint32_t id, SpvDecoration decoration)
{
    const uint32_t at = find_decoration(spirv, id, decoration);
    return at == 0 ? NULL : &spirv->words[at + 3];
}

uint32_t cir_spirv_member_offset_word(const CirSpirv *spirv, uint32_t block, uint32_t member)
{
    for (uint32_t at = HEADER_WORDS; at < spirv->word_count; at += length_at(spirv, at)) {
        const uint32_t *words = &spirv->words[at];
        if (opcode_at(spirv, at) == SpvOpMemberDecorate && words[1] == block &&
            words[2] == member && words[3] == SpvDecorationOffset) {
            return at + 4;
        }
    }
    return 0;
}

void cir_spirv_remove_decoration(CirSpirv *spirv, uint32_t id, SpvDecoration decoration)
{
    const uint32_t at = find_decoration(spirv, id, decoration);
    if (at != 0) {
        remove_words(spirv, at, length_at(spirv, at));
    }
}

static void remove_from_entry_point(CirSpirv *spirv, uint32_t at, uint32_t id)
{
    for (uint32_t i = ENTRY_POINT_FIRST_VARIABLE; i < length_at(spirv, at); i++) {
        if (spirv->words[at + i] == id) {
            remove_words(spirv, at + i, 1);
            spirv->words[at] -= 1u << SpvWordCountShift;
            return;
        }
    }
}

void cir_spirv_remove_variable(CirSpirv *spirv, uint32_t id)
{
    uint32_t at = HEADER_WORDS;
    while (at < spirv->word_count && opcode_at(spirv, at) != SpvOpFunction) {
        const SpvOp opcode = opcode_at(spirv, at);
        if (opcode == SpvOpEntryPoint) {
            remove_from_entry_point(spirv, at, id);
        }

        const bool describes_it =
            ((opcode == SpvOpName || opcode == SpvOpDecorate) && spirv->words[at + 1] == id) ||
            (opcode == SpvOpVariable && spirv->words[at + 2] == id);
        if (describes_it) {
            remove_words(spirv, at, length_at(spirv, at));
        } else {
            at += length_at(spirv, at);
        }
    }
}

bool cir_spirv_validate(const CirSpirv *spirv, CirError *error)
{
    spv_diagnostic diagnostic = NULL;
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    const spv_result_t result =
        spvValidateBinary(context, spirv->words, spirv->word_count, &diagnostic);
    spvContextDestroy(context);
    return conclude(result, diagnostic, error);
}
