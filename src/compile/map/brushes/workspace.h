// compile/map/brushes/workspace.h: memory for geometry that is cut into very many small pieces.
//
//     CirWorkspace work = cir_work_begin(job);
//     CIR_WORK_ADD(&work, faces, face);
//     return cir_work_end(&work, job);
//
// Running out of memory sets `failed` and leaves lists short and polygons empty, so check it after
// a step rather than after each cut.
#pragma once

#include "base/array.h"
#include "compile/job.h"

typedef struct CirWorkspace {
    CirArena arena;
    CirJobs *jobs;
    bool failed;
    struct CirWorkspace *first_child; // What parallel steps made, which is freed with this.
    struct CirWorkspace *next_sibling;
} CirWorkspace;

typedef CIR_ARRAY(uint32_t) CirIndexList;

CirWorkspace cir_work_begin(const CirCompileJob *job);

// Frees it all. If memory ran out, reports that and gives false.
bool cir_work_end(CirWorkspace *work, CirCompileJob *job);

// Zeroed, or NULL.
#define CIR_WORK_NEW(work, Type, count) ((Type *)cir_work_new(work, sizeof(Type) * (size_t)(count)))

// Appends to a CIR_ARRAY that lives in the workspace.
#define CIR_WORK_ADD(work, array, ...)                                                             \
    do {                                                                                           \
        const __typeof__(*(array).items) added_item = (__VA_ARGS__);                               \
        if (cir_work_make_room(work, &(array).untyped, sizeof added_item)) {                       \
            (array).items[(array).count++] = added_item;                                           \
        }                                                                                          \
    } while (0)

void *cir_work_new(CirWorkspace *work, size_t size);
bool cir_work_make_room(CirWorkspace *work, CirArray *array, size_t item_size);

// Does one item. Results go in `kept`; `passing` is emptied after each item.
typedef void CirWorkStep(void *context, uint32_t index, CirWorkspace *kept, CirWorkspace *passing);

// Does the items in parallel, `grain` to a task. False if memory has run out, now or before.
bool cir_work_each(CirWorkspace *work, uint32_t count, uint32_t grain, CirWorkStep *step,
                   void *context);
