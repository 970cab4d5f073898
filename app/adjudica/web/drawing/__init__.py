"""Where the parts of a sentence go in its picture. The templates draw them as SVG."""
