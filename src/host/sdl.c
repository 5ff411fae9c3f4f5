// Loading SDL2.
#include "host/sdl.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

void *sdl_load(void) {
    void *library = dlopen("libSDL2-2.0.so.0", RTLD_NOW | RTLD_LOCAL);
    if (library) SDL(library, int, SetHint, const char *, const char *)("SDL_NO_SIGNAL_HANDLERS", "1");
    return library;
}

void sdl_start_quietly(void (*start)(void *context), void *context) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int errors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (errors >= 0 && nowhere >= 0) dup2(nowhere, STDERR_FILENO);
    start(context);
    if (errors >= 0) {
        dup2(errors, STDERR_FILENO);
        close(errors);
    }
    if (nowhere >= 0) close(nowhere);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
