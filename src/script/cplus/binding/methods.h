// script/cplus/binding/methods.h: what passing handles can do. There is one set of methods for each
// kind of schema type, which the catalogue fits to every type of that kind.
#pragma once

#include "script/cplus/binding/catalogue.h"

typedef struct CirCplusCall CirCplusCall;

// In a signature, these stand for the class's own type, and for that of its item or field.
extern const CirType cir_cplus_own_type;
extern const CirType cir_cplus_part_type;

typedef enum CirCplusRepeat {
    CIR_CPLUS_ONCE,
    CIR_CPLUS_FOR_EACH_FIELD,  // The field's name follows the method's.
    CIR_CPLUS_FOR_EACH_HANDLE, // So does the class's, for each that an `any` can hold.
} CirCplusRepeat;

struct CirCplusMethod {
    const char *name; // NULL ends a list.
    const char *doc;  // NULL: the field's.
    const CirType *result;
    CirParameter parameters[2]; // After the handle. Those that are unused have no type.
    bool (*run)(CirCplusCall *call);
    CirCplusRepeat repeat;
    bool is_static;     // It takes no handle.
    bool builds;        // Only for a type that the engine takes.
    bool is_conversion; // The compiler calls it unasked.
};

// The lists of methods for a type, ended by NULL.
const CirCplusMethod *const *cir_cplus_methods_of(const CirType *schema);

extern const CirCplusMethod cir_cplus_table_methods[];
