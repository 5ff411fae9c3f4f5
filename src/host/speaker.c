// The speaker, through SDL2.
#include "host/speaker.h"

#include <stdatomic.h>

#include "base/alloc.h"
#include "host/sdl.h"

enum { SAMPLE_RATE = 44100, LOUDNESS = 3000, SIGNED_16_BITS = 0x8010 };

// SDL_AudioSpec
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

static void open_device(void *context) {
    Speaker *speaker = context;
    void *sdl = speaker->library;
    if (SDL(sdl, int, InitSubSystem, uint32_t)(SDL_AUDIO) != 0) return;
    AudioFormat format = {SAMPLE_RATE, SIGNED_16_BITS, .channels = 1, .samples = 256, .fill = fill, .context = speaker};
    speaker->device =
        SDL(sdl, uint32_t, OpenAudioDevice, const char *, int, AudioFormat *, void *, int)(NULL, 0, &format, 0, 0);
    if (speaker->device) SDL(sdl, void, PauseAudioDevice, uint32_t, int)(speaker->device, 0);
}

Speaker *speaker_new(void) {
    Speaker *speaker = alloc_zeroed(sizeof *speaker);
    speaker->library = sdl_load();
    if (speaker->library) sdl_start_quietly(open_device, speaker);
    return speaker;
}

void speaker_free(Speaker *speaker) {
    if (speaker && speaker->library) SDL(speaker->library, void, QuitSubSystem, uint32_t)(SDL_AUDIO);
    free(speaker);
}

void speaker_play(Speaker *speaker, uint32_t hertz) {
    speaker->hertz = hertz;
}
