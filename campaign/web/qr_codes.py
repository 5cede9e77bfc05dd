def qr_code(link: str) -> str:
    """An image, as the `src` of an `<img>`."""
    import segno  # Imported here: it adds 2 MB to a server that seldom needs it.

    return segno.make(link, error="m").svg_data_uri(scale=8, light="#fff")
