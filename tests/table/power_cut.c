/* Preloaded into the server: each file under $LIVE is copied to $SURVIVES when it is synced, and only then.
   That second folder is all that a power cut is sure to leave. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void keep(int file) {
    char link[64], path[4096] = {0}, target[8192], draft[8200], buffer[65536];
    const char *live = getenv("LIVE");
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) < 0 || strncmp(path, live, strlen(live)) || !strstr(path, "cribpi.db")) return;
    snprintf(target, sizeof target, "%s%s", getenv("SURVIVES"), strrchr(path, '/'));
    snprintf(draft, sizeof draft, "%s.part", target);
    int copy = open(draft, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    ssize_t size;
    for (off_t at = 0; (size = pread(file, buffer, sizeof buffer, at)) > 0; at += size)
        if (write(copy, buffer, size) != size) abort();
    close(copy);
    if (!strstr(path, "-journal")) rename(draft, target); /* a journal is deleted, which this does not follow */
}

int fsync(int file) {
    keep(file);
    return ((int (*)(int))dlsym(RTLD_NEXT, "fsync"))(file);
}

int fdatasync(int file) {
    keep(file);
    return ((int (*)(int))dlsym(RTLD_NEXT, "fdatasync"))(file);
}
