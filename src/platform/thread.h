// platform/thread.h: threads, locks and condition variables.
#pragma once

#include "cirrate/error.h"

// Room for the system's own object. Do not move one after it is initialised.
typedef struct CirMutex {
    uint64_t storage[8];
} CirMutex;

typedef struct CirCondition {
    uint64_t storage[8];
} CirCondition;

// Must stay at its address until joined.
typedef struct CirThread {
    void (*run)(void *context);
    void *context;
    uint64_t handle;
} CirThread;

bool cir_thread_start(CirThread *thread, void (*run)(void *context), void *context,
                      CirError *error);
void cir_thread_join(CirThread *thread);

// Tells the calling thread from the others. Never 0.
uint64_t cir_thread_current(void);

// Has the calling thread, and those that it starts, give way to the rest. It cannot be undone.
void cir_thread_lower_priority(void);

// The cores that this process may use; at least 1.
uint32_t cir_thread_core_count(void);

void cir_mutex_init(CirMutex *mutex);
void cir_mutex_free(CirMutex *mutex);
void cir_mutex_lock(CirMutex *mutex);
void cir_mutex_unlock(CirMutex *mutex);

void cir_condition_init(CirCondition *condition);
void cir_condition_free(CirCondition *condition);

// May return early, so call it in a loop that tests what is waited for.
void cir_condition_wait(CirCondition *condition, CirMutex *mutex);
void cir_condition_wait_for(CirCondition *condition, CirMutex *mutex, double seconds);
void cir_condition_wake_all(CirCondition *condition);
