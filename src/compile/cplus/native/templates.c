#include "compile/cplus/native/templates.h"

#define ITEM(memory, slots) memory " + $b + (size_t)(uint32_t)$c * " slots
#define LOAD_ITEM(memory, type, slots)                                                             \
    "CHECK_INDEX($#, $c, $d) $a = load_" type "(" ITEM(memory, slots) ");"
#define STORE_ITEM(memory, type, slots)                                                            \
    "CHECK_INDEX($#, $c, $d) store_" type "(" ITEM(memory, slots) ", $a);"

// clang-format off
#define MOVES(T, type, slots)                                                                      \
    [CIR_OP_MOVE_##T] = "$a = $b;",                                                                \
    [CIR_OP_LOAD_GLOBAL_##T] = "$a = load_" type "(globals + $b);",                                \
    [CIR_OP_STORE_GLOBAL_##T] = "store_" type "(globals + $b, $a);",                               \
    [CIR_OP_LOAD_GLOBAL_ITEM_##T] = LOAD_ITEM("globals", type, slots),                             \
    [CIR_OP_STORE_GLOBAL_ITEM_##T] = STORE_ITEM("globals", type, slots),                           \
    [CIR_OP_LOAD_LOCAL_ITEM_##T] = LOAD_ITEM("frame", type, slots),                                \
    [CIR_OP_STORE_LOCAL_ITEM_##T] = STORE_ITEM("frame", type, slots),                              \
    [CIR_OP_LOAD_ADDRESS_##T] = "FOLLOW($#, $b, " slots ") $a = load_" type "(referent);",         \
    [CIR_OP_STORE_ADDRESS_##T] = "FOLLOW($#, $b, " slots ") store_" type "(referent, $a);"
// clang-format on

const char *const cir_cplus_c_templates[CIR_OP_COUNT] = {
    // Constants.
    [CIR_OP_SET_INT] = "$a = $b;",
    [CIR_OP_SET_FLOAT] = "$a = $b;",
    [CIR_OP_SET_VECTOR] = "$a = vector_of($b, $c, $d);",
    [CIR_OP_SET_STRING] = "$a = $b;",
    [CIR_OP_SET_NONE] = "$a = handle_of(0, 0);",
    [CIR_OP_SELF] = "$a = run->self;",
    [CIR_OP_TICK_SECONDS] = "$a = run->tick_seconds;",
    [CIR_OP_CLEAR] = "SPEND($#, $b / CLEARED_PER_STEP) memset(frame + $a, 0, $b * sizeof *frame);",

    MOVES(INT, "int", "1"),
    MOVES(FLOAT, "float", "1"),
    MOVES(VECTOR, "vector", "3"),
    MOVES(STRING, "string", "64"),
    MOVES(HANDLE, "handle", "2"),
    [CIR_OP_STORE_GLOBAL_ITEM_INT_VALUE] = STORE_ITEM("globals", "int", "1"),

    // References and indices.
    [CIR_OP_ADDRESS_GLOBAL] = "$a = (int32_t)(GLOBAL_ADDRESS | $b);",
    [CIR_OP_ADDRESS_LOCAL] = "$a = (int32_t)(frame + $b - run->stack);",
    [CIR_OP_OFFSET_ADDRESS] = "$a = scale_and_add($c, $d, $b);",
    [CIR_OP_CHECK_INDEX] = "CHECK_INDEX($#, $a, $b)",
    [CIR_OP_FLAT_INDEX] = "CHECK_INDEX($#, $c, $d) $a = scale_and_add($b, $d, $c);",

    // Ints.
    [CIR_OP_ADD_INT] = "$a = cir_cplus_add_int($b, $c);",
    [CIR_OP_SUBTRACT_INT] = "$a = cir_cplus_subtract_int($b, $c);",
    [CIR_OP_MULTIPLY_INT] = "$a = cir_cplus_multiply_int($b, $c);",
    [CIR_OP_DIVIDE_INT] = "FAULT_IF($#, DIVISION, $c == 0) $a = cir_cplus_divide_int($b, $c);",
    [CIR_OP_REMAINDER_INT] =
        "FAULT_IF($#, DIVISION, $c == 0) $a = cir_cplus_remainder_int($b, $c);",
    [CIR_OP_AND_INT] = "$a = $b & $c;",
    [CIR_OP_OR_INT] = "$a = $b | $c;",
    [CIR_OP_XOR_INT] = "$a = $b ^ $c;",
    [CIR_OP_SHIFT_LEFT_INT] = "$a = cir_cplus_shift_left_int($b, $c);",
    [CIR_OP_SHIFT_RIGHT_INT] = "$a = cir_cplus_shift_right_int($b, $c);",
    [CIR_OP_MIN_INT] = "$a = cir_cplus_min_int($b, $c);",
    [CIR_OP_MAX_INT] = "$a = cir_cplus_max_int($b, $c);",
    [CIR_OP_CLAMP_INT] = "$a = cir_cplus_clamp_int($b, $c, $d);",
    [CIR_OP_NEGATE_INT] = "$a = cir_cplus_negate_int($b);",
    [CIR_OP_COMPLEMENT_INT] = "$a = ~$b;",
    [CIR_OP_NOT_INT] = "$a = !$b;",
    [CIR_OP_ABS_INT] = "$a = cir_cplus_abs_int($b);",
    [CIR_OP_ADD_INT_VALUE] = "$a = cir_cplus_add_int($b, $c);",
    [CIR_OP_MULTIPLY_INT_VALUE] = "$a = cir_cplus_multiply_int($b, $c);",
    [CIR_OP_AND_INT_VALUE] = "$a = $b & $c;",
    [CIR_OP_DIVIDE_INT_VALUE] = "$a = $b / $c;",
    [CIR_OP_REMAINDER_INT_VALUE] = "$a = $b % $c;",

    // Floats.
    [CIR_OP_ADD_FLOAT] = "$a = $b + $c;",
    [CIR_OP_SUBTRACT_FLOAT] = "$a = $b - $c;",
    [CIR_OP_MULTIPLY_FLOAT] = "$a = $b * $c;",
    [CIR_OP_DIVIDE_FLOAT] = "$a = $b / $c;",
    [CIR_OP_MIN_FLOAT] = "$a = cir_cplus_min_float($b, $c);",
    [CIR_OP_MAX_FLOAT] = "$a = cir_cplus_max_float($b, $c);",
    [CIR_OP_ATAN2_FLOAT] = "$a = run->engine->arc_tangent($b, $c);",
    [CIR_OP_NEGATE_FLOAT] = "$a = -$b;",
    [CIR_OP_ABS_FLOAT] = "$a = fabsf($b);",
    [CIR_OP_SQRT_FLOAT] = "$a = sqrtf($b);",
    [CIR_OP_FLOOR_FLOAT] = "$a = floorf($b);",
    [CIR_OP_SIN_FLOAT] = "$a = run->engine->sine($b);",
    [CIR_OP_COS_FLOAT] = "$a = run->engine->cosine($b);",
    [CIR_OP_TAN_FLOAT] = "$a = run->engine->tangent($b);",
    [CIR_OP_ASIN_FLOAT] = "$a = run->engine->arc_sine($b);",
    [CIR_OP_ACOS_FLOAT] = "$a = run->engine->arc_cosine($b);",
    [CIR_OP_ATAN_FLOAT] = "$a = run->engine->arc_tangent_of_slope($b);",
    [CIR_OP_EXP_FLOAT] = "$a = run->engine->exponential($b);",
    [CIR_OP_LOG_FLOAT] = "$a = run->engine->logarithm($b);",
    [CIR_OP_CEIL_FLOAT] = "$a = ceilf($b);",
    [CIR_OP_ROUND_FLOAT] = "$a = roundf($b);",
    [CIR_OP_POW_FLOAT] = "$a = run->engine->power($b, $c);",
    [CIR_OP_FMOD_FLOAT] = "$a = fmodf($b, $c);",
    [CIR_OP_CLAMP_FLOAT] = "$a = cir_cplus_clamp_float($b, $c, $d);",
    [CIR_OP_LERP_FLOAT] = "$a = cir_cplus_lerp_float($b, $c, $d);",
    [CIR_OP_ADD_FLOAT_VALUE] = "$a = $b + $c;",
    [CIR_OP_MULTIPLY_FLOAT_VALUE] = "$a = $b * $c;",
    [CIR_OP_INT_TO_FLOAT] = "$a = (float)$b;",
    [CIR_OP_FLOAT_TO_INT] = "$a = cir_cplus_float_to_int($b);",

    // Vectors.
    [CIR_OP_MAKE_VECTOR] = "$a = vector_of($b, $c, $d);",
    [CIR_OP_ADD_VECTOR] = "$a = cir_cplus_add_vector($b, $c);",
    [CIR_OP_SUBTRACT_VECTOR] = "$a = cir_cplus_subtract_vector($b, $c);",
    [CIR_OP_CROSS_VECTOR] = "$a = cir_cplus_cross_vector($b, $c);",
    [CIR_OP_MULTIPLY_VECTOR] = "$a = cir_cplus_multiply_vector($b, $c);",
    [CIR_OP_DIVIDE_VECTOR] = "$a = cir_cplus_divide_vector($b, $c);",
    [CIR_OP_NEGATE_VECTOR] = "$a = cir_cplus_negate_vector($b);",
    [CIR_OP_NORMALIZE_VECTOR] = "$a = cir_cplus_normalize_vector($b);",
    [CIR_OP_DOT_VECTOR] = "$a = cir_cplus_dot_vector($b, $c);",
    [CIR_OP_LERP_VECTOR] = "$a = cir_cplus_lerp_vector($b, $c, $d);",
    [CIR_OP_DISTANCE_VECTOR] = "$a = cir_cplus_distance_vector($b, $c);",
    [CIR_OP_LENGTH_VECTOR] = "$a = cir_cplus_length_vector($b);",

    // Products with a sum.
    [CIR_OP_MULTIPLY_ADD_INT] = "$a = cir_cplus_add_int(cir_cplus_multiply_int($b, $c), $d);",
    [CIR_OP_MULTIPLY_VALUE_ADD_INT] = "$a = cir_cplus_add_int(cir_cplus_multiply_int($b, $c), $d);",
    [CIR_OP_MULTIPLY_ADD_FLOAT] = "$a = $b * $c + $d;",
    [CIR_OP_MULTIPLY_VALUE_ADD_FLOAT] = "$a = $b * $c + $d;",
    [CIR_OP_MULTIPLY_ADD_VECTOR] =
        "$a = cir_cplus_add_vector(cir_cplus_multiply_vector($b, $c), $d);",

    // Strings.
    [CIR_OP_ADD_STRING] = "FAULT_IF($#, STRING, !cir_cplus_add_string(@a, $b, $c))",
    [CIR_OP_SLICE_STRING] = "cir_cplus_slice_string(@a, $b, $c, $d);",
    [CIR_OP_LENGTH_STRING] = "$a = cir_cplus_length_string($b);",
    [CIR_OP_INT_TO_STRING] = "cir_cplus_int_to_string(@a, $b);",
    [CIR_OP_FLOAT_TO_STRING] = "cir_cplus_float_to_string(@a, $b);",
    [CIR_OP_VECTOR_TO_STRING] = "cir_cplus_vector_to_string(@a, $b);",

    // Comparisons.
    [CIR_OP_EQUAL_INT] = "$a = $b == $c;",
    [CIR_OP_UNEQUAL_INT] = "$a = $b != $c;",
    [CIR_OP_LESS_INT] = "$a = $b < $c;",
    [CIR_OP_LESS_EQUAL_INT] = "$a = $b <= $c;",
    [CIR_OP_EQUAL_FLOAT] = "$a = $b == $c;",
    [CIR_OP_UNEQUAL_FLOAT] = "$a = $b != $c;",
    [CIR_OP_LESS_FLOAT] = "$a = $b < $c;",
    [CIR_OP_LESS_EQUAL_FLOAT] = "$a = $b <= $c;",
    [CIR_OP_EQUAL_VECTOR] = "$a = cir_cplus_equal_vector($b, $c);",
    [CIR_OP_EQUAL_STRING] = "$a = cir_cplus_equal_string($b, $c);",
    [CIR_OP_EQUAL_HANDLE] = "$a = equal_handle($b, $c);",
    [CIR_OP_IS_SET_HANDLE] = "$a = $b.generation != 0;",

    // Jumps.
    [CIR_OP_JUMP] = "$a",
    [CIR_OP_IF_EQUAL_INT] = "if ($b == $c) $a",
    [CIR_OP_IF_UNEQUAL_INT] = "if ($b != $c) $a",
    [CIR_OP_IF_LESS_INT] = "if ($b < $c) $a",
    [CIR_OP_IF_LESS_EQUAL_INT] = "if ($b <= $c) $a",
    [CIR_OP_IF_EQUAL_INT_VALUE] = "if ($b == $c) $a",
    [CIR_OP_IF_UNEQUAL_INT_VALUE] = "if ($b != $c) $a",
    [CIR_OP_IF_LESS_INT_VALUE] = "if ($b < $c) $a",
    [CIR_OP_IF_GREATER_INT_VALUE] = "if ($b > $c) $a",
    [CIR_OP_IF_EQUAL_FLOAT] = "if ($b == $c) $a",
    [CIR_OP_IF_LESS_FLOAT] = "if ($b < $c) $a",
    [CIR_OP_IF_LESS_EQUAL_FLOAT] = "if ($b <= $c) $a",
    [CIR_OP_UNLESS_EQUAL_FLOAT] = "if (!($b == $c)) $a",
    [CIR_OP_UNLESS_LESS_FLOAT] = "if (!($b < $c)) $a",
    [CIR_OP_UNLESS_LESS_EQUAL_FLOAT] = "if (!($b <= $c)) $a",
    [CIR_OP_IF_LESS_FLOAT_VALUE] = "if ($b < $c) $a",
    [CIR_OP_IF_GREATER_FLOAT_VALUE] = "if ($b > $c) $a",
    [CIR_OP_UNLESS_LESS_FLOAT_VALUE] = "if (!($b < $c)) $a",
    [CIR_OP_UNLESS_GREATER_FLOAT_VALUE] = "if (!($b > $c)) $a",

    // The ends of counted loops.
    [CIR_OP_ADD_IF_LESS] = "$b = cir_cplus_add_int($b, $c); if ($b < $d) $a",
    [CIR_OP_ADD_IF_LESS_EQUAL] = "$b = cir_cplus_add_int($b, $c); if ($b <= $d) $a",
    [CIR_OP_STEP_IF_LESS] = "$b = cir_cplus_add_int($b, $c); if ($b < $d) $a",
    [CIR_OP_STEP_IF_LESS_EQUAL] = "$b = cir_cplus_add_int($b, $c); if ($b <= $d) $a",
    [CIR_OP_STEP_IF_LESS_VALUE] = "$b = cir_cplus_add_int($b, $c); if ($b < $d) $a",
    [CIR_OP_STEP_IF_GREATER_VALUE] = "$b = cir_cplus_add_int($b, $c); if ($b > $d) $a",
};
