#include "asset/stock.h"

#include <string.h>

#include "asset/inquiry.h"
#include "asset/resource_name.h"
#include "base/name.h"
#include "base/text.h"

void cir_stock_report(CirAssets *assets, const CirError *error)
{
    CirError *queued = CIR_ARRAY_PUSH(assets->heap, assets->errors);
    if (queued == NULL) {
        assets->ran_out_of_memory = true;
    } else {
        *queued = *error;
    }
}

void cir_stock_blame(const CirAssets *assets, CirAssetsBlame blame, CirError *error)
{
    if (blame.file == 0 || error->place.line != 0) {
        return;
    }

    const CirError cause = *error;
    const CirPath location = cir_assets_locate(assets, cir_name_text(blame.file));
    cir_error_set(error, cause.code, (CirPosition){location.text, blame.place}, "%s%s%s",
                  cause.path, cause.path[0] == '\0' ? "" : ": ", cause.message);
    error->is_warning = cause.is_warning;
}

void cir_stock_report_note(CirAssets *assets, const CirUnitNote *note)
{
    if (note->serial > assets->shown_serial) {
        assets->shown_serial = note->serial;
        cir_map_clear(&assets->shown);
    }
    if (cir_error_is_new(&assets->shown, CIR_SAME_TEXT, &note->error)) {
        cir_stock_report(assets, &note->error);
    }
}

void cir_stock_finish_edit(CirAssets *assets)
{
    for (uint32_t i = 0; i < assets->edit_notes.count; i++) {
        const CirUnitNote *note = &assets->edit_notes.items[i];
        if (cir_map_find(&assets->units, note->unit) != NULL) {
            cir_stock_report_note(assets, note);
        }
    }
    assets->edit_notes.count = 0;
    assets->is_edited = false;
}

static void report_wrong_type(CirAssets *assets, CirName name, const CirResourceType *actual,
                              const CirResourceType *wanted)
{
    const CirPath location = cir_assets_locate(assets, cir_name_text(name));

    CirError error;
    cir_error_set(&error, CIR_ERROR_TYPE, CIR_IN_FILE(location.text),
                  "\"%s\" is a %s, but it is used as a %s", cir_name_text(name), actual->name,
                  wanted->name);
    cir_stock_report(assets, &error);
}

void cir_stock_request(CirAssets *assets, const CirStockUnit *unit, bool is_forced)
{
    const CirMessage request = {.kind = CIR_MESSAGE_REQUEST,
                                .unit = cir_text_borrow(cir_name_text(unit->name)),
                                .type = unit->type == NULL ? 0 : cir_name_hash(unit->type->name),
                                .is_forced = is_forced};
    if (assets->has_started) {
        cir_tether_send(assets->tether, &request);
    }
}

void cir_stock_send_languages(CirAssets *assets)
{
    const CirText text = cir_text_borrow(cir_name_text(assets->languages));
    cir_tether_send(assets->tether, &(CirMessage){.kind = CIR_MESSAGE_LANGUAGES, .text = text});
}

void cir_stock_release_file(CirAssets *assets, CirSharedFile *file)
{
    if (file != NULL && --file->user_count == 0) {
        cir_block_file_free(&file->file);
        cir_heap_free(assets->heap, file);
    }
}

void cir_stock_release_references(CirAssets *assets, CirVersion *version)
{
    while (version != NULL && version->reference_count > 0) {
        cir_stock_release(assets, version->references[--version->reference_count]);
    }
}

void cir_stock_free_version(CirAssets *assets, CirVersion *version)
{
    if (version != NULL) {
        cir_stock_release_file(assets, version->file);
        cir_heap_free(assets->heap, version);
    }
}

static CirVersion *make_version(CirAssets *assets, CirSharedFile *file, const CirBlock *block)
{
    const size_t size = sizeof(CirVersion) + block->reference_count * sizeof(CirResource *);
    CirVersion *version = cir_heap_allocate(assets->heap, size);
    if (version == NULL) {
        assets->ran_out_of_memory = true;
        return NULL;
    }

    version->file = file;
    version->block = block;
    file->user_count++;

    for (uint32_t i = 0; i < block->reference_count; i++) {
        const CirReference *reference = &block->references[i];
        if (reference->is_lazy || reference->name == 0) {
            continue;
        }

        const CirResourceType *type = cir_resource_type_named(assets->registry, reference->type);
        if ((type != NULL && type->is_presentation) ||
            cir_inquiry_leaves_out(assets, block->name, type)) {
            continue;
        }

        CirResource *named = cir_stock_acquire(assets, type, reference->name);
        if (named != NULL) {
            version->references[version->reference_count++] = named;
        }
    }
    return version;
}

// NULL if the unit's file has nothing that the resource can use.
static const CirBlock *find_block(CirAssets *assets, const CirResource *resource)
{
    const CirBlock *block = cir_block_file_find(&resource->unit->file->file, resource->name);
    const char *text = cir_name_text(resource->name);

    // A part that an edit has removed is not at fault: it goes when the old whole is replaced.
    if (block == NULL && resource->current == NULL && resource->pending == NULL) {
        const CirPath location = cir_assets_locate(assets, text);
        CirError error;
        cir_error_set(&error, CIR_ERROR_NOT_FOUND, CIR_IN_FILE(location.text),
                      "the file has no part \"%s\"", cir_resource_name_part(text));
        cir_stock_report(assets, &error);
    }

    if (block != NULL && resource->type != NULL) {
        const CirResourceType *actual = cir_resource_type_named(assets->registry, block->type);
        if (actual != resource->type) {
            report_wrong_type(assets, resource->name, actual, resource->type);
            return NULL;
        }
    }
    return block;
}

static void answer_resource(CirAssets *assets, CirResource *resource)
{
    CirSharedFile *file = resource->unit->file;
    const CirBlock *block = file == NULL ? NULL : find_block(assets, resource);

    if (block != NULL) {
        const CirVersion *current = resource->current;
        const bool is_new = current == NULL || current->block->checksum != block->checksum;
        CirVersion *superseded = resource->pending;

        resource->pending = is_new ? make_version(assets, file, block) : NULL;
        cir_stock_release_references(assets, superseded);
        cir_stock_free_version(assets, superseded);
    }

    resource->is_answered = true;
    if (!resource->is_arrival) {
        resource->is_arrival = true;
        resource->next_arrival = NULL;
        *(assets->last_arrival ? &assets->last_arrival->next_arrival : &assets->first_arrival) =
            resource;
        assets->last_arrival = resource;
    }
}

void cir_stock_answer(CirAssets *assets, CirStockUnit *unit)
{
    assets->unanswered_count -= !unit->is_answered && !cir_stock_is_background(unit);
    unit->is_answered = true;

    // Parts that this brings in join at the front, already answered.
    for (CirResource *resource = unit->first_resource; resource != NULL;
         resource = resource->next_in_unit) {
        answer_resource(assets, resource);
    }
}

// Where the list points to `unit`; for NULL, its end.
static CirStockUnit **link_in_background(CirAssets *assets, const CirStockUnit *unit)
{
    CirStockUnit **link = &assets->first_in_background;
    while (*link != unit) {
        link = &(*link)->next_in_background;
    }
    return link;
}

static CirStockUnit *find_or_add_unit(CirAssets *assets, const CirResourceType *type,
                                      CirName resource_name)
{
    const char *text = cir_name_text(resource_name);
    const bool is_part = cir_resource_name_part(text)[0] != '\0';
    const CirPath unit_text = cir_resource_name_unit(text);

    // A name that is only a part has no file, and fails as "." does.
    const CirName name = cir_name(unit_text.text[0] == '\0' ? "." : unit_text.text);
    CirStockUnit *unit = cir_map_pointer(&assets->units, name);
    if (unit != NULL) {
        return unit;
    }

    unit = cir_heap_allocate(assets->heap, sizeof *unit);
    if (unit == NULL || !cir_map_put(&assets->units, name, (CirMapValue){.pointer = unit})) {
        cir_heap_free(assets->heap, unit);
        return NULL;
    }

    *unit = (CirStockUnit){name, is_part ? NULL : type, .is_answered = assets->has_no_compiler};
    if (cir_stock_is_background(unit)) {
        *link_in_background(assets, NULL) = unit;
    }
    if (!unit->is_answered) {
        unit->is_expected = true;
        assets->unanswered_count += !cir_stock_is_background(unit);
        cir_stock_request(assets, unit, false);
    }
    return unit;
}

static CirResource *add_resource(CirAssets *assets, const CirResourceType *type, CirName name)
{
    CirResource *resource = cir_heap_allocate(assets->heap, sizeof *resource);
    CirStockUnit *unit = NULL;
    if (resource != NULL &&
        cir_map_put(&assets->resources, name, (CirMapValue){.pointer = resource})) {
        unit = find_or_add_unit(assets, type, name);
    }
    if (unit == NULL) {
        cir_map_remove(&assets->resources, name);
        cir_heap_free(assets->heap, resource);
        assets->ran_out_of_memory = true;
        return NULL;
    }

    *resource = (CirResource){name, type, .unit = unit, .next_in_unit = unit->first_resource,
                              .user_count = 1};
    unit->first_resource = resource;
    if (unit->is_answered) {
        answer_resource(assets, resource);
    }
    return resource;
}

// Goes by the extension, so that a wrong use cannot claim a name ahead of the right one.
static const CirResourceType *evident_type(const CirAssets *assets, const CirResourceType *wanted,
                                           CirName name)
{
    const char *text = cir_name_text(name);
    const CirPath path = cir_resource_name_path(text);

    // A type is made from another's files by an option: its own name, if it has files too.
    const char *options = strchr(text, '?');
    const bool is_by_option = wanted != NULL && options != NULL &&
                              (wanted->extensions == NULL || strstr(options, wanted->name) != NULL);
    if (cir_resource_name_part(text)[0] != '\0' || is_by_option ||
        (wanted != NULL && cir_extensions_match(wanted->extensions, path.text))) {
        return NULL;
    }
    return cir_resource_type_of_path(assets->registry, path.text);
}

CirResource *cir_stock_acquire(CirAssets *assets, const CirResourceType *type, CirName name)
{
    CirResource *resource = cir_map_pointer(&assets->resources, name);
    const CirResourceType *actual = resource ? resource->type : evident_type(assets, type, name);
    if (type != NULL && actual != NULL && actual != type) {
        report_wrong_type(assets, name, actual, type);
        return NULL;
    }

    if (resource == NULL) {
        return add_resource(assets, actual != NULL ? actual : type, name);
    }
    resource->user_count++;
    return resource;
}

void cir_stock_list_unused(CirAssets *assets, CirResource *resource)
{
    if (!resource->is_listed_unused) {
        resource->is_listed_unused = true;
        resource->next_unused = assets->first_unused;
        assets->first_unused = resource;
    }
}

void cir_stock_release(CirAssets *assets, CirResource *resource)
{
    if (--resource->user_count == 0) {
        cir_stock_list_unused(assets, resource);
    }
}

void cir_stock_free_unit(CirAssets *assets, CirStockUnit *unit)
{
    cir_stock_release_file(assets, unit->file);
    CIR_ARRAY_FREE(assets->heap, unit->followers);
    cir_heap_free(assets->heap, unit);
}

static void remove_unit(CirAssets *assets, CirStockUnit *unit)
{
    const CirText text = cir_text_borrow(cir_name_text(unit->name));
    cir_tether_send(assets->tether, &(CirMessage){.kind = CIR_MESSAGE_FORGET, .unit = text});

    if (cir_stock_is_background(unit)) {
        *link_in_background(assets, unit) = unit->next_in_background;
    } else {
        assets->unanswered_count -= !unit->is_answered;
    }

    // Another unit's edit may have been held back for this one.
    if (unit->is_expected && unit->is_answered) {
        atomic_store(&assets->has_news, true);
    }
    cir_map_remove(&assets->units, unit->name);
    cir_stock_free_unit(assets, unit);
}

void cir_stock_remove(CirAssets *assets, CirResource *resource)
{
    cir_map_remove(&assets->resources, resource->name);

    CirStockUnit *unit = resource->unit;
    CirResource **link = &unit->first_resource;
    while (*link != resource) {
        link = &(*link)->next_in_unit;
    }
    *link = resource->next_in_unit;
    resource->unit = NULL;

    if (unit->first_resource == NULL) {
        remove_unit(assets, unit);
    }
}

void cir_stock_wait_for_loader(CirAssets *assets)
{
    cir_progress_show(&assets->shows_progress, assets->progress);
    assets->progress.unit = 0;
    cir_condition_wait(&assets->changed, &assets->mutex);
}
