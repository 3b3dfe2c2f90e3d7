#define _GNU_SOURCE
#include "platform/thread_stack.h"

#include <pthread.h>

static CirThreadStack ask_system(void)
{
    CirThreadStack stack = {UINTPTR_MAX};
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) {
        return stack;
    }

    void *bottom = NULL;
    size_t size = 0;
    if (pthread_attr_getstack(&attributes, &bottom, &size) == 0) {
        stack = (CirThreadStack){(uintptr_t)bottom + size, size};
    }
    pthread_attr_destroy(&attributes);
    return stack;
}

CirThreadStack cir_thread_stack(void)
{
    static _Thread_local CirThreadStack stack;
    if (stack.top == 0) {
        stack = ask_system();
    }
    return stack;
}
