// compile/cplus/tree.h: a C+ script as a tree. The parser makes it, and the checker completes it.
//
//     text -> tokens -> tree -> checked tree -> instructions -> optimised -> CirCplusProgram
//
// In a checked tree every expression has a type, every conversion is a node, every name points to
// what it stands for, and constant expressions are literals. It has no fault that a later step must
// report, apart from a frame that is too large. No path down it is much longer than
// CIR_CPLUS_MAX_NESTING, except through `left` in `a + b + c` and through `otherwise` in `else if`.
//
// Before that, a name is only `text`: a VARIABLE's, an ITEM's, a COMPONENT's, or that of a CALL,
// which any `name(...)` is, or of an ENGINE_CALL, which any `left.name(...)` is.
#pragma once

#include "script/cplus/binding/catalogue.h"
#include "script/cplus/program.h"

typedef struct CirCplusExpression CirCplusExpression;
typedef struct CirCplusStatement CirCplusStatement;
typedef struct CirCplusDefinition CirCplusDefinition;

typedef enum CirCplusOperator {
    CIR_CPLUS_NO_OPERATOR,
    CIR_CPLUS_ADD,
    CIR_CPLUS_SUBTRACT,
    CIR_CPLUS_MULTIPLY, // Of a vector and a float, in either order.
    CIR_CPLUS_DIVIDE,
    CIR_CPLUS_REMAINDER,
    CIR_CPLUS_BIT_AND,
    CIR_CPLUS_BIT_OR,
    CIR_CPLUS_BIT_XOR,
    CIR_CPLUS_SHIFT_LEFT,
    CIR_CPLUS_SHIFT_RIGHT,
    CIR_CPLUS_EQUAL,
    CIR_CPLUS_UNEQUAL,
    CIR_CPLUS_LESS,
    CIR_CPLUS_LESS_EQUAL,
    CIR_CPLUS_GREATER,
    CIR_CPLUS_GREATER_EQUAL,
    CIR_CPLUS_AND, // The operands of these three, of NOT, and conditions are ints, floats or
                   // handles.
    CIR_CPLUS_OR,
    CIR_CPLUS_XOR,
    CIR_CPLUS_NOT,
    CIR_CPLUS_NEGATE,
    CIR_CPLUS_COMPLEMENT,
} CirCplusOperator;

typedef enum CirCplusBuiltIn {
    CIR_CPLUS_BUILT_IN_PRINT,
    CIR_CPLUS_BUILT_IN_VECTOR,
    CIR_CPLUS_BUILT_IN_SQRT,
    CIR_CPLUS_BUILT_IN_ABS, // These three are of ints if all their arguments are.
    CIR_CPLUS_BUILT_IN_MIN,
    CIR_CPLUS_BUILT_IN_MAX,
    CIR_CPLUS_BUILT_IN_FLOOR,
    CIR_CPLUS_BUILT_IN_SIN,
    CIR_CPLUS_BUILT_IN_COS,
    CIR_CPLUS_BUILT_IN_ATAN2,
    CIR_CPLUS_BUILT_IN_DOT,
    CIR_CPLUS_BUILT_IN_CROSS,
    CIR_CPLUS_BUILT_IN_LENGTH, // Of a vector, or of a string in bytes.
    CIR_CPLUS_BUILT_IN_NORMALIZE,
    CIR_CPLUS_BUILT_IN_TAN,
    CIR_CPLUS_BUILT_IN_ASIN,
    CIR_CPLUS_BUILT_IN_ACOS,
    CIR_CPLUS_BUILT_IN_ATAN,
    CIR_CPLUS_BUILT_IN_EXP,
    CIR_CPLUS_BUILT_IN_LOG,
    CIR_CPLUS_BUILT_IN_CEIL,
    CIR_CPLUS_BUILT_IN_ROUND,
    CIR_CPLUS_BUILT_IN_POW,
    CIR_CPLUS_BUILT_IN_FMOD,
    CIR_CPLUS_BUILT_IN_CLAMP,
    CIR_CPLUS_BUILT_IN_LERP,
    CIR_CPLUS_BUILT_IN_DISTANCE,
    CIR_CPLUS_BUILT_IN_SUBSTRING,
    CIR_CPLUS_BUILT_IN_TICK_SECONDS,
    CIR_CPLUS_BUILT_IN_YIELD,
    CIR_CPLUS_BUILT_IN_WAIT,
} CirCplusBuiltIn;

typedef struct CirCplusVariable {
    const char *name;
    CirCplusPlace place;
    CirCplusType type;
    bool is_global;
    bool is_property;
    bool is_constant;
    bool is_referenced; // It, or a part of it, is passed by reference.

    // The parser's and the checker's. A size that is left out, as in `a[]`, is NULL.
    bool is_broken;
    uint32_t dimensions;
    CirCplusExpression *sizes[2];
    CirCplusPlace type_place;

    // An array's is a LIST, row after row, which may be short. A global's is all literals.
    CirCplusExpression *initializer;

    uint32_t slot;                 // The generator's.
    struct CirCplusVariable *next; // Among the globals, or a function's parameters.
} CirCplusVariable;

typedef enum CirCplusExpressionKind {
    CIR_CPLUS_LITERAL,    // `value`, or `text` for a string. A handle's is none.
    CIR_CPLUS_SELF,       //
    CIR_CPLUS_VARIABLE,   // `variable`. A reference parameter's has the type that it refers to.
    CIR_CPLUS_ITEM,       // variable[left], or variable[left][right]
    CIR_CPLUS_COMPONENT,  // left.x, for a `component` of 0
    CIR_CPLUS_UNARY,      // operation left
    CIR_CPLUS_BINARY,     // left operation right
    CIR_CPLUS_CHOICE,     // condition ? left : right
    CIR_CPLUS_COMMA,      // left, right
    CIR_CPLUS_CONVERSION, // left, to `type`: between int and float, to a string, or to void.
    CIR_CPLUS_ASSIGNMENT, // left = right, or left operation= right. `++x` is `x += 1`.
    CIR_CPLUS_POSTFIX,    // left++ or left--, by `operation`
    CIR_CPLUS_LIST,       // { arguments }
    CIR_CPLUS_CALL,     // function(arguments). It is a site if both it and its caller are threads.
    CIR_CPLUS_START,    // The same, as a new thread. It has no value.
    CIR_CPLUS_BUILT_IN, // built_in(arguments)
    CIR_CPLUS_ENGINE_CALL, // entry(arguments). A method's handle is the first.
    CIR_CPLUS_EVENT_CALL,  // text(arguments), on the entity `left` if there is one.
} CirCplusExpressionKind;

struct CirCplusExpression {
    CirCplusExpressionKind kind;
    CirCplusOperator operation;
    CirCplusPlace place; // Where a fault in it is reported.
    CirCplusType type;
    bool has_effects;  // It, or something in it, assigns or calls.
    bool is_bracketed; // It is written within ( ) of its own.

    CirCplusExpression *condition;
    CirCplusExpression *left;
    CirCplusExpression *right;

    // One for a reference is a VARIABLE, an ITEM or a COMPONENT, or a COMMA that ends in a
    // VARIABLE.
    CirCplusExpression *arguments;
    CirCplusExpression *next; // Among arguments.

    const char *text;
    uint64_t spelling; // A call's: a hash of its tokens.
    union {
        CirCplusSlot value[CIR_CPLUS_VECTOR_SLOTS];
        CirCplusVariable *variable;
        uint32_t component;
        CirCplusDefinition *function;
        CirCplusBuiltIn built_in;
        const CirCplusEntry *entry;
    };
};

typedef enum CirCplusStatementKind {
    CIR_CPLUS_BLOCK,       // { body }
    CIR_CPLUS_DECLARATION, // `variable`. `int a, b;` is two of these.
    CIR_CPLUS_EXPRESSION,  // expression;
    CIR_CPLUS_IF,          // if (expression) body else otherwise
    CIR_CPLUS_FOR,         // for (start; expression; step) body. `while` is one too.
    CIR_CPLUS_DO,          // do body while (expression);
    CIR_CPLUS_SWITCH,      // switch (expression) { body }, whose CASEs are directly in `body`.
    CIR_CPLUS_CASE,        // case expression: or, with none, default:
    CIR_CPLUS_BREAK,
    CIR_CPLUS_CONTINUE,
    CIR_CPLUS_RETURN, // return expression;
} CirCplusStatementKind;

// Any part may be NULL. Each that is a statement is the first of a list.
struct CirCplusStatement {
    CirCplusStatementKind kind;
    CirCplusPlace place;
    uint64_t spelling; // A hash of its own tokens, without those of the statements in it.
    CirCplusVariable *variable;
    CirCplusExpression *expression;
    CirCplusExpression *step;
    CirCplusStatement *start;
    CirCplusStatement *body;
    CirCplusStatement *otherwise;
    CirCplusStatement *next;
};

struct CirCplusDefinition {
    const char *name; // An event's is `group::name`.
    CirCplusPlace place;
    CirCplusPlace end; // Of its closing brace.
    CirCplusType result;
    bool is_thread;
    bool is_event;
    uint32_t index; // Among the script's functions.
    CirCplusVariable *parameters;
    CirCplusStatement *body;
    CirCplusDefinition *next;

    // The parser's and the checker's.
    CirCplusPlace result_place;
    bool has_unknown_result;
    bool is_broken; // A part of it was left out after a syntax error.
};

typedef struct CirCplusTree {
    const char *const *files; // The first is the script itself.
    uint32_t file_count;
    CirCplusVariable *globals;
    CirCplusDefinition *functions;
    uint32_t function_count;
} CirCplusTree;
