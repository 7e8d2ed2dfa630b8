"""A colour and a shape for each cluster, so that colour is never the only cue."""

# From Paul Tol's schemes for colour-blind readers. Three digits each: they are sent once per point.
COLOURS = (
    *("#07b", "#e73", "#098", "#e37", "#3be", "#993"),
    *("#a49", "#c31", "#173", "#da3", "#88e", "#c67"),
)
NEUTRAL = "#999"
ACCENT, WARM = COLOURS[:2]

# SVG outlines. The first cluster keeps bqplot's circle; no cluster gets the centroids' diamond.
SHAPES = (
    None,
    "M-3.2-3.2h6.4v6.4h-6.4z",
    "M0-4.8L4.5 3.2H-4.5z",
    "M-1.4-4.6h2.8v3.2h3.2v2.8H1.4v3.2h-2.8V1.4h-3.2v-2.8h3.2z",
    "M0 4.8L4.5-3.2H-4.5z",
    "M0-2L2.4-4.4L4.4-2.4L2 0L4.4 2.4L2.4 4.4L0 2L-2.4 4.4L-4.4 2.4L-2 0L-4.4-2.4L-2.4-4.4z",
    "M0-5.6L1.4-1.9L5.3-1.7L2.3.7L3.3 4.5L0 2.4L-3.3 4.5L-2.3.7L-5.3-1.7L-1.4-1.9z",
    "M-5-1.8h10v3.6h-10z",
    "M4.8 0L-3.2 4.5V-4.5z",
    "M-1.8-5h3.6v10h-3.6z",
    "M-4.8 0L3.2 4.5V-4.5z",
    "M-4-4.2h8L-4 4.2h8z",
)


def colours(k: int) -> list[str]:
    return [COLOURS[cluster % len(COLOURS)] for cluster in range(k)]


def highlighted(colour: str) -> str:
    """The colour with an alpha of 0.933, which the style sheet takes as "outline this point"."""
    return colour + "e" * (len(colour) // 3)


def channels(colour: str) -> tuple[int, ...]:
    """(red, green, blue) of "#rgb" or "#rrggbb"."""
    digits = colour[1:] if len(colour) == 7 else "".join(digit * 2 for digit in colour[1:])
    return tuple(bytes.fromhex(digits))


def shape_rules() -> str:
    """CSS that gives each colour its shape. A bqplot Scatter has one marker for all its points."""
    return "".join(
        f'.km-scatter :nth-child(6 of [clip-path]) .dot[style*="{str(channels(colour))[:-1]}"]'
        f'{{d:path("{shape}")}}'
        for colour, shape in zip(COLOURS, SHAPES, strict=True)
        if shape
    )
