// The life of a frame: waiting for its lane, finding its back buffer, and submitting it.
#include "gpu/device.h"

// After a submission or a wait has failed, nothing is known about what the device has done. So
// those report to gpu->failure, which stays.
static bool is_healthy(const CirGpu *gpu, CirError *error)
{
    if (gpu->failure.code != CIR_OK && error != NULL) {
        *error = gpu->failure;
    }
    return gpu->failure.code == CIR_OK;
}

static bool is_between_frames(const CirGpu *gpu, CirError *error)
{
    if (gpu->list_count > 0) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE,
                        "a frame is being recorded; end it first");
    }
    return is_healthy(gpu, error);
}

// Takes back what the frame that last ran in a lane was using.
static void finish_lane(CirGpu *gpu, uint32_t index)
{
    CirGpuLane *lane = &gpu->lanes[index];
    if (lane->has_unread_timings) {
        gpu->last_timings = lane->timings;
        gpu->backend->read_timings(gpu, index, &gpu->last_timings);
    }
    lane->has_unread_timings = false;
    lane->timings.count = 0;

    for (uint32_t i = 0; i < lane->chunk_count; i++) {
        lane->chunks[i].used = 0;
    }
}

static bool claim_lane(CirGpu *gpu, CirError *error)
{
    if (!is_between_frames(gpu, error)) {
        return false;
    }
    if (!gpu->backend->wait_for_lane(gpu, &gpu->failure)) {
        return is_healthy(gpu, error);
    }

    finish_lane(gpu, cir_gpu_lane(gpu));
    if (gpu->frame >= CIR_GPU_FRAMES_IN_FLIGHT) {
        cir_gpu_collect(gpu, gpu->frame - CIR_GPU_FRAMES_IN_FLIGHT + 1);
    }
    return true;
}

static bool start_recording(CirGpu *gpu, CirError *error)
{
    gpu->scope_group = 0;
    gpu->scope_count = 0;
    gpu->timestamp_count = 0;
    cir_gpu_start_list(gpu, &gpu->failure);
    return is_healthy(gpu, error);
}

bool cir_gpu_begin_work(CirGpu *gpu, CirError *error)
{
    return claim_lane(gpu, error) && start_recording(gpu, error);
}

bool cir_gpu_submit_work(CirGpu *gpu, CirError *error)
{
    gpu->backend->submit(gpu, &gpu->failure);
    for (; gpu->list_count > 0; gpu->list_count--) {
        cir_gpu_last_list(gpu)->is_recording = false;
    }
    gpu->frame++;
    return is_healthy(gpu, error);
}

bool cir_gpu_wait_idle(CirGpu *gpu, CirError *error)
{
    if (!is_between_frames(gpu, error)) {
        return false;
    }
    if (!gpu->backend->wait_idle(gpu, &gpu->failure)) {
        return is_healthy(gpu, error);
    }

    // Oldest first, so that the newest timings are the ones kept.
    for (uint32_t i = 0; i < CIR_GPU_FRAMES_IN_FLIGHT; i++) {
        finish_lane(gpu, (cir_gpu_lane(gpu) + i) % CIR_GPU_FRAMES_IN_FLIGHT);
    }
    cir_gpu_collect(gpu, UINT64_MAX);
    return true;
}

static bool find_off_screen(CirGpu *gpu, CirWindowSize size, CirGpuTextureObject **image,
                            CirError *error)
{
    if (gpu->off_screen.generation != 0) {
        *image = cir_gpu_resolve(gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(gpu->off_screen));
        if ((*image)->width == size.width && (*image)->height == size.height) {
            return true;
        }
        cir_gpu_destroy_texture(gpu, gpu->off_screen);
    }

    const CirGpuTextureDesc desc = {
        .name = "back_buffer",
        .format = gpu->info.back_buffer_format,
        .width = size.width,
        .height = size.height,
        .usage = CIR_GPU_TEXTURE_COLOR_TARGET,
    };
    gpu->off_screen = cir_gpu_create_texture(gpu, &desc, error);
    if (gpu->off_screen.generation == 0) {
        return false;
    }

    *image = cir_gpu_resolve(gpu, CIR_GPU_KIND_TEXTURE, CIR_GPU_UNTYPED(gpu->off_screen));
    return true;
}

// Leaves `*image` NULL if there is nothing to draw to.
static bool find_back_buffer(CirGpu *gpu, CirGpuTextureObject **image, CirError *error)
{
    const CirWindowSize size =
        gpu->window == NULL ? gpu->off_screen_size : cir_window_drawable_size(gpu->window);
    if (size.width == 0 || size.height == 0) {
        return true;
    }
    if (gpu->window == NULL || gpu->backend->acquire == NULL) {
        return find_off_screen(gpu, size, image, error);
    }

    gpu->backend->acquire(gpu, size, image, &gpu->failure);
    return is_healthy(gpu, error);
}

static void lend_back_buffer(CirGpu *gpu, CirGpuObject *image)
{
    cir_gpu_entry(gpu, gpu->back_buffer.index)->object = image;
}

bool cir_gpu_begin_frame(CirGpu *gpu, CirGpuFrame *frame, CirError *error)
{
    *frame = (CirGpuFrame){.back_buffer = gpu->back_buffer,
                           .format = gpu->info.back_buffer_format,
                           .is_captured = gpu->wants_capture};

    CirGpuTextureObject *image = NULL;
    if (!claim_lane(gpu, error) || !find_back_buffer(gpu, &image, error)) {
        return false;
    }

    // With no frames passing, this is what frees the things that reloading retires.
    if (image == NULL) {
        return cir_gpu_wait_idle(gpu, error);
    }
    if (!start_recording(gpu, error)) {
        return false;
    }

    lend_back_buffer(gpu, &image->object);
    frame->commands = gpu->lists[0];
    frame->width = image->width;
    frame->height = image->height;
    return true;
}

static void add_counts(CirGpuCounts *sum, const CirGpuCounts *counts)
{
    sum->triangles += counts->triangles;
    sum->draws += counts->draws;
    sum->dispatches += counts->dispatches;
    sum->passes += counts->passes;
    sum->barriers += counts->barriers;
    sum->filtered += counts->filtered;
}

// Gives whether any list touched the back buffer.
static bool gather_lists(CirGpu *gpu)
{
    bool touched_back_buffer = false;
    gpu->last_counts = (CirGpuCounts){.lists = gpu->list_count};

    for (uint32_t i = 0; i < gpu->list_count; i++) {
        CirGpuCommands *commands = gpu->lists[i];
        if (commands->in_pass) {
            cir_gpu_report(gpu, "a list of commands ends inside a pass");
            cir_gpu_end_pass(commands);
        }
        add_counts(&gpu->last_counts, &commands->counts);
        touched_back_buffer |= commands->touched_back_buffer;
    }
    return touched_back_buffer;
}

static bool are_lists_complete(const CirGpu *gpu, CirError *error)
{
    for (uint32_t i = 0; i < gpu->list_count; i++) {
        const CirError *failure = &gpu->lists[i]->failure;
        if (failure->code != CIR_OK) {
            return cir_fail(error, failure->code, CIR_NOWHERE, "%s", failure->message);
        }
    }
    return true;
}

static void clear_back_buffer(CirGpuCommands *commands)
{
    const CirGpuTexture back_buffer = commands->gpu->back_buffer;
    const CirGpuBarrier barrier = {back_buffer, .after = CIR_GPU_STATE_COLOR_TARGET};
    const CirGpuPassDesc pass = {.colors = {{back_buffer, CIR_GPU_LOAD_CLEAR}}, .color_count = 1};

    cir_gpu_barriers(commands, &barrier, 1);
    cir_gpu_begin_pass(commands, &pass);
    cir_gpu_end_pass(commands);
}

bool cir_gpu_end_frame(CirGpu *gpu, CirError *error)
{
    if (gpu->list_count == 0) {
        return cir_fail(error, CIR_ERROR_ACCESS, CIR_NOWHERE, "there is no frame to end");
    }

    if (!gather_lists(gpu)) {
        clear_back_buffer(cir_gpu_last_list(gpu));
    }
    cir_gpu_gather_scopes(gpu);
    gpu->lanes[cir_gpu_lane(gpu)].has_unread_timings = true;

    // Neither of these failing must keep the frame from going out.
    const bool is_captured = !gpu->wants_capture || cir_gpu_record_capture(gpu, error);
    const bool is_complete = are_lists_complete(gpu, error);
    lend_back_buffer(gpu, NULL);
    return cir_gpu_submit_work(gpu, error) && is_captured && is_complete;
}
