// cirrate/api_table.h: turns a list of API entries (see api.h) into functions and their table.
#pragma once

#include "cirrate/api.h"

// Each gives false after failing the call, or if the call is an effect that is being dropped.
bool cir_call_is_allowed(CirContext *context, CirAccess access, const char *function);
bool cir_call_check_finite(CirContext *context, const char *parameter, const void *floats,
                           size_t size);
bool cir_call_check_text(CirContext *context, const char *parameter, const char *text);
bool cir_call_check_any(CirContext *context, const char *parameter, const CirAny *any);

// These go around an effect, to keep its failure from a tick. Call the second if the first is true.
bool cir_call_begin_effect(const CirContext *context);
void cir_call_end_effect(CirContext *context, const char *function);

#define CIR_API_DEFINE(table, LIST)                                                                \
    LIST(CIR_API_ENTRY_POINT)                                                                      \
    LIST(CIR_API_THUNK)                                                                            \
    static const CirFunction table##_functions[] = {LIST(CIR_API_ROW)};                            \
    const CirApi table = {table##_functions, CIR_COUNT(table##_functions)}

#define CIR_API_ENTRY_POINT(group, name, access, result, ...)                                      \
    CIR_API_C_TYPE(result)                                                                         \
    cir_##group##_##name(CirContext *context CIR_API_EACH(CIR_API_C_PARAMETER, __VA_ARGS__))       \
    {                                                                                              \
        CIR_API_IF_VALUE(result, _Static_assert(!CIR_API_IS_EFFECT(access), "effects are VOID");)  \
        const bool hides_failure =                                                                 \
            CIR_API_IS_EFFECT(access) ? cir_call_begin_effect(context) : false;                    \
        if (cir_call_is_allowed(context, CIR_ACCESS_##access, #group "." #name)                    \
                CIR_API_EACH(CIR_API_CHECK, __VA_ARGS__)) {                                        \
            CIR_API_IF_VALUE(result, return )                                                      \
            group##_##name(context CIR_API_EACH(CIR_API_FORWARD, __VA_ARGS__));                    \
        }                                                                                          \
        if (hides_failure) {                                                                       \
            cir_call_end_effect(context, #group "." #name);                                        \
        }                                                                                          \
        return CIR_API_IF_VALUE(result, (CirValue){.any = {0}}.CIR_API_MEMBER(result));            \
    }

#define CIR_API_THUNK(group, name, access, result, ...)                                            \
    static void group##_##name##_thunk(CirContext *context, const CirValue *next, CirValue *out)   \
    {                                                                                              \
        (void)next;                                                                                \
        (void)out;                                                                                 \
        CIR_API_EACH(CIR_API_UNPACK, __VA_ARGS__)                                                  \
        CIR_API_IF_VALUE(result, out->CIR_API_MEMBER(result) =)                                    \
        cir_##group##_##name(context CIR_API_EACH(CIR_API_FORWARD, __VA_ARGS__));                  \
    }

#define CIR_API_ROW(group_, name_, access_, result_, ...)                                          \
    {.group = #group_,                                                                             \
     .name = #name_,                                                                               \
     .doc = CIR_API_FIRST(__VA_ARGS__, unused),                                                    \
     .access = CIR_ACCESS_##access_,                                                               \
     .result = &CIR_API_SCHEMA(result_),                                                           \
     .parameter_count = CIR_API_PARAMETER_COUNT(__VA_ARGS__),                                      \
     .parameters = {CIR_API_EACH(CIR_API_PARAMETER_ROW, __VA_ARGS__)},                             \
     .call = group_##_##name_##_thunk},

#define CIR_API_IS_EFFECT(access)                                                                  \
    (CIR_ACCESS_##access == CIR_ACCESS_EFFECT || CIR_ACCESS_##access == CIR_ACCESS_SHOWS ||        \
     CIR_ACCESS_##access == CIR_ACCESS_CUE)
#define CIR_API_FIRST(first, ...) first
#define CIR_API_FORWARD(type, name, ...) , name
#define CIR_API_UNPACK(type, name, ...) CIR_API_C_TYPE(type) name = (next++)->CIR_API_MEMBER(type);
#define CIR_API_PARAMETER_ROW(type_, name_, ...)                                                   \
    {.type = &CIR_API_SCHEMA(type_), .name = #name_, .doc = __VA_ARGS__},

#define CIR_API_PICK_SCHEMA(c_type, schema, member, check) schema
#define CIR_API_PICK_MEMBER(c_type, schema, member, check) member
#define CIR_API_PICK_CHECK(c_type, schema, member, check) CIR_API_CHECK_##check
#define CIR_API_PICK_IF_VALUE(c_type, schema, member, check) CIR_API_IF_VALUE_##check
#define CIR_API_SCHEMA(type) CIR_API_APPLY(CIR_API_PICK_SCHEMA, CIR_API_TYPE_##type)
#define CIR_API_MEMBER(type) CIR_API_APPLY(CIR_API_PICK_MEMBER, CIR_API_TYPE_##type)

#define CIR_API_CHECK(type, name, ...) CIR_API_APPLY(CIR_API_PICK_CHECK, CIR_API_TYPE_##type)(name)
#define CIR_API_CHECK_PLAIN(name)
#define CIR_API_CHECK_FINITE(name) &&cir_call_check_finite(context, #name, &name, sizeof name)
#define CIR_API_CHECK_TEXT(name) &&cir_call_check_text(context, #name, name)
#define CIR_API_CHECK_ANY(name) &&cir_call_check_any(context, #name, &name)

// Keeps the code that follows the type, unless the type is VOID.
#define CIR_API_IF_VALUE(type, ...)                                                                \
    CIR_API_APPLY(CIR_API_PICK_IF_VALUE, CIR_API_TYPE_##type)(__VA_ARGS__)
#define CIR_API_IF_VALUE_NOTHING(...)
#define CIR_API_IF_VALUE_PLAIN(...) __VA_ARGS__
#define CIR_API_IF_VALUE_FINITE(...) __VA_ARGS__
#define CIR_API_IF_VALUE_TEXT(...) __VA_ARGS__
#define CIR_API_IF_VALUE_ANY(...) __VA_ARGS__
