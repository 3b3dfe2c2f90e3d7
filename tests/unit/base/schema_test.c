#include "support/test.h"

#include "app/modules.h"
#include "base/schema_pack.h"
#include "base/schema_read.h"
#include "base/schema_type.h"
#include "cirrate/component.h"

#include <string.h>

typedef struct Wheel {
    bool is_driven;
    CirText maker;
    float radius;
} Wheel;

typedef struct Cart {
    CirName name;
    uint32_t paint;
    int32_t seats;
    CirQuat rotation;
    CIR_LIST(Wheel) wheels;
    CIR_LIST(CirWord) tags;
} Cart;

static const CirField wheel_fields[] = {
    {CIR_FIELD(Wheel, is_driven, &cir_type_bool)},
    {CIR_FIELD(Wheel, maker, &cir_type_text)},
    {CIR_FIELD(Wheel, radius, &cir_type_float), .min = 0.1, .max = 2},
};
static const CirType wheel_type = {CIR_STRUCT("wheel", Wheel, wheel_fields),
                                   .defaults = &(const Wheel){.radius = 0.5f},
                                   .shorthand = "radius"};

static const CirType paint_type = {CIR_ENUM("paint", "plain", "green")};

static const CirField cart_fields[] = {
    {CIR_FIELD(Cart, name, &cir_type_name), .required = true},
    {CIR_FIELD(Cart, paint, &paint_type)},
    {CIR_FIELD(Cart, seats, &cir_type_int)},
    {CIR_FIELD(Cart, rotation, &cir_type_rotation)},
    {CIR_FIELD(Cart, wheels, CIR_LIST_OF(&wheel_type))},
    {CIR_FIELD(Cart, tags, CIR_LIST_OF(&cir_type_word, .words = true))},
};
static const CirType cart_type = {CIR_STRUCT("cart", Cart, cart_fields)};

static const char sample[] = "name = \"hay\" paint = \"green\" seats = -2 rotation = [0 90 0]\n"
                             "wheels = [0.1 { maker = \"Oak & Co\" is_driven = true }]\n"
                             "tags = \" old  slow\"";

static bool read_cart(CirArena *arena, const char *text, Cart *cart, CirTestDiagnostics *kept)
{
    CirReader reader = {arena, cir_test_diagnostics(kept), .path = "a.cart"};
    const CirSource source = {reader.path, text, strlen(text)};
    const CirNode *root = cir_sjson_parse(arena, source, reader.diagnostics);
    assert_non_null(root);
    return cir_schema_read(&reader, &cart_type, root, cart);
}

static void assert_is_the_sample(const Cart *cart)
{
    assert_string_equal(cir_name_text(cart->name), "hay");
    assert_int_equal(cart->paint, 1);
    assert_int_equal(cart->seats, -2);
    assert_float_equal(cart->rotation.y, 0.70710678f, 1e-6);
    assert_int_equal(cart->wheels.count, 2);
    assert_float_equal(CIR_ITEMS(cart->wheels)[0].radius, 0.1f, 0);
    assert_string_equal(cir_text(&CIR_ITEMS(cart->wheels)[0].maker), "");
    assert_float_equal(CIR_ITEMS(cart->wheels)[1].radius, 0.5f, 0);
    assert_string_equal(cir_text(&CIR_ITEMS(cart->wheels)[1].maker), "Oak & Co");
    assert_int_equal(cart->tags.count, 2);
    assert_string_equal(cir_name_text(CIR_ITEMS(cart->tags)[1].name), "slow");
    assert_int_equal(CIR_ITEMS(cart->tags)[1].place.line, 3);
}

static CirBuffer pack_sample(CirHeap *heap)
{
    CirArena arena = {.heap = heap};
    CirBuffer block = {.heap = heap};
    CirTestDiagnostics diagnostics;
    Cart cart;
    assert_true(read_cart(&arena, sample, &cart, &diagnostics));
    assert_is_the_sample(&cart);
    assert_true(cir_schema_pack(&(CirPacker){0}, &cart_type, &cart, &block, NULL));
    cir_arena_free(&arena);
    return block;
}

CIR_TEST(a_packed_value_reads_in_place_wherever_it_is_moved)
{
    CirHeap heap = {0};
    CirBuffer block = pack_sample(&heap);
    const size_t size = block.size;
    void *moved = memcpy(cir_heap_allocate(&heap, size), block.bytes, size);
    cir_buffer_free(&block);

    assert_true(cir_schema_verify(NULL, &cart_type, moved, size, NULL));
    assert_is_the_sample(moved);
    cir_heap_free(&heap, moved);
}

CIR_TEST(a_cut_off_block_is_refused)
{
    CirHeap heap = {0};
    CirBuffer block = pack_sample(&heap);
    for (size_t size = 0; size < block.size; size++) {
        void *exact = memcpy(cir_heap_allocate(&heap, size), block.bytes, size);
        CirError error;
        assert_false(cir_schema_verify(NULL, &cart_type, exact, size, &error));
        assert_int_equal(error.code, CIR_ERROR_FORMAT);
        cir_heap_free(&heap, exact);
    }
    cir_buffer_free(&block);
}

// Packing again visits every span, so the sanitiser sees any that points outside.
CIR_TEST(a_damaged_block_is_refused_or_safe_to_read)
{
    CirHeap heap = {0};
    CirBuffer block = pack_sample(&heap);
    uint8_t *exact = memcpy(cir_heap_allocate(&heap, block.size), block.bytes, block.size);
    uint32_t refused_count = 0;

    for (size_t bit = 0; bit < block.size * 8; bit++) {
        exact[bit / 8] ^= 1 << bit % 8;
        CirBuffer again = {.heap = &heap};
        if (cir_schema_verify(NULL, &cart_type, exact, block.size, NULL)) {
            assert_true(cir_schema_pack(&(CirPacker){0}, &cart_type, exact, &again, NULL));
        } else {
            refused_count++;
        }
        cir_buffer_free(&again);
        exact[bit / 8] ^= 1 << bit % 8;
    }

    assert_true(refused_count > 0);
    cir_heap_free(&heap, exact);
    cir_buffer_free(&block);
}

CIR_TEST(one_reading_reports_every_fault)
{
    static const char *const mentions[] = {
        "did you mean \"name\"",  "did you mean \"green\"", "whole number",
        "needs 3 numbers, not 2", "at most 2, not 3",       "true or false",
        "a list in [ ]",
    };
    const char *text = "nmae = \"hay\"\npaint = \"gren\"\nseats = 1.5\nrotation = [0 0]\n"
                       "wheels = [3\n{ is_driven = 1 }]\ntags = 4";

    CirHeap heap = {0};
    CirArena arena = {.heap = &heap};
    CirTestDiagnostics diagnostics;
    Cart cart;
    assert_false(read_cart(&arena, text, &cart, &diagnostics));
    assert_int_equal(diagnostics.kept_count, CIR_COUNT(mentions));
    for (uint32_t i = 0; i < CIR_COUNT(mentions); i++) {
        assert_contains(diagnostics.kept[i].message, mentions[i]);
        assert_int_equal(diagnostics.kept[i].place.line, i + 1);
    }

    assert_false(read_cart(&arena, "seats = 1", &cart, &diagnostics));
    assert_contains(diagnostics.kept[0].message, "needs the key \"name\"");
    cir_arena_free(&arena);
}

CIR_TEST(every_registered_schema_matches_its_struct)
{
    const CirRegistry *registry = &cir_builtin_registry;
    CirError error = {0};
    for (uint32_t i = 0; cir_registry_resource_type(registry, i) != NULL; i++) {
        cir_type_check_layout(cir_registry_resource_type(registry, i)->data, registry, &error);
    }
    for (uint32_t i = 0; cir_registry_component(registry, i) != NULL; i++) {
        cir_type_check_layout(cir_registry_component(registry, i)->type, registry, &error);
    }
    assert_string_equal(error.message, "");

    const CirField wrong_fields[] = {{CIR_FIELD(Cart, seats, &cir_type_vec3)}};
    const CirType wrong = {CIR_STRUCT("wrong", Cart, wrong_fields)};
    assert_false(cir_type_check_layout(&wrong, registry, &error));
}

int schema_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packed_value_reads_in_place_wherever_it_is_moved),
        cmocka_unit_test(a_cut_off_block_is_refused),
        cmocka_unit_test(a_damaged_block_is_refused_or_safe_to_read),
        cmocka_unit_test(one_reading_reports_every_fault),
        cmocka_unit_test(every_registered_schema_matches_its_struct),
    };
    return cmocka_run_group_tests_name("schema", tests, NULL, NULL);
}
