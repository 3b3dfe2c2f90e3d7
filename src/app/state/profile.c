#include "app/state/profile.h"

#include <string.h>

#include "app/engine.h"
#include "app/state/json_value.h"
#include "app/state/user_files.h"
#include "cirrate/api_table.h"
#include "cirrate/profile.h"
#include "cirrate/service.h"
#include "platform/clock.h"
#include "platform/files.h"

// A game may set a score every tick, and the disk need not hear of each.
#define SECONDS_BETWEEN_WRITES 1.0

typedef struct Profile {
    CirPath path;
    CirBuffer text;
    CirBuffer draft;
    CirArena arena;
    const CirNode *root; // An object. NULL until the file has been read.
    bool is_changed;
    double written_at;
} Profile;

static const CirService profile_service;

static bool parse(Profile *profile, CirError *error)
{
    cir_arena_reset(&profile->arena);
    const CirNode *root =
        cir_json_value_parse(&profile->arena, profile->path.text, &profile->text, error);
    profile->root = root != NULL && root->kind == CIR_NODE_OBJECT ? root : NULL;
    return root != NULL &&
           (profile->root != NULL || cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "not an object"));
}

// A file that cannot be understood is put aside, so that the game goes on and nothing is lost.
static bool read_file(CirContext *context, Profile *profile, CirError *error)
{
    const char *path = profile->path.text;
    cir_buffer_clear(&profile->text);
    if (cir_file_info(path).kind != CIR_FILE_ABSENT) {
        if (!cir_file_read(path, &profile->text, error)) {
            return false;
        }
        if (parse(profile, error)) {
            return true;
        }

        const CirPath copy = cir_path_format("%s.damaged", path);
        cir_warn(context->diagnostics, error->code, CIR_IN_FILE(path),
                 "the profile is damaged (%s), so it starts empty; a copy is kept as \"%s\"",
                 error->message, cir_path_file_name(copy.text));
        if (!cir_file_write(copy.text, profile->text.bytes, profile->text.size, error)) {
            return false;
        }
    }

    cir_buffer_clear(&profile->text);
    cir_buffer_write_text(&profile->text, "{}");
    return parse(profile, error);
}

// NULL after reporting why. That is not the call's failure, since a tick must not notice it.
static Profile *open_profile(CirContext *context)
{
    Profile *profile = cir_service_data(context, &profile_service);
    CirError error;
    if (profile != NULL && profile->root == NULL &&
        !(cir_user_file_path(context->engine, "profile.json", &profile->path, &error) &&
          read_file(context, profile, &error))) {
        cir_diagnostics_add(context->diagnostics, &error);
        return NULL;
    }
    return profile;
}

static const CirNode *profile_get(CirContext *context, const char *key)
{
    const Profile *profile = open_profile(context);
    return profile == NULL ? NULL : cir_node_find(profile->root, key);
}

// Writes the draft: the profile with the key's value replaced, added, or for NULL removed.
static bool draft_change(Profile *profile, const char *key, const CirNode *value, CirError *error)
{
    CirNode *items =
        cir_heap_allocate(profile->arena.heap, (profile->root->child_count + 1) * sizeof(CirNode));
    if (items == NULL) {
        return cir_fail_memory(error);
    }

    uint32_t count = 0;
    for (const CirNode *old = profile->root->first_child; old != NULL; old = old->next) {
        if (strcmp(old->key->text, key) != 0) {
            items[count++] = *old;
        }
    }

    const CirNode name = {.kind = CIR_NODE_STRING, .text = key, .length = (uint32_t)strlen(key)};
    if (value != NULL && value->kind != CIR_NODE_NULL) {
        items[count] = *value;
        items[count++].key = &name;
    }
    for (uint32_t i = 0; i < count; i++) {
        items[i].next = i + 1 < count ? &items[i + 1] : NULL;
    }

    const CirNode root = {
        .kind = CIR_NODE_OBJECT,
        .child_count = count,
        .first_child = count > 0 ? items : NULL,
    };
    const bool is_written = cir_json_value_write(&profile->draft, &root, error);
    cir_heap_free(profile->arena.heap, items);
    return is_written;
}

static void profile_set(CirContext *context, const char *key, const CirNode *value)
{
    // What happens in a replay, or in the `init` before a load, has happened before.
    Profile *profile = open_profile(context);
    if (profile == NULL || cir_timeline_is_replaying(&context->engine->timeline) ||
        context->awaits_load) {
        return;
    }

    CirError error;
    if (draft_change(profile, key, value, &error)) {
        const CirBuffer old_text = profile->text;
        profile->text = profile->draft;
        profile->draft = old_text;
        profile->is_changed = true;
        if (parse(profile, &error)) {
            return;
        }
    }
    cir_diagnostics_error(context->diagnostics, error.code, CIR_NOWHERE,
                          "the profile cannot keep \"%s\": %s", key, error.message);
}

static void profile_raise(CirContext *context, const char *key, const CirNode *value)
{
    if (value == NULL || value->kind != CIR_NODE_NUMBER) {
        cir_call_fail(context, CIR_ERROR_TYPE, "the value for \"%s\" must be a number", key);
        return;
    }

    const CirNode *best = profile_get(context, key);
    if (best == NULL || best->kind != CIR_NODE_NUMBER || best->number < value->number) {
        profile_set(context, key, value);
    }
}

CIR_API_DEFINE(cir_profile_api, CIR_PROFILE_API);

static void write_file(CirContext *context, Profile *profile)
{
    profile->is_changed = false;
    profile->written_at = cir_clock_seconds();

    const char *path = profile->path.text;
    CirError error;
    if (!cir_folder_make(cir_path_folder(path).text, &error) ||
        !cir_file_write_lasting(path, profile->text.bytes, profile->text.size, &error)) {
        cir_diagnostics_add(context->diagnostics, &error);
    }
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)desc;
    (void)error;
    Profile *profile = data;
    profile->text.heap = context->heap;
    profile->draft.heap = context->heap;
    profile->arena.heap = context->heap;
    return true;
}

static void between_ticks(CirContext *context, void *data)
{
    Profile *profile = data;
    if (profile->is_changed && cir_clock_seconds() - profile->written_at > SECONDS_BETWEEN_WRITES) {
        write_file(context, profile);
    }
}

static void destroy(CirContext *context, void *data)
{
    Profile *profile = data;
    if (profile->is_changed) {
        write_file(context, profile);
    }

    cir_buffer_free(&profile->text);
    cir_buffer_free(&profile->draft);
    cir_arena_free(&profile->arena);
}

static const CirService profile_service = {
    .name = "profile",
    .size = sizeof(Profile),
    .create = create,
    .destroy = destroy,
    .between_ticks = between_ticks,
};

const CirModule cir_profile_module = {
    .name = "profile",
    .services = CIR_ALL(CirService, &profile_service),
    .apis = CIR_ALL(CirApi, &cir_profile_api),
};
