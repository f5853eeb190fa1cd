"""Dialogs and fields that edit a part of the campaign."""
