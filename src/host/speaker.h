// A square wave on the host's audio, if it has SDL2 and a device. Otherwise silence.
#ifndef MPA_HOST_SPEAKER_H
#define MPA_HOST_SPEAKER_H

#include <stdint.h>

typedef struct Speaker Speaker;

Speaker *speaker_new(void);
void speaker_free(Speaker *speaker);
void speaker_play(Speaker *speaker, uint32_t hertz); // 0 is silence

#endif
