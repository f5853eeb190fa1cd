"""Readers for other tools' maps, each giving the same plain result."""
