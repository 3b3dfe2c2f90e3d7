#include "toys.h"

#include <stdlib.h>
#include <string.h>

#include "asset/block.h"
#include "asset/resource_name.h"

static CirBuffer write_thing(CirHeap *heap)
{
    const Thing thing = {5, cir_name("b.thing"), cir_name("p.pic"), cir_name("p.pic")};
    CirBuffer bytes = {.heap = heap};
    assert_true(cir_block_write(NULL, &thing_resource, cir_name("a.thing"), &thing, &bytes, NULL));
    return bytes;
}

CIR_TEST(a_block_loads_in_place_and_lists_each_reference_once)
{
    CirHeap heap = {0};
    CirBuffer bytes = write_thing(&heap);

    CirBlock block;
    assert_true(cir_block_open(bytes.bytes, bytes.size, &block, NULL));
    assert_true(cir_block_check(NULL, &thing_resource, &block, NULL));
    assert_false(cir_block_check(NULL, &picture_resource, &block, NULL));
    assert_in_range((uintptr_t)block.data, (uintptr_t)bytes.bytes,
                    (uintptr_t)bytes.bytes + bytes.size);
    assert_int_equal(((const Thing *)block.data)->number, 5);

    // One field that is not lazy makes a reference eager.
    assert_int_equal(block.reference_count, 2);
    assert_int_equal(block.references[1].name, cir_name("p.pic"));
    assert_false(block.references[1].is_lazy);
    cir_buffer_free(&bytes);
}

CIR_TEST(every_cut_and_every_changed_byte_is_refused)
{
    CirHeap heap = {0};
    CirBuffer bytes = write_thing(&heap);
    CirBlock block;

    for (size_t size = 1; size < bytes.size; size++) {
        void *prefix = memcpy(malloc(size), bytes.bytes, size);
        assert_false(cir_block_open(prefix, size, &block, NULL));
        free(prefix);
    }
    for (size_t i = 0; i < bytes.size; i++) {
        bytes.bytes[i] ^= 0x10U;
        assert_false(cir_block_open(bytes.bytes, bytes.size, &block, NULL));
        bytes.bytes[i] ^= 0x10U;
    }
    cir_buffer_free(&bytes);
}

CIR_TEST(a_name_splits_into_path_options_and_part)
{
    const char *name = "a/fox.glb?clip=1,x|image/2";
    assert_string_equal(cir_resource_name_path(name).text, "a/fox.glb");
    assert_string_equal(cir_resource_name_options(name).text, "clip=1,x");
    assert_string_equal(cir_resource_name_unit(name).text, "a/fox.glb?clip=1,x");
    assert_string_equal(cir_resource_name_part(name), "image/2");
    assert_string_equal(cir_resource_name_options("fox.glb|why?").text, "");
}

int block_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_loads_in_place_and_lists_each_reference_once),
        cmocka_unit_test(every_cut_and_every_changed_byte_is_refused),
        cmocka_unit_test(a_name_splits_into_path_options_and_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
