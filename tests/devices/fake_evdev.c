/* Preloaded into a program, shows it the folder $FAKE_INPUT as /dev/input.

   Each eventN there is a FIFO that carries input events. Beside it, eventN.id holds the device's
   vendor, product and version in hex. Every device has the controls of an Xbox 360 pad. */

#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define ROOT "/dev/input"

static const int types[] = {EV_KEY, EV_ABS, -1};
static const int keys[] = {BTN_A, BTN_B, BTN_X, BTN_Y, BTN_TL, BTN_TR, BTN_SELECT, BTN_START,
                           BTN_MODE, BTN_THUMBL, BTN_THUMBR, -1};
static const int axes[] = {ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ, ABS_HAT0X, ABS_HAT0Y, -1};

static const char *redirect(const char *path, char *moved) {
    if (strncmp(path, ROOT, strlen(ROOT))) return path;
    snprintf(moved, PATH_MAX, "%s%s", getenv("FAKE_INPUT"), path + strlen(ROOT));
    return moved;
}

DIR *opendir(const char *path) {
    char moved[PATH_MAX];
    return REAL(opendir)(redirect(path, moved));
}

int inotify_add_watch(int fd, const char *path, uint32_t mask) {
    char moved[PATH_MAX];
    return REAL(inotify_add_watch)(fd, redirect(path, moved), mask);
}

int open(const char *path, int flags, ...) {
    char moved[PATH_MAX];
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int);
    va_end(rest);
    path = redirect(path, moved);
    /* A FIFO with no writer reads as ended, which a device never does. */
    return REAL(open)(path, path == moved ? flags | O_RDWR : flags, mode);
}

static int identify(int fd, struct input_id *id) {
    char link[64], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (readlink(link, path, sizeof path - 4) < 0) return 0;
    FILE *file = fopen(strcat(path, ".id"), "r");
    if (!file) return 0;
    id->bustype = BUS_USB;
    int fields = fscanf(file, "%hx %hx %hx", &id->vendor, &id->product, &id->version);
    fclose(file);
    return fields == 3;
}

static void set_bits(unsigned char *bits, const int *numbers) {
    for (; *numbers >= 0; numbers++) bits[*numbers / 8] |= 1 << *numbers % 8;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *answer = va_arg(rest, void *);
    va_end(rest);
    struct input_id id;
    if (_IOC_TYPE(request) != 'E' || !identify(fd, &id)) return REAL(ioctl)(fd, request, answer);

    unsigned size = _IOC_SIZE(request);
    memset(answer, 0, size);
    if (request == EVIOCGID) memcpy(answer, &id, sizeof id);
    else if (request == EVIOCGNAME(size)) snprintf(answer, size, "Test stick");
    else if (request == EVIOCGBIT(0, size)) set_bits(answer, types);
    else if (request == EVIOCGBIT(EV_KEY, size)) set_bits(answer, keys);
    else if (request == EVIOCGBIT(EV_ABS, size)) set_bits(answer, axes);
    else {
        int axis = _IOC_NR(request) - _IOC_NR(EVIOCGABS(0));
        int is_trigger = axis == ABS_Z || axis == ABS_RZ;
        struct input_absinfo *range = answer;
        range->minimum = is_trigger ? 0 : -32768;
        range->maximum = is_trigger ? 255 : 32767;
    }
    return 0;
}
