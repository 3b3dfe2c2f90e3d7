#include "base/sort.h"
#include "support/test.h"

// Larger than the pieces that items are swapped in.
typedef struct Item {
    uint32_t key;
    char filler[92];
    uint32_t copy;
} Item;

static int compare_items(const void *left, const void *right)
{
    return (int)((const Item *)left)->key - (int)((const Item *)right)->key;
}

CIR_TEST(items_of_any_count_come_out_in_order_and_whole)
{
    cir_sort(NULL, 0, sizeof(Item), compare_items);
    for (uint32_t count = 1; count < 41; count++) {
        // 41 is prime, so this shuffles the numbers below the count. Halving makes them pairs.
        Item items[40];
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t key = (i + 3) * 41 % count / 2;
            items[i] = (Item){key, .copy = key};
        }

        cir_sort(items, count, sizeof *items, compare_items);
        for (uint32_t i = 0; i < count; i++) {
            assert_int_equal(items[i].key, i / 2);
            assert_int_equal(items[i].copy, i / 2);
        }
    }
}

int sort_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_of_any_count_come_out_in_order_and_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
