"""Draws the font, the pictures of the menus and the icon. It needs fontTools and Pillow."""
