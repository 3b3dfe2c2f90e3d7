#include "render/modifier.h"

typedef struct Branch {
    CirWord setting;
    CirModifierList when_true;
    CirModifierList when_false;
} Branch;

static const CirField fields[] = {
    {CIR_FIELD_NAMED("if", Branch, setting, &cir_type_word), .required = true,
     .doc = "A setting that is true or false."},
    {CIR_FIELD_NAMED("then", Branch, when_true, &cir_type_modifier_list),
     .doc = "The modifiers to run while it is true."},
    {CIR_FIELD_NAMED("else", Branch, when_false, &cir_type_modifier_list),
     .doc = "The modifiers to run while it is false."},
};

static const CirType type = {
    CIR_STRUCT("branch", Branch, fields),
    .doc = "Chooses between two lists of modifiers each frame. Both are built at load.",
};

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const Branch *branch = modifier;
    cir_graph_add_branch(builder, &branch->setting, &branch->when_true, &branch->when_false);
}

const CirModifierType cir_branch_modifier = {&type, declare};
