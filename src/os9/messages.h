// The texts of OS-9's run-time errors.
#ifndef MPA_OS9_MESSAGES_H
#define MPA_OS9_MESSAGES_H

#include <stdbool.h>

#include "base/buffer.h"

// Appends message `number` of PASCALERRS, without its "n: ". Returns false if the file or the message is missing.
bool os9_message(int number, Buffer *text);

#endif
