// The shapes of the VGA's letters. Each is a byte for every row, with the left pixel in bit 7.
#ifndef MPA_HOST_FONT_H
#define MPA_HOST_FONT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether the fonts were found when mpa was built. If not, every letter is blank.
bool font_is_present(void);
// `height` is 8, 14 or 16. A character that has no shape gets that of '?'.
void font_draw(const uint32_t *characters, size_t count, int height, uint8_t *shapes);
// Gives ASCII's printable characters, 8 high, at their codes. It takes far less time than font_draw.
void font_draw_ascii(uint8_t shapes[128 * 8]);

#endif
