#include "compile/cplus/optimise/rules.h"

#include "script/cplus/reciprocal.h"

static bool negate_int(CirCplusRuleMatch *match)
{
    match->fused.c.bits = 0U - match->fused.c.bits;
    return true;
}

// IEEE 754 defines `x - y` as `x + -y`.
static bool negate_float(CirCplusRuleMatch *match)
{
    match->fused.c.number = -match->fused.c.number;
    return true;
}

static bool invert(CirCplusRuleMatch *match)
{
    if (match->fused.c.integer <= 1) {
        return false;
    }

    match->fused.d.bits = cir_cplus_reciprocal(match->fused.c.bits);
    return true;
}

static bool shift_to_factor(CirCplusRuleMatch *match)
{
    match->fused.c.bits = 1U << (match->fused.c.bits & 31U);
    return true;
}

// `x <= 4` is `x < 5`.
static bool raise_bound(CirCplusRuleMatch *match)
{
    return match->fused.c.bits++ != (uint32_t)INT32_MAX;
}

static bool lower_bound(CirCplusRuleMatch *match)
{
    return match->fused.c.bits-- != (uint32_t)INT32_MIN;
}

static bool tests_truth(CirCplusRuleMatch *match)
{
    return match->second->c.integer == 0;
}

// `i += step`, and then a test of `i`.
static bool tests_counter(CirCplusRuleMatch *match)
{
    const uint32_t counter = match->first->a.bits;
    return match->first->b.bits == counter && match->second->b.bits == counter;
}

// `i = 0`, and then a jump that `i` cannot take.
static bool is_never_taken(CirCplusRuleMatch *match)
{
    const int32_t value = match->first->b.integer;
    const int32_t bound = match->second->c.integer;
    const bool is_taken =
        match->second->operation == CIR_OP_IF_LESS_INT_VALUE ? value < bound : value > bound;
    return match->second->b.bits == match->first->a.bits && !is_taken;
}

// clang-format off
#define A1 CIR_RULE_FIRST_A
#define B1 CIR_RULE_FIRST_B
#define C1 CIR_RULE_FIRST_C
#define D1 CIR_RULE_FIRST_D
#define A2 CIR_RULE_SECOND_A
#define B2 CIR_RULE_SECOND_B
#define C2 CIR_RULE_SECOND_C
#define D2 CIR_RULE_SECOND_D

#define RULE(first, second, link, fused, ...)                                                      \
    {CIR_OP_##first, CIR_OP_##second, link, CIR_OP_##fused, __VA_ARGS__}
#define LOOP_RULE(step, test, fused)                                                               \
    RULE(step, test, CIR_RULE_NONE, fused, {A2, A1, C1, C2}, tests_counter)

const CirCplusRule cir_cplus_rules[] = {
    // A constant becomes an operand.
    RULE(SET_INT,   ADD_INT,           C2, ADD_INT_VALUE,        {A2, B2, B1}),
    RULE(SET_INT,   ADD_INT,           B2, ADD_INT_VALUE,        {A2, C2, B1}),
    RULE(SET_INT,   SUBTRACT_INT,      C2, ADD_INT_VALUE,        {A2, B2, B1}, negate_int),
    RULE(SET_INT,   MULTIPLY_INT,      C2, MULTIPLY_INT_VALUE,   {A2, B2, B1}),
    RULE(SET_INT,   MULTIPLY_INT,      B2, MULTIPLY_INT_VALUE,   {A2, C2, B1}),
    RULE(SET_INT,   SHIFT_LEFT_INT,    C2, MULTIPLY_INT_VALUE,   {A2, B2, B1}, shift_to_factor),
    RULE(SET_INT,   AND_INT,           C2, AND_INT_VALUE,        {A2, B2, B1}),
    RULE(SET_INT,   AND_INT,           B2, AND_INT_VALUE,        {A2, C2, B1}),
    RULE(SET_INT,   DIVIDE_INT,        C2, DIVIDE_INT_VALUE,     {A2, B2, B1}, invert),
    RULE(SET_INT,   REMAINDER_INT,     C2, REMAINDER_INT_VALUE,  {A2, B2, B1}, invert),
    RULE(SET_FLOAT, ADD_FLOAT,         C2, ADD_FLOAT_VALUE,      {A2, B2, B1}),
    RULE(SET_FLOAT, ADD_FLOAT,         B2, ADD_FLOAT_VALUE,      {A2, C2, B1}),
    RULE(SET_FLOAT, SUBTRACT_FLOAT,    C2, ADD_FLOAT_VALUE,      {A2, B2, B1}, negate_float),
    RULE(SET_FLOAT, MULTIPLY_FLOAT,    C2, MULTIPLY_FLOAT_VALUE, {A2, B2, B1}),
    RULE(SET_FLOAT, MULTIPLY_FLOAT,    B2, MULTIPLY_FLOAT_VALUE, {A2, C2, B1}),
    RULE(SET_INT,   IF_EQUAL_INT,      C2, IF_EQUAL_INT_VALUE,   {A2, B2, B1}),
    RULE(SET_INT,   IF_EQUAL_INT,      B2, IF_EQUAL_INT_VALUE,   {A2, C2, B1}),
    RULE(SET_INT,   IF_UNEQUAL_INT,    C2, IF_UNEQUAL_INT_VALUE, {A2, B2, B1}),
    RULE(SET_INT,   IF_UNEQUAL_INT,    B2, IF_UNEQUAL_INT_VALUE, {A2, C2, B1}),
    RULE(SET_INT,   IF_LESS_INT,       C2, IF_LESS_INT_VALUE,    {A2, B2, B1}),
    RULE(SET_INT,   IF_LESS_INT,       B2, IF_GREATER_INT_VALUE, {A2, C2, B1}),
    RULE(SET_INT,   IF_LESS_EQUAL_INT, C2, IF_LESS_INT_VALUE,    {A2, B2, B1}, raise_bound),
    RULE(SET_INT,   IF_LESS_EQUAL_INT, B2, IF_GREATER_INT_VALUE, {A2, C2, B1}, lower_bound),

    RULE(SET_FLOAT, IF_LESS_FLOAT,         C2, IF_LESS_FLOAT_VALUE,         {A2, B2, B1}),
    RULE(SET_FLOAT, IF_LESS_FLOAT,         B2, IF_GREATER_FLOAT_VALUE,      {A2, C2, B1}),
    RULE(SET_FLOAT, UNLESS_LESS_FLOAT,     C2, UNLESS_LESS_FLOAT_VALUE,     {A2, B2, B1}),
    RULE(SET_FLOAT, UNLESS_LESS_FLOAT,     B2, UNLESS_GREATER_FLOAT_VALUE,  {A2, C2, B1}),
    RULE(SET_INT,   STORE_GLOBAL_ITEM_INT, A2, STORE_GLOBAL_ITEM_INT_VALUE, {B1, B2, C2, D2}),

    // A comparison joins the jump that is taken when it holds...
    RULE(EQUAL_INT,        IF_UNEQUAL_INT_VALUE, B2, IF_EQUAL_INT,        {A2, B1, C1}, tests_truth),
    RULE(UNEQUAL_INT,      IF_UNEQUAL_INT_VALUE, B2, IF_UNEQUAL_INT,      {A2, B1, C1}, tests_truth),
    RULE(LESS_INT,         IF_UNEQUAL_INT_VALUE, B2, IF_LESS_INT,         {A2, B1, C1}, tests_truth),
    RULE(LESS_EQUAL_INT,   IF_UNEQUAL_INT_VALUE, B2, IF_LESS_EQUAL_INT,   {A2, B1, C1}, tests_truth),
    RULE(NOT_INT,          IF_UNEQUAL_INT_VALUE, B2, IF_EQUAL_INT_VALUE,  {A2, B1, C2}, tests_truth),
    RULE(EQUAL_FLOAT,      IF_UNEQUAL_INT_VALUE, B2, IF_EQUAL_FLOAT,      {A2, B1, C1}, tests_truth),
    RULE(UNEQUAL_FLOAT,    IF_UNEQUAL_INT_VALUE, B2, UNLESS_EQUAL_FLOAT,  {A2, B1, C1}, tests_truth),
    RULE(LESS_FLOAT,       IF_UNEQUAL_INT_VALUE, B2, IF_LESS_FLOAT,       {A2, B1, C1}, tests_truth),
    RULE(LESS_EQUAL_FLOAT, IF_UNEQUAL_INT_VALUE, B2, IF_LESS_EQUAL_FLOAT, {A2, B1, C1}, tests_truth),

    // ...or when it does not.
    RULE(EQUAL_INT,        IF_EQUAL_INT_VALUE, B2, IF_UNEQUAL_INT,          {A2, B1, C1}, tests_truth),
    RULE(UNEQUAL_INT,      IF_EQUAL_INT_VALUE, B2, IF_EQUAL_INT,            {A2, B1, C1}, tests_truth),
    RULE(LESS_INT,         IF_EQUAL_INT_VALUE, B2, IF_LESS_EQUAL_INT,       {A2, C1, B1}, tests_truth),
    RULE(LESS_EQUAL_INT,   IF_EQUAL_INT_VALUE, B2, IF_LESS_INT,             {A2, C1, B1}, tests_truth),
    RULE(NOT_INT,          IF_EQUAL_INT_VALUE, B2, IF_UNEQUAL_INT_VALUE,    {A2, B1, C2}, tests_truth),
    RULE(EQUAL_FLOAT,      IF_EQUAL_INT_VALUE, B2, UNLESS_EQUAL_FLOAT,      {A2, B1, C1}, tests_truth),
    RULE(UNEQUAL_FLOAT,    IF_EQUAL_INT_VALUE, B2, IF_EQUAL_FLOAT,          {A2, B1, C1}, tests_truth),
    RULE(LESS_FLOAT,       IF_EQUAL_INT_VALUE, B2, UNLESS_LESS_FLOAT,       {A2, B1, C1}, tests_truth),
    RULE(LESS_EQUAL_FLOAT, IF_EQUAL_INT_VALUE, B2, UNLESS_LESS_EQUAL_FLOAT, {A2, B1, C1}, tests_truth),

    // A product joins the sum that it is part of.
    RULE(MULTIPLY_INT,         ADD_INT,    B2, MULTIPLY_ADD_INT,         {A2, B1, C1, C2}),
    RULE(MULTIPLY_INT,         ADD_INT,    C2, MULTIPLY_ADD_INT,         {A2, B1, C1, B2}),
    RULE(MULTIPLY_INT_VALUE,   ADD_INT,    B2, MULTIPLY_VALUE_ADD_INT,   {A2, B1, C1, C2}),
    RULE(MULTIPLY_INT_VALUE,   ADD_INT,    C2, MULTIPLY_VALUE_ADD_INT,   {A2, B1, C1, B2}),
    RULE(MULTIPLY_FLOAT,       ADD_FLOAT,  B2, MULTIPLY_ADD_FLOAT,       {A2, B1, C1, C2}),
    RULE(MULTIPLY_FLOAT,       ADD_FLOAT,  C2, MULTIPLY_ADD_FLOAT,       {A2, B1, C1, B2}),
    RULE(MULTIPLY_FLOAT_VALUE, ADD_FLOAT,  B2, MULTIPLY_VALUE_ADD_FLOAT, {A2, B1, C1, C2}),
    RULE(MULTIPLY_FLOAT_VALUE, ADD_FLOAT,  C2, MULTIPLY_VALUE_ADD_FLOAT, {A2, B1, C1, B2}),
    RULE(MULTIPLY_VECTOR,      ADD_VECTOR, B2, MULTIPLY_ADD_VECTOR,      {A2, B1, C1, C2}),
    RULE(MULTIPLY_VECTOR,      ADD_VECTOR, C2, MULTIPLY_ADD_VECTOR,      {A2, B1, C1, B2}),

    // A loop's step joins its test.
    LOOP_RULE(ADD_INT,       IF_LESS_INT,          ADD_IF_LESS),
    LOOP_RULE(ADD_INT,       IF_LESS_EQUAL_INT,    ADD_IF_LESS_EQUAL),
    LOOP_RULE(ADD_INT_VALUE, IF_LESS_INT,          STEP_IF_LESS),
    LOOP_RULE(ADD_INT_VALUE, IF_LESS_EQUAL_INT,    STEP_IF_LESS_EQUAL),
    LOOP_RULE(ADD_INT_VALUE, IF_LESS_INT_VALUE,    STEP_IF_LESS_VALUE),
    LOOP_RULE(ADD_INT_VALUE, IF_GREATER_INT_VALUE, STEP_IF_GREATER_VALUE),

    // A loop between constants needs no test before its first round.
    RULE(SET_INT, IF_LESS_INT_VALUE,    CIR_RULE_NONE, SET_INT, {A1, B1}, is_never_taken),
    RULE(SET_INT, IF_GREATER_INT_VALUE, CIR_RULE_NONE, SET_INT, {A1, B1}, is_never_taken),

    // Each arm of `return a ? b : c` returns for itself.
    RULE(MOVE_INT,    RETURN_INT,    A2, RETURN_INT,    {B1}),
    RULE(MOVE_FLOAT,  RETURN_FLOAT,  A2, RETURN_FLOAT,  {B1}),
    RULE(MOVE_VECTOR, RETURN_VECTOR, A2, RETURN_VECTOR, {B1}),
    RULE(MOVE_STRING, RETURN_STRING, A2, RETURN_STRING, {B1}),
};
// clang-format on

const uint32_t cir_cplus_rule_count = CIR_COUNT(cir_cplus_rules);
