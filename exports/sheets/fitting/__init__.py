"""Sharing a sheet's columns between its boxes, before anything is laid out.

Text gets the room that it needs, and what is left becomes lines for a pencil. Lengths are in
millimetres, and match sheet.css. They err on the safe side: if one is wrong the
page runs over, and nothing is lost.
"""
