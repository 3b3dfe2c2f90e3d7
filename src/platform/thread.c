#define _GNU_SOURCE
#include "platform/thread.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

// Such a thread gets a third of another's share, so it still ends while a game takes every core.
enum {
    EXTRA_NICENESS = 5
};

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(CirMutex), "CirMutex is too small");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(CirCondition), "CirCondition is too small");
_Static_assert(sizeof(pthread_t) <= sizeof(uint64_t), "CirThread is too small");

static void *enter_thread(void *argument)
{
    const CirThread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool cir_thread_start(CirThread *thread, void (*run)(void *context), void *context, CirError *error)
{
    *thread = (CirThread){.run = run, .context = context};

    pthread_t handle;
    const int failure = pthread_create(&handle, NULL, enter_thread, thread);
    if (failure != 0) {
        return cir_fail(error, CIR_ERROR_SYSTEM, CIR_NOWHERE, "cannot start a thread: %s",
                        strerror(failure));
    }
    thread->handle = handle;
    return true;
}

void cir_thread_join(CirThread *thread)
{
    pthread_join(thread->handle, NULL);
}

uint64_t cir_thread_current(void)
{
    return (uint64_t)pthread_self();
}

// Linux keeps a niceness for each thread, and the process's id stands for its first.
void cir_thread_lower_priority(void)
{
    const int usual = getpriority(PRIO_PROCESS, (id_t)getpid());
    setpriority(PRIO_PROCESS, (id_t)gettid(), usual + EXTRA_NICENESS);
}

uint32_t cir_thread_core_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 1;
}

void cir_mutex_init(CirMutex *mutex)
{
    pthread_mutex_init((pthread_mutex_t *)mutex, NULL);
}

void cir_mutex_free(CirMutex *mutex)
{
    pthread_mutex_destroy((pthread_mutex_t *)mutex);
}

void cir_mutex_lock(CirMutex *mutex)
{
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void cir_mutex_unlock(CirMutex *mutex)
{
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

void cir_condition_init(CirCondition *condition)
{
    pthread_cond_init((pthread_cond_t *)condition, NULL);
}

void cir_condition_free(CirCondition *condition)
{
    pthread_cond_destroy((pthread_cond_t *)condition);
}

void cir_condition_wait(CirCondition *condition, CirMutex *mutex)
{
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex);
}

void cir_condition_wait_for(CirCondition *condition, CirMutex *mutex, double seconds)
{
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);

    const int64_t nanoseconds = until.tv_nsec + (int64_t)(CIR_MAX(seconds, 0) * 1e9);
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    pthread_cond_clockwait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex, CLOCK_MONOTONIC,
                           &until);
}

void cir_condition_wake_all(CirCondition *condition)
{
    pthread_cond_broadcast((pthread_cond_t *)condition);
}
