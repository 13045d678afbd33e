"""Draws the output of bench-rate as an SVG: how far each tick is behind its due time."""

import math
import sys

LEFT, RIGHT, TOP, BOTTOM = 64, 616, 44, 256
SERIES = {
    ("timeout", "60"): ("g_timeout_add (17) for 60 Hz: rounding and drift", "#c64600"),
    ("timeout", "50"): ("g_timeout_add (20) for 50 Hz: drift alone", "#813d9c"),
    ("ours", "60"): ("FixedIntervalTickSource at 60 Hz", "#1c71d8"),
}


def main():
    with open(sys.argv[1]) as lines:
        rows = [
            ((side, hertz), float(time), float(late))
            for side, hertz, time, late in map(str.split, lines)
            if (side, hertz) in SERIES
        ]
    top_ms = 50 * math.ceil(max(late for _, _, late in rows) / 50)

    def x(time_ms):
        return round(LEFT + (RIGHT - LEFT) * time_ms / 5000, 1)

    def y(late_ms):
        return round(BOTTOM - (BOTTOM - TOP) * late_ms / top_ms, 1)

    print('<svg xmlns="http://www.w3.org/2000/svg" width="640" height="300" '
          'font-family="sans-serif" font-size="12" fill="#3d3846">')
    print('<rect width="640" height="300" fill="white"/>')
    print(f'<text x="{LEFT}" y="24" font-size="14">'
          'How far each tick is behind its due time</text>')
    for late in range(0, top_ms + 1, 50):
        print(f'<path d="M{LEFT} {y(late)}H{RIGHT}" stroke="#deddda"/>')
        print(f'<text x="{LEFT - 8}" y="{y(late) + 4}" text-anchor="end">{late} ms</text>')
    for second in range(6):
        print(f'<text x="{x(second * 1000)}" y="{BOTTOM + 22}" text-anchor="middle">'
              f"{second} s</text>")
    for line, (series, (label, colour)) in enumerate(SERIES.items()):
        points = [(x(time), y(late)) for name, time, late in rows if name == series]
        path = " ".join(f"{px},{py}" for px, py in points)
        print(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        print(f'<text x="{LEFT + 8}" y="{TOP + 16 * (line + 1)}" fill="{colour}">{label}</text>')
    print("</svg>")


main()
