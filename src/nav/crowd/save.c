// Saves, restores and lists the walkers.
//
// They name polygons, which edited content may lack. That needs no care here: the mesh's stamp then
// differs, so each agent checks its corridor as it does when a tile changes.
#include "nav/crowd/crowd.h"

#include "base/name.h"
#include "world/save/difference.h"
#include "world/save/record.h"
#include "world/state.h"
#include "world/state_stream.h"

#include <cglm/struct.h>
#include <inttypes.h>

enum {
    LAYOUT = 1
};

// All of a walker but its corridor's polygons.
#define FIXED_SIZE offsetof(CirWalker, corridor.polygons)

typedef struct Header {
    uint32_t layout;
    uint32_t walker_count;
    CirPlanner planner;
} Header;

static size_t size_of(const CirWalker *walker)
{
    return FIXED_SIZE + walker->corridor.count * sizeof(CirNavPolygon);
}

bool cir_crowd_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    (void)error;
    const CirCrowd *crowd = data;
    const Header header = {LAYOUT, crowd->walkers.count, crowd->planner};
    cir_state_write(writer, &header, sizeof header);

    for (uint32_t i = 0; i < crowd->walkers.count; i++) {
        cir_state_write(writer, &crowd->walkers.items[i], size_of(&crowd->walkers.items[i]));
    }
    return true;
}

// Bytes of another layout are passed over, and give no walkers.
static bool read_header(CirStateReader *reader, Header *header, CirError *error)
{
    if (!cir_state_read(reader, header, sizeof *header, error)) {
        return false;
    }
    if (header->layout == LAYOUT) {
        return true;
    }

    *header = (Header){0};
    return cir_state_read_part(reader, reader->size, &(CirStateReader){0}, error);
}

// Detour checks each polygon as it comes to it.
static bool is_sound(const CirWalker *walker)
{
    return walker->need <= CIR_NEED_PATH && walker->wall_count <= CIR_MOST_WALLS &&
           walker->corridor.count <= CIR_CORRIDOR_CAPACITY &&
           glms_vec3_isvalid(walker->corridor.position) &&
           glms_vec3_isvalid(walker->corridor.end) && glms_vec3_isvalid(walker->goal) &&
           glms_vec3_isvalid(walker->aim) && glms_vec3_isvalid(walker->placed);
}

static bool read_walker(CirStateReader *reader, CirWalker *walker, CirError *error)
{
    if (!cir_state_read(reader, walker, FIXED_SIZE, error)) {
        return false;
    }
    if (!is_sound(walker)) {
        return cir_state_fail_mismatch(error);
    }
    return cir_state_read(reader, walker->corridor.polygons, size_of(walker) - FIXED_SIZE, error);
}

static bool restore_walker(CirContext *context, CirCrowd *crowd, CirStateReader *reader,
                           CirError *error)
{
    // Not pushed, since clearing the unused polygons would be most of a restore's work.
    const uint32_t place = crowd->walkers.count;
    if (!CIR_ARRAY_RESERVE(context->heap, crowd->walkers, (size_t)place + 1)) {
        return cir_fail_memory(error);
    }

    CirWalker *walker = &crowd->walkers.items[place];
    if (!read_walker(reader, walker, error)) {
        return false;
    }
    if (walker->entity.index >= context->world->entities.slots.count) {
        return cir_state_fail_mismatch(error);
    }

    crowd->walkers.count++;
    return cir_crowd_note_place(crowd, context->heap, place) || cir_fail_memory(error);
}

bool cir_crowd_restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    CirCrowd *crowd = data;
    Header header;
    crowd->walkers.count = 0;
    if (!read_header(reader, &header, error)) {
        return false;
    }

    crowd->planner = header.planner;
    for (uint32_t i = 0; i < header.walker_count; i++) {
        if (!restore_walker(context, crowd, reader, error)) {
            return false;
        }
    }
    return true;
}

static void list_walker(CirStateLister *lister, const CirWalker *walker)
{
    const uint32_t index = walker->entity.index;
    const CirPath end = cir_state_entity_path(lister, index, "agent.path_end");
    cir_record_list_floats(lister, end.text, walker->corridor.end.raw, 3);

    const CirPath rest = cir_path_format(CIR_INTERNAL "walkers[%" PRIu32 "]", index);
    cir_state_list(lister, rest.text, "%016" PRIx64, cir_hash(walker, size_of(walker)));
}

bool cir_crowd_list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    Header header;
    if (!read_header(reader, &header, error)) {
        return false;
    }

    const CirPlanner *planner = &header.planner;
    cir_state_list(lister, CIR_INTERNAL "crowd_searches", "%" PRIu32 " %" PRIu32 " %" PRIu32,
                   planner->debt, planner->next[0], planner->next[1]);
    for (uint32_t i = 0; i < header.walker_count; i++) {
        CirWalker walker;
        if (!read_walker(reader, &walker, error)) {
            return false;
        }
        list_walker(lister, &walker);
    }
    return true;
}
