/* Preloaded, this stands in for the kernel's GPIO devices: a Pi 5's, with the header at /dev/gpiochip15. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { HEADER = 15, LINES = 54, FILES = 1024 };

/* Python reads these. */
int levels[LINES], rises[LINES];

static int chip_of[FILES], line_of[FILES], ours[LINES];
static __u64 flags[LINES];

/* A claimed line is a pair of sockets, and is free again once the claimant closes its end. */
int is_claimed(int line) {
    struct pollfd end = {ours[line], 0, 0};
    return ours[line] && !poll(&end, 1, 0);
}

static void set_level(int line, int level) {
    rises[line] += level > levels[line];
    levels[line] = level;
}

/* A finger on a button. */
void drive(int line, int level) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    struct gpio_v2_line_event event = {
        .timestamp_ns = now.tv_sec * 1000000000ULL + now.tv_nsec,
        .id = level ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE,
        .offset = line,
    };
    set_level(line, level);
    if (flags[line] & GPIO_V2_LINE_FLAG_EDGE_RISING) send(ours[line], &event, sizeof event, MSG_NOSIGNAL);
}

static int claim(struct gpio_v2_line_request *request) {
    int line = request->offsets[0], ends[2];
    if (is_claimed(line)) return errno = EBUSY, -1;
    if (ours[line]) close(ours[line]);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)) return -1;
    ours[line] = ends[0];
    line_of[request->fd = ends[1]] = line;
    flags[line] = request->config.flags;
    if (flags[line] & GPIO_V2_LINE_FLAG_BIAS_PULL_UP) levels[line] = 1;
    else if (flags[line] & GPIO_V2_LINE_FLAG_INPUT) levels[line] = 0;
    return 0;
}

int open(const char *path, int how, ...) {
    int (*real)(const char *, int, ...) = dlsym(RTLD_NEXT, "open"), chip;
    va_list rest;
    va_start(rest, how);
    int mode = va_arg(rest, int);
    va_end(rest);
    if (sscanf(path, "/dev/gpiochip%d", &chip) != 1) return real(path, how, mode);
    int file = real("/dev/null", how);
    chip_of[file] = chip;
    return file;
}

int ioctl(int file, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *data = va_arg(rest, void *);
    va_end(rest);
    struct gpiochip_info *chip = data;
    struct gpio_v2_line_info *info = data;
    struct gpio_v2_line_values *values = data;
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        sprintf(chip->name, "gpiochip%d", chip_of[file]);
        strcpy(chip->label, chip_of[file] == HEADER ? "pinctrl-rp1" : "gpio-brcmstb@107d508500");
        chip->lines = LINES;
        return 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
        info->flags = is_claimed(info->offset) ? flags[info->offset] | GPIO_V2_LINE_FLAG_USED : GPIO_V2_LINE_FLAG_INPUT;
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        return chip_of[file] == HEADER ? claim(data) : (errno = EINVAL, -1);
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        values->bits = levels[line_of[file]];
        return 0;
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        set_level(line_of[file], values->bits & 1);
        return 0;
    }
    return ((int (*)(int, unsigned long, ...))dlsym(RTLD_NEXT, "ioctl"))(file, request, data);
}
