"""Draws the output of bench-rate as an SVG: how far each tick is behind the grid."""

import math
import sys

LEFT, RIGHT, TOP, BOTTOM = 64, 616, 44, 256
SERIES = {
    "timeout": ("g_timeout_add (17 ms)", "#c64600"),
    "ours": ("FixedIntervalTickSource", "#1c71d8"),
}


def main():
    with open(sys.argv[1]) as lines:
        rows = [(name, float(time), float(late)) for name, time, late in map(str.split, lines)]
    top_ms = 50 * math.ceil(max(late for _, _, late in rows) / 50)

    def x(time_ms):
        return round(LEFT + (RIGHT - LEFT) * time_ms / 5000, 1)

    def y(late_ms):
        return round(BOTTOM - (BOTTOM - TOP) * late_ms / top_ms, 1)

    print('<svg xmlns="http://www.w3.org/2000/svg" width="640" height="300" '
          'font-family="sans-serif" font-size="12" fill="#3d3846">')
    print('<rect width="640" height="300" fill="white"/>')
    print(f'<text x="{LEFT}" y="24" font-size="14">How far each tick is behind a 60 Hz grid</text>')
    for late in range(0, top_ms + 1, 50):
        print(f'<path d="M{LEFT} {y(late)}H{RIGHT}" stroke="#deddda"/>')
        print(f'<text x="{LEFT - 8}" y="{y(late) + 4}" text-anchor="end">{late} ms</text>')
    for second in range(6):
        print(f'<text x="{x(second * 1000)}" y="{BOTTOM + 22}" text-anchor="middle">'
              f"{second} s</text>")
    for series, (label, colour) in SERIES.items():
        points = [(x(time), y(late)) for name, time, late in rows if name == series]
        path = " ".join(f"{px},{py}" for px, py in points)
        print(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        print(f'<text x="{RIGHT - 40}" y="{points[-20][1] - 8}" text-anchor="end" fill="{colour}">'
              f"{label}</text>")
    print("</svg>")


main()
