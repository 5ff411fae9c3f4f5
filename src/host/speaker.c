// The speaker, through SDL2. The library is loaded on demand, because it takes longer than most runs.
#include "host/speaker.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/alloc.h"

enum { SAMPLE_RATE = 44100, LOUDNESS = 3000, SIGNED_16_BITS = 0x8010 };

// SDL_AudioSpec, which is fixed for all of SDL2. Its headers would bring a hundred packages to the build.
typedef struct {
    int rate;
    uint16_t format;
    uint8_t channels, silence;
    uint16_t samples, padding;
    uint32_t size;
    void (*fill)(void *context, uint8_t *bytes, int size);
    void *context;
} AudioFormat;

struct Speaker {
    void *library;
    uint32_t device; // 0 if there is none
    _Atomic uint32_t hertz;
    uint32_t phase; // the audio thread's own
};

#define SDL(speaker, Result, name, ...) ((Result(*)(__VA_ARGS__))dlsym((speaker)->library, "SDL_" #name))

static void fill(void *context, uint8_t *bytes, int size) {
    Speaker *speaker = context;
    uint32_t hertz = speaker->hertz;
    for (int at = 0; at + 1 < size; at += 2) {
        speaker->phase = (speaker->phase + hertz) % SAMPLE_RATE;
        int16_t sample = speaker->phase < SAMPLE_RATE / 2 ? LOUDNESS : -LOUDNESS;
        if (hertz == 0 || hertz >= SAMPLE_RATE / 2) sample = 0;
        memcpy(bytes + at, &sample, sizeof sample);
    }
}

static void open_device(Speaker *speaker) {
    if (SDL(speaker, int, InitSubSystem, uint32_t)(0x10 /* audio */) != 0) return;
    AudioFormat format = {SAMPLE_RATE, SIGNED_16_BITS, .channels = 1, .samples = 256, .fill = fill, .context = speaker};
    speaker->device =
        SDL(speaker, uint32_t, OpenAudioDevice, const char *, int, AudioFormat *, void *, int)(NULL, 0, &format, 0, 0);
    if (speaker->device) SDL(speaker, void, PauseAudioDevice, uint32_t, int)(speaker->device, 0);
}

Speaker *speaker_new(void) {
    Speaker *speaker = alloc_zeroed(sizeof *speaker);
    speaker->library = dlopen("libSDL2-2.0.so.0", RTLD_NOW | RTLD_LOCAL);
    if (!speaker->library) return speaker;
    SDL(speaker, int, SetHint, const char *, const char *)("SDL_NO_SIGNAL_HANDLERS", "1");

    // The audio threads must take no signals, and ALSA's complaints about missing devices would spoil the screen.
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int errors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0), nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (errors >= 0 && nowhere >= 0) dup2(nowhere, STDERR_FILENO);
    open_device(speaker);
    if (errors >= 0) {
        dup2(errors, STDERR_FILENO);
        close(errors);
    }
    if (nowhere >= 0) close(nowhere);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return speaker;
}

void speaker_free(Speaker *speaker) {
    if (speaker && speaker->library) SDL(speaker, void, Quit, void)();
    free(speaker);
}

void speaker_play(Speaker *speaker, uint32_t hertz) {
    speaker->hertz = hertz;
}
