#include "toys.h"

#include <string.h>

#include "platform/files.h"
#include "platform/library.h"
#include "platform/scratch.h"
#include "platform/tool.h"

// `needed` is another library in the folder, or NULL.
static void make_library(const CirPath *folder, const char *name, const char *code,
                         const char *needed)
{
    const CirPath source = cir_path_append(folder->text, "library.c");
    const CirPath output = cir_path_append(folder->text, name);
    const CirPath own_name = cir_path_format("-Wl,-soname,%s", name);
    const CirPath other = cir_path_append(folder->text, needed == NULL ? "" : needed);
    const CirPath log = cir_path_append(folder->text, "log");
    const char *const arguments[] = {
        "cc", "-shared",   "-fPIC",     own_name.text,
        "-o", output.text, source.text, needed == NULL ? NULL : other.text,
        NULL,
    };
    assert_true(cir_file_write(source.text, code, strlen(code), NULL));
    assert_true(cir_tool_run(&(CirToolDesc){arguments, log.text}, &(CirError){0}));
}

static void a_spare_serves_only_where_the_system_has_none(void **state)
{
    (void)state;
    CirPath folder;
    assert_true(cir_scratch_folder_make(&folder, NULL));
    make_library(&folder, "libcirrate_inner.so.1", "int inner(void) { return 6; }", NULL);
    make_library(&folder, "libcirrate_outer.so.1",
                 "int inner(void); int outer(void) { return 7 * inner(); }",
                 "libcirrate_inner.so.1");
    make_library(&folder, "libfribidi.so.0", "int is_spare;", NULL);
    assert_null(cir_library_open("cirrate_outer", 1, NULL));

    cir_library_use_spares(folder.text);
    CirLibrary *spare = cir_library_open("cirrate_outer", 1, NULL);
    CirLibrary *installed = cir_library_open("fribidi", 0, NULL);
    CirError error;
    assert_null(cir_library_open("cirrate_absent", 1, &error));
    cir_library_use_spares("");
    cir_scratch_folder_remove(&folder);

    assert_non_null(strstr(error.message, "libcirrate_absent.so.1"));
    assert_non_null(installed);
    assert_null(cir_library_variable(installed, "is_spare"));
    assert_non_null(spare);
    assert_int_equal(((int (*)(void))cir_library_function(spare, "outer"))(), 42);
}

int spare_library_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spare_serves_only_where_the_system_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
