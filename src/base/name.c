#include "base/name.h"

#include "base/arena.h"
#include "base/map.h"

#include <stdatomic.h>
#include <string.h>
#include <xxhash.h>

// Held for one probe at a time, so spinning costs less than a system lock would.
static atomic_flag lock = ATOMIC_FLAG_INIT;
static CirHeap heap;
static CirArena texts = {.heap = &heap};
static CirMap table = {.heap = &heap};
static atomic_size_t made_bytes;

static void lock_table(void)
{
    while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire)) {
    }
}

static void unlock_table(void)
{
    atomic_flag_clear_explicit(&lock, memory_order_release);
}

uint64_t cir_hash(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

uint64_t cir_hash_more(uint64_t hash, const void *bytes, size_t size)
{
    return XXH3_64bits_withSeed(bytes, size, hash);
}

static CirName hash_name(const char *text, size_t length)
{
    if (length == 0) {
        return 0;
    }

    const uint64_t hash = cir_hash(text, length);
    return hash == 0 ? 1 : hash;
}

CirName cir_name_hash(const char *text)
{
    return hash_name(text, strlen(text));
}

// Gives the text that the table holds for the name, which may be an earlier one.
static const char *remember(CirName name, const char *text, size_t length)
{
    lock_table();
    char *kept = cir_map_pointer(&table, name);
    if (kept == NULL) {
        kept = cir_arena_copy(&texts, text, length);
        if (kept != NULL && !cir_map_put(&table, name, (CirMapValue){.pointer = kept})) {
            kept = NULL;
        }
    }
    unlock_table();
    return kept;
}

bool cir_name_intern(const char *text, size_t length, CirName *name, CirError *error)
{
    *name = hash_name(text, length);
    if (length == 0) {
        return true;
    }
    if (memchr(text, 0, length) != NULL) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "a name cannot hold a zero character");
    }

    const char *kept = remember(*name, text, length);
    if (kept == NULL) {
        return cir_fail_memory(error);
    }
    if (strncmp(kept, text, length) != 0 || kept[length] != '\0') {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%.*s\" and \"%s\" have the same hash; rename one of them", (int)length,
                        text, kept);
    }
    return true;
}

bool cir_name_intern_made(const char *text, CirName *name, CirError *error)
{
    // The table is at least a quarter full, so an entry costs up to four slots.
    const size_t length = strlen(text);
    const size_t cost = length + 1 + 4 * sizeof(CirMapSlot);

    const bool is_new = cir_name_find(hash_name(text, length)) == NULL;
    if (is_new && atomic_fetch_add(&made_bytes, cost) + cost > CIR_MADE_NAME_BYTES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "the game has made %d MiB of different paths and names, and \"%s\" is "
                        "one too many; use the same ones again",
                        CIR_MADE_NAME_BYTES >> 20, text);
    }
    return cir_name_intern(text, length, name, error);
}

CirName cir_name(const char *text)
{
    // The hash is right even when its text cannot be kept.
    CirName name;
    cir_name_intern(text, strlen(text), &name, NULL);
    return name;
}

const char *cir_name_find(CirName name)
{
    if (name == 0) {
        return "";
    }

    lock_table();
    const char *text = cir_map_pointer(&table, name);
    unlock_table();
    return text;
}

const char *cir_name_text(CirName name)
{
    const char *text = cir_name_find(name);
    return text == NULL ? "?" : text;
}
