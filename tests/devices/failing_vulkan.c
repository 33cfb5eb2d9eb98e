/* Stands in for libvulkan.so.1, and passes every call on to the one at $REAL_VULKAN.

   Once the file $GPU_RESET exists, the function named $FIRST_TO_FAIL reports a lost device, and
   from then on so do all that are listed here, as after a driver's reset. */

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define VK_ERROR_DEVICE_LOST (-4)
#define FALLIBLE(each)                                                                   \
    each(vkQueueSubmit) each(vkQueuePresentKHR) each(vkAcquireNextImageKHR)              \
    each(vkWaitSemaphores) each(vkGetSemaphoreCounterValue) each(vkDeviceWaitIdle)

/* None of them has more than six arguments, or one that is not an integer or a pointer. */
typedef intptr_t Word;
typedef int Call(Word, Word, Word, Word, Word, Word);
typedef void *Lookup(void *owner, const char *name);

static int is_lost;
static Lookup *real_device_lookup;

static int fails(const char *name) {
    if (!strcmp(name, getenv("FIRST_TO_FAIL")) && !access(getenv("GPU_RESET"), F_OK)) is_lost = 1;
    return is_lost;
}

#define DEFINE(name)                                                                     \
    static Call *real_##name;                                                            \
    static int name(Word a, Word b, Word c, Word d, Word e, Word f) {                    \
        return fails(#name) ? VK_ERROR_DEVICE_LOST : real_##name(a, b, c, d, e, f);      \
    }
FALLIBLE(DEFINE)

static void *device_lookup(void *device, const char *wanted) {
    void *real = real_device_lookup(device, wanted);
#define REPLACE(name) if (real && !strcmp(wanted, #name)) return real_##name = real, name;
    FALLIBLE(REPLACE)
    return real;
}

void *vkGetInstanceProcAddr(void *instance, const char *wanted) {
    Lookup *lookup = dlsym(dlopen(getenv("REAL_VULKAN"), RTLD_NOW), "vkGetInstanceProcAddr");
    void *real = lookup(instance, wanted);
    if (!real || strcmp(wanted, "vkGetDeviceProcAddr")) return real;
    real_device_lookup = real;
    return device_lookup;
}
