"""Five locations: two sides contest control points, and each place has rules of its own."""

from forlorn.rules.locations import (
    arranging,
    benefits,
    book,
    control,
    desk,
    drada,
    ground,
    reporting,
    wordings,
)

MODULES = (
    book.module,
    control.module,
    arranging.module,
    benefits.module,
    ground.module,
    drada.module,
    wordings.module,
    reporting.module,
    desk.module,
)
