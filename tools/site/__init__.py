"""The course as a static site, built by Sphinx from the saved notebooks."""
