// base/schema_type.h: questions about types, and conversions between their values.
#pragma once

#include "cirrate/api.h"

// Writes the type's defaults over the `type->size` bytes at `value`.
void cir_type_initialize(const CirType *type, void *value);

// NULL if the struct has no such field.
const CirField *cir_type_find_field(const CirType *type, const char *name);

// The case of a variant type that has this tag, or NULL.
const CirType *cir_type_find_case(const CirType *type, const CirRegistry *registry, CirName tag);

uint32_t cir_type_choice_count(const CirType *type);

// Checks that each field's type is as large as its member, throughout. For a test over all schemas.
bool cir_type_check_layout(const CirType *type, const CirRegistry *registry, CirError *error);

// Wraps the scalar of `type` that is stored at `value`. Of a struct, it holds the address.
CirAny cir_any_load(const CirType *type, const void *value);

// False if it is no number.
bool cir_any_number(const CirAny *any, double *number);

// The reverse, for all but a struct. Text is not copied.
void cir_scalar_store(const CirType *type, const CirScalar *scalar, void *value);

// Converts `any` to the field's type, checks its range and stores it at `value`. Numbers convert
// where nothing is lost, text becomes a name, a path or a choice, and four numbers a rotation.
bool cir_any_store(const CirAny *any, const CirField *field, void *value, CirError *error);

// Checks a number or a vector at `value` against the field's range.
bool cir_field_check_range(const CirField *field, const void *value, CirError *error);
