"""The one editor for mechanics: sentences with boxes, made from each block's own fields and sentence."""
