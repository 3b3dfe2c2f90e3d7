// Hands the device to the job that draws a frame, and takes it back.
//
// What the main thread goes on using is taken out of the device meanwhile. So a job that reaches
// for it fails in its first run, where a race would show in one run of a thousand.
#include "render/device/device.h"

#include <assert.h>

static void keep_report(void *context, const CirError *error)
{
    CirDevice *device = context;
    CirError *kept = CIR_ARRAY_PUSH(device->heap, device->loan.reports);
    if (kept == NULL) {
        device->loan.has_lost_reports = true;
    } else {
        *kept = *error;
    }
}

void cir_device_lend(CirDevice *device, CirJobs *jobs, const CirTaskDesc *job)
{
    CirDeviceLoan *loan = &device->loan;
    assert(loan->jobs == NULL);
    loan->jobs = jobs;
    loan->assets = device->assets;
    loan->outer_diagnostics = device->outer_diagnostics;
    loan->diagnostics = device->diagnostics;

    device->assets = NULL;
    device->outer_diagnostics = NULL;
    device->diagnostics.receive = keep_report;
    loan->task = cir_jobs_add(jobs, job);
}

void cir_device_reclaim(CirDevice *device)
{
    CirDeviceLoan *loan = &device->loan;
    if (loan->jobs == NULL) {
        return;
    }

    const CirScope waiting = cir_profiler_begin(cir_jobs_profiler(loan->jobs), "join");
    cir_jobs_help_until(loan->jobs, loan->task);
    cir_scope_end(waiting);

    loan->jobs = NULL;
    device->assets = loan->assets;
    device->outer_diagnostics = loan->outer_diagnostics;
    device->diagnostics = loan->diagnostics;

    for (uint32_t i = 0; i < loan->reports.count; i++) {
        cir_diagnostics_add(&device->diagnostics, &loan->reports.items[i]);
    }
    if (loan->has_lost_reports) {
        cir_report_memory(&device->diagnostics);
    }
    loan->reports.count = 0;
    loan->has_lost_reports = false;
}
