#include "script/cplus/program.h"

#include "asset/block.h"

// The schema keeps every list inside its block. What the numbers in them mean is for the verifier.

static const CirField type_fields[] = {
    {CIR_FIELD(CirCplusType, class_name, &cir_type_name)},
    {CIR_FIELD(CirCplusType, kind, &cir_type_uint)},
    {CIR_FIELD(CirCplusType, rows, &cir_type_uint)},
    {CIR_FIELD(CirCplusType, columns, &cir_type_uint)},
    {CIR_FIELD(CirCplusType, is_reference, &cir_type_uint)},
};
static const CirType type_type = {CIR_STRUCT("cplus_type", CirCplusType, type_fields)};

static const CirField place_fields[] = {
    {CIR_FIELD(CirCplusPlace, file, &cir_type_uint)},
    {CIR_FIELD(CirCplusPlace, line, &cir_type_uint)},
    {CIR_FIELD(CirCplusPlace, column, &cir_type_uint)},
    {CIR_FIELD(CirCplusPlace, starts_statement, &cir_type_uint)},
};
static const CirType place_type = {CIR_STRUCT("cplus_place", CirCplusPlace, place_fields)};

static const CirField range_fields[] = {
    {CIR_FIELD(CirCplusRange, first, &cir_type_uint)},
    {CIR_FIELD(CirCplusRange, count, &cir_type_uint)},
};
static const CirType range_type = {CIR_STRUCT("cplus_range", CirCplusRange, range_fields)};

static const CirField global_fields[] = {
    {CIR_FIELD(CirCplusGlobal, name, &cir_type_name)},
    {CIR_FIELD(CirCplusGlobal, type, &type_type)},
    {CIR_FIELD(CirCplusGlobal, slot, &cir_type_uint)},
    {CIR_FIELD(CirCplusGlobal, is_property, &cir_type_uint)},
    {CIR_FIELD(CirCplusGlobal, is_constant, &cir_type_uint)},
    {CIR_FIELD(CirCplusGlobal, place, &place_type)},
    {CIR_FIELD(CirCplusGlobal, initial, CIR_LIST_OF(&cir_type_uint))},
};
static const CirType global_type = {CIR_STRUCT("cplus_global", CirCplusGlobal, global_fields)};

static const CirField local_fields[] = {
    {CIR_FIELD(CirCplusLocal, name, &cir_type_name)},
    {CIR_FIELD(CirCplusLocal, type, &type_type)},
    {CIR_FIELD(CirCplusLocal, slot, &cir_type_uint)},
    {CIR_FIELD(CirCplusLocal, begin, &cir_type_uint)},
    {CIR_FIELD(CirCplusLocal, end, &cir_type_uint)},
    {CIR_FIELD(CirCplusLocal, initial, CIR_LIST_OF(&cir_type_uint))},
};
static const CirType local_type = {CIR_STRUCT("cplus_local", CirCplusLocal, local_fields)};

static const CirField site_fields[] = {
    {CIR_FIELD(CirCplusSite, callee, &cir_type_name)},
    {CIR_FIELD(CirCplusSite, spelling, &cir_type_hash)},
    {CIR_FIELD(CirCplusSite, surroundings, &cir_type_hash)},
    {CIR_FIELD(CirCplusSite, instruction, &cir_type_uint)},
    {CIR_FIELD(CirCplusSite, locals, CIR_LIST_OF(&cir_type_uint))},
};
static const CirType site_type = {CIR_STRUCT("cplus_site", CirCplusSite, site_fields)};

static const CirField function_fields[] = {
    {CIR_FIELD(CirCplusFunction, name, &cir_type_name)},
    {CIR_FIELD(CirCplusFunction, result, &type_type)},
    {CIR_FIELD(CirCplusFunction, place, &place_type)},
    {CIR_FIELD(CirCplusFunction, is_thread, &cir_type_uint)},
    {CIR_FIELD(CirCplusFunction, is_event, &cir_type_uint)},
    {CIR_FIELD(CirCplusFunction, parameter_count, &cir_type_uint)},
    {CIR_FIELD(CirCplusFunction, frame_slots, &cir_type_uint)},
    {CIR_FIELD(CirCplusFunction, code, &range_type)},
    {CIR_FIELD(CirCplusFunction, locals, CIR_LIST_OF(&local_type))},
    {CIR_FIELD(CirCplusFunction, sites, CIR_LIST_OF(&site_type))},
    {CIR_FIELD(CirCplusFunction, pinned, CIR_LIST_OF(&range_type))},
};
static const CirType function_type = {
    CIR_STRUCT("cplus_function", CirCplusFunction, function_fields)};

static const CirField import_fields[] = {
    {CIR_FIELD(CirCplusImport, name, &cir_type_name)},
    {CIR_FIELD(CirCplusImport, kind, &cir_type_uint)},
    {CIR_FIELD(CirCplusImport, place, &place_type)},
    {CIR_FIELD(CirCplusImport, result, &type_type)},
    {CIR_FIELD(CirCplusImport, arguments, CIR_LIST_OF(&type_type))},
};
static const CirType import_type = {CIR_STRUCT("cplus_import", CirCplusImport, import_fields)};

static const CirField instruction_fields[] = {
    {CIR_FIELD(CirCplusInstruction, operation, &cir_type_uint)},
    {CIR_FIELD(CirCplusInstruction, a, &cir_type_uint)},
    {CIR_FIELD(CirCplusInstruction, b, &cir_type_uint)},
    {CIR_FIELD(CirCplusInstruction, c, &cir_type_uint)},
    {CIR_FIELD(CirCplusInstruction, d, &cir_type_uint)},
};
static const CirType instruction_type = {
    CIR_STRUCT("cplus_instruction", CirCplusInstruction, instruction_fields)};

static const CirField program_fields[] = {
    {CIR_FIELD(CirCplusProgram, stamp, &cir_type_hash)},
    {CIR_FIELD(CirCplusProgram, global_slots, &cir_type_uint)},
    {CIR_FIELD(CirCplusProgram, files, CIR_LIST_OF(&cir_type_text))},
    {CIR_FIELD(CirCplusProgram, texts, CIR_LIST_OF(&cir_type_text))},
    {CIR_FIELD(CirCplusProgram, globals, CIR_LIST_OF(&global_type))},
    {CIR_FIELD(CirCplusProgram, functions, CIR_LIST_OF(&function_type))},
    {CIR_FIELD(CirCplusProgram, imports, CIR_LIST_OF(&import_type))},
    {CIR_FIELD(CirCplusProgram, instructions, CIR_LIST_OF(&instruction_type))},
    {CIR_FIELD(CirCplusProgram, places, CIR_LIST_OF(&place_type))},
};
static const CirType program_type = {CIR_STRUCT("cplus_program", CirCplusProgram, program_fields)};

static bool check(const void *data, CirError *error)
{
    return cir_cplus_verify(data, error);
}

const CirResourceType cir_cplus_resource = {
    .name = "cplus",
    .doc = "A script in C+, with all that it includes.",
    .extensions = CIR_EXTENSIONS(".cplus"),
    .data = &program_type,
    .check = check,
};
