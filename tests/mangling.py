"""Spoiling one value of a sound document, for the fuzz tests."""

from hypothesis import strategies as st


def mangle(data, holder, values, *, depth):
    """Replace one value inside `holder`. A greater `depth` tends to pick one further in."""
    while True:
        keys = list(holder) if isinstance(holder, dict) else range(len(holder))
        key = data.draw(st.sampled_from(keys))
        is_leaf = not isinstance(holder[key], dict | list) or not holder[key]
        if is_leaf or data.draw(st.integers(0, depth)) == depth:
            break
        holder = holder[key]
    holder[key] = data.draw(values)
