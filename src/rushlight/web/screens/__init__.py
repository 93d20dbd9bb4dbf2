"""The screens that both games have."""
