// The modifiers that need no shader: clear, copy, mipmaps and swap.
#include "render/modifier.h"

// clear

typedef struct Clear {
    CirPlace place;
    CirName name;
    CirWordList outputs;
    CirLiteral value;
} Clear;

static const CirField clear_fields[] = {
    {CIR_FIELD(Clear, place, &cir_type_place)},
    {CIR_FIELD(Clear, name, &cir_type_name), .doc = "Times it apart from its layer."},
    {CIR_FIELD(Clear, outputs, &cir_type_word_list), .required = true, .doc = "What it clears."},
    {CIR_FIELD(Clear, value, &cir_type_literal),
     .doc = "Up to four numbers: a linear colour, or depth and stencil. Left out: zero, or the far "
            "plane. A buffer is always cleared to zero."},
};

static bool check_clear(const void *value, CirError *error)
{
    const CirLiteral *literal = &((const Clear *)value)->value;
    return literal->kind != CIR_LITERAL_WORD ||
           cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE,
                    "\"value\" must be a number or a list of numbers, not \"%s\"",
                    cir_name_text(literal->word));
}

static const CirType clear_type = {
    CIR_STRUCT("clear", Clear, clear_fields),
    .doc = "Fills resources with one value.",
    .check = check_clear,
};

static void declare_clear(CirGraphBuilder *builder, const void *modifier)
{
    const Clear *clear = modifier;
    const CirPassDesc desc = {
        .name = clear->name,
        .place = clear->place,
        .clear_value = clear->value.count == 0 ? NULL : &clear->value.numbers,
    };
    CirGraphPass *pass = cir_graph_add_transfer(builder, &desc);

    for (uint32_t i = 0; i < clear->outputs.count; i++) {
        cir_graph_use(builder, pass, CIR_GRAPH_CLEAR, &CIR_ITEMS(clear->outputs)[i], 0);
    }
}

const CirModifierType cir_clear_modifier = {&clear_type, declare_clear};

// copy

typedef struct Copy {
    CirPlace place;
    CirName name;
    CirWord input;
    CirWord output;
} Copy;

static const CirField copy_fields[] = {
    {CIR_FIELD(Copy, place, &cir_type_place)},
    {CIR_FIELD(Copy, name, &cir_type_name), .doc = "Times it apart from its layer."},
    {CIR_FIELD(Copy, input, &cir_type_word), .required = true, .doc = "What it reads."},
    {CIR_FIELD(Copy, output, &cir_type_word), .required = true, .doc = "What it replaces."},
};

static const CirType copy_type = {
    CIR_STRUCT("copy", Copy, copy_fields),
    .doc = "Copies a buffer, or one mip level of an image, scaling it and converting its colours.",
};

static void declare_copy(CirGraphBuilder *builder, const void *modifier)
{
    const Copy *copy = modifier;
    CirGraphPass *pass = cir_graph_add_transfer(builder, &(CirPassDesc){copy->name, copy->place});
    cir_graph_use(builder, pass, CIR_GRAPH_COPY_SOURCE, &copy->input, 0);
    cir_graph_use(builder, pass, CIR_GRAPH_COPY_TARGET, &copy->output, 0);
}

const CirModifierType cir_copy_modifier = {&copy_type, declare_copy};

// mipmaps

typedef struct Mipmaps {
    CirPlace place;
    CirName name;
    CirWord target;
} Mipmaps;

static const CirField mipmaps_fields[] = {
    {CIR_FIELD(Mipmaps, place, &cir_type_place)},
    {CIR_FIELD(Mipmaps, name, &cir_type_name), .doc = "Times it apart from its layer."},
    {CIR_FIELD(Mipmaps, target, &cir_type_word), .required = true,
     .doc = "An image with `mips`. With `\"name:2\"` it starts from that level."},
};

static const CirType mipmaps_type = {
    CIR_STRUCT("mipmaps", Mipmaps, mipmaps_fields),
    .doc = "Fills each smaller mip level with the average of the one above it.",
};

static void declare_mipmaps(CirGraphBuilder *builder, const void *modifier)
{
    const Mipmaps *own = modifier;
    CirGraphPass *pass = cir_graph_add_transfer(builder, &(CirPassDesc){own->name, own->place});
    cir_graph_use(builder, pass, CIR_GRAPH_MIPMAPS, &own->target, 0);
}

const CirModifierType cir_mipmaps_modifier = {&mipmaps_type, declare_mipmaps};

// swap

typedef struct Swap {
    CirPlace place;
    CirName name;
    CirWordList resources;
} Swap;

static const CirField swap_fields[] = {
    {CIR_FIELD(Swap, place, &cir_type_place)},
    {CIR_FIELD(Swap, name, &cir_type_name), .doc = "For edits to find it by."},
    {CIR_FIELD(Swap, resources, &cir_type_word_list), .required = true,
     .doc = "Two that last between frames, and differ only in name."},
};

static bool check_swap(const void *value, CirError *error)
{
    const uint32_t count = ((const Swap *)value)->resources.count;
    return count == 2 || cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                                  "a swap needs two \"resources\", not %u", count);
}

static const CirType swap_type = {
    CIR_STRUCT("swap", Swap, swap_fields),
    .doc = "Exchanges what two resources hold, without copying: for a history.",
    .check = check_swap,
};

static void declare_swap(CirGraphBuilder *builder, const void *modifier)
{
    const Swap *swap = modifier;
    CirGraphPass *pass = cir_graph_add_transfer(builder, &(CirPassDesc){swap->name, swap->place});
    for (uint32_t i = 0; i < swap->resources.count; i++) {
        cir_graph_use(builder, pass, CIR_GRAPH_SWAP, &CIR_ITEMS(swap->resources)[i], 0);
    }
}

const CirModifierType cir_swap_modifier = {&swap_type, declare_swap};
