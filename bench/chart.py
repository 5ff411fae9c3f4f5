"""A bar chart of speed ratios, as SVG."""
from __future__ import annotations

import math

ROW, LEFT, TOP, OCTAVE = 16, 110, 44, 80
LOWEST, HIGHEST = -4, 4  # powers of two


def position(ratio: float) -> float:
    return LEFT + OCTAVE * (min(max(math.log2(ratio), LOWEST), HIGHEST) - LOWEST)


def bar_chart(title: str, ratios: dict[str, float]) -> str:
    """The scale is logarithmic, and the bars start at 1."""
    width, height = position(2 ** HIGHEST) + 30, TOP + ROW * len(ratios) + 10
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" '
             'font-family="sans-serif" font-size="12">', '<rect width="100%" height="100%" fill="white"/>',
             f'<text x="10" y="18" font-weight="bold">{title}</text>']
    for power in range(LOWEST, HIGHEST + 1):
        x = position(2 ** power)
        parts += [f'<path d="M{x} {TOP - 4}V{height - 8}" stroke="{"#ddd" if power else "#000"}"/>',
                  f'<text x="{x}" y="{TOP - 8}" text-anchor="middle">{2 ** power:g}x</text>']
    for row, (name, ratio) in enumerate(sorted(ratios.items(), key=lambda item: -item[1])):
        y = TOP + ROW * row
        start, end = sorted([position(1), position(ratio)])
        parts += [f'<text x="10" y="{y + 11}">{name}</text>',
                  f'<rect x="{start:.1f}" y="{y + 2}" width="{end - start:.1f}" height="{ROW - 4}" '
                  f'fill="{"#2a7ab0" if ratio >= 1 else "#d1662b"}"/>',
                  f'<text x="{end + 4:.1f}" y="{y + 12}">{ratio:.2f}</text>']
    return "\n".join([*parts, "</svg>\n"])
