// The compiler has made each `else` into branches of its own: see compile/render/expand.c.
#include "render/modifier.h"

typedef struct Branch {
    CirConditionList conditions;
    CirModifierList modifiers;
} Branch;

static const CirField fields[] = {
    {CIR_FIELD_NAMED("if", Branch, conditions, &cir_type_conditions), .required = true,
     .doc = "A condition, or a list of them that must all hold."},
    {CIR_FIELD_NAMED("then", Branch, modifiers, &cir_type_modifier_list),
     .doc = "The modifiers to run while it holds. Those under `else` run while it does not."},
};

static const CirType type = {
    CIR_STRUCT("branch", Branch, fields),
    .doc = "Chooses between two lists of modifiers in each view. Both are built at load.",
};

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const Branch *branch = modifier;
    cir_graph_add_branch(builder, &branch->conditions, &branch->modifiers);
}

const CirModifierType cir_branch_modifier = {&type, declare};
