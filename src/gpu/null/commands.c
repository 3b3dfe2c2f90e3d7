// Logs each command, and says how it uses resources.
#include "gpu/null/null.h"

static CirBuffer *log_of(CirGpuCommands *commands)
{
    CirBuffer *log = ((CirNullDevice *)commands->gpu)->log;
    return log == NULL || commands->index == 0 ? log : &((CirNullCommands *)commands)->log;
}

#define WRITE_LOG(commands, ...)                                                                   \
    do {                                                                                           \
        CirBuffer *log_text = log_of(commands);                                                    \
        if (log_text != NULL) {                                                                    \
            cir_buffer_format(log_text, __VA_ARGS__);                                              \
        }                                                                                          \
    } while (0)

static void write_run(CirGpuCommands *commands, const char *before, uint32_t first, uint32_t count)
{
    WRITE_LOG(commands, "%s%u", before, first);
    if (count > 1) {
        WRITE_LOG(commands, "-%u", first + count - 1);
    }
}

static void write_name(CirGpuCommands *commands, const char *before, const CirGpuObject *object,
                       CirGpuPart part)
{
    WRITE_LOG(commands, "%s%s", before, object->name);
    if (object->kind != CIR_GPU_KIND_TEXTURE) {
        return;
    }

    const CirGpuTextureObject *texture = (const CirGpuTextureObject *)object;
    const bool has_all_layers = part.layer_count == texture->layer_count;
    if (!has_all_layers || part.mip_count < texture->mip_count) {
        write_run(commands, ":", part.mip, part.mip_count);
    }
    if (!has_all_layers) {
        write_run(commands, "[", part.layer, part.layer_count);
        WRITE_LOG(commands, "]");
    }
}

static void write_area(CirGpuCommands *commands, const char *command, CirGpuArea area)
{
    WRITE_LOG(commands, "%s %ux%u", command, area.width, area.height);
    if (area.x != 0 || area.y != 0) {
        WRITE_LOG(commands, " at %u,%u", area.x, area.y);
    }
}

static void add_use(CirGpuCommands *commands, CirNullUse use)
{
    if (commands->index == 0) {
        cir_null_follow(commands->gpu, &use);
        return;
    }

    CirNullUse *added = CIR_ARRAY_PUSH(commands->gpu->heap, ((CirNullCommands *)commands)->uses);
    if (added == NULL) {
        cir_fail_memory(&commands->failure);
        return;
    }
    *added = use;
}

static void expect(CirGpuCommands *commands, CirNullAction action, CirGpuObject *object,
                   CirGpuPart part, CirGpuState needed)
{
    add_use(commands, (CirNullUse){action, {object, .after = needed, .part = part}});
}

// Lists

bool cir_null_begin(CirGpuCommands *commands, CirError *error)
{
    (void)error;
    CirNullCommands *list = (CirNullCommands *)commands;
    list->uses.count = 0;
    list->log.heap = commands->gpu->heap;
    cir_buffer_clear(&list->log);
    return true;
}

bool cir_null_submit(CirGpu *gpu, CirError *error)
{
    (void)error;
    for (uint32_t index = 1; index < gpu->list_count; index++) {
        const CirNullCommands *list = (CirNullCommands *)gpu->lists[index];
        WRITE_LOG(gpu->lists[0], "%s", cir_buffer_text(&list->log));
        for (uint32_t i = 0; i < list->uses.count; i++) {
            cir_null_follow(gpu, &list->uses.items[i]);
        }
    }
    return true;
}

void cir_null_free_commands(CirGpuCommands *commands)
{
    CirNullCommands *list = (CirNullCommands *)commands;
    CIR_ARRAY_FREE(commands->gpu->heap, list->uses);
    cir_buffer_free(&list->log);
}

// Outside passes

void cir_null_barriers(CirGpuCommands *commands, const CirGpuTransition *transitions,
                       uint32_t count)
{
    for (const CirGpuTransition *next = transitions; next < transitions + count; next++) {
        write_name(commands, "barrier ", next->object, next->part);
        WRITE_LOG(commands, ": %s -> %s%s\n", cir_gpu_state_name(next->before),
                  cir_gpu_state_name(next->after), next->discard ? ", discard" : "");
        add_use(commands, (CirNullUse){CIR_NULL_BARRIER, *next});
    }
}

void cir_null_clear(CirGpuCommands *commands, CirGpuObject *object, CirGpuPart part, CirVec4 value)
{
    (void)value;
    write_name(commands, "clear ", object, part);
    WRITE_LOG(commands, "\n");
    expect(commands, CIR_NULL_WRITE, object, part, CIR_GPU_STATE_COPY_TARGET);
}

void cir_null_copy(CirGpuCommands *commands, const CirGpuCopy *copy)
{
    const CirGpuPlace *source = &copy->source;
    const CirGpuPlace *target = &copy->target;
    write_name(commands, copy->is_blit ? "blit " : "copy ", source->object, source->part);
    write_name(commands, " -> ", target->object, target->part);
    WRITE_LOG(commands, "\n");

    expect(commands, CIR_NULL_READ, source->object, source->part, CIR_GPU_STATE_COPY_SOURCE);
    expect(commands, CIR_NULL_COPY_TO, target->object, target->part, CIR_GPU_STATE_COPY_TARGET);
}

// Passes

static void attach(CirGpuCommands *commands, const CirGpuTarget *target,
                   const CirGpuAttachment *attachment, CirGpuState state, bool is_first)
{
    static const char *const loads[] = {"keep", "clear", "dont_care"};
    static const char *const stores[] = {"store", "discard"};

    CirGpuObject *texture = &target->view->texture->object;
    const CirGpuPart part = target->view->part;
    write_name(commands, is_first ? ": " : ", ", texture, part);
    if (state == CIR_GPU_STATE_DEPTH_TARGET && attachment->read_only) {
        WRITE_LOG(commands, " read_only");
        const CirNullAction action = attachment->writes_stencil ? CIR_NULL_WRITE : CIR_NULL_TEST;
        expect(commands, action, texture, part, CIR_GPU_STATE_DEPTH_READ);
    } else {
        WRITE_LOG(commands, " %s %s", loads[attachment->load], stores[attachment->store]);
        expect(commands, CIR_NULL_WRITE, texture, part, state);
    }

    if (target->resolve != NULL) {
        CirGpuObject *resolved = &target->resolve->texture->object;
        write_name(commands, " resolve ", resolved, target->resolve->part);
        expect(commands, CIR_NULL_WRITE, resolved, target->resolve->part, state);
    }
}

void cir_null_begin_pass(CirGpuCommands *commands, const CirGpuPass *pass)
{
    const CirGpuPassDesc *desc = pass->desc;
    write_area(commands, "pass", pass->area);
    for (uint32_t i = 0; i < desc->color_count; i++) {
        attach(commands, &pass->colors[i], &desc->colors[i], CIR_GPU_STATE_COLOR_TARGET, i == 0);
    }
    if (pass->depth.view != NULL) {
        attach(commands, &pass->depth, &desc->depth, CIR_GPU_STATE_DEPTH_TARGET,
               desc->color_count == 0);
    }
    WRITE_LOG(commands, "\n");
}

void cir_null_end_pass(CirGpuCommands *commands)
{
    WRITE_LOG(commands, "end pass\n");
}

void cir_null_set_viewport(CirGpuCommands *commands, CirGpuArea area)
{
    write_area(commands, "viewport", area);
    WRITE_LOG(commands, "\n");
}

void cir_null_set_scissor(CirGpuCommands *commands, CirGpuArea area)
{
    write_area(commands, "scissor", area);
    WRITE_LOG(commands, "\n");
}

void cir_null_clear_area(CirGpuCommands *commands, const CirGpuAreaClear *clear)
{
    write_area(commands, "clear", clear->area);
    WRITE_LOG(commands, "\n");
}

// Draws

// Looks at everything that is bound, changed or not, since a barrier may have come between.
bool cir_null_bind(CirGpuCommands *commands, const CirGpuBound *bound, CirGpuChanges changes)
{
    const CirGpuPipelineObject *pipeline = bound->pipeline;
    if (changes.pipeline) {
        WRITE_LOG(commands, "pipeline %s\n", pipeline->object.name);
    }

    const CirGpuState sampled =
        pipeline->is_compute ? CIR_GPU_STATE_SAMPLED_COMPUTE : CIR_GPU_STATE_SAMPLED_GRAPHICS;
    const CirGpuState stored =
        pipeline->is_compute ? CIR_GPU_STATE_STORAGE_COMPUTE : CIR_GPU_STATE_STORAGE_GRAPHICS;
    for (uint32_t mask = pipeline->slot_mask; mask != 0;) {
        const CirGpuBinding *binding = &bound->slots[cir_gpu_take_bit(&mask)];
        const CirGpuPart part = binding->view == NULL ? (CirGpuPart){0} : binding->view->part;
        expect(commands, CIR_NULL_READ, binding->object, part,
               binding->sampler != NULL ? sampled : stored);
    }
    for (uint32_t mask = pipeline->vertex_buffer_mask; mask != 0;) {
        CirGpuObject *vertices = &bound->vertices[cir_gpu_take_bit(&mask)].buffer->object;
        expect(commands, CIR_NULL_READ, vertices, (CirGpuPart){0}, stored);
    }
    return true;
}

void cir_null_draw(CirGpuCommands *commands, const CirGpuDraw *draw, bool is_indexed)
{
    WRITE_LOG(commands, "draw %u x %u\n", draw->count, draw->instance_count);
    if (is_indexed) {
        CirGpuObject *indices = &commands->bound.indices.buffer->object;
        expect(commands, CIR_NULL_READ, indices, (CirGpuPart){0}, CIR_GPU_STATE_STORAGE_GRAPHICS);
    }
}

void cir_null_dispatch(CirGpuCommands *commands, uint32_t x, uint32_t y, uint32_t z)
{
    WRITE_LOG(commands, "dispatch %u %u %u\n", x, y, z);
}
