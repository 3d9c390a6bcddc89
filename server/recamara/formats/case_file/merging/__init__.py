"""Laying a case file over what the table has. It tells players nothing unless the GM says so, and loses nothing typed.

The table keeps what the last file said, so whatever differs from that was done in the casebook or in play.
"""
