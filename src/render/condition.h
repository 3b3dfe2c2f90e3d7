// render/condition.h: what a render_config's `if` holds: `bloom`, `!scene.sun_count`, `msaa > 1`.
#pragma once

#include "cirrate/schema.h"

// The other three are these, negated.
typedef enum CirRelation {
    CIR_RELATION_EQUAL,
    CIR_RELATION_LESS,
    CIR_RELATION_GREATER,
} CirRelation;

// A word alone is "not equal to 0".
typedef struct CirCondition {
    CirWord word;
    CirRelation relation;
    float number;
    CirName choice; // In place of the number.
    bool is_negated;
} CirCondition;

// All must hold.
typedef CIR_LIST(CirCondition) CirConditionList;

extern const CirType cir_type_conditions;

static inline bool cir_relation_holds(CirRelation relation, float left, float right)
{
    if (relation == CIR_RELATION_EQUAL) {
        return left == right;
    }
    return relation == CIR_RELATION_LESS ? left < right : left > right;
}
