"""Computes the perceptual hash of a screenshot. Screens of one app often look alike, so it only breaks ties."""

from io import BytesIO


def phash(picture: bytes) -> str:
    import imagehash  # With SciPy it takes half a second to import, and most runs have no tie.
    from PIL import Image

    with Image.open(BytesIO(picture)) as image:
        return str(imagehash.phash(image))


def distance(one: str, other: str) -> int:
    """Returns the distance of two hashes, from 0 for screenshots that look the same to 64."""
    return (int(one, 16) ^ int(other, 16)).bit_count()
