// Loading SDL2.
#include "host/sdl.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/alloc.h"

void *sdl_load(void) {
    void *library = dlopen("libSDL2-2.0.so.0", RTLD_NOW | RTLD_LOCAL);
    // SDL's defaults are a game's: it would take signals, and turn off the desktop's screen lock and its compositor.
    static const char *const hints[][2] = {{"SDL_NO_SIGNAL_HANDLERS", "1"},
                                           {"SDL_VIDEO_ALLOW_SCREENSAVER", "1"},
                                           {"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0"}};
    for (size_t i = 0; library && i < COUNT_OF(hints); i++)
        SDL(library, int, SetHint, const char *, const char *)(hints[i][0], hints[i][1]);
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
