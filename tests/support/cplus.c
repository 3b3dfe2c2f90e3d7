#include "support/cplus.h"

#include "app/modules.h"
#include "base/schema_pack.h"

#include <string.h>

CirTestCplus *cir_test_cplus_create(void)
{
    CirTestCplus *cplus = test_calloc(1, sizeof *cplus);
    cplus->arena.heap = &cplus->heap;
    cplus->catalogue = cir_cplus_catalogue_create(&cir_builtin_registry, &cplus->arena);
    assert_non_null(cplus->catalogue);
    return cplus;
}

void cir_test_cplus_destroy(CirTestCplus *cplus)
{
    cir_arena_free(&cplus->arena);
    assert_int_equal(cplus->heap.live_bytes, 0);
    test_free(cplus);
}

void cir_test_cplus_file(CirTestCplus *cplus, const char *path, const char *text)
{
    assert_true(cplus->file_count < CIR_COUNT(cplus->files));
    cplus->files[cplus->file_count++] =
        (CirSource){cir_arena_copy_string(&cplus->arena, path),
                    cir_arena_copy_string(&cplus->arena, text), strlen(text)};
}

static bool read_file(void *context, const char *path, CirSource *source, CirError *error)
{
    const CirTestCplus *cplus = context;
    for (uint32_t i = 0; i < cplus->file_count; i++) {
        if (strcmp(cplus->files[i].path, path) == 0) {
            *source = cplus->files[i];
            return true;
        }
    }
    return cir_fail(error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(path), "no such file");
}

static bool exists(void *context, const char *path)
{
    return strcmp(path, "test.cplus") == 0 || read_file(context, path, &(CirSource){0}, NULL);
}

CirCplusInput cir_test_cplus_input(CirTestCplus *cplus, const char *text)
{
    return (CirCplusInput){
        .source = {"test.cplus", text, strlen(text)},
        .catalogue = cplus->catalogue,
        .arena = &cplus->arena,
        .diagnostics = cir_test_diagnostics(&cplus->diagnostics),
        .files = {cplus, exists, read_file},
        .is_plain = cplus->is_plain,
    };
}

const CirCplusTree *cir_test_cplus_tree(CirTestCplus *cplus, const char *text)
{
    const CirCplusInput input = cir_test_cplus_input(cplus, text);
    return cir_cplus_read(&input);
}

static const CirCplusProgram *pack(CirTestCplus *cplus, const CirCplusProgram *program)
{
    CirBuffer block = {.heap = &cplus->heap};
    CirError error;
    assert_true(cir_schema_pack(&(CirPacker){0}, cir_cplus_resource.data, program, &block, &error));

    const CirCplusProgram *packed = cir_arena_copy(&cplus->arena, block.bytes, block.size);
    cir_buffer_free(&block);
    if (!cir_cplus_verify(packed, &error)) {
        fail_msg("the compiler made a program that does not verify: %s", error.message);
    }
    return packed;
}

const CirCplusProgram *cir_test_cplus_try(CirTestCplus *cplus, const char *text)
{
    // Trees are large, and a test may compile thousands.
    CirArena scratch = {.heap = &cplus->heap};
    CirCplusInput input = cir_test_cplus_input(cplus, text);
    input.arena = &scratch;

    CirCplusProgram program;
    const CirCplusProgram *packed =
        cir_cplus_compile(&input, &program) ? pack(cplus, &program) : NULL;
    cir_arena_free(&scratch);
    return packed;
}

const CirCplusProgram *cir_test_cplus_compile(CirTestCplus *cplus, const char *text)
{
    const CirCplusProgram *program = cir_test_cplus_try(cplus, text);
    for (uint32_t i = 0; program == NULL && i < cplus->diagnostics.kept_count; i++) {
        cir_error_print(&cplus->diagnostics.kept[i]);
    }
    assert_non_null(program);
    return program;
}
